import { Job } from "../engine/Job";
import type { Table } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { type Address, chosenPlay, isMisere } from "../state/address";
import { Answer } from "../ui/Answer";
import { PlayChoice } from "../ui/Choice";
import { download } from "../ui/download";
import { Examples } from "../ui/Examples";
import { AddressField, Form } from "../ui/Form";
import { Notation } from "../ui/Notation";
import { PositionProblem } from "../ui/PositionProblem";
import { abridged, counted } from "../ui/words";
import { Working } from "../ui/Working";
import { Cells } from "./Cells";

const FIRST_TABLE = { position: "wythoff(i,j)", rows: "i=0..20", columns: "j=0..20" };

const EXAMPLES = {
  "Wythoff’s game": FIRST_TABLE,
  Nim: { position: "nim(i,j)", rows: "i=0..31", columns: "j=0..31" },
  "Misère Kayles": { position: "kayles(i,j)", rows: "i=0..24", columns: "j=0..24", play: "misere" },
  Chomp: { position: "chomp(i x j)", rows: "i=1..6", columns: "j=1..8" },
  "One variable": { position: "subtract{squares}(i)", rows: "i=0..199" },
  "A wave": {
    position: "0.07(25) + k x 0.07(30) + m x 0.07(34)",
    rows: "k=0..24",
    columns: "m=0..24",
    play: "misere",
  },
};

export const tableJob = new Job<"table", Table | undefined>({
  isShelved: true,
  runsUnseen: true,
  gather: (seen, event) => (event.kind === "table" ? event.table : seen),
  resume: (seen) => ({ cells: seen?.cells }),
});

export function TableView({ address: given }: { address: Address }) {
  const address: Address = given.position === undefined ? { ...FIRST_TABLE, ...given } : given;
  const { position = "", rows = "", columns = "" } = address;
  const grid = { position, rows, columns, play: chosenPlay(address) };
  const run = useJob(tableJob, { kind: "table", ...grid });
  const table = run.value ?? run.seen;
  const fault = run.fault?.stop && table ? undefined : run.fault;
  return (
    <>
      <h1>Tables</h1>
      <p class="lead">Write letters for one or two numbers of a position, and see who wins as they vary.</p>
      <Form address={address}>
        <AddressField address={address} name="position" label="Position" placeholder={FIRST_TABLE.position} />
        <AddressField address={address} name="rows" label="Rows" placeholder={FIRST_TABLE.rows} isNarrow />
        <AddressField address={address} name="columns" label="Columns" placeholder="none" isNarrow />
        <button class="primary">Compute</button>
      </Form>
      <PositionProblem address={address} fault={fault} />
      <Notation />
      <Examples view="table" examples={EXAMPLES} />
      <div class="toolbar">
        <PlayChoice address={address} />
      </div>
      <Answer address={address}>
        {run.isWorking && (
          <div class="card">
            <Working onStop={run.stop}>
              {table ? `${counted(table.undetermined, "cell")} to go…` : "Filling the table…"}
            </Working>
          </div>
        )}
        {table && (
          <section id="table" class="card" data-undetermined={table.undetermined}>
            <h2 aria-live="polite">
              <code>{abridged(position, 60)}</code>{" "}
              {run.fault ? "Stopped" : isMisere(address) ? "Misère play" : "Normal play"}
            </h2>
            <p>
              {isMisere(address)
                ? "The player to move loses at P, and wins at N."
                : "Each cell is the Grundy value: the size of the nim-heap that the position plays like. The player to move loses exactly where it is 0."}{" "}
              {table.caveats.join(" ")}
            </p>
            <Cells table={table} question={grid} address={address} />
            <button type="button" onClick={() => download(position, `${grid.play}-table.csv`, [table.csv])}>
              Download CSV
            </button>
          </section>
        )}
      </Answer>
    </>
  );
}
