import { useId, useMemo } from "preact/hooks";

import { control, curve, frame, label, loop, ORIGIN, type Point, towards } from "./geometry";
import { Star } from "./Piece";
import type { Spot } from "../useSpots";

const STEP = 84;
const RADIUS = 19;
const BOWS = [0, 20, -20, 40, -40, 65, -65, 90, -90];

/** Arrows run to the right, but for those that close a cycle: each vertex stands as far from the end as its longest path. */
function layOut(targets: number[][]): Point[] {
  const heights: number[] = [];
  const height = (vertex: number): number => {
    if (heights[vertex] === undefined) {
      heights[vertex] = -1;
      heights[vertex] = Math.max(-1, ...(targets[vertex] ?? []).map(height)) + 1;
    }
    return heights[vertex];
  };
  const columns = targets.map((_, vertex) => height(vertex));
  return columns.map((column, vertex) => {
    const beside = (list: number[]) => list.filter((other) => other === column).length;
    return { x: -STEP * column, y: STEP * (beside(columns.slice(0, vertex)) - (beside(columns) - 1) / 2) };
  });
}

/** The straightest arrow that keeps clear of the other vertices. */
function arrow(from: Point, to: Point, points: Point[]) {
  if (from === to) return loop(from, RADIUS);
  const between = points.filter(({ x }) => (x - from.x) * (x - to.x) < 0);
  const at = (via: Point, t: number) => {
    const mix = (axis: "x" | "y") =>
      (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * via[axis] + t ** 2 * to[axis];
    return { x: mix("x"), y: mix("y") };
  };
  const isClear = (via: Point) =>
    between.every(({ x, y }) => {
      const near = at(via, (x - from.x) / (to.x - from.x));
      return Math.hypot(near.x - x, near.y - y) > RADIUS + (near.y > y ? 26 : 14);
    });
  // An arrow back must not lie on one that goes forth.
  const bows = from.x < to.x ? BOWS : BOWS.slice(1);
  const via = bows.map((bow) => control(from, to, bow)).find(isClear) ?? control(from, to, STEP / 2);
  return { path: curve(towards(from, via, RADIUS), via, towards(to, via, RADIUS + 3)), apex: at(via, 0.5) };
}

interface CoinsProps {
  names: string[];
  targets: number[][];
  coins: number[];
  spot: Spot;
}

export function Coins({ names, targets, coins, spot }: CoinsProps) {
  const head = useId();
  const points = useMemo(() => layOut(targets), [targets]);
  const arrows = useMemo(
    () =>
      points.flatMap((from, vertex) =>
        (targets[vertex] ?? []).map((to) => arrow(from, points[to] ?? ORIGIN, points)),
      ),
    [points, targets],
  );
  return (
    <svg class="coins" {...frame([...points, ...arrows.map(({ apex }) => apex)], 42)}>
      <marker id={head} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
        <path d="M0 0L8 4L0 8z" />
      </marker>
      {arrows.map(({ path }, at) => (
        <path key={at} class="arrow" d={path} marker-end={`url(#${head})`} />
      ))}
      {points.map(({ x, y }, vertex) => {
        const [name = "", count] = [names[vertex], coins.filter((at) => at === vertex).length];
        const leads = targets[vertex]?.map((to) => names[to]).join(", ") || "nowhere";
        return (
          <g
            key={vertex}
            transform={`translate(${x} ${y})`}
            {...spot(vertex, `${name}, with ${count} ${count === 1 ? "coin" : "coins"}, leading to ${leads}`)}
          >
            <title>{name}</title>
            <circle class="halo" r={RADIUS + 6} />
            <circle class="place" r={RADIUS} />
            {count > 0 && <circle class="coin" r={RADIUS - 6} />}
            {count > 0 && (
              <text class="count" y="5">
                {count}
              </text>
            )}
            {count === 0 && <Star />}
          </g>
        );
      })}
      {points.map(({ x, y }, vertex) => (
        <text key={vertex} x={x} y={y + RADIUS + 21} aria-hidden="true">
          {label(names[vertex] ?? "")}
        </text>
      ))}
    </svg>
  );
}
