import { useMemo, useState } from "preact/hooks";

import { Job } from "../engine/Job";
import type { Quotient } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { Choice } from "../ui/Choice";
import { sentence } from "../ui/words";
import { Working } from "../ui/Working";
import { Reach } from "./Reach";

const job = new Job<"diagram">();

export function Divisibility({ quotient }: { quotient: Quotient }) {
  const [size, setSize] = useState("fit");
  const { value: svg, fault, isWorking } = useJob(job, { kind: "diagram", saved: quotient.saved });
  const source = useMemo(() => svg && `data:image/svg+xml,${encodeURIComponent(svg)}`, [svg]);
  return (
    <section class="card" aria-label="Divisibility">
      <h2>
        Divisibility <small>an arrow leads from elements to their multiples</small>
        <Reach summary={quotient} />
      </h2>
      {isWorking && <Working>Drawing…</Working>}
      {fault && <p class="muted">{sentence(fault.message)}</p>}
      {source && (
        <>
          <Choice
            label="Size of the diagram"
            options={{ fit: "Fit", full: "Full size" }}
            chosen={size}
            onChoose={setSize}
          />
          <div class="scroll" tabindex={0}>
            <img
              class={`diagram ${size}`}
              src={source}
              alt="The classes of elements that divide each other, from 1 at the top to the kernel at the bottom"
            />
          </div>
          <p class="muted small">
            A box holds elements that divide each other, and is shaded if one of them is in P. The framed box
            is the kernel, whose elements are multiples of all others.
          </p>
        </>
      )}
    </section>
  );
}
