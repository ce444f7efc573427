import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { chromium, type Page } from "@playwright/test";

import { launchOptions } from "../browser.mjs";
import { address, button, downloaded, expect, load, mexwell, reference, test } from "./support";

async function check(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Check" }).click();
  await expect(page.locator("#quotient")).toContainText("Valid.");
}

test("a quotient is shown, checked, downloaded and loaded", async ({ page }) => {
  await page.goto("#view=quotient");
  await page.getByLabel("Game", { exact: true }).fill("Guiles");
  await page.keyboard.press("Enter");
  await expect(page.locator("#quotient h2")).toHaveText("Guiles = 0.15 Solved");
  await expect(page.locator("#quotient")).toContainText("10 from heap 66");
  await expect(page.getByRole("region", { name: "Presentation" })).toContainText("a^2 = 1,");
  await expect(page.locator(".phi .repeats")).toHaveCount(10);
  await expect(page.locator("img.diagram")).not.toHaveJSProperty("naturalWidth", 0);
  await page.getByLabel("Word", { exact: true }).fill("a^3 a^2");
  await expect(page.locator("output")).toContainText("= a, in P");
  await page.getByLabel("Word", { exact: true }).fill("a z");
  await expect(page.getByRole("alert").locator("mark")).toHaveText("z");
  await page.getByLabel("Word", { exact: true }).clear();
  await check(page);

  const text = await downloaded(page, "Download");
  await page.getByRole("link", { name: "0.123" }).click();
  await expect(page.locator("#quotient")).toHaveAttribute("data-order", "20");
  await load(page, `\ufeff${text.replaceAll(",", ",\r\n")}`);
  await expect(page.locator("#quotient")).toHaveAttribute("data-order", "42");
  await load(page, text.replace('"phi":[0,1,', '"phi":[0,1,0,'));
  await expect(page.getByRole("alert")).toContainText("refuted");
  await expect(page.locator("#quotient")).toHaveAttribute("data-order", "42");
  for (const [bad, cause] of [
    ["heap,value", "The file is not a quotient."],
    [" ", "The file is empty."],
    [text.slice(0, 300), "The file is cut short."],
    [text.replace('"phi":', '"phi"'), "The file is damaged at line 1"],
    [text.replace('"phi":[', '"phi":["x",'), "does not belong in a quotient"],
    [mexwell("solve", "*1", "--json"), "The file is not a quotient."],
    [text.replace('"game":', '"name":'), "it has no game"],
  ] as const) {
    await load(page, bad);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await expect(page.locator("#quotient")).toHaveAttribute("data-order", "42");
});

test("files that the command line writes are loaded and checked", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  await page.goto("#view=quotient");
  for (const [words, headline] of [
    ["0.123", "Solved"],
    ["0.07 --heaps 25", "To heap 25"],
    ["0.07", "Infinite from heap 34"],
    ["4.7", "Infinite, and solved"],
    ["chomp(2x3) --with-options", "Solved"],
  ] as const) {
    const [game = "", ...options] = words.split(" ");
    const file = join(outputDir, `${words}.json`);
    const { order } = JSON.parse(mexwell("quotient", game, ...options, "--json", "--out", file)) as {
      order: number;
    };
    await page.locator("input[type=file]").setInputFiles(file);
    await expect(page.locator("#quotient h2")).toContainText(`${words}.json, loaded and checked`);
    await expect(page.locator("#quotient h2")).toContainText(headline);
    await expect(page.locator("#quotient")).toHaveAttribute("data-order", `${order}`);
    await expect(page.getByLabel("Game", { exact: true })).toHaveValue(game);
  }
});

test("each kind of rule is found and checked, and has its wave", async ({ page }) => {
  const wave = page.getByRole("group", { name: "The wave" });
  for (const [game, kind] of [
    ["0.54", "Automaton"],
    ["4.7", "Leader"],
    ["0.07", "Counter"],
  ] as const) {
    await page.goto(address({ game }));
    await expect(page.getByRole("region", { name: "The rule" })).toContainText(`${kind} rule`);
    await expect(wave.getByRole("cell")).toHaveCount(256);
    await check(page);
  }
  // For m ≥ 2 the sum is P exactly when k ≥ m and k − m is even.
  const row = wave.locator("tbody tr").nth(6).getByRole("cell");
  expect((await row.allTextContents()).join("").slice(2)).toBe("PNPNPNNNNNNNNN");
  await row.nth(4).click();
  await page.getByRole("link", { name: "Solve 0.07(25) + 6 x 0.07(30) + 4 x 0.07(34)" }).click();
  await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", "P");
  await expect(page.locator("#verdict")).toContainText("counter rule");
  await button(page, "Show the rule and its wave").click();
  await expect(wave).toBeVisible();
  await button(page, "Check").click();
  await expect(page.getByRole("region", { name: "The rule" })).toContainText("Valid.");
});

test("a copied word is the same word, and the chart has every heap that grows", async ({ page }) => {
  await page.goto("#game=0.54&heaps=240");
  const growth = JSON.parse(await downloaded(page, "Download")) as { growth: unknown[] };
  expect(growth.growth.length).toBeGreaterThan(60);
  await expect(page.locator(".growth li")).toHaveCount(growth.growth.length);
  const copied = await page
    .locator(".word:has(sub)")
    .first()
    .evaluate((word) => {
      getSelection()?.selectAllChildren(word);
      return String(getSelection());
    });
  const box = page.getByLabel("Word", { exact: true });
  await box.fill(copied);
  await expect(page.locator("output")).toContainText("= a_1,");
  await box.fill("a1");
  await expect(page.getByRole("alert")).toContainText("may hold the generator a_1 or the power a^1");
  await box.fill("(a b) ^ 2");
  await expect(page.locator("output")).toContainText("= b^2,");
});

