// Whose turn it is, and all else that a player needs during it. It stays in sight while any board does.

import { Link } from "../ui/Link";
import { Retry } from "../ui/Retry";
import { abridged, sentence } from "../ui/words";
import { Working } from "../ui/Working";
import { MoveButtons } from "./MoveButtons";
import type { Option } from "./turns";
import type { Match } from "./useMatch";
import type { Picks } from "./usePicks";

/** The bar must leave room for the boards. */
const LONGEST_MOVE = 160;

interface TurnBarProps {
  match: Match;
  picks: Picks;
  needsBest: boolean;
  onHint: () => void;
}

export function inWords({ description, card }: Option, { cards = [] }: Match): string {
  const words = abridged(description, LONGEST_MOVE);
  return cards.length > 1 && card !== undefined ? `on board ${card + 1}, ${words}` : words;
}

const ADVICE = {
  N: "You can win",
  P: "Every move loses to best play. The hardest to answer",
  D: "You cannot force a win, but you can keep the game going",
};

export const NAMES = { you: "You", mexwell: "Mexwell" };

function Message({ match, picks, needsBest }: Omit<TurnBarProps, "onHint">) {
  const { thought, best, toMove, drawing } = match;
  const last = match.turns.at(-1);
  const failed = drawing.fault ? drawing : needsBest && thought.fault ? thought : undefined;
  if (failed?.fault) {
    return (
      <p>
        {sentence(
          `${failed === thought ? "no best move is known" : "the game cannot go on"}: ${failed.fault.message}`,
        )}{" "}
        <Retry onRetry={failed.retry} />
      </p>
    );
  }
  if (needsBest && thought.isWorking) return <Working onStop={thought.stop}>Thinking…</Working>;
  if (needsBest && best && toMove === "you") {
    const verdict = ADVICE[thought.value?.outcome ?? "P"];
    return (
      <p>
        {verdict}: {inWords(best, match)}. <Link to={match.question}>Why?</Link>
      </p>
    );
  }
  if (picks.isPicking) {
    const ways = [picks.canGoOn && "pick a dashed spot", picks.ready.length > 0 && "press a move"];
    return <p>Now {ways.filter(Boolean).join(", or ")}.</p>;
  }
  if (!last)
    return <p>{toMove === "you" && !match.winner && "Pick a piece, or use the arrow keys and Enter."}</p>;
  return (
    <p>
      {NAMES[last.by]}: {inWords(last, match)}.
    </p>
  );
}

export function TurnBar({ match, picks, needsBest, onHint }: TurnBarProps) {
  const { toMove, winner, turns, options, undo } = match;
  const extras = options.filter(({ card }) => card === undefined);
  return (
    <div class="card turn">
      <div class={picks.ready.length > 0 ? "talk picking" : "talk"}>
        <div
          id="turn"
          role="status"
          data-turn={winner ? undefined : options.length > 0 ? "you" : "mexwell"}
          data-winner={winner}
        >
          {winner ? (
            <strong>
              {toMove === "you" ? "You have" : "Mexwell has"} no move.{" "}
              {winner === "you" ? "You win!" : "Mexwell wins."}
            </strong>
          ) : (
            <strong>{toMove === "you" ? "Your move." : "Mexwell’s move."}</strong>
          )}{" "}
          <span class="muted">The last move {match.play === "misere" ? "loses" : "wins"}.</span>
          <Message {...{ match, picks, needsBest }} />
        </div>
        <MoveButtons
          options={[...picks.ready, ...extras]}
          marked={needsBest ? match.best : undefined}
          onMove={picks.make}
        />
      </div>
      <div class="actions">
        {picks.isPicking && (
          <button type="button" onClick={picks.putDown}>
            Put down
          </button>
        )}
        {winner && turns.length > 0 ? (
          <button type="button" onClick={match.restart}>
            Play again
          </button>
        ) : (
          <button type="button" disabled={options.length === 0} onClick={onHint}>
            Hint
          </button>
        )}
        <button type="button" disabled={!undo} onClick={undo}>
          Undo
        </button>
      </div>
    </div>
  );
}
