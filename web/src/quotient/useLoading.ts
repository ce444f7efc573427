// Loading a file is a job of its own, so what is on screen stays until the file has passed the checker.

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

import { Job } from "../engine/Job";
import type { Fault, Proved } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { visit } from "../state/visit";

const LARGEST_FILE = 100 << 20;

const job = new Job<"load">({ runsUnseen: true });
const chosen = signal<{ name: string; mebibytes: number; text?: string; fault?: Fault } | undefined>(
  undefined,
);
visit.subscribe(({ cause }) => {
  if (cause === "asked" || chosen.peek()?.fault || job.run.peek().fault) chosen.value = undefined;
});

async function read(file: File): Promise<{ text?: string; fault?: Fault }> {
  if (file.size > LARGEST_FILE) return { fault: { message: "the page loads files of up to 100 MiB" } };
  if (/\.msv$/i.test(file.name))
    return { fault: { message: "the page loads JSON; `mexwell quotient --resume` converts an .msv file" } };
  return file.text().then(
    (text) => ({ text }),
    () => ({ fault: { message: "the file cannot be read" } }),
  );
}

export function useLoading(onLoad: (proved: Proved) => void) {
  const { name = "", text, mebibytes, fault: refusal } = chosen.value ?? {};
  const run = useJob(job, text === undefined ? undefined : { kind: "load", text, mebibytes });
  useLayoutEffect(() => {
    if (!run.value || !chosen.peek()) return;
    chosen.value = undefined;
    onLoad({ ...run.value, file: name });
  });
  const load = async (file: File, mebibytes: number) => {
    chosen.value = undefined;
    chosen.value = { name: file.name, mebibytes, ...(await read(file)) };
  };
  const fault = refusal ?? run.fault;
  return { load, name, isWorking: run.isWorking, stop: () => (chosen.value = undefined), fault };
}
