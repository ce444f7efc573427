import { readFileSync } from "node:fs";

import { expect, test } from "./support";

test("the atlas is searched and sorted, and a row opens its game", async ({ page }) => {
  await page.goto("#view=atlas");
  const games = page.getByRole("rowheader");
  await page.getByLabel("Search").fill(".13");
  await expect(games).toHaveCount(8);
  await page.getByLabel("Search").fill("Named solved order >= 40");
  await expect(games).toHaveText([/0.15/, /0.77/]);
  await page.getByRole("link", { name: "Order", exact: true }).click();
  await expect(games).toHaveText([/0.77/, /0.15/]);
  await page.getByLabel("Search").fill("dawson's kayles");
  await expect(page).toHaveURL(/search=dawson/);
  await page.getByRole("cell", { name: "638 to heap 33" }).click();
  await expect(page.locator("#quotient")).toHaveAttribute("data-order", "638");
  await page.goBack();
  await page.getByRole("link", { name: "34", exact: true }).click();
  await expect(page.locator("#sequence")).toHaveAttribute("data-proved", "true");
});

test("a search finds what its words say, or says what it does not know", async ({ page }) => {
  await page.goto("#view=atlas");
  const [names = [], ...rows] = readFileSync("../atlas/octal.csv", "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const games = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at] ?? ""])));
  const count = (holds: (game: Record<string, string>) => boolean) =>
    `${games.filter(holds).length} of 1,024 games`;
  const heading = page.getByRole("heading", { name: "1,024 games" });
  const searches = {
    "order>1,000": count(({ order }) => Number(order) > 1000),
    "order ≥ 1e3": count(({ order }) => Number(order) >= 1000),
    open: count(({ status }) => status === "stopped"),
    infinite: count(({ status }) => status === "infinite"),
    "not solved": count(({ whole_game }) => whole_game !== "true"),
    "77": count(({ game }) => /\.77/.test(game ?? "")),
    regular: count(({ status, regular }) => status === "solved" && regular === "true"),
    "not regular": count(({ status, regular }) => status === "solved" && regular === "false"),
    "open not wild": "0 of 1,024 games",
    "unsolved tame": "0 of 1,024 games",
  };
  for (const [query, found] of Object.entries(searches)) {
    await page.getByLabel("Search").fill(query);
    await expect(heading).toHaveText(new RegExp(`^${found}`));
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await page.getByLabel("Search").fill("solved purple");
  await expect(page.getByRole("alert")).toContainText("does not know purple");

  await page.getByLabel("Search").fill("");
  for (const [status, found] of Object.entries({
    "Solved, finite": count(({ status }) => status === "solved"),
    "Solved by a rule": count(({ status, whole_game }) => status !== "solved" && whole_game === "true"),
    "Infinite, unsolved": count(({ rule_kind }) => rule_kind === "counter"),
    Open: count(({ status }) => status === "stopped"),
  })) {
    await page.getByRole("radio", { name: status }).check();
    await expect(heading).toHaveText(new RegExp(`^${found}`));
  }
  await expect(page.locator("tbody")).not.toContainText("tame");
});

test("the status sorts by itself, and no link leads past the page's limit", async ({ page }) => {
  await page.goto("#view=atlas&search=0.35&sort=status");
  const statuses = await page
    .locator("tbody tr")
    .first()
    .waitFor()
    .then(() => page.locator("tbody td:nth-child(2)").allTextContents());
  const ranks = statuses.map((status) =>
    ["solved", "rule", "infinite", "open"].findIndex((word) => status.includes(word)),
  );
  expect(new Set(ranks).size).toBeGreaterThan(2);
  expect(ranks).toEqual(ranks.toSorted());
  const period = page.getByRole("cell", { name: "1,180" });
  await expect(period).toContainText("past the page’s limit");
  await expect(period.getByRole("link")).toHaveCount(0);
});

test("the atlas fits 1,280 pixels, sorts blanks last and searches normal periods", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto("#view=atlas&sort=next_order_at_least&rows=1024");
  await expect(page.locator("tbody tr").first()).toContainText("≥");
  expect(await page.locator(".scroll").evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
  await page.getByLabel("Search").fill("normal period = 34 dawsons");
  await expect(page.locator("tbody th")).toHaveText([/^0\.07 /, /^0\.137 /]);
});
