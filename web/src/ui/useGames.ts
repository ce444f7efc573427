import { useLayoutEffect } from "preact/hooks";

import { Job } from "../engine/Job";
import type { ListedGame } from "../engine/protocol";
import { visit } from "../state/visit";

const job = new Job<"games">();

/** Several parts of a view may want the list, so none of them ends its job. */
export function useGames(): ListedGame[] {
  const now = visit.value;
  useLayoutEffect(() => job.follow({ kind: "games" }, now), [now]);
  return job.run.value.value ?? [];
}
