import { useRef } from "preact/hooks";

import { Job } from "../engine/Job";
import type { Proved } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import type { Address } from "../state/address";
import { drafted, type } from "../state/drafts";
import { ask } from "../state/visit";
import { Answer } from "../ui/Answer";
import { Examples } from "../ui/Examples";
import { AddressField, Form } from "../ui/Form";
import { GameNotation } from "../ui/Notation";
import { grouped, readCount } from "../ui/numbers";
import { Problem } from "../ui/Problem";
import { abridged } from "../ui/words";
import { Working } from "../ui/Working";
import { Calculator } from "./Calculator";
import { Divisibility } from "./Divisibility";
import { GrowthChart } from "./GrowthChart";
import { PhiTable } from "./PhiTable";
import { Presentation } from "./Presentation";
import { Rule } from "./Rule";
import { Summary } from "./Summary";
import { useLoading } from "./useLoading";
import { type Climb, gather, useQuotient } from "./useQuotient";

const FIRST_GAME = "kayles";
const MEBIBYTES = ["128", "512", "2048"];

const EXAMPLES = {
  Kayles: { game: "kayles" },
  Guiles: { game: "guiles" },
  "0.123": { game: "0.123" },
  "Nim to heap 4": { game: "nim", heaps: "4" },
  "Dawson’s Kayles to heap 33": { game: "0.07", heaps: "33" },
  "A leader rule": { game: "4.7" },
  "A counter rule": { game: "0.07" },
  "An automaton rule": { game: "0.54" },
  "A game in braces": { game: "{{2},0}" },
  "One that keeps growing": { game: "0.35" },
};

export const quotientJob = new Job<"quotient", Climb>({ isShelved: true, runsUnseen: true, gather });

function requestOf({ game = FIRST_GAME, heaps, memory, file }: Address) {
  const mebibytes = Math.min(readCount(memory).count || 512, 4096);
  return { kind: "quotient" as const, game, heaps: readCount(heaps).count, mebibytes, file };
}

/** A loaded file is the answer to an address of its own. Elsewhere that link computes the same quotient. */
function show(proved: Proved, memory?: string): void {
  const { game, heaps, status } = proved.summary;
  const last = status === "partial" || status === "stopped" ? `${heaps}` : undefined;
  const address = { view: "quotient" as const, game, heaps: last, memory, file: Date.now().toString(36) };
  quotientJob.adopt(requestOf(address), proved);
  ask(address);
}

export function QuotientView({ address: given }: { address: Address }) {
  const address: Address = { game: FIRST_GAME, ...given, file: undefined };
  const { memory = "512" } = drafted(address);
  const picker = useRef<HTMLInputElement>(null);
  const inputFault = readCount(address.heaps).fault;
  const run = useJob(quotientJob, inputFault ? undefined : requestOf(given));
  const loading = useLoading((proved) => show(proved, drafted(address).memory));
  const { proved, layout } = useQuotient(run);
  const quotient = proved && layout.value && { ...proved.summary, ...layout.value };
  const growth = (proved ?? run.seen?.finished)?.summary.growth;
  return (
    <>
      <h1>Misère quotients</h1>
      <p class="lead">
        A multiplication table that tells who wins every sum of a game’s heaps when the last move loses.
      </p>
      <Form address={address}>
        <AddressField
          address={address}
          name="game"
          label="Game"
          placeholder={FIRST_GAME}
          isInvalid={!!run.fault?.place}
        />
        <AddressField address={address} name="heaps" label="Last heap" placeholder="until solved" isNarrow />
        <label class="field narrow">
          <span>Memory</span>
          <select value={memory} onChange={(event) => type("memory", event.currentTarget.value)}>
            {[...new Set([...MEBIBYTES, memory])].map((size) => (
              <option key={size} value={size}>
                {size} MiB
              </option>
            ))}
          </select>
        </label>
        <button class="primary">Compute</button>
        <button type="button" onClick={() => picker.current?.click()}>
          Load a file
        </button>
        <input
          ref={picker}
          type="file"
          accept=".json,application/json"
          hidden
          onChange={({ currentTarget: input }) => {
            const picked = input.files?.[0];
            if (picked) void loading.load(picked, requestOf(drafted(address)).mebibytes);
            input.value = "";
          }}
        />
      </Form>
      <Problem fault={inputFault ?? (proved ? layout.fault : run.fault)} text={address.game} />
      <Problem fault={loading.fault && { message: loading.fault.message }}>
        <p>
          <code>{abridged(loading.name, 60)}</code> was not loaded.
        </p>
      </Problem>
      <GameNotation takesPositions />
      <Examples view="quotient" examples={EXAMPLES} />
      {loading.isWorking && (
        <div class="card">
          <Working onStop={loading.stop}>Checking the file…</Working>
        </div>
      )}
      {/* Another limit on memory is not another question. */}
      <Answer address={{ ...address, memory }}>
        {run.isWorking && (
          <div class="card">
            <Working onStop={run.stop}>
              {run.seen
                ? `Heap ${grouped(run.seen.heap)}: order at least ${grouped(run.seen.bound)}`
                : "Starting…"}
            </Working>
          </div>
        )}
        {proved && (
          <Summary
            asked={address.game}
            proved={proved}
            layout={layout.value}
            milliseconds={run.milliseconds}
          />
        )}
        {proved?.summary.rule_kind && <Rule proved={proved} />}
        {!!growth?.length && <GrowthChart growth={growth} />}
        {layout.isWorking && (
          <div class="card">
            <Working>Laying out the quotient…</Working>
          </div>
        )}
        {quotient && (
          <>
            <Presentation quotient={quotient} />
            <PhiTable quotient={quotient} />
            <Calculator quotient={quotient} />
            <Divisibility quotient={quotient} />
          </>
        )}
      </Answer>
    </>
  );
}
