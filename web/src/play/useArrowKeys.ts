// The arrow keys move the focus to the nearest spot in their direction, and work before any spot has it.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { Point } from "./pictures/geometry";

const DIRECTIONS: Record<string, Point> = {
  ArrowRight: { x: 1, y: 0 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowUp: { x: 0, y: -1 },
};
/** A step aside counts as so many ahead, which keeps the focus in its row or column. */
const ASIDE = 4;

function centre(element: Element): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: scrollX + left + width / 2, y: scrollY + top + height / 2 };
}

function nearest(spots: SVGElement[], distance: (to: Point) => number): SVGElement | undefined {
  const measured = spots.map((spot) => ({ spot, far: distance(centre(spot)) }));
  return measured.filter(({ far }) => far < Infinity).sort((a, b) => a.far - b.far)[0]?.spot;
}

function neighbour(spots: SVGElement[], from: SVGElement, direction: Point): SVGElement | undefined {
  const { x, y } = centre(from);
  const ahead = nearest(spots, (to) => {
    const [along, aside] = [
      (to.x - x) * direction.x + (to.y - y) * direction.y,
      (to.x - x) * direction.y + (to.y - y) * direction.x,
    ];
    return along > 2 ? along + ASIDE * Math.abs(aside) : Infinity;
  });
  // Past the end of a row, right and left go on in reading order, so that no spot is out of reach.
  return ahead ?? spots[spots.indexOf(from) + direction.x];
}

function isAtTheBoards(focused: Element, frame: HTMLElement | null): boolean {
  const { top = 0, bottom = 0 } = frame?.getBoundingClientRect() ?? {};
  return (focused === document.body || !!frame?.contains(focused)) && top < innerHeight && bottom > 0;
}

export function useArrowKeys(frame: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    let lastPlace: Point | undefined;
    const onFocus = ({ target }: FocusEvent) => {
      if (target instanceof SVGElement) lastPlace = centre(target);
    };
    const onKeyDown = (event: KeyboardEvent) => {
      const direction = event.ctrlKey || event.metaKey || event.altKey ? undefined : DIRECTIONS[event.key];
      if (!direction || !isAtTheBoards(event.target as Element, frame.current)) return;
      const spots = [...(frame.current?.querySelectorAll<SVGElement>(".spot.live") ?? [])];
      const [from, place] = [spots.find((spot) => spot === event.target), lastPlace];
      const next = from
        ? neighbour(spots, from, direction)
        : place
          ? nearest(spots, (to) => Math.hypot(to.x - place.x, to.y - place.y))
          : spots[0];
      // Where there is no spot to go to, the key scrolls the page.
      if (!next || next === from) return;
      event.preventDefault();
      next.focus();
    };
    addEventListener("keydown", onKeyDown);
    addEventListener("focusin", onFocus);
    return () => {
      removeEventListener("keydown", onKeyDown);
      removeEventListener("focusin", onFocus);
    };
  }, [frame]);
}
