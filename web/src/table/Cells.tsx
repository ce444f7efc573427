import { useMemo } from "preact/hooks";

import type { Cell, Table } from "../engine/protocol";
import { HeatMap, isLost } from "../ui/HeatMap";

const LINE = 10;
const NO_AXIS = { name: "", values: [] };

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

export function Cells({ table }: { table: Table }) {
  const grid = useMemo(() => laidOut(table), [table]);
  const describe = (row: number, column: number) => {
    const places = table.axes.length > 1 ? [row, column] : [row * grid.columns.values.length + column];
    const values = table.axes.map(({ name, values }, axis) => `${name} = ${values[places[axis] ?? 0]}`);
    return `${values.join(", ")}: ${meaning(grid.cells[row]?.[column])}.`;
  };
  return <HeatMap label="The table" {...grid} describe={describe} />;
}
