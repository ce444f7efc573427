import type { HeapValue, Quotient } from "../engine/protocol";
import { grouped } from "../ui/numbers";
import { Reach } from "./Reach";
import { Word } from "./Word";

const WIDEST_PERIOD = 16;
/** Hues that follow each other by this angle stay far apart. */
const GOLDEN_ANGLE = 137.5;

export function PhiTable({ quotient }: { quotient: Quotient }) {
  const { phi, phi_count, period, preperiod } = quotient;
  const elements = [...new Set(phi.map(({ element }) => element))];
  const cell = ({ heap, element, word, in_p }: HeapValue) => (
    <td
      key={heap}
      title={`heap ${heap}`}
      class={heap >= (preperiod ?? Infinity) ? "value repeats" : "value"}
      style={{ "--hue": `${210 + GOLDEN_ANGLE * elements.indexOf(element)}` }}
    >
      <Word word={word} />
      {in_p && <span class="in-p">P</span>}
    </td>
  );
  const width = period && period <= WIDEST_PERIOD ? period * Math.ceil(8 / period) : 10;
  const firsts = Array.from({ length: Math.ceil(phi.length / width) }, (_, row) => row * width);
  return (
    <section class="card" aria-label="Values of the heaps">
      <h2>
        Φ <small>phi, the element of each heap; equal elements share a colour</small>
        <Reach summary={quotient} />
      </h2>
      <div class="scroll" tabindex={0}>
        {phi[0]?.name ? (
          <table class="phi">
            <tbody>
              {phi.map((value) => (
                <tr key={value.heap}>
                  <th scope="row">{value.heap}</th>
                  {cell(value)}
                  <td class="name">
                    <code>{value.name}</code>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        ) : (
          <table class="phi">
            <thead>
              <tr>
                <th scope="col">heap</th>
                {phi.slice(0, width).map(({ heap }) => (
                  <th key={heap} scope="col">
                    +{heap}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {firsts.map((first) => (
                <tr key={first}>
                  <th scope="row">{first}</th>
                  {phi.slice(first, first + width).map(cell)}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
      <p class="muted">
        P marks a heap that, on its own, the player to move loses.{" "}
        {phi_count > phi.length
          ? `The download has the other ${grouped(phi_count - phi.length)} heaps.`
          : period !== null && "The underlined values repeat for ever."}
      </p>
    </section>
  );
}
