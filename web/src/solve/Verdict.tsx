import type { Solution } from "../engine/protocol";
import type { Following } from "../engine/useJob";
import type { Address } from "../state/address";
import { Link } from "../ui/Link";
import { grouped } from "../ui/numbers";
import { Retry } from "../ui/Retry";
import { Steps } from "../ui/Steps";
import { abridged, sentence } from "../ui/words";
import { Working } from "../ui/Working";

const LONGEST_SHOWN = 200;

const MEANINGS = {
  N: "N stands for the next player, who has a move to a P-position: one that the player to move loses.",
  P: "P stands for the previous player: every move leads to an N-position, which the next player wins.",
  D: "D stands for a draw: play can go round, and neither player can be made to stop.",
};

const VERDICTS = { N: "The player to move wins.", P: "The player to move loses.", D: "The game is a draw." };

interface VerdictProps {
  title: string;
  rule: string;
  job: Following<Solution>;
  isChosen: boolean;
  address: Address;
}

export function Verdict({ title, rule, job, isChosen, address }: VerdictProps) {
  const { value: solution, fault } = job;
  const outcome = solution?.outcome ?? undefined;
  return (
    <section class={isChosen ? "card verdict chosen" : "card verdict"} aria-label={title}>
      <h2>
        {title} <small>{rule}</small>
        {isChosen && <span class="tag">chosen</span>}
      </h2>
      <div id={isChosen ? "verdict" : undefined} class="outcome" data-outcome={outcome} role="status">
        {job.isWorking ? (
          <Working onStop={job.stop}>Thinking…</Working>
        ) : solution && outcome ? (
          <>
            <span class="letter">{outcome}</span>{" "}
            <p>
              <strong>{VERDICTS[outcome]}</strong>{" "}
              {solution.grundy !== null && `Its Grundy value is ${solution.grundy}. `}
              Found by {solution.method}.
            </p>
          </>
        ) : (
          <p class="muted">
            {solution
              ? "Not determined: the search needs more memory than the page allows."
              : !fault || fault.place
                ? "There is no position to solve."
                : sentence(fault.stop ? `not determined: ${fault.message}` : fault.message)}
          </p>
        )}
      </div>
      {(fault?.stop || fault?.isPassing) && <Retry onRetry={job.retry} />}
      {outcome && (
        <p class="muted small">
          {solution?.winning_move_count !== "0" || outcome !== "N"
            ? MEANINGS[outcome]
            : "N stands for the next player."}{" "}
          {solution?.grundy &&
            (solution.grundy.startsWith("∞")
              ? "A value ∞ is that of no nim-heap; after it stand the finite values that a move can leave."
              : "The Grundy value is the size of the nim-heap that the position plays like.")}
        </p>
      )}
      {solution?.notes.map((note) => (
        <p key={note} class="muted">
          {note}
        </p>
      ))}
      {solution?.outcome === "N" && <WinningMoves solution={solution} address={address} />}
      {!!solution?.working?.length && (
        <details open>
          <summary>Working</summary>
          <Steps steps={solution.working} conclusion={solution.conclusion} />
        </details>
      )}
    </section>
  );
}

function WinningMoves({ solution, address }: { solution: Solution; address: Address }) {
  const { winning_moves: moves, winning_move_count: count } = solution;
  if (count === "0") return <p>There is no move, so the other player made the last one.</p>;
  return (
    <>
      <h3>
        {count === null ? `At least ${Math.max(moves.length, 1)}` : grouped(count)} winning{" "}
        {(count ?? `${moves.length || 1}`) === "1" ? "move" : "moves"}
        {solution.truncated && count !== null && <small> the first {moves.length} are listed</small>}
      </h3>
      <ul class="moves">
        {moves.map((move) => (
          <li key={move.to}>
            {sentence(move.description)}{" "}
            <Link to={{ ...address, position: move.to }}>
              <code>{abridged(move.to, LONGEST_SHOWN)}</code>
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}
