// The frame of the plot, its zoom and its period are SVG. Only the points, which may be millions, are on a canvas.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Sequence } from "../engine/protocol";
import { recall, type Recent, remembered, withLatest } from "../state/remembered";
import { grouped } from "../ui/numbers";
import { Period } from "./Period";
import { drawPoints, largest, type Span, ticks } from "./points";

const HEIGHT = 380;
const MARGIN = { left: 52, top: 26, right: 14, bottom: 44 };
const FEWEST_HEAPS = 12;
const MOST_ZOOMS = 12;

const zooms = remembered<Recent<Span | null>>("zooms", []);

interface PlotProps {
  /** Its zoom is kept under this. */
  name: string;
  values: Uint32Array;
  sequence?: Sequence;
  children: ComponentChildren;
}

export function Plot({ name, values, sequence, children }: PlotProps) {
  const zoomed = recall(zooms.value, name) ?? undefined;
  const setZoomed = (span?: Span) => (zooms.value = withLatest(zooms.peek(), name, span ?? null, MOST_ZOOMS));
  const [pointed, setPointed] = useState<number>();
  const [outerWidth, setOuterWidth] = useState(0);
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const dragged = useRef<{ x: number; first: number }>(undefined);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setOuterWidth(entry?.contentRect.width ?? 0));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const { first, count } =
    zoomed && zoomed.first + zoomed.count <= values.length ? zoomed : { first: 0, count: values.length };
  const shown = useMemo(() => values.subarray(first, first + count), [values, first, count]);
  const top = useMemo(() => largest(shown), [shown]);
  const [width, height] = [
    Math.max(outerWidth - MARGIN.left - MARGIN.right, 1),
    HEIGHT - MARGIN.top - MARGIN.bottom,
  ];
  useEffect(
    () => void (canvas.current && drawPoints(canvas.current, shown, top, width, height)),
    [shown, top, width, height],
  );

  const show = (first: number, wanted: number) => {
    const count = Math.min(Math.max(Math.round(wanted), FEWEST_HEAPS), values.length);
    setZoomed(
      count < values.length
        ? { first: Math.min(Math.max(Math.round(first), 0), values.length - count), count }
        : undefined,
    );
  };
  const zoom = (factor: number, share = 0.5) => {
    const wanted = Math.max(count * factor, FEWEST_HEAPS);
    show(first + share * (count - wanted), wanted);
  };
  const shareAt = (event: MouseEvent) =>
    (event.clientX - (canvas.current?.getBoundingClientRect().left ?? 0)) / width;
  const point = (event: MouseEvent) =>
    setPointed(first + Math.min(Math.max(Math.floor(shareAt(event) * count), 0), count - 1));
  const keys: Record<string, () => void> = {
    "+": () => zoom(0.5),
    "=": () => zoom(0.5),
    "-": () => zoom(2),
    ArrowLeft: () => show(first - count / 4, count),
    ArrowRight: () => show(first + count / 4, count),
    Home: () => setZoomed(undefined),
  };
  const xOf = (heap: number) => ((heap - first + 0.5) / count) * width;
  const yOf = (value: number) => height - ((value + 0.5) / (top + 1)) * height;
  const { period, preperiod } = sequence?.pattern ?? {};
  return (
    <>
      <div
        ref={frame}
        class="plot"
        role="img"
        aria-label={`Grundy values of heaps ${first} to ${first + count - 1}. Plus and minus zoom, and the arrow keys move.`}
        tabindex={0}
        onKeyDown={(event) => {
          const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
          if (action) event.preventDefault();
          action?.();
        }}
        onWheel={(event) => {
          // A pinch on a touchpad comes with Ctrl too. The wheel alone scrolls the page.
          if (!event.ctrlKey && !event.metaKey) return;
          event.preventDefault();
          zoom(event.deltaY < 0 ? 0.8 : 1.25, shareAt(event));
        }}
        onPointerDown={(event) => {
          dragged.current = { x: event.clientX, first };
          event.currentTarget.setPointerCapture(event.pointerId);
          point(event);
        }}
        onPointerMove={(event) => {
          const start = event.buttons ? dragged.current : undefined;
          if (start) show(start.first - ((event.clientX - start.x) / width) * count, count);
          point(event);
        }}
        onPointerLeave={(event) => event.pointerType === "mouse" && setPointed(undefined)}
      >
        <svg width={outerWidth} height={HEIGHT} aria-hidden="true">
          <g transform={`translate(${MARGIN.left} ${MARGIN.top})`}>
            {sequence?.pattern && (
              <Period
                {...sequence.pattern}
                {...{ first, count, xOf, width, height }}
                isProved={sequence.proved}
              />
            )}
            {ticks(0, top, 7).map((value) => (
              <g key={value} transform={`translate(0 ${yOf(value)})`}>
                <path class="grid" d={`M-4 0H${width}`} />
                <text x="-8" y="4" text-anchor="end">
                  {value < 1e4 ? value : value.toLocaleString("en", { notation: "compact" })}
                </text>
              </g>
            ))}
            {ticks(first, first + count - 1, width / 90).map((heap) => (
              <g key={heap} transform={`translate(${xOf(heap)} ${height})`}>
                <path class="axis" d="M0 0v5" />
                <text y="19" text-anchor="middle">
                  {grouped(heap)}
                </text>
              </g>
            ))}
            {pointed !== undefined && pointed >= first && pointed < first + count && (
              <circle class="pointed" cx={xOf(pointed)} cy={yOf(values[pointed] ?? 0)} r="7" />
            )}
            <path class="axis" d={`M0 0V${height}H${width}`} />
            <text x={width / 2} y={height + 38} text-anchor="middle">
              heap
            </text>
            <text transform="rotate(-90)" x={-height / 2} y={10 - MARGIN.left} text-anchor="middle">
              value
            </text>
          </g>
        </svg>
        <canvas
          ref={canvas}
          style={{
            left: `${MARGIN.left}px`,
            top: `${MARGIN.top}px`,
            width: `${width}px`,
            height: `${height}px`,
          }}
        />
      </div>
      <p class="muted">
        {pointed === undefined
          ? "Point at a heap for its value. Drag to move, and hold Ctrl to zoom with the wheel."
          : `Heap ${grouped(pointed)} has value ${values[pointed]}.`}
      </p>
      <div class="actions">
        <button type="button" onClick={() => zoom(0.5)}>
          Zoom in
        </button>
        <button type="button" onClick={() => zoom(2)}>
          Zoom out
        </button>
        {period != null && preperiod != null && (
          <button type="button" onClick={() => show(preperiod - period, 4 * period)}>
            Show the period
          </button>
        )}
        <button type="button" onClick={() => setZoomed(undefined)}>
          Show all
        </button>
        {children}
      </div>
    </>
  );
}
