import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { visit } from "../state/visit";
import { BoardCard } from "./BoardCard";
import type { Card } from "./cards";
import { Review } from "./Review";
import { inWords, NAMES, TurnBar } from "./TurnBar";
import { useArrowKeys } from "./useArrowKeys";
import { useFocusOnStart } from "./useFocusOnStart";
import type { Match } from "./useMatch";
import { usePicks } from "./usePicks";

/** Boards that start lower than this share of the screen are mostly behind the bar. */
const LOWEST_START = 0.6;

export function Boards({ match, cards }: { match: Match; cards: Card[] }) {
  const { turns, options, toMove, best } = match;
  const now = visit.value;
  // A pick or a hint belongs to one turn of one game.
  const turn = useMemo(() => ({ turns, now }), [turns, now]);
  const frame = useRef<HTMLElement>(null);
  const [hinted, setHinted] = useState<unknown>();
  const picks = usePicks(options, turn, (option) => {
    match.make(option);
    // The piece that had the focus is about to go.
    frame.current?.focus({ preventScroll: true });
  });
  useArrowKeys(frame);
  useFocusOnStart(frame, now);
  // On a phone the form would leave no room for the boards. Whoever returns keeps the place that they had.
  useLayoutEffect(() => {
    const isHidden = scrollY === 0 && (frame.current?.offsetTop ?? 0) > LOWEST_START * innerHeight;
    if (now.cause === "asked" || isHidden) frame.current?.scrollIntoView({ block: "nearest" });
  }, [now]);

  const needsBest = toMove === "mexwell" || hinted === turn;
  const hint = hinted === turn ? best : undefined;
  useLayoutEffect(() => {
    if (hint) frame.current?.querySelector(".board .marked")?.scrollIntoView({ block: "nearest" });
  }, [hint]);
  useLayoutEffect(() => {
    if (picks.isPicking) frame.current?.querySelector(".picked")?.scrollIntoView({ block: "nearest" });
  }, [picks.isPicking]);
  const onHint = () => {
    setHinted(turn);
    match.thought.retry();
  };
  return (
    <>
      <section
        class="match"
        aria-label="Game"
        ref={frame}
        tabindex={-1}
        onKeyDown={({ key }) => key === "Escape" && picks.putDown()}
      >
        <div class="boards">
          {cards.map((card) => (
            <BoardCard
              key={card.id}
              card={card}
              play={match.play}
              isNumbered={cards.length > 1}
              isYourTurn={options.length > 0}
              picks={picks}
              marked={needsBest ? best : undefined}
              recent={card.turns.find((own) => own === turns.at(-1))}
            />
          ))}
        </div>
        <TurnBar {...{ match, picks, needsBest, onHint }} />
      </section>
      <Review key={turns.length} match={match} />
      {turns.length > 0 && (
        <details>
          <summary>Moves so far</summary>
          <ol>
            {turns.map((turn, at) => (
              <li key={at}>
                {NAMES[turn.by]}: {inWords(turn, match)}.
              </li>
            ))}
          </ol>
        </details>
      )}
    </>
  );
}
