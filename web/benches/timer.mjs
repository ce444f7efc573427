// For the front_ends benchmark. It answers `first GAME HEAPS`, `later GAME HEAPS` and `alone GAME HEAPS` with the
// worker's seconds and the order; and `size` with the bytes of all but the atlas.

import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { launchOptions } from "../browser.mjs";

const site = new URL("../../target/web/", import.meta.url);
const browser = await chromium.launch(launchOptions);
let page = await browser.newPage();
let runs = 0;

function size() {
  const files = readdirSync(site).filter((name) => name !== "atlas.js");
  return files.reduce((bytes, name) => bytes + gzipSync(readFileSync(new URL(name, site))).length, 0);
}

/** The page's first worker is the one that solves. */
function keepSolver() {
  globalThis.Worker = class extends Worker {
    /** @param {string | URL} source */
    constructor(source) {
      super(source);
      /** @type {{ solver?: Worker }} */ (globalThis).solver ??= this;
    }
  };
}

/** @param {object} request @returns {Promise<unknown[]>} */
function askSolver(request) {
  const { solver } = /** @type {{ solver?: Worker }} */ (globalThis);
  if (!solver) throw new Error("the page has solved nothing yet");
  const pagesListener = solver.onmessage;
  return new Promise((resolve) => {
    /** @param {MessageEvent<{ milliseconds?: number, value?: { summary: { order: number } } }>} reply */
    solver.onmessage = ({ data }) => {
      if (data.milliseconds === undefined) return;
      solver.onmessage = pagesListener;
      resolve([data.milliseconds, data.value?.summary.order]);
    };
    solver.postMessage(request);
  });
}

/** @param {string} fields @param {boolean} isFirst */
async function follow(fields, isFirst) {
  if (isFirst) {
    await page.close();
    page = await browser.newPage();
    await page.addInitScript(keepSolver);
  }
  const before = await page.locator("#quotient").or(page.locator("body")).last().elementHandle();
  // Another limit makes it another question, whose answer the page has not kept.
  await page.goto(`${site.href}index.html#${fields}&memory=${512 + runs++}`);
  // Searching the page would take a core from the job.
  await setTimeout(500);
  if (!isFirst) await before.waitForElementState("hidden");
  // All workers must be at rest before the other side is timed.
  await page.getByRole("region", { name: "Divisibility" }).locator("img, p").first().waitFor();
  return Promise.all(
    ["data-milliseconds", "data-order"].map((name) => page.locator("#quotient").getAttribute(name)),
  );
}

for await (const line of createInterface({ input: process.stdin })) {
  const [kind, game, heaps] = line.split(" ");
  const [milliseconds, value] =
    kind === "size"
      ? [0, size()]
      : kind === "alone"
        ? await page.evaluate(askSolver, { kind: "quotient", game, heaps: Number(heaps) })
        : await follow(`game=${game}&heaps=${heaps}`, kind === "first");
  await setTimeout(300);
  console.log(Number(milliseconds) / 1000, value);
}
await browser.close();
