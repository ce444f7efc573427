// The looks and the handlers of the spots of one card.

import { useState } from "preact/hooks";

import { classes } from "../ui/words";
import type { Card } from "./cards";
import type { Option } from "./turns";
import type { Picks } from "./usePicks";

/** Gives the attributes of a spot. One without a name is only a trace of what was there. */
export type Spot = ReturnType<typeof useSpots>;

export function useSpots(card: Card, picks: Picks, marked?: Option, recent?: Option) {
  const [pointing, setPointing] = useState<{ card?: Card; spot?: number }>({});
  const { picked, starts, targets } = picks.offers(card.id);
  const pointed = pointing.card === card ? pointing.spot : undefined;
  const shown = pointed ?? picked.at(-1);
  const previewed = shown === undefined ? marked : picks.preview(card.id, shown);
  // A finger cannot hover, and on a graph it is hard to foresee what a move takes.
  const waits = (event: MouseEvent) =>
    card.whole.picture.kind === "graph" && (event as PointerEvent).pointerType === "touch";
  // A card is one stop for Tab, and the arrow keys go on from there.
  const entrance = Math.min(...starts);

  return (spot: number, name?: string) => {
    const isLive = starts.has(spot) || targets.has(spot);
    const isPicked = picked.includes(spot);
    const point = (spot?: number) => setPointing({ card, spot });
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      const [only, ...others] = picks.ready;
      if (isPicked && only && others.length === 0) picks.make(only);
      else picks.press(card.id, spot);
    };
    return {
      class: classes({
        spot: true,
        live: isLive,
        picked: isPicked,
        target: targets.has(spot) && !isPicked,
        doomed: previewed?.takes.includes(spot) && !previewed.slides,
        marked: marked?.spots.includes(spot),
        goal: marked?.slides && marked.spots[1] === spot,
        recent: recent?.takes.includes(spot),
      }),
      ...(name === undefined
        ? { "aria-hidden": true }
        : { "aria-label": name, role: isLive ? ("button" as const) : ("img" as const) }),
      ...(isLive && {
        tabindex: spot === entrance ? 0 : -1,
        "aria-pressed": isPicked,
        onClick: (event: MouseEvent) => picks.press(card.id, spot, waits(event)),
        onKeyDown,
        // A finger never leaves, so its preview would stay.
        onPointerEnter: (event: PointerEvent) => event.pointerType === "mouse" && point(spot),
        onPointerLeave: () => point(),
        onKeyUp: () => point(spot),
        onBlur: () => point(),
      }),
    };
  };
}
