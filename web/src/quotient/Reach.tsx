import type { Summary } from "../engine/protocol";
import { grouped } from "../ui/numbers";

/** For the heading of a table that is not of the whole game. */
export function Reach({ summary: { status, heaps } }: { summary: Summary }) {
  return status === "solved" ? null : <span class="tag">only for heaps up to {grouped(heaps)}</span>;
}
