import { abridged } from "./words";

const MOST_STEPS = 400;
const LONGEST_STEP = 1000;

/** An indented line with a wide gap is a row of columns. */
const isRow = (step: string) => /^ .*\S {2}/.test(step);

/** An explanation, a step to a line. */
export function Steps({ steps, conclusion }: { steps: string[]; conclusion?: string | null }) {
  return (
    <div class="steps">
      {conclusion && <p class="conclusion">{abridged(conclusion, LONGEST_STEP)}</p>}
      {steps.slice(0, MOST_STEPS).map((step, at) => (
        <p key={at} class={isRow(step) ? "row" : undefined}>
          {abridged(step, LONGEST_STEP)}
        </p>
      ))}
      {steps.length > MOST_STEPS && <p>…</p>}
    </div>
  );
}
