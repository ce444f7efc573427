// A search is terms that must all hold: codes, words and comparisons, each perhaps after "not".

import { readCount } from "../ui/numbers";
import { type Game, kindsOf, statusOf } from "./games";

type Test = (game: Game) => boolean;

const STATUS_WORDS = {
  finite: "finite",
  rule: "solved rule",
  infinite: "unsolved",
  open: "unsolved open",
};
/** Where neither is known, a game is not found by "not" either. */
const OPPOSITES: Record<string, string> = {
  "!tame": "wild",
  "!wild": "tame",
  "!regular": "irregular",
  "!irregular": "regular",
  "!faithful": "unfaithful",
  "!unfaithful": "faithful",
};
/** They only join other words, as in "solved by a rule". */
const FILLERS = ["a", "and", "by", "game", "games", "with"];

const letters = (text: string) => text.toLowerCase().replace(/['’]/g, "");

function words(game: Game): string {
  const traits =
    statusOf(game) === "finite" ? ["regular", "faithful"].filter((trait) => game[trait] === "true") : [];
  const name = game.name && `named ${game.name}`;
  const status = `${STATUS_WORDS[statusOf(game)]} ${game.status}`;
  return letters(["", name, status, game.rule_kind, ...kindsOf(game), ...traits].join(" "));
}

function comparison(term: string): Test | undefined {
  const [, column = "", sign = "", written] =
    /^(order|heaps|(?:sequence_)?(?:pre)?period)([<>]=?|=)(.+)$/.exec(term) ?? [];
  const { count } = readCount(written);
  if (count === null) return undefined;
  const relation = (value: number) => (value < count ? "<" : value > count ? ">" : "=");
  return (game) => !!game[column] && sign.includes(relation(Number(game[column])));
}

/** The start of a code, or of its digits after the point. */
function code(term: string): Test | undefined {
  if (!/^[04]?\.?[0-7]{0,3}$/.test(term)) return undefined;
  const starts = term.includes(".") ? [term.replace(/^\./, "0.")] : [`0.${term}`, `4.${term}`, `${term}.`];
  return (game) => starts.some((start) => (game.game ?? "").padEnd(5, "0").startsWith(start));
}

function word(term: string, games: Game[]): Test | undefined {
  const parts = letters(term).split("-");
  const test: Test = (game) => parts.every((part) => words(game).includes(` ${part}`));
  return games.some(test) ? test : undefined;
}

/** `unknown` has the terms that mean nothing here. With one, no game is found. */
export function search(games: Game[], query: string): { found: Game[]; unknown: string[] } {
  const terms = query
    .toLowerCase()
    .replace(/\bnormal[\s_-]*((?:pre)?period)/g, "sequence_$1")
    .replace(/≥/g, ">=")
    .replace(/≤/g, "<=")
    .replace(/\s*([<>=])\s*/g, "$1")
    .replace(/[<>=]\d+([, _]\d{3}(?![\d.]))+/g, (number) => number.replace(/[, _]/g, ""))
    .replace(/\b(not\s+|non-)/g, "!")
    .split(/[\s,]+/);
  const unknown: string[] = [];
  const tests = terms
    .filter((term) => term && !FILLERS.includes(term))
    .map((term) => (term.startsWith("!") && OPPOSITES[term]) || term)
    .map((typed): Test => {
      const term = typed.replace(/^!/, "");
      const test = comparison(term) ?? code(term) ?? word(term, games);
      if (!test) unknown.push(term);
      return (game) => test?.(game) === (term === typed);
    });
  return { found: games.filter((game) => tests.every((test) => test(game))), unknown };
}
