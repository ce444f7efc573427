import { address, button, example, expect, mexwell, PHONE, tab, test } from "./support";

test("a sheet is that of the command line, and draws its boards", async ({ page }) => {
  await page.goto("");
  await tab(page, "Strategy").click();
  await page.getByRole("radio", { name: "Misère play" }).check();
  const exceptions = mexwell("strategy", "kayles", "--misere").match(/an \w+ number of heaps.*/g) ?? [];
  await expect(page.locator("#sheet").getByRole("listitem")).toHaveText(exceptions);
  await example(page, "Notakto").click();
  await expect(page.locator("#sheet pre").first()).toContainText("X  X");
  await expect(button(page, "Print")).toBeEnabled();
});

test("each kind of rule judges a sum, and its partial tables say how far they hold", async ({ page }) => {
  for (const [game, sum, step] of [
    ["0.54", "6 6 700 700", "After heap 700 it is in state"],
    ["0.07", "0.07(25) + 8 x 0.07(30) + 6 x 0.07(34)", "The total weight is 2"],
    ["0.26", "2, 16", "it leads by"],
  ] as const) {
    await page.goto(address({ view: "quotient", game }));
    await page.getByLabel("Heaps to judge").fill(sum);
    await expect(page.locator("#judgement")).toContainText(step);
    await expect(page.locator("#judgement .conclusion")).toContainText("P: ");
    await expect(page.getByText(/only for heaps up to \d+/)).toHaveCount(4);
  }
  await page.goto(address({ view: "quotient", game: "0.07" }));
  await page.getByLabel("Heaps to judge").fill("500");
  await expect(page.locator("#judgement")).toContainText("does not decide this sum");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the tabs and the sentences of a leader rule fit", async ({ page }) => {
    await page.goto(address({ view: "quotient", game: "0.26" }));
    const box = await page.getByText("A heap leads if").boundingBox();
    expect((box?.x ?? 0) + (box?.width ?? Infinity)).toBeLessThan(PHONE.viewport.width);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
