import type { Fault } from "../engine/protocol";
import type { Address } from "../state/address";
import { Link } from "./Link";
import { Problem } from "./Problem";

/** As a word of its own, and not as the start of a group. */
const MISERE = /^\s*mis[eè]re\b(?!\s*\()(\s+play\b)?:?|[\s,]+(in\s+|--)?mis[eè]re(\s+play)?\s*$/i;

/** A fault in the position of `address`. Whoever types the kind of play into the box is led to its switch. */
export function PositionProblem({ address, fault }: { address: Address; fault?: Fault }) {
  const typed = address.position ?? "";
  const position = typed.replace(MISERE, "").trim();
  if (!fault || !MISERE.test(typed) || !position) {
    return (
      <Problem fault={fault} text={typed}>
        {fault?.mend && (
          <p>
            <Link to={{ ...address, position: fault.mend }} cause="asked">
              Use <code>{fault.mend}</code>
            </Link>
          </p>
        )}
      </Problem>
    );
  }
  return (
    <Problem fault={{ message: "misère play is not a part of the position, but a switch below the box" }}>
      <p>
        <Link to={{ ...address, position, play: "misere" }} cause="asked">
          Switch to misère play
        </Link>
      </p>
    </Problem>
  );
}
