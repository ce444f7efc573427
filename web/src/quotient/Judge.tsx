import { Job } from "../engine/Job";
import { useJob } from "../engine/useJob";
import { remembered } from "../state/remembered";
import { Field } from "../ui/Field";
import { Link } from "../ui/Link";
import { Problem } from "../ui/Problem";
import { Steps } from "../ui/Steps";
import { abridged } from "../ui/words";
import { Working } from "../ui/Working";

const job = new Job<"judge">();
const typed = remembered("judged sum", { game: "", sum: "" });

/** A box in which the rule judges any sum, step by step. */
export function Judge({ game, saved }: { game: string; saved: string }) {
  const sum = typed.value.game === game ? typed.value.sum : "";
  const { isWorking, value, fault } = useJob(job, sum.trim() ? { kind: "judge", saved, sum } : undefined);
  return (
    <>
      <h3>Apply the rule</h3>
      <Field
        label="Heaps to judge"
        value={sum}
        onInput={(sum) => (typed.value = { game, sum })}
        placeholder="such as 4, 7, 30, or a position"
        isInvalid={!!fault}
      />
      <Problem fault={fault} text={sum} />
      <div id="judgement" role="status">
        {isWorking && <Working>Applying the rule…</Working>}
        {value === null && <p>The rule does not decide this sum, which has a heap that it does not cover.</p>}
        {value && (
          <>
            <Steps
              steps={value.steps}
              conclusion={value.is_p ? "P: the player to move loses." : "N: the player to move wins."}
            />
            <Link to={{ view: "solve", position: value.position, play: "misere" }}>
              Solve <code>{abridged(value.position, 100)}</code>
            </Link>
          </>
        )}
      </div>
    </>
  );
}
