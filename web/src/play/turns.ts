// The turns of the latest games. Each game is known by its address, so Back and a reload find it as it was left.

import type { Move, Picture, SproutsLine } from "../engine/protocol";
import { type Address, chosenPlay } from "../state/address";
import { recall, type Recent, remembered, withLatest } from "../state/remembered";
import { visit } from "../state/visit";

const FIRST_POSITION = "kayles(9)";
const MOST_GAMES = 8;

export type Player = "you" | "mexwell";

/** The card that a board is on, and the spot of that at which it begins. */
export interface Place {
  card: number;
  offset: number;
  /** In Sprouts, the name of each spot along it. */
  names?: number[];
}

/** A move, with its spots as its card numbers them. A pass, or an extra move of a misère group, has no card. */
export interface Option extends Move {
  card?: number;
  spots: number[];
  takes: number[];
  slides?: boolean;
  remains?: Picture | null;
  line?: SproutsLine | null;
  /** In Sprouts, the names of the line's ends and of its new spot, and those along each board that it leaves. */
  names?: { line: number[]; left: number[][] };
  /** The board that it is made on, and where in that each board that it leaves begins. */
  term?: number;
  offsets: number[];
}

export interface Turn extends Option {
  by: Player;
}

export const NO_TURNS: Turn[] = [];

const games = remembered<Recent<Turn[]>>("games", []);

export function setupOf(address: Address) {
  const first: Player = address.first === "mexwell" ? "mexwell" : "you";
  return { start: address.position || FIRST_POSITION, play: chosenPlay(address), first };
}

export const keyOf = (address: Address) => JSON.stringify(setupOf(address));

export function turnsOf(address: Address): Turn[] {
  const turns = recall(games.value, keyOf(address));
  return turns?.length ? turns : NO_TURNS;
}

export function setTurns(address: Address, turns: Turn[]): void {
  games.value = withLatest(games.peek(), keyOf(address), turns, MOST_GAMES);
}

visit.subscribe(
  ({ address, cause }) => address.view === "play" && cause === "asked" && setTurns(address, []),
);
