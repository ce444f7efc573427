// Only the topology of Sprouts matters, and that is what is drawn: each region with the spots on its boundaries.

import type { Picture } from "../../engine/protocol";
import { classes } from "../../ui/words";
import type { Part } from "../cards";
import { spotsInWords } from "../sproutNames";
import type { Spot } from "../useSpots";
import { frame, moveTo, onCircle } from "./geometry";

const STEP = 58;
const RADIUS = 19;

type Boundary = (Picture & { kind: "sprouts" })["regions"][number][number];

interface SproutsProps {
  /** The names of the ends of the last line, and of its new spot. */
  last?: number[];
  spot: Spot;
}

function Land({ part: { picture, names = [], spotOf }, last = [], spot }: SproutsProps & { part: Part }) {
  const regions = picture.kind === "sprouts" ? picture.regions : [];
  const all = regions.flat(2);
  const boundary = (sprouts: Boundary, at: number) => {
    const radius = sprouts.length > 1 ? Math.max((sprouts.length * STEP) / (2 * Math.PI), 0.55 * STEP) : 0;
    return (
      <svg
        key={at}
        {...frame(
          [0, 1, 2, 3].map((quarter) => onCircle(radius, quarter / 4)),
          RADIUS + 8,
        )}
      >
        <circle class="arrow" r={radius} />
        {sprouts.map((sprout, step) => {
          const number = all.indexOf(sprout);
          const name = names[number] ?? 0;
          return (
            <g
              key={step}
              transform={moveTo(onCircle(radius, step / sprouts.length))}
              {...spot(spotOf(number), `spot ${name}, with room for ${sprout.lives} more`)}
            >
              <circle class="halo" r={RADIUS + 5} />
              <circle
                class={classes({ place: true, joined: last.includes(name), fresh: last[2] === name })}
                r={RADIUS}
              />
              <text y="1">{name}</text>
              <text y="13">{"•".repeat(sprout.lives)}</text>
            </g>
          );
        })}
      </svg>
    );
  };
  return regions.map((region, at) => (
    <div key={at} class="region">
      {region.map(boundary)}
    </div>
  ));
}

export function Sprouts({ parts, last, spot }: SproutsProps & { parts: Part[] }) {
  const [from, to, fresh = 0] = last ?? [];
  const shown = new Set(parts.flatMap(({ names = [] }) => names));
  const spent = Array.from({ length: fresh }, (_, at) => at + 1).filter((name) => !shown.has(name));
  return (
    <>
      <div class="lands">
        {parts.map((part, at) => (
          <Land key={at} part={part} last={last} spot={spot} />
        ))}
      </div>
      {last && (
        <p class="muted prompt">
          The last line joined spot {from} to {from === to ? "itself" : `spot ${to}`}, and spot {fresh} is new
          on it. {spent.length > 0 && `Out of play: ${spotsInWords(spent)}.`}
        </p>
      )}
    </>
  );
}
