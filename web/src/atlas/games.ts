// The rows of `atlas/octal.csv`.

export type Game = Readonly<Record<string, string | undefined>>;

/** From the most that is known to the least. */
export const STATUSES = {
  finite: "Solved, finite",
  rule: "Solved by a rule",
  infinite: "Infinite, unsolved",
  open: "Open",
};

const NAMES: Record<string, string> = {
  "0.77": "Kayles",
  "0.137": "Dawson’s Chess",
  "0.07": "Dawson’s Kayles",
  "0.15": "Guiles",
  "0.6": "Officers",
  "0.007": "Treblecross",
};

/** Its cells are codes, numbers and single words, so none is quoted. An apostrophe guards a code such as 4.0. */
export function readGames(csv: string): Game[] {
  const [names = [], ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(",").map((cell) => cell.replace(/^'/, "")));
  const games = rows.map((row): Game => Object.fromEntries(names.map((name, at) => [name, row[at]])));
  return games.map((game) => ({
    ...game,
    name: NAMES[game.game ?? ""],
    // A bound that the order already meets says nothing.
    next_order_at_least:
      Number(game.next_order_at_least) > Number(game.order) ? game.next_order_at_least : "",
  }));
}

export function statusOf({ status, whole_game }: Game): keyof typeof STATUSES {
  if (status === "relative") return "rule";
  if (status === "infinite") return whole_game === "true" ? "rule" : "infinite";
  return status === "solved" ? "finite" : "open";
}

/** What is known of the whole game. A later heap can make a tame game wild, but never a wild one tame. */
export function kindsOf(game: Game): string[] {
  const isFinite = statusOf(game) === "finite";
  const kinds = [
    game.tame === "true" ? isFinite && "tame" : "wild",
    isFinite && game.regular === "false" && "irregular",
    game.faithful === "false" && "unfaithful",
  ];
  return kinds.filter((kind) => kind !== false);
}

/** Games without a value come last. A column that starts with a minus sorts downwards. */
export function sorted(games: Game[], order: string): Game[] {
  const [column, direction] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  const key = (game: Game) => {
    if (column === "status") return direction * Object.keys(STATUSES).indexOf(statusOf(game));
    return Object.hasOwn(game, column) && game[column] ? direction * Number(game[column]) : Number.MAX_VALUE;
  };
  return games.toSorted((a, b) => key(a) - key(b) || 0);
}
