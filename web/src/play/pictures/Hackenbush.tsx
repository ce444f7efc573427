import { useMemo } from "preact/hooks";

import { control, curve, frame, label, ORIGIN, type Point } from "./geometry";
import type { Spot } from "../useSpots";

type Edge = [string, string];

const STEP = 64;

const keyOf = (edge: Edge) => JSON.stringify(edge.toSorted());

/** Each vertex stands as high as its distance from the ground, above the middle of those that it carries. */
function layOut(edges: Edge[], ground: string): Map<string, Point> {
  const carried = new Map<string, string[]>([[ground, []]]);
  for (const [vertex, children] of carried) {
    for (const other of edges.flatMap(([a, b]) => (a === vertex ? [b] : b === vertex ? [a] : []))) {
      if (carried.has(other)) continue;
      children.push(other);
      carried.set(other, []);
    }
  }
  const points = new Map<string, Point>();
  let leaves = 0;
  const place = (vertex: string, height: number): number => {
    const xs = carried.get(vertex)?.map((child) => place(child, height + 1)) ?? [];
    const x = xs.length > 0 ? (Math.min(...xs) + Math.max(...xs)) / 2 : STEP * leaves++;
    points.set(vertex, { x, y: -STEP * height });
    return x;
  };
  place(ground, 0);
  return points.set(ground, { x: STEP * leaves, y: 0 });
}

/** The path of the edge that has `rank` others like it before it, its middle, and the points that it reaches to. */
function trace(points: Map<string, Point>, edge: Edge, rank: number) {
  const [a = ORIGIN, b = ORIGIN] = edge.toSorted().map((vertex) => points.get(vertex));
  if (edge[0] === edge[1]) {
    const size = 34 + 22 * rank;
    const reach = [-1, 1].map((side) => ({ x: a.x + (side * size) / 2, y: a.y - size }));
    return {
      path: `M${a.x} ${a.y}c${-size} ${-1.4 * size} ${size} ${-1.4 * size} 0 0`,
      middle: { x: a.x, y: a.y - size },
      reach,
    };
  }
  const foot = (end: Point, other: Point) => (end.y === 0 ? { x: other.x, y: 0 } : end);
  const [from = a, to = b] = [foot(a, b), foot(b, a)].sort((p, q) => p.x - q.x);
  const arch =
    from.y === to.y && to.x - from.x > 1.6 * STEP ? Math.min((12 * (to.x - from.x)) / STEP, 0.7 * STEP) : 0;
  const via = control(from, to, arch + (rank % 2 ? 26 : -26) * Math.ceil(rank / 2));
  const middle = { x: (from.x + 2 * via.x + to.x) / 4, y: (from.y + 2 * via.y + to.y) / 4 };
  return { path: curve(from, via, to), middle, reach: [from, via, to] };
}

function traceAll(points: Map<string, Point>, edges: Edge[]) {
  const keys = edges.map(keyOf);
  return edges.map((edge, at) =>
    trace(points, edge, keys.slice(0, at).filter((key) => key === keys[at]).length),
  );
}

/** The number of the standing edge that passes nearest to the pointer. Where edges are dense, their halos overlap. */
function nearestEdge({ currentTarget, clientX, clientY }: MouseEvent): number {
  const svg = (currentTarget as SVGElement).ownerSVGElement;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg?.getScreenCTM()?.inverse());
  const distance = (path: SVGPathElement) => {
    const along = Array.from({ length: Math.ceil(path.getTotalLength()) }, (_, step) =>
      path.getPointAtLength(step),
    );
    return Math.min(...along.map((point) => Math.hypot(point.x - x, point.y - y)));
  };
  const isNear = (path: SVGPathElement) => {
    const box = path.getBBox();
    return (
      Math.abs(x - box.x - box.width / 2) < box.width / 2 + 15 &&
      Math.abs(y - box.y - box.height / 2) < box.height / 2 + 15
    );
  };
  const paths = [...(svg?.querySelectorAll<SVGPathElement>(".spot > :last-child") ?? [])];
  const distances = paths.map((path) => (path.matches(".edge") && isNear(path) ? distance(path) : Infinity));
  return distances.indexOf(Math.min(...distances));
}

interface HackenbushProps {
  edges: Edge[];
  ground: string;
  gone: Set<number>;
  spot: Spot;
}

/** An edge keeps the path that it had at the start, so that of parallel ones the very one that is cut goes. */
export function Hackenbush({ edges, ground, gone, spot }: HackenbushProps) {
  const points = useMemo(() => layOut(edges, ground), [edges, ground]);
  const traced = useMemo(() => traceAll(points, edges), [points, edges]);
  const reach = [ORIGIN, ...traced.flatMap(({ reach }) => reach)];
  const standing = new Set(edges.filter((_, at) => !gone.has(at)).flat());
  const spots = edges.map(([a, b], at) => spot(at, gone.has(at) ? undefined : `the edge from ${a} to ${b}`));
  const aimed = (at: number) => ({
    ...spots[at],
    // A click that no pointer made has no place.
    onClick: (event: MouseEvent) => spots[event.detail > 0 ? nearestEdge(event) : at]?.onClick?.(event),
    onPointerMove: (event: PointerEvent) => spots[nearestEdge(event)]?.onPointerEnter?.(event),
  });
  return (
    <svg class="hackenbush" {...frame(reach, 30)}>
      <path class="ground" d={`M-200 0H${Math.max(...reach.map(({ x }) => x)) + 200}`} />
      {traced.map(({ path, middle }, at) => (
        <g key={at} {...(gone.has(at) ? spots[at] : aimed(at))}>
          {!gone.has(at) && <path class="halo" d={path} />}
          {!gone.has(at) && <circle class="handle" cx={middle.x} cy={middle.y} r="13" />}
          <path class={gone.has(at) ? "gone" : "edge"} d={path} />
        </g>
      ))}
      {[...points].map(
        ([name, { x, y }]) =>
          name !== ground &&
          standing.has(name) && (
            <g key={name} class="vertex" aria-hidden="true">
              <circle cx={x} cy={y} r="5" />
              <text x={x + 9} y={y + 17}>
                {label(name)}
              </text>
            </g>
          ),
      )}
    </svg>
  );
}
