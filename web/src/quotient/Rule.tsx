import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

import type { Cell, Proved, Wave } from "../engine/protocol";
import { Blocks } from "../ui/Blocks";
import { HeatMap } from "../ui/HeatMap";
import { Link } from "../ui/Link";
import { abridged, capitalised } from "../ui/words";
import { Judge } from "./Judge";

const IDEAS: Record<string, string> = {
  leader: "play as in normal play, unless one heap outweighs the rest or all are light",
  counter: "each heap has an element and a weight; their product and their total decide",
  firm: "play as in normal play, unless every heap is one of a few",
  tame: "each heap plays as the nim-heap of its Grundy value",
  automaton: "a machine with finitely many states reads the heaps, from the smallest up",
};

interface RuleProps {
  proved: Proved;
  children?: ComponentChildren;
}

/** What decides the sums of a game, in heaps of any size. */
export function Rule({ proved: { summary, saved, rule, wave }, children }: RuleProps) {
  const kind = summary.rule_kind ?? "";
  return (
    <section class="card" aria-label="The rule">
      <h2>
        {capitalised(kind)} rule <small>{IDEAS[kind]}</small>
      </h2>
      {children}
      <Blocks blocks={rule} />
      <Judge game={summary.game} saved={saved} />
      {wave && <WavePicture wave={wave} />}
    </section>
  );
}

function WavePicture({ wave: { formula, variables, cells } }: { wave: Wave }) {
  const outcomes = useMemo(
    () => cells.map((row) => row.map(({ is_p }): Cell => (is_p === null ? null : is_p ? "P" : "N"))),
    [cells],
  );
  const [first, second] = variables;
  const values = cells.map((_, value) => `${value}`);
  const describe = (row: number, column: number) => {
    const position = cells[row]?.[column]?.position;
    return (
      <>
        {first} = {row}, {second} = {column}: {outcomes[row]?.[column] ?? "outside the rule"}.{" "}
        {position && (
          <Link to={{ view: "solve", position, play: "misere" }}>
            Solve <code>{abridged(position, 100)}</code>
          </Link>
        )}
      </>
    );
  };
  return (
    <>
      <h3>
        The wave <small>why no finite table will do</small>
      </h3>
      <p>
        The outcome of <span class="formula">{formula}</span>, where H with a number is that heap. The player
        to move loses a P and wins an N. The pattern keeps moving as <i>{first}</i> grows, so there are
        infinitely many different rows, and each needs an element of its own.
      </p>
      <HeatMap
        label="The wave"
        rows={{ name: first, values }}
        columns={{ name: second, values }}
        cells={outcomes}
        describe={describe}
      />
    </>
  );
}
