// The engine lists the spots of Sprouts in a new order after each move. A player needs them to keep their names.

import type { BoardMove, Picture } from "../engine/protocol";

/** A spot that is met twice has one name. */
export function firstNames(picture: Picture): number[] | undefined {
  if (picture.kind !== "sprouts") return undefined;
  const spots = picture.regions.flat(2).map(({ letter }, at) => letter ?? at);
  const distinct = [...new Set(spots)];
  return spots.map((spot) => distinct.indexOf(spot) + 1);
}

export function spotsInWords(names: number[]): string {
  const list = new Intl.ListFormat("en-GB").format(names.map(String));
  return `${names.length === 1 ? "spot" : "spots"} ${list}`;
}

/** The words of a move by the `names` of its board's spots, and the names that it leaves. Its new spot is `fresh`. */
export function named({ spots, line }: BoardMove, names: number[] | undefined, fresh: number) {
  if (!line || !names) return {};
  const nameOf = (spot: number | null) => (spot === null ? fresh : (names[spot] ?? 0));
  const [from = 0, to = from] = spots.map(nameOf);
  const apart = [...new Set(line.cuts_off.map(nameOf))].sort((a, b) => a - b);
  const side = apart.length > 0 ? `, cutting off ${spotsInWords(apart)}` : "";
  return {
    description: `join spot ${from} to ${from === to ? "itself" : `spot ${to}`}${side}`,
    names: { line: [from, to, fresh], left: line.origins.map((origins) => origins.map(nameOf)) },
  };
}
