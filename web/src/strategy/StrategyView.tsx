import { Job } from "../engine/Job";
import { useJob } from "../engine/useJob";
import { type Address, isMisere } from "../state/address";
import { Answer } from "../ui/Answer";
import { Blocks } from "../ui/Blocks";
import { PlayChoice } from "../ui/Choice";
import { Examples } from "../ui/Examples";
import { AddressField, Form } from "../ui/Form";
import { GameNotation } from "../ui/Notation";
import { readCount } from "../ui/numbers";
import { Problem } from "../ui/Problem";
import { Working } from "../ui/Working";

const FIRST_GAME = "kayles";

const EXAMPLES = {
  Nim: { game: "nim" },
  "Misère Kayles": { game: "kayles", play: "misere" },
  "Dawson’s Chess": { game: "dawsons-chess" },
  Notakto: { game: "notakto", play: "misere" },
  "Wythoff’s game": { game: "wythoff" },
  "The silver dollar": { game: "silver-dollar" },
  "A leader rule": { game: "0.26", play: "misere" },
};

const job = new Job<"strategy">({ isShelved: true });

export function StrategyView({ address: given }: { address: Address }) {
  const address: Address = { game: FIRST_GAME, ...given };
  const { game = "" } = address;
  const { count: heaps, fault: inputFault } = readCount(address.heaps);
  const play = isMisere(address) ? "misere" : "normal";
  const {
    isWorking,
    stop,
    fault,
    value: sheet,
  } = useJob(job, inputFault ? undefined : { kind: "strategy", game, heaps, play });
  return (
    <>
      <h1>Strategy sheets</h1>
      <p class="lead">All that you need to play a game perfectly, without a computer.</p>
      <Form address={address}>
        <AddressField
          address={address}
          name="game"
          label="Game"
          placeholder={FIRST_GAME}
          isInvalid={!!fault?.place}
        />
        <AddressField address={address} name="heaps" label="Last heap" placeholder="all" isNarrow />
        <button class="primary">Write</button>
      </Form>
      <Problem fault={inputFault ?? fault} text={game} />
      <GameNotation takesPositions />
      <Examples view="strategy" examples={EXAMPLES} />
      <div class="toolbar">
        <PlayChoice address={address} />
        <button type="button" disabled={!sheet} onClick={() => print()}>
          Print
        </button>
      </div>
      <Answer address={address}>
        {isWorking && (
          <div class="card">
            <Working onStop={stop}>Looking for a strategy…</Working>
          </div>
        )}
        {sheet && (
          <section id="sheet" class="card">
            <h2 aria-live="polite">
              How to win <code>{sheet.game}</code> in {isMisere(address) ? "misère" : "normal"} play
            </h2>
            {sheet.sections.map(({ title, blocks }) => (
              <div key={title}>
                <h3>{title}</h3>
                <Blocks blocks={blocks} />
              </div>
            ))}
          </section>
        )}
      </Answer>
    </>
  );
}
