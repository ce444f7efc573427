import { useLayoutEffect, useRef } from "preact/hooks";

import { AtlasView } from "./atlas/AtlasView";
import { PlayView } from "./play/PlayView";
import { quotientJob, QuotientView } from "./quotient/QuotientView";
import { sequenceJob, SequenceView } from "./sequence/SequenceView";
import { SolveView } from "./solve/SolveView";
import { type View, VIEWS } from "./state/address";
import { lastShown, placeIn, visit } from "./state/visit";
import { StrategyView } from "./strategy/StrategyView";
import { tableJob, TableView } from "./table/TableView";
import { Link } from "./ui/Link";
import { ThemeButton } from "./ui/ThemeButton";

const PARTS = {
  solve: { title: "Solve", Body: SolveView, job: undefined },
  play: { title: "Play", Body: PlayView, job: undefined },
  strategy: { title: "Strategy", Body: StrategyView, job: undefined },
  table: { title: "Table", Body: TableView, job: tableJob },
  quotient: { title: "Quotient", Body: QuotientView, job: quotientJob },
  sequence: { title: "Sequence", Body: SequenceView, job: sequenceJob },
  atlas: { title: "Atlas", Body: AtlasView, job: undefined },
};

/** A tab leads back to what it last showed, and has a dot while its job goes on unseen. */
function Tab({ view }: { view: View }) {
  const { address } = visit.value;
  const { title, job } = PARTS[view];
  const isShown = view === address.view;
  return (
    <Link
      to={isShown ? address : (lastShown.value[view] ?? { view })}
      cause="recalled"
      class={!isShown && job?.run.value.isWorking ? "busy" : undefined}
      aria-current={isShown ? "page" : undefined}
    >
      {title}
    </Link>
  );
}

export function Page() {
  const now = visit.value;
  const { title, Body } = PARTS[now.address.view];
  const main = useRef<HTMLElement>(null);
  const left = useRef<View>(undefined);
  useLayoutEffect(() => {
    document.title = `${title} · Mexwell`;
    const place =
      now.cause === "recalled" ? placeIn(now.address) : now.address.view === left.current ? undefined : 0;
    left.current = now.address.view;
    // The answer may be still to come, so room is kept for it.
    main.current?.style.setProperty("--place", `${place ?? 0}px`);
    if (place !== undefined) scrollTo(0, place);
  }, [now, title]);
  // A phone would hide the answer behind its keyboard, and a game needs the arrow keys.
  useLayoutEffect(() => {
    if (matchMedia("(pointer: fine)").matches && visit.peek().address.view !== "play")
      main.current?.querySelector<HTMLElement>(".ask input")?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <header>
        <Link class="brand" to={{ view: "solve" }}>
          <img src="icon.svg" alt="" width="28" height="28" />
          Mexwell
        </Link>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <Tab key={view} view={view} />
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main ref={main}>
        <Body address={now.address} />
      </main>
      <footer>
        <p>Every answer is exact, and is computed and kept on this device. Nothing is sent anywhere.</p>
      </footer>
    </>
  );
}
