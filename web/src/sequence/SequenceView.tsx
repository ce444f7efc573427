import { Job } from "../engine/Job";
import type { Event } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import type { Address } from "../state/address";
import { Answer } from "../ui/Answer";
import { download } from "../ui/download";
import { Examples } from "../ui/Examples";
import { AddressField, Form } from "../ui/Form";
import { LeanDownload } from "../ui/LeanDownload";
import { GameNotation } from "../ui/Notation";
import { grouped, readCount } from "../ui/numbers";
import { Problem } from "../ui/Problem";
import { abridged, sentence } from "../ui/words";
import { Working } from "../ui/Working";
import { Plot } from "./Plot";

const FIRST_GAME = "kayles";
const ROWS_AT_A_TIME = 50_000;

const EXAMPLES = {
  Kayles: { game: "kayles" },
  "Dawson’s Chess": { game: "dawsons-chess" },
  "A late period": { game: "0.156" },
  "A saltus": { game: "cut{1,4}", heaps: "120" },
  Treblecross: { game: "treblecross", heaps: "50000" },
  "Grundy’s game": { game: "grundy", heaps: "100000" },
};

/** The values so far, as a view of a buffer that doubles when it is full. */
function gather(seen: Uint32Array = new Uint32Array(0), event: Event): Uint32Array {
  if (event.kind !== "values") return seen;
  const length = seen.length + event.values.length;
  const fits = 4 * length <= seen.buffer.byteLength;
  const all = new Uint32Array(fits ? seen.buffer : new ArrayBuffer(8 * length), 0, length);
  if (!fits) all.set(seen);
  all.set(event.values, seen.length);
  return all;
}

/** The page gets a turn between the parts of a long table. */
async function downloadCsv(game: string, values: Uint32Array): Promise<void> {
  const parts = [new Blob(["heap,value\n"])];
  for (let first = 0; first < values.length; first += ROWS_AT_A_TIME) {
    const rows = Array.from(
      values.subarray(first, first + ROWS_AT_A_TIME),
      (value, at) => `${first + at},${value}\n`,
    );
    parts.push(new Blob([rows.join("")]));
    await new Promise((resume) => setTimeout(resume));
  }
  download(game, "sequence.csv", parts);
}

export const sequenceJob = new Job<"sequence", Uint32Array>({ isShelved: true, runsUnseen: true, gather });

export function SequenceView({ address: given }: { address: Address }) {
  const address: Address = { game: FIRST_GAME, ...given };
  const { game = "" } = address;
  const { count: heaps, fault: inputFault } = readCount(address.heaps);
  const run = useJob(sequenceJob, inputFault ? undefined : { kind: "sequence", game, heaps });
  const { isWorking, stop, fault, value: sequence, seen: values } = run;
  return (
    <>
      <h1>Grundy sequences</h1>
      <p class="lead">
        In normal play each heap plays like a nim-heap, whose size is its Grundy value. At 0, the player to
        move loses.
      </p>
      <Form address={address}>
        <AddressField
          address={address}
          name="game"
          label="Game"
          placeholder={FIRST_GAME}
          isInvalid={!!fault?.place}
        />
        <AddressField address={address} name="heaps" label="Last heap" placeholder="until proved" isNarrow />
        <button class="primary">Compute</button>
      </Form>
      <Problem fault={inputFault ?? (fault?.stop && values ? undefined : fault)} text={game} />
      <GameNotation />
      <Examples view="sequence" examples={EXAMPLES} />
      <Answer address={address}>
        {(isWorking || values) && (
          <section id="sequence" class="card" data-proved={sequence?.proved}>
            {isWorking ? (
              <Working onStop={stop}>{values ? `Heap ${grouped(values.length - 1)}` : "Starting…"}</Working>
            ) : (
              <div role="status">
                <h2>
                  <code>{abridged(game, 60)}</code> Heaps 0 to {grouped((values?.length ?? 1) - 1)}
                </h2>
                <p>
                  {sequence
                    ? sequence.statements.map(sentence).join(" ")
                    : `${sentence(fault?.message ?? "")} Whether there is a period is not determined.`}
                  {!!sequence?.pattern?.saltus && " The saltus is what each period adds to the values."}
                </p>
              </div>
            )}
            {values && (
              <Plot key={`${game} ${heaps}`} name={`${game} ${heaps}`} values={values} sequence={sequence}>
                <button type="button" onClick={() => void downloadCsv(game, values)}>
                  Download CSV
                </button>
                {!isWorking && (
                  <LeanDownload
                    game={game}
                    heaps={sequence?.proved ? (heaps ?? undefined) : values.length - 1}
                  />
                )}
              </Plot>
            )}
          </section>
        )}
      </Answer>
    </>
  );
}
