import { useState } from "preact/hooks";

import type { Play } from "../engine/protocol";
import { abridged } from "../ui/words";
import type { Card } from "./cards";
import { MoveButtons } from "./MoveButtons";
import { Drawing } from "./pictures/Drawing";
import type { Option } from "./turns";
import type { Picks } from "./usePicks";
import { useSpots } from "./useSpots";

interface CardProps {
  card: Card;
  play: Play;
  isNumbered: boolean;
  isYourTurn: boolean;
  picks: Picks;
  marked?: Option;
  recent?: Option;
}

/** What is on it now. A graph is too long to write out. */
function heading({ whole: { picture }, parts }: Card): string {
  if (parts.length === 0) return "out of play";
  if (picture.kind === "coin") return "coins";
  if (picture.kind === "sprouts") return "sprouts";
  return abridged(parts.map(({ notation }) => notation).join(" + "), 60);
}

function hasPaleTokens({ parts: [part], options }: Card): boolean {
  const tokens = part?.picture.kind === "heaps" ? part.picture.sizes.reduce((all, size) => all + size, 0) : 0;
  return new Set(options.flatMap(({ spots }) => spots)).size < tokens;
}

function prompt(card: Card, play: Play): string {
  const { parts, isDrawn } = card;
  const how = parts.find(({ moves }) => moves.length > 0)?.how;
  if (how !== undefined)
    return isDrawn ? how + (hasPaleTokens(card) ? " No move starts at a pale token." : "") : "Choose a move.";
  // Pieces may still stand there, so it must be said why they cannot be taken.
  const isBarred = play === "normal" && parts.some(({ groups }) => groups.length > 0);
  return isBarred
    ? "No move is left here, except any that ends the group and so loses."
    : "No move is left here.";
}

export function BoardCard({ card, play, isNumbered, isYourTurn, picks, marked, recent }: CardProps) {
  const own = (option?: Option) => (option?.card === card.id ? option : undefined);
  const spot = useSpots(card, picks, own(marked), own(recent));
  const [isOpen, setIsOpen] = useState(false);
  const groups = card.parts[0]?.groups ?? [];
  const list = isYourTurn && <MoveButtons options={card.options} marked={own(marked)} onMove={picks.make} />;
  return (
    <section
      class={groups.length > 0 ? "card board grouped" : "card board"}
      aria-label={`Board ${card.id + 1}`}
    >
      <h2>
        {isNumbered && <span class="tag">Board {card.id + 1}</span>}
        <code>{heading(card)}</code>
        {groups.map((group) => (
          <span key={group} class="tag">
            misère group {group + 1}
          </span>
        ))}
      </h2>
      {card.isDrawn && (
        <div class="picture">
          <Drawing card={card} spot={spot} />
        </div>
      )}
      <p class="muted prompt">{prompt(card, play)}</p>
      {card.isDrawn ? (
        <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
          <summary>Moves in words</summary>
          {isOpen && list}
        </details>
      ) : (
        list
      )}
    </section>
  );
}
