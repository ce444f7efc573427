import { MOST_HEAPS } from "../sequence/points";
import type { Address } from "../state/address";
import { ask } from "../state/visit";
import { Link } from "../ui/Link";
import { grouped } from "../ui/numbers";
import { type Game, kindsOf, statusOf } from "./games";

function Status({ game }: { game: Game }) {
  const { heaps = "", infinite_from, rule_kind } = game;
  switch (statusOf(game)) {
    case "finite":
      return <strong>✓ solved</strong>;
    case "rule":
      return <strong>✓ {rule_kind} rule</strong>;
    case "infinite":
      return <>infinite{infinite_from && ` from heap ${grouped(infinite_from)}`}</>;
    case "open":
      return <>open after heap {grouped(heaps)}</>;
  }
}

/** A period is a link only if the page can compute as far as its proof needs. */
function NormalPeriod({
  game: { game, sequence_period, sequence_preperiod = "", sequence_heaps },
}: {
  game: Game;
}) {
  if (!sequence_period)
    return (
      <Link to={{ view: "sequence", game, heaps: "20000" }} cause="asked">
        not determined
      </Link>
    );
  const isWithinReach = Number(sequence_heaps) <= MOST_HEAPS;
  return (
    <>
      {isWithinReach ? (
        <Link to={{ view: "sequence", game }} cause="asked">
          {grouped(sequence_period)}
        </Link>
      ) : (
        grouped(sequence_period)
      )}{" "}
      <small>from {grouped(sequence_preperiod)}</small>
      {!isWithinReach && <small class="aside">past the page’s limit</small>}
    </>
  );
}

export function GameRow({ game }: { game: Game }) {
  const number = (column: string) => game[column] && grouped(game[column]);
  // An open game was taken to the very edge of its memory, so its link has more.
  const reach = statusOf(game) === "open" && { heaps: game.heaps, memory: "2048" };
  const quotient: Address = { view: "quotient", game: game.game, ...reach };
  return (
    <tr
      onClick={({ target }) =>
        target instanceof Element && !target.closest("a, td:last-child") && ask(quotient)
      }
    >
      <th scope="row">
        <Link to={quotient} cause="asked">
          {game.game}
        </Link>{" "}
        <small>{game.name}</small>
      </th>
      <td>
        <Status game={game} /> <small>{kindsOf(game).join(", ")}</small>
      </td>
      <td>
        {number("order")} {statusOf(game) !== "finite" && <small>to heap {number("heaps")}</small>}
      </td>
      <td>{number("p_size")}</td>
      <td>
        {number("period")} {game.period && <small>from {number("preperiod")}</small>}
      </td>
      <td>{game.next_order_at_least && `≥ ${number("next_order_at_least")}`}</td>
      <td>
        <NormalPeriod game={game} />
      </td>
    </tr>
  );
}
