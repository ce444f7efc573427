import { address, downloaded, expect, PHONE, test } from "./support";

test("a sequence has its period marked, zooms, and downloads", async ({ page }) => {
  await page.goto("#view=sequence&game=kayles&heaps=1e3");
  await expect(page.locator(".period")).toHaveText("period 12 from heap 71, proved");
  const plot = page.locator(".plot");
  await page.getByRole("button", { name: "Show the period" }).click();
  await expect(plot).toHaveAccessibleName(/heaps 59 to 106/);
  await plot.press("+");
  await plot.press("ArrowRight");
  await expect(plot).toHaveAccessibleName(/heaps 77 to 100/);
  await plot.hover();
  await page.mouse.wheel(0, 40);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect(plot).toHaveAccessibleName(/heaps 77 to 100/);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await page.keyboard.up("Control");
  await expect(plot).not.toHaveAccessibleName(/heaps 77 to 100/);
  const rows = (await downloaded(page, "Download CSV")).split("\n");
  expect([rows.length, rows[0], rows[6], rows[1001]]).toEqual([1003, "heap,value", "5,4", "1000,1"]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap shows a value, and the label has the saltus", async ({ page }) => {
    await page.goto("#view=sequence&game=cut{1,4}&heaps=120");
    await expect(page.locator(".period")).toContainText("period 24 and saltus 8 from");
    await page.locator(".plot").tap();
    await expect(page.getByText(/^Heap \d+ has value \d+/)).toBeVisible();
  });
});

test("a long proof is the published one", async ({ page }) => {
  await page.goto("#view=sequence&game=0.56");
  await expect(page.locator(".period")).toHaveText("period 144 from heap 326,640, proved");
});

test("Stop keeps the values so far", async ({ page }) => {
  await page.goto("#view=sequence&game=0.007");
  await expect(page.locator(".plot")).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#sequence")).toContainText("not determined");
  expect(await downloaded(page, "Download CSV")).toMatch(/^heap,value\n0,0\n1,0\n2,0\n3,1\n/);
});

test("the help offers only what the box takes", async ({ page }) => {
  await page.goto("#view=sequence");
  await page.getByText("How to write a game").click();
  await page.getByRole("term").first().waitFor();
  for (const game of await page.getByRole("term").allTextContents()) {
    await page.goto(address({ view: "sequence", game, heaps: "20" }));
    await expect(page.locator("#sequence h2")).toHaveText(`${game} Heaps 0 to 20`);
  }
});

test("bad input names its cause", async ({ page }) => {
  for (const [fields, cause] of [
    ["game=kayles(4)", "This is a position"],
    ["heaps=many", "a whole number"],
    ["heaps=10^9", "at most 5000000 heaps"],
  ] as const) {
    await page.goto(`#view=sequence&${fields}`);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
});

test("Nim without a bound has a plot, whose zoom survives Back", async ({ page }) => {
  await page.goto("#view=sequence&game=nim");
  await expect(page.locator(".plot")).toHaveAccessibleName(/heaps 0 to 50/);
  await page.getByRole("button", { name: "Zoom in" }).click();
  const name = (await page.locator(".plot").getAttribute("aria-label")) ?? "";
  await page.getByRole("link", { name: "Atlas" }).click();
  await page.goBack();
  await expect(page.locator(".plot")).toHaveAccessibleName(name);
  expect(name).not.toContain("heaps 0 to 50");
});
