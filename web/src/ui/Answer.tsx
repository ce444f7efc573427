import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Address } from "../state/address";
import { isOutdated } from "../state/drafts";
import { isFirstLook, visit } from "../state/visit";

/** The answer to `address`, which is set off while the form shows another question. A click brings its top into view. */
export function Answer({ address, children }: { address: Address; children: ComponentChildren }) {
  const now = visit.value;
  const top = useRef<HTMLDivElement>(null);
  // It must follow the page's own scrolling, which is a layout effect.
  useEffect(() => {
    if (now.cause === "asked" || now.cause === "followed" || isFirstLook(now))
      top.current?.scrollIntoView({ block: "nearest" });
  }, [now]);
  return (
    <div class={isOutdated(address) ? "answer outdated" : "answer"}>
      <div ref={top} class="top" />
      {children}
    </div>
  );
}
