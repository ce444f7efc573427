import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { loadData } from "../data";
import type { Fault } from "../engine/protocol";
import type { Address } from "../state/address";
import { drafted, typeLive } from "../state/drafts";
import { go } from "../state/visit";
import { Choice } from "../ui/Choice";
import { Definitions } from "../ui/Definitions";
import { Examples } from "../ui/Examples";
import { AddressField, Form } from "../ui/Form";
import { Link } from "../ui/Link";
import { grouped, readCount } from "../ui/numbers";
import { Problem } from "../ui/Problem";
import { Retry } from "../ui/Retry";
import { Working } from "../ui/Working";
import { GameRow } from "./GameRow";
import { type Game, readGames, sorted, STATUSES, statusOf } from "./games";
import { search } from "./search";

const FIRST_ROWS = 100;
const MORE_ROWS = 200;
const LONGEST_QUERY = 200;

const EXAMPLES = {
  "Solved and wild": { search: "solved wild", sort: "-order" },
  "Largest quotients": { sort: "-order" },
  "Longest normal periods": { sort: "-sequence_period" },
  "Named games": { search: "named" },
};

const COLUMNS = {
  game: "Game",
  status: "Misère status",
  order: "Order",
  p_size: "In P",
  period: "Period of Φ",
  next_order_at_least: "Next order",
  sequence_period: "Normal period",
};

const TERMS = {
  [STATUSES.finite]:
    "A finite multiplication table, the quotient, decides every sum of heaps in misère play.",
  [STATUSES.rule]:
    "A rule decides every sum. With a leader or an automaton rule the quotient is infinite. With a firm rule it is finite exactly if the Grundy values are bounded.",
  [STATUSES.infinite]:
    "The quotient is proved infinite. A counter rule decides the sums of small heaps only.",
  [STATUSES.open]: "Time or memory ran out first. The quotient may be infinite, or only large.",
  "Order, In P": "The elements of the last finite quotient, and those whose sums the player to move loses.",
  "Period of Φ": "Φ gives each heap its element. From the heap shown, it repeats with this period.",
  "Next order": "A lower bound on the order with one more heap.",
  "Normal period": "The period of the Grundy values, which decide normal play.",
  "tame, wild":
    "A tame game plays like misère Nim, and a wild one does not. An open game that is tame so far is called neither.",
  irregular: "The kernel, the elements that all others divide, has other than one element of P.",
  unfaithful: "Two sums with different Grundy values share an element.",
};

const SEARCHES =
  "Search by a code such as 0.13 or 77, a name, a comparison of order, heaps, period, preperiod, normal period or normal preperiod, such as order>1,000, " +
  "or the words solved, finite, infinite, relative, open, firm, leader, automaton, counter, tame, wild, regular and faithful. Each may follow `not`";

const atlas = signal<{ games?: Game[]; fault?: Fault }>({});

function load(): void {
  atlas.value = {};
  loadData("atlas").then(
    (csv) => (atlas.value = { games: readGames(csv) }),
    ({ message }: Error) => (atlas.value = { fault: { message } }),
  );
}

export function AtlasView({ address }: { address: Address }) {
  const { games: all, fault } = atlas.value;
  useLayoutEffect(() => void (atlas.peek().games ?? load()), []);
  const shown = drafted(address);
  const { search: query = "", sort = "game", status = "all" } = shown;
  const { found, unknown } = useMemo(() => search(all ?? [], query.slice(0, LONGEST_QUERY)), [all, query]);
  const having = (status: string) =>
    found.filter((game) => !Object.hasOwn(STATUSES, status) || statusOf(game) === status);
  const filters = Object.entries({ all: "All", ...STATUSES }).map(
    ([name, title]) => [name, `${title} (${grouped(having(name).length)})`] as const,
  );
  return (
    <>
      <h1>Atlas of octal games</h1>
      <p class="lead">Every code of up to three digits. Each quotient and each rule has been checked.</p>
      <Form address={address}>
        <AddressField
          address={address}
          name="search"
          label="Search"
          onType={typeLive}
          placeholder="0.13, kayles, not solved, order>1,000, normal period=34"
        />
      </Form>
      {all && unknown.length > 0 && (
        <Problem fault={{ message: `the atlas does not know \`${unknown.join(" ")}\`. ${SEARCHES}` }} />
      )}
      <details class="help">
        <summary>What the words mean</summary>
        <div class="card">
          <Definitions terms={Object.entries(TERMS)} />
        </div>
      </details>
      <Examples view="atlas" examples={EXAMPLES} />
      <Problem fault={fault}>
        <Retry onRetry={load} />
      </Problem>
      {!all && !fault && <Working>Loading the atlas…</Working>}
      {all && (
        <>
          <Choice
            label="Misère status"
            options={Object.fromEntries(filters)}
            chosen={Object.hasOwn(STATUSES, status) ? status : "all"}
            onChoose={(status) => go({ ...shown, status, rows: undefined })}
          />
          <Games address={shown} games={sorted(having(status), sort)} total={all.length} />
        </>
      )}
    </>
  );
}

function Games({ address, games, total }: { address: Address; games: Game[]; total: number }) {
  const { sort = "game" } = address;
  const rows = readCount(address.rows).count ?? FIRST_ROWS;
  return (
    <section class="card">
      <h2 aria-live="polite">
        {grouped(games.length)} of {grouped(total)} games{" "}
        <small>a row opens its quotient, and a normal period its sequence</small>
      </h2>
      <div class="scroll whole" tabindex={0}>
        <table class="atlas">
          <thead>
            <tr>
              {Object.entries(COLUMNS).map(([column, title]) => (
                <th
                  key={column}
                  scope="col"
                  aria-sort={sort === column ? "ascending" : sort === `-${column}` ? "descending" : undefined}
                >
                  <Link to={{ ...address, sort: sort === column ? `-${column}` : column }}>{title}</Link>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {games.slice(0, rows).map((game) => (
              <GameRow key={game.game} game={game} />
            ))}
          </tbody>
        </table>
      </div>
      {games.length > rows && (
        <button
          type="button"
          onClick={() => go({ ...address, rows: `${rows + MORE_ROWS}` }, "followed", "replace")}
        >
          Show more
        </button>
      )}
    </section>
  );
}
