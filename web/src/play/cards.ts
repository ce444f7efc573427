// Each board of the start has a card, on which all that is left of it stays in its place.

import type { Board, Picture, Scene } from "../engine/protocol";
import { firstNames, named } from "./sproutNames";
import type { Option, Place, Turn } from "./turns";

/** A picture of several rows, or of several lands, has room for so many spots in each. */
export const STRIDE = 1000;

export interface Part extends Board {
  /** The spot of the card for each spot of this board. */
  spotOf: (spot: number) => number;
  offset: number;
  names?: number[];
}

export interface Card {
  id: number;
  /** As it was at the start. */
  whole: Board;
  /** Otherwise its moves are only listed. */
  isDrawn: boolean;
  parts: Part[];
  turns: Turn[];
  options: Option[];
}

/** The coins on one graph share a card. */
function firstPlaces(boards: Board[]): Place[] {
  const keys = boards.map(({ picture, groups }, term) =>
    picture.kind === "coin" ? JSON.stringify([picture.names, picture.targets, groups]) : term,
  );
  const cards = [...new Set(keys)];
  return boards.map(({ picture }, term) => ({
    card: cards.indexOf(keys[term] ?? term),
    offset: 0,
    names: firstNames(picture),
  }));
}

function placesAfter(places: Place[], { term, offsets, names }: Turn): Place[] {
  return places.flatMap((place, at) =>
    term === at
      ? offsets.map((offset, part) => ({ ...place, offset: place.offset + offset, names: names?.left[part] }))
      : [place],
  );
}

function numbering(whole: Picture, offset: number, rank: number, turns: Turn[]): Part["spotOf"] {
  switch (whole.kind) {
    case "row":
      return (spot) => (spot + offset) % (2 * whole.size);
    case "graph":
    case "hackenbush": {
      // The engine numbers only what is left.
      const gone = new Set(turns.flatMap(({ takes }) => takes));
      const left = [...(whole.kind === "graph" ? whole.names : whole.edges).keys()].filter(
        (spot) => !gone.has(spot),
      );
      return (spot) => left[spot] ?? spot;
    }
    case "sprouts":
      return (spot) => STRIDE * rank + spot;
    default:
      return (spot) => spot;
  }
}

export function dealCards(opening: Scene, scene: Scene, allTurns: Turn[]): Card[] {
  const first = firstPlaces(opening.boards);
  const places = allTurns.reduce(placesAfter, first);
  return opening.boards.flatMap((whole, at) => {
    const id = first[at]?.card ?? 0;
    if (first.findIndex(({ card }) => card === id) < at) return [];
    const turns = allTurns.filter(({ card }) => card === id);
    const parts = scene.boards
      .flatMap((board, term) =>
        places[term]?.card === id
          ? [{ ...board, term, offset: places[term].offset, names: places[term].names }]
          : [],
      )
      .map((part, rank) => ({ ...part, spotOf: numbering(whole.picture, part.offset, rank, turns) }));
    const isDrawn = [whole, ...parts].every(({ picture }) => picture.kind !== "none");
    const fresh = Math.max(0, ...(first[at]?.names ?? [])) + turns.length + 1;
    const options = parts.flatMap(({ moves, spotOf, slides, term, names }) =>
      moves.map((move) => {
        const [spots = [], takes = []] = isDrawn ? [move.spots.map(spotOf), move.takes.map(spotOf)] : [];
        return { ...move, ...named(move, names, fresh), card: id, term, slides, spots, takes };
      }),
    );
    return [{ id, whole, isDrawn, parts, turns, options }];
  });
}
