import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Job } from "../engine/Job";
import type { Slip } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { Link } from "../ui/Link";
import { Problem } from "../ui/Problem";
import { abridged } from "../ui/words";
import { Working } from "../ui/Working";
import { inWords } from "./TurnBar";
import type { Match } from "./useMatch";

const job = new Job<"review">();

/** On request, where you threw a win away, and what would have kept it. */
export function Review({ match }: { match: Match }) {
  const { start, turns, play, question } = match;
  const [isWanted, setIsWanted] = useState(false);
  const yours = turns.flatMap((turn, at) =>
    turn.by === "you" ? [{ from: turns[at - 1]?.to ?? start, turn }] : [],
  );
  const lines = yours.flatMap(({ from, turn }) => [from, turn.to].map((text) => text.replace(/\s/g, " ")));
  const { isWorking, value, fault, stop } = useJob(
    job,
    isWanted ? { kind: "review", turns: lines.join("\n"), play } : undefined,
  );
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => card.current?.scrollIntoView({ block: "nearest" }), [value]);
  if (yours.length === 0) return null;
  const told = ({ turn, position, outcome, better }: Slip) => {
    const played = yours[turn - 1]?.turn;
    return (
      <p key={turn}>
        Your move {turn} threw away the {outcome === "N" ? "win" : "draw"}: {played && inWords(played, match)}
        . This would have kept it: {better.description}.{" "}
        <Link to={{ ...question, position }}>
          Solve <code>{abridged(position, 60)}</code>
        </Link>
      </p>
    );
  };
  return (
    <section ref={card} class="review" aria-label="Review">
      <button type="button" onClick={() => setIsWanted(true)}>
        Review my moves
      </button>
      <div role="status">
        {isWorking && <Working onStop={stop}>Looking back…</Working>}
        {value?.slips.map(told)}
        {value?.slips.length === 0 && (
          <p>
            You threw nothing away:{" "}
            {value.start === "P"
              ? "you were lost before your first move."
              : "each of your moves was a best one."}
          </p>
        )}
      </div>
      <Problem fault={fault} />
    </section>
  );
}
