export interface Point {
  x: number;
  y: number;
}

/** A finger could not tell smaller pieces apart. */
const LEAST_SCALE = 0.45;

export const ORIGIN: Point = { x: 0, y: 0 };

/** The point that pulls a curve from `a` to `b` aside by `bow`. */
export function control(a: Point, b: Point, bow: number): Point {
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  return {
    x: (a.x + b.x) / 2 + (2 * bow * (b.y - a.y)) / length,
    y: (a.y + b.y) / 2 - (2 * bow * (b.x - a.x)) / length,
  };
}

export function curve(a: Point, via: Point, b: Point): string {
  return `M${a.x} ${a.y}Q${via.x} ${via.y} ${b.x} ${b.y}`;
}

export function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** The point at `share` of a full turn, clockwise from the top. */
export function onCircle(radius: number, share: number): Point {
  return { x: radius * Math.sin(2 * Math.PI * share), y: -radius * Math.cos(2 * Math.PI * share) };
}

export const moveTo = ({ x, y }: Point) => `translate(${x} ${y})`;

/** The size of a picture of `points`. On a narrow screen it shrinks, and scrolls only once it would be too fine. */
export function frame(points: Point[], margin: number) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  const [width, height] = [Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
  return {
    viewBox: `${left} ${top} ${width} ${height}`,
    width,
    height,
    style: { minWidth: `${LEAST_SCALE * width}px` },
  };
}

export function label(name: string): string {
  const characters = Array.from(name);
  return characters.length > 8 ? `${characters.slice(0, 7).join("")}…` : name;
}

/** A loop on top of a circle of this radius, clockwise, and its highest point. */
export function loop({ x, y }: Point, radius: number) {
  const [side, top] = [0.5 * radius, y - 0.87 * radius];
  return {
    path: `M${x - side} ${top}c-16 -34 ${16 + 2 * side} -34 ${2 * side + 1} -3`,
    apex: { x, y: top - 14 },
  };
}