test("a stop names the last finished heap, though that did not grow", async ({ page }) => {
  await page.goto(address({ game: "4=.0", memory: "2048" })); // it has no end in sight, and few of its heaps grow
  await expect(page.getByText(/^Heap \d+(,\d+)+: /)).toBeVisible();
  const progress = (await page.locator(".working").textContent()) ?? "";
  const inHand = Number(/\d+/.exec(progress.replaceAll(",", ""))?.[0]);
  await button(page, "Stop").dblclick();
  const saved = JSON.parse(await downloaded(page, "Download")) as { heaps: number; growth: number[][] };
  expect(saved.heaps).toBeGreaterThanOrEqual(inHand - 1);
  await expect(page.locator("#quotient h2")).toContainText(
    `Stopped after heap ${saved.heaps.toLocaleString("en-US")}`,
  );
  await expect(page.getByRole("alert")).toHaveCount(0);
  await check(page);
});

test("a loaded file is called proved only as far as the checker goes", async ({ page }) => {
  await page.goto("#view=quotient&game=0.07&heaps=20");
  await expect(page.locator("#quotient")).toContainText("Proved for every sum of heaps up to 20");
  const saved = JSON.parse(await downloaded(page, "Download")) as object;
  const stopped = { ...saved, status: "stopped", stopped_by: "time", growth: undefined };

  await load(page, JSON.stringify({ ...stopped, next_order_at_least: 999999999 }));
  await expect(page.locator("#quotient")).toContainText("999999999: stated in the file, not checked");
  await expect(page.locator("#quotient")).not.toContainText("(proved)");
  await expect(page.getByRole("listitem", { name: "heap 14: order 24" })).toBeVisible();
  await check(page);
  await load(page, JSON.stringify({ ...stopped, order: 25 }));
  await expect(page.getByRole("alert")).toContainText("refuted");
  await load(page, JSON.stringify({ ...saved, status: "infinite" }));
  await expect(page.getByRole("alert")).toContainText(/^Not decided: .*was not loaded/);
});

test("a file of an infinite quotient is shown as that", async ({ page }) => {
  await page.goto("#view=quotient");
  const fixture = (kind: string) =>
    readFileSync(`../crates/mexwell/tests/fixtures/quotient-format-1-${kind}.json`, "utf8");
  await load(page, fixture("leader"));
  await expect(page.locator("#quotient h2")).toContainText("Infinite, and solved for all heaps");
  await expect(page.getByRole("region", { name: "The rule" })).toContainText("weight");
  expect(await downloaded(page, "Download")).toBe(fixture("leader"));
  await load(page, fixture("counter"));
  await expect(page.locator("#quotient h2")).toContainText("Infinite from heap 17");
  await expect(page.locator("#quotient")).toContainText("Order to heap 16");
  await check(page);
});

test("orders are those of the reference", async ({ page }) => {
  for (const [game = "", heaps = "", order = ""] of reference("quotients.tsv").filter(
    (_, row) => row % 6 === 3,
  )) {
    await page.goto(address({ view: "quotient", game, heaps }));
    await expect(page.locator("#quotient h2")).toContainText(game);
    await expect(page.locator("#quotient")).toHaveAttribute("data-order", order);
  }
});

test("the order grows in sight, and Stop keeps the last finished quotient", async ({ page }) => {
  await page.goto("#view=quotient&game=0.16&memory=2048");
  await expect(page.getByRole("listitem", { name: "heap 18: order 4578" })).toBeVisible();
  await expect(page.getByText(/Heap 19: order at least \d\d+,/)).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#quotient")).toContainText("Stopped after heap 18");
  await expect(page.locator("#quotient")).toContainText(
    /With heap 19 the order is at least [\d,]+ \(proved\)/,
  );
  expect(JSON.parse(await downloaded(page, "Download"))).toMatchObject({ status: "stopped", order: 4578 });
  await check(page);
});

test("the memory limit gives a message and the last finished quotient", async ({ page }) => {
  await page.goto("#view=quotient&game=4.365&memory=16");
  await expect(page.locator("#quotient")).toContainText("Out of memory after heap 7");
});

test("so does a browser that refuses memory", async ({ baseURL }) => {
  const browser = await chromium.launch({
    ...launchOptions,
    args: [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=512"],
  });
  const page = await browser.newPage({ baseURL });
  await page.goto("#view=quotient&game=4.365&memory=2048");
  await expect(page.locator("#quotient")).toContainText("Out of memory after heap 7");
  await check(page);
  await browser.close();
});

test("a Lean proof is the command line's, and a kind that Lean lacks is refused", async ({ page }) => {
  for (const view of ["quotient", "sequence"]) {
    await page.goto(address({ view, game: "kayles" }));
    const expected = mexwell(view, "kayles", "--format", "lean");
    expect(await downloaded(page, "Lean proof")).toBe(expected);
    expect(await downloaded(page, "Lean proof")).toBe(expected);
  }
  await page.goto("#view=quotient&game=grundy&heaps=9");
  await button(page, "Lean proof").click();
  await expect(page.getByRole("alert")).toContainText("does not cover a code with");
});

test("the seconds are counted during a proof, and a file's fault does not survive Back", async ({ page }) => {
  await page.goto("#view=quotient&game=0.145");
  await expect(page.locator(".working small")).toHaveText("2 s");
  await load(page, "{");
  await expect(page.getByRole("alert")).toContainText("was not loaded");
  await page.getByRole("link", { name: "Atlas" }).click();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Misère quotients" })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
