// Where the page is, and how it got there. Every change of the address goes through here.

import { signal } from "@preact/signals";

import { type Address, link, parse, type View } from "./address";
import { recall, type Recent, remembered, withLatest } from "./remembered";

const MOST_PLACES = 50;

export interface Visit {
  address: Address;
  /**
   * - `asked`: by Enter, a button or an example. What was stopped or played there starts again.
   * - `typed`: by a pause in the typing.
   * - `followed`: by a link or a switch.
   * - `recalled`: by Back, a tab or a reload. All is as it was left.
   */
  cause: "asked" | "typed" | "followed" | "recalled";
}

export const visit = signal<Visit>({ address: parse(location.hash), cause: "recalled" });

/** What each view last showed. */
export const lastShown = remembered<Partial<Record<View, Address>>>("last shown", {});
const places = remembered<Recent<number>>("places", []);

/** How far down `address` was scrolled when it was left. */
export function placeIn(address: Address): number {
  return recall(places.peek(), link(address)) ?? 0;
}

/** Whether a link from elsewhere has asked a question that was not shown before. */
export function isFirstLook({ address, cause }: Visit): boolean {
  const hasQuestion = Object.keys(address).length > 1;
  return cause === "recalled" && hasQuestion && recall(places.peek(), link(address)) === undefined;
}

function leave(): void {
  const { address } = visit.peek();
  places.value = withLatest(places.peek(), link(address), scrollY, MOST_PLACES);
  lastShown.value = { ...lastShown.peek(), [address.view]: address };
}

function arrive(cause: Visit["cause"]): void {
  leave();
  visit.value = { address: parse(location.hash), cause };
}

export function go(
  address: Address,
  cause: Visit["cause"] = "followed",
  how: "push" | "replace" = "push",
): void {
  const isNew = how === "push" && link(address) !== link(visit.peek().address);
  history[isNew ? "pushState" : "replaceState"](null, "", link(address));
  arrive(cause);
}

export function ask(address: Address): void {
  go(address, "asked");
}

// The browser would scroll before the view is drawn.
history.scrollRestoration = "manual";
addEventListener("popstate", () => arrive("recalled"));
addEventListener("pagehide", leave);
