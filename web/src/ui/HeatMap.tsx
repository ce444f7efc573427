// A table of outcomes or values, coloured by them. One cell at a time is chosen, by a click or the arrow keys.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Axis, Cell } from "../engine/protocol";

const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export const isLost = (cell: Cell) => cell === "P" || cell === "0";

interface HeatMapProps {
  label: string;
  rows: Axis;
  columns: Axis;
  cells: Cell[][];
  describe: (row: number, column: number) => ComponentChildren;
}

export function HeatMap({ label, rows, columns, cells, describe }: HeatMapProps) {
  const [chosen, setChosen] = useState<{ cells: Cell[][]; row: number; column: number }>();
  const at = chosen?.cells === cells ? chosen : undefined;
  const largest = useMemo(
    () => cells.flat().reduce((most, cell) => Math.max(most, Number(cell) || 0), 1),
    [cells],
  );
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => frame.current?.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    [at],
  );
  const onKeyDown = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const [row, column] = at ? [at.row + step[0], at.column + step[1]] : [0, 0];
    if (cells[row]?.[column] !== undefined) setChosen({ cells, row, column });
  };
  const cell = (value: Cell, row: number, column: number) => (
    <td
      key={column}
      class={`${value === null || value === "-" || value === "D" ? "unknown" : isLost(value) ? "lost" : "won"}${at?.row === row && at.column === column ? " chosen" : ""}`}
      style={{ "--heat": `${(Number(value) || 0) / largest}` }}
      onClick={() => setChosen({ cells, row, column })}
    >
      {value ?? "?"}
    </td>
  );
  return (
    <div>
      <div ref={frame} class="scroll" tabindex={0} role="group" aria-label={label} onKeyDown={onKeyDown}>
        <table class="heat">
          <thead>
            <tr>
              <th scope="col">
                {[rows.name && `${rows.name}↓`, columns.name && `${columns.name}→`].join(" ")}
              </th>
              {columns.values.map((value) => (
                <th key={value} scope="col">
                  {value}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {cells.map((values, row) => (
              <tr key={row}>
                <th scope="row">{rows.values[row]}</th>
                {values.map((value, column) => cell(value, row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class={at ? "reading" : "muted"} role="status">
        {at ? describe(at.row, at.column) : "Pick a cell to read it."}
      </p>
    </div>
  );
}
