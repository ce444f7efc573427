import { Job } from "../engine/Job";
import type { Quotient } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { remembered } from "../state/remembered";
import { Field } from "../ui/Field";
import { Problem } from "../ui/Problem";
import { Reach } from "./Reach";
import { Word } from "./Word";

const job = new Job<"word">();
const typed = remembered("word", { game: "", word: "" });

export function Calculator({ quotient }: { quotient: Quotient }) {
  const { game, saved } = quotient;
  const word = typed.value.game === game ? typed.value.word : "";
  const { value, fault } = useJob(job, word.trim() ? { kind: "word", saved, word } : undefined);
  return (
    <section class="card" aria-label="Word calculator">
      <h2>
        Word calculator <small>multiply any elements; write a_1 for a subscript</small>
        <Reach summary={quotient} />
      </h2>
      <div class="ask">
        <Field
          label="Word"
          value={word}
          onInput={(word) => (typed.value = { game, word })}
          placeholder="a^3 b^5"
          isInvalid={!!fault}
        />
        <output class="formula">
          {value && (
            <>
              = <Word word={value.word} />,{" "}
              {value.in_p ? "in P: the player to move loses" : "not in P: the player to move wins"}
            </>
          )}
        </output>
      </div>
      <Problem fault={fault} text={word} />
    </section>
  );
}
