import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

/** A proof may report nothing for a while, so from then on the seconds are counted. */
const QUIET_SECONDS = 2;

export function Working({ onStop, children }: { onStop?: () => void; children: ComponentChildren }) {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((seconds) => seconds + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  const stop = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    // The button is about to go, and would take the focus with it.
    const home = currentTarget.closest<HTMLElement>(".verdict, .match, .answer, main");
    home?.setAttribute("tabindex", "-1");
    home?.focus({ preventScroll: true });
    onStop?.();
  };
  return (
    <div class="working">
      <span class="spinner" aria-hidden="true" />
      <span>{children}</span>
      {seconds >= QUIET_SECONDS && <small aria-hidden="true">{seconds} s</small>}
      {onStop && (
        <button type="button" onClick={stop}>
          Stop
        </button>
      )}
    </div>
  );
}
