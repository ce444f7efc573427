import { useMemo } from "preact/hooks";

import type { Picture } from "../../engine/protocol";
import type { Spot } from "../useSpots";
import { control, curve, frame, label, loop, moveTo, onCircle, ORIGIN, type Point } from "./geometry";

const STEP = 66;
const RADIUS = 20;

type Whole = Picture & { kind: "graph" };

function layOut({ names, shape }: Whole): Point[] {
  if ("columns" in shape) {
    return names.map((_, at) => ({
      x: STEP * (at % shape.columns),
      y: STEP * Math.floor(at / shape.columns),
    }));
  }
  const around = names.length / shape.rings;
  const innermost = Math.max((around * STEP) / (2 * Math.PI), 0.7 * STEP);
  return names.map((_, at) =>
    onCircle(innermost + STEP * (shape.rings - 1 - Math.floor(at / around)), at / around),
  );
}

/** An edge that would pass under other vertices, and so hide under shorter edges, bends round them. */
function bow(a: Point, b: Point, points: Point[]): number {
  const far = (p: Point, q: Point) => Math.hypot(p.x - q.x, p.y - q.y);
  const passed = points.filter(
    (point) => point !== a && point !== b && far(a, point) + far(point, b) < far(a, b) + 1,
  );
  return passed.length > 0 ? Math.min(RADIUS + 2 + 5 * passed.length, 2 * RADIUS) : 0;
}

export function Graph({ whole, gone, spot }: { whole: Whole; gone: Set<number>; spot: Spot }) {
  const { names, edges } = whole;
  const points = useMemo(() => layOut(whole), [whole]);
  const standing = edges.filter((ends) => !ends.some((end) => gone.has(end)));
  const paths = useMemo(
    () =>
      edges
        .map((ends) => ends.map((end) => points[end] ?? ORIGIN))
        .map(([a = ORIGIN, b = ORIGIN]) =>
          a === b ? loop(a, RADIUS).path : curve(a, control(a, b, bow(a, b, points)), b),
        ),
    [edges, points],
  );
  const path = (isDrawn: (end: number) => unknown) =>
    paths.filter((_, at) => edges[at]?.every(isDrawn)).join("");
  const joined = names.map((): string[] => []);
  for (const [a, b] of standing) {
    joined[a]?.push(names[b] ?? "");
    if (a !== b) joined[b]?.push(names[a] ?? "");
  }
  return (
    <svg
      class="graph"
      {...frame(points, RADIUS + (edges.some(([a, b]) => a === b) || paths.length > names.length ? 26 : 9))}
    >
      <path class="gone" d={path(() => true)} />
      <path class="arrow" d={path((end) => !gone.has(end))} />
      {points.map((point, vertex) => (
        <g
          key={vertex}
          transform={moveTo(point)}
          {...spot(
            vertex,
            gone.has(vertex)
              ? undefined
              : `${names[vertex]}, joined to ${joined[vertex]?.join(", ") || "none"}`,
          )}
        >
          <circle class="halo" r={RADIUS + 6} />
          <circle class={gone.has(vertex) ? "gone" : "place"} r={RADIUS} />
          {!gone.has(vertex) && <text y="5">{label(names[vertex] ?? "")}</text>}
        </g>
      ))}
    </svg>
  );
}
