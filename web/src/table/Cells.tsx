import { useMemo } from "preact/hooks";

import { Job } from "../engine/Job";
import type { Cell, Grid, Table } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import type { Address } from "../state/address";
import { HeatMap, isLost } from "../ui/HeatMap";
import { Link } from "../ui/Link";
import { abridged } from "../ui/words";

const LINE = 10;
const NO_AXIS = { name: "", values: [] };

const job = new Job<"cell">();

function meaning(cell: Cell | undefined): string {
  if (!cell) return "not determined";
  if (cell === "-") return "no position";
  if (cell === "D") return "a draw";
  return `${cell === "P" || cell === "N" ? cell : `value ${cell}`}, so the player to move ${isLost(cell) ? "loses" : "wins"}`;
}

/** One variable that counts up by ones is folded into lines. Any other has a row for each value. */
function laidOut({ axes: [first = NO_AXIS, second], cells }: Table) {
  if (second) return { rows: first, columns: second, cells };
  const { name, values } = first;
  const isCounting = values.every((value, at) => BigInt(value) === BigInt(values[0] ?? 0) + BigInt(at));
  const width = isCounting ? Math.min(LINE, values.length) : 1;
  const starts = [...values.keys()].filter((at) => at % width === 0);
  return {
    rows: { name, values: starts.map((at) => values[at] ?? "") },
    columns: { name: "", values: Array.from({ length: width }, (_, step) => `+${step}`) },
    cells: starts.map((at) => cells[0]?.slice(at, at + width) ?? []),
  };
}

interface Asked {
  question: Grid;
  address: Address;
}

function SolveLink({ question, address: { play, groups }, index }: Asked & { index: number }) {
  const { value: position } = useJob(job, { kind: "cell", ...question, index });
  if (position === undefined) return null;
  return (
    <Link to={{ view: "solve", position, play, groups }}>
      Solve <code>{abridged(position, 100)}</code>
    </Link>
  );
}

export function Cells({ table, ...asked }: Asked & { table: Table }) {
  const grid = useMemo(() => laidOut(table), [table]);
  const describe = (row: number, column: number) => {
    const [index, cell] = [row * grid.columns.values.length + column, grid.cells[row]?.[column]];
    const places = table.axes.length > 1 ? [row, column] : [index];
    const values = table.axes.map(({ name, values }, axis) => `${name} = ${values[places[axis] ?? 0]}`);
    return (
      <>
        {values.join(", ")}: {meaning(cell)}. {cell !== "-" && <SolveLink {...asked} index={index} />}
      </>
    );
  };
  return <HeatMap label="The table" {...grid} describe={describe} />;
}
