// One kind of question to the engine, with its answer. A job outlives its view, so the answer is there on return.

import { signal } from "@preact/signals";

import { fromShelf, shelve } from "../state/shelf";
import { Engine } from "./Engine";
import type { Answers, Event, Fault, Reply, Request } from "./protocol";

/** Drawing or storing every event would take the processor from the job. */
const DRAWING_PAUSE_MS = 100;
const STORING_PAUSE_MS = 1000;

const STOPPED: Fault = { message: "stopped", stop: "interrupt" };

export interface Run<Value, Seen = undefined> {
  request?: Request;
  isWorking: boolean;
  value?: Value;
  milliseconds?: number;
  fault?: Fault;
  /** What `gather` has made of the events so far. */
  seen?: Seen;
}

interface Options<Seen> {
  /** Whether its answers, and its stopped runs, outlast a reload and later questions. */
  isShelved?: boolean;
  /** Whether it goes on while another view is shown. */
  runsUnseen?: boolean;
  gather?: (seen: Seen | undefined, event: Event) => Seen;
  /** What to add to a request, so that the engine goes on from a stopped run of it. */
  resume?: (seen: Seen) => object;
}

/** A request is flat. Its texts may be huge, but are then the very same. */
export function isSame(a?: Request, b?: Request): boolean {
  const [first, second]: Record<string, unknown>[] = [a ?? {}, b ?? {}];
  return Object.keys({ ...a, ...b }).every((key) => first?.[key] === second?.[key]);
}

export class Job<Kind extends keyof Answers, Seen = undefined> {
  readonly run = signal<Run<Answers[Kind], Seen>>({ isWorking: false });
  private readonly engine = new Engine();
  private seen?: Seen;
  private drawing?: number;
  private storing?: number;
  private lastAsking?: object;

  constructor(private readonly options: Options<Seen> = {}) {}

  /** Makes `request` the present one. A run that ended in a fault starts again once for each `asking`. */
  follow(request?: Request, asking?: object): void {
    const isAsked = asking !== undefined && asking !== this.lastAsking;
    const { request: present, fault } = this.run.peek();
    this.lastAsking = asking;
    if (!isSame(request, present) || (isAsked && fault)) void this.begin(request, isAsked);
  }

  readonly retry = (): void => {
    const { request, fault } = this.run.peek();
    if (fault) void this.begin(request, true);
  };

  readonly stop = (): void => {
    if (this.run.peek().isWorking) this.end({ fault: STOPPED });
  };

  /** Takes an answer that came another way. */
  adopt(request: Request, value: Answers[Kind]): void {
    this.setAside();
    this.run.value = { request, isWorking: true };
    this.end({ value });
  }

  /** Its view is gone. */
  leave(): void {
    if (this.options.runsUnseen) return;
    if (this.run.peek().isWorking) this.follow(undefined);
    this.engine.close();
  }

  private async begin(request: Request | undefined, isAsked: boolean): Promise<void> {
    const { resume } = this.options;
    const before = resume && isSame(request, this.run.peek().request) ? this.run.peek().seen : undefined;
    this.setAside();
    const run = (this.run.value = { request, isWorking: request !== undefined, seen: before });
    if (!request) return;
    const kept = this.options.isShelved ? await fromShelf<Run<Answers[Kind], Seen>>(request) : undefined;
    if (this.run.peek() !== run) return;
    if (kept && !(isAsked && kept.fault)) return void (this.run.value = kept);
    const seen = (this.seen = resume && (before ?? kept?.seen));
    if (seen) this.run.value = { ...run, seen };
    this.engine.ask({ ...request, ...(seen && resume?.(seen)) }, (reply) => this.receive(reply));
  }

  private receive(reply: Reply): void {
    if (!("event" in reply)) return this.end(reply as Partial<Run<Answers[Kind], Seen>>);
    this.seen = this.options.gather?.(this.seen, reply.event);
    this.drawing ??= window.setTimeout(() => {
      this.drawing = undefined;
      this.run.value = { ...this.run.peek(), seen: this.seen };
    }, DRAWING_PAUSE_MS);
    this.storing ??= window.setTimeout(() => {
      this.storing = undefined;
      this.storeAsStopped();
    }, STORING_PAUSE_MS);
  }

  private end(result: Partial<Run<Answers[Kind], Seen>>): void {
    const run = { ...this.run.peek(), ...result, seen: this.seen, isWorking: false };
    this.halt();
    this.run.value = run;
    if (!run.fault || run.fault.stop) this.store(run);
  }

  private setAside(): void {
    this.storeAsStopped();
    this.halt();
  }

  private halt(): void {
    this.engine.stop();
    [this.drawing, this.storing].forEach(clearTimeout);
    this.seen = this.drawing = this.storing = undefined;
  }

  /** If the run never ends, this is what a reload or Back finds. */
  private storeAsStopped(): void {
    if (this.seen) this.store({ ...this.run.peek(), seen: this.seen, isWorking: false, fault: STOPPED });
  }

  private store(run: Run<Answers[Kind], Seen>): void {
    if (this.options.isShelved && run.request) void shelve(run.request, run);
  }
}
