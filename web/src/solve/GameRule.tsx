import { Job } from "../engine/Job";
import type { Lesson } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { Check } from "../quotient/Check";
import { Rule } from "../quotient/Rule";
import { remembered } from "../state/remembered";
import { Link } from "../ui/Link";
import { Problem } from "../ui/Problem";
import { Retry } from "../ui/Retry";
import { abridged } from "../ui/words";
import { Working } from "../ui/Working";

const job = new Job<"quotient">({ isShelved: true });
/** The game whose rule is open. */
const wanted = remembered("open rule", "");

/** The rule that decided a position: that of its one heap game, or else that of the position as a game. */
export function GameRule({ position, lessons }: { position: string; lessons: Lesson[] }) {
  const [only, ...others] = lessons.filter(({ name }) => name !== "nim" && name !== "*n");
  const game = only?.is_heap_game && others.length === 0 ? only.name : position;
  const { isWorking, value, fault, stop, retry } = useJob(
    job,
    wanted.value === game ? { kind: "quotient", game, heaps: null } : undefined,
  );
  if (value?.summary.rule_kind) {
    return (
      <Rule proved={value}>
        <p>{(value.wave ?? value.summary).statements.join(" ")}</p>
        <Check saved={value.saved}>
          <Link class="button" to={{ view: "quotient", game }}>
            Open its quotient
          </Link>
        </Check>
      </Rule>
    );
  }
  return (
    <section class="card" aria-label="The rule">
      <h2>
        A rule for <code>{abridged(game, 60)}</code>
      </h2>
      <p>The answer above comes from a rule, which was proved on this device.</p>
      {isWorking ? (
        <Working onStop={stop}>Finding the rule…</Working>
      ) : fault ? (
        <Problem fault={fault}>
          <Retry onRetry={retry} />
        </Problem>
      ) : value ? (
        <p>The rule covers only a part of this game, so there is none to show for the whole.</p>
      ) : (
        <button type="button" onClick={() => (wanted.value = game)}>
          Show the rule and its wave
        </button>
      )}
    </section>
  );
}
