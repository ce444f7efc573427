// Turns the spots that a player picks into a move. It is made as soon as only one fits them.

import { useState } from "preact/hooks";

import type { Option } from "./turns";

export type Picks = ReturnType<typeof usePicks>;

interface State {
  turn?: unknown;
  card?: number;
  spots: number[];
}

function fits({ spots, slides }: Option, picked: number[]): boolean {
  return picked.every((spot, at) => (slides ? spots[at] === spot : spots.includes(spot)));
}

/** Two coins on one vertex offer the same move. */
function distinct(options: Option[]): Option[] {
  return [
    ...new Map(options.map((option) => [`${option.takes.join()} ${option.description}`, option])).values(),
  ];
}

/** What is picked is put down when `turn` changes. */
export function usePicks(options: Option[], turn: unknown, onMove: (option: Option) => void) {
  const [state, setState] = useState<State>({ spots: [] });
  const pickedOn = (card?: number) => (state.turn === turn && state.card === card ? state.spots : []);
  const fitting = (card: number | undefined, picked: number[]) =>
    options.filter((option) => option.card === card && fits(option, picked));
  const complete = (card: number | undefined, picked: number[]) =>
    distinct(
      fitting(card, picked).filter(({ spots }) => picked.length > 0 && spots.length === picked.length),
    );

  /** A picked spot is put down, and one that fits no move with the others starts afresh. */
  const after = (card: number, spot: number) => {
    const picked = pickedOn(card);
    if (picked.includes(spot)) return picked.filter((other) => other !== spot);
    return fitting(card, [...picked, spot]).length > 0 ? [...picked, spot] : [spot];
  };
  /** The move that the spot would complete, though more spots might make another. */
  const preview = (card: number, spot: number) =>
    complete(card, pickedOn(card).includes(spot) ? pickedOn(card) : after(card, spot))[0];
  const putDown = () => setState({ spots: [] });
  const make = (option: Option) => {
    putDown();
    onMove(option);
  };
  /** If it `waits`, even a move that is decided is only shown, until its button is pressed. */
  const press = (card: number, spot: number, waits = false) => {
    const spots = after(card, spot);
    const [only, ...others] = distinct(fitting(card, spots));
    const isDecided = only?.spots.length === spots.length && others.length === 0;
    if (isDecided && spots.includes(spot) && !waits) make(only);
    else setState({ turn, card, spots });
  };

  /** The spots at which a move on `card` can start, and those with which the picked ones can go on. */
  const offers = (card: number) => {
    const picked = pickedOn(card);
    const next = (picked: number[]) =>
      new Set(
        fitting(card, picked).flatMap(({ spots, slides }) =>
          slides ? spots.slice(picked.length, picked.length + 1) : spots,
        ),
      );
    return { picked, starts: next([]), targets: picked.length > 0 ? next(picked) : new Set<number>() };
  };
  const picked = pickedOn(state.card);
  return {
    isPicking: picked.length > 0,
    canGoOn: fitting(state.card, picked).some(({ spots }) => spots.length > picked.length),
    /** The moves that the picked spots make as they are. */
    ready: complete(state.card, picked),
    offers,
    preview,
    press,
    make,
    putDown,
  };
}
