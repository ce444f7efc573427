import type { Page } from "@playwright/test";

import { address, expect, reference, SITE, test } from "./support";

const card = (page: Page, name: string) => page.getByRole("region", { name });

test("a link gives the verdict of its play, beside the other", async ({ page }) => {
  await page.goto("#position=kayles(5,5)&play=misere");
  await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", "N");
  await expect(card(page, "Misère play")).toContainText("Working");
  await expect(card(page, "Normal play")).toContainText("The player to move loses");
  await page.getByRole("radio", { name: "Normal play" }).check();
  await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", "P");
  await page.goBack();
  await card(page, "Misère play").getByRole("link").first().click();
  await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", "P");
});

test("a plus in a link is a sum, however the link was encoded", async ({ page }) => {
  for (const written of ["*1+*2+*3", "*1%20+%20*2%20+%20*3", "*1+%2B+*2+%2B+*3", "%2A1%2B%2A2%2B%2A3"]) {
    await page.goto(`?#position=${written}`);
    await page.reload();
    await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", "P");
  }
});

test("typing solves, shows a fault in place, and keeps the link up to date", async ({ page }) => {
  await page.goto("");
  const box = page.getByLabel("Position", { exact: true });
  await box.fill("*1 + kayls(4)");
  await expect(page.getByRole("alert").locator("mark")).toHaveText("kayls");
  await expect(page.getByRole("alert")).not.toContainText("mexwell games");
  await expect(page.locator("#verdict")).not.toHaveAttribute("data-outcome");
  await box.fill("*1 + kayles(4)");
  await expect(page).toHaveURL(/#position=\*1%20\+%20kayles\(4\)$/);
  await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", "P");
});

test("a likely slip gets its remedy, and each game its rules", async ({ page }) => {
  await page.goto("#position=chomp(3,4)");
  await expect(page.getByRole("alert")).toContainText("write chomp(3x4)");
  await page.getByLabel("Position", { exact: true }).fill("misere kayles(4,5) + chomp(2x2)");
  await page.getByRole("link", { name: "Switch to misère play" }).click();
  await expect(page.getByRole("radio", { name: "Misère play" })).toBeChecked();
  await expect(page.locator("#verdict")).toHaveAttribute("data-outcome");
  await expect(card(page, "Rules")).toContainText("Take one pin, or two neighbouring pins");
  await expect(card(page, "Rules")).toContainText("you win by being left with only the poison");
  await page.getByText("How to write a position").click();
  await expect(page.getByRole("term").filter({ hasText: "welter(1,4,6)" })).toBeVisible();
});

test("a refusal that would only come again offers no second try", async ({ page }) => {
  await page.goto(address({ position: "misere(*2) + *1", play: "misere" }));
  await expect(page.locator("#verdict")).toContainText("do not combine with misère play");
  await expect(page.getByRole("button", { name: "Try again" })).toHaveCount(0);
});

test("the page works from a folder", async ({ page }) => {
  await page.goto(`${SITE.href}index.html#position=chomp(3x4)`);
  await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", "N");
  await page.getByRole("link", { name: "Atlas" }).click();
  await expect(page.getByText("1,024 of 1,024 games")).toBeVisible();
});

test("a search that has no end in sight leaves the page free, and stops", async ({ page }) => {
  await page.goto("#position=sprouts(17)&play=misere");
  await card(page, "Misère play").getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#verdict")).toHaveText("Not determined: stopped.");
  await page.getByLabel("Position", { exact: true }).press("Enter");
  await expect(page.locator("#verdict")).toContainText("Thinking");
  await page.getByRole("link", { name: "Nim", exact: true }).click();
  await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", "N");
});

test("numbers past 32 and 53 bits are exact", async ({ page }) => {
  for (const [position, text] of [
    ["*4611686018427387903 + *1", "Grundy value is 4611686018427387902."],
    // Both heaps are 0 mod 2³², and they are 4 and 8 mod 12, where Kayles has the value 1.
    ["kayles(4294967296) + *2", "Grundy value is 3."],
    ["4294967297 x kayles(8589934592) + *4", "Grundy value is 5."],
  ] as const) {
    await page.goto(address({ position }));
    await expect(page.locator("#verdict")).toContainText(text);
  }
});

test("outcomes are those of the reference", async ({ page }) => {
  for (const [position = "", play = "", outcome = ""] of reference("outcomes.tsv").filter(
    (_, row) => row % 7 === 0,
  )) {
    await page.goto(address({ position, play }));
    await expect(page.getByLabel("Position", { exact: true })).toHaveValue(position);
    await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", outcome);
  }
});

test("the box has the focus, and a slip can be mended by a click", async ({ page }) => {
  await page.goto("");
  await expect(page.getByLabel("Position", { exact: true })).toBeFocused();
  await page.getByLabel("Position", { exact: true }).fill("nim 3 4 5");
  await page.getByRole("link", { name: "Use nim(3,4,5)" }).click();
  await expect(card(page, "Normal play").locator(".steps p").first()).toContainText("3 ⊕ 4 ⊕ 5 = 2, so");
});

test("a verdict comes into view, and its working is never cut off", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 500 });
  await page.goto(address({ position: "nim(13,22,28)" }));
  await expect(page.locator("#verdict")).toBeInViewport();
  await card(page, "Normal play").getByRole("link").first().click();
  await expect(card(page, "Normal play")).toContainText("Each move loses");
  await expect(page.locator("#verdict")).toBeInViewport();
  expect(
    await page
      .locator(".steps")
      .first()
      .evaluate((steps) => steps.scrollHeight - steps.clientHeight),
  ).toBe(0);
});

test("Stop by keyboard keeps the focus", async ({ page }) => {
  await page.goto("#position=sprouts(17)&play=misere");
  await card(page, "Misère play").getByRole("button", { name: "Stop" }).press("Enter");
  await expect(card(page, "Misère play")).toBeFocused();
});

test("an open rule is still open after Back", async ({ page }) => {
  await page.goto(address({ position: "4.7(1,7,1001)", play: "misere" }));
  await page.getByRole("button", { name: "Show the rule" }).click();
  await page.getByRole("link", { name: "Open its quotient" }).click();
  await page.goBack();
  await expect(page.getByRole("link", { name: "Open its quotient" })).toBeVisible();
});

test("games by a formula and draws are solved", async ({ page }) => {
  for (const [position, outcome] of [
    ["vector{(k,0),(0,k),(k,k)}(3,5)", "P"],
    ["coins(a>b,b>c,c>a,c>d,d>e; c)", "D"],
  ] as const) {
    await page.goto(address({ position }));
    await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", outcome);
  }
});
