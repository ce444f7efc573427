import { address, button, downloaded, expect, mexwell, test } from "./support";

test("a table is that of the command line, and its cells can be read by keys", async ({ page }) => {
  await page.goto("#view=table");
  await page.getByLabel("Rows").fill("i=0..9");
  await page.getByLabel("Columns").fill("j=0..12");
  await page.keyboard.press("Enter");
  const cells = page.getByRole("cell");
  await expect(cells).toHaveCount(130);
  const { cells: values } = JSON.parse(mexwell("table", "wythoff(i,j)", "i=0..9", "j=0..12", "--json")) as {
    cells: number[][];
  };
  expect(await cells.allTextContents()).toEqual(values.flat().map(String));
  await cells.nth(3 * 13 + 4).click();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#table").getByRole("status")).toHaveText(
    "i = 3, j = 5: value 0, so the player to move loses. Solve wythoff(3,5)",
  );

  await page.getByRole("radio", { name: "Misère play" }).check();
  await expect(cells.nth(1)).toHaveText("P");
  expect(await downloaded(page, "Download CSV")).toMatch(/^i\\j,0,1,.*\n0,N,P,N,/);
});

test("one variable is folded, and a large value is exact", async ({ page }) => {
  await page.goto(address({ view: "table", position: "nim(i, 4611686018427387903)", rows: "i=5..29" }));
  await page.getByRole("cell").nth(12).click();
  await expect(page.locator("#table").getByRole("status")).toContainText(
    "i = 17: value 4611686018427387886,",
  );
});

test("Stop keeps the cells that were found", async ({ page }) => {
  await page.goto(address({ view: "table", position: "sprouts(i)", rows: "i=1..17", play: "misere" }));
  await expect(page.getByRole("cell").nth(1)).toHaveText("P");
  await button(page, "Stop").click();
  await expect(page.locator("#table")).toContainText("Stopped");
  await expect(page.getByRole("cell").last()).toHaveText("?");
  await expect(page.getByRole("cell").first()).toHaveText("N");

  const open = await page.locator("#table").getAttribute("data-undetermined");
  await button(page, "Compute").click();
  await button(page, "Stop").click();
  expect(Number(await page.locator("#table").getAttribute("data-undetermined"))).toBeLessThanOrEqual(
    Number(open),
  );
});

test("bad input names its cause", async ({ page }) => {
  for (const [rows, columns, cause] of [
    ["0..5", "", "In the rows, a variable is written with its values"],
    ["i=0..5", "k=0..5", "does not occur in the position"],
    ["i=3..0", "", "write i=0..3"],
    ["i=0..200", "j=0..200", "at most 16384 cells"],
  ] as const) {
    await page.goto(address({ view: "table", position: "nim(i,3)", rows, columns }));
    await expect(page.getByRole("alert")).toContainText(cause);
  }
});

test("a cell is read in sight, and opens in Solve in the same convention", async ({ page }) => {
  await page.goto(
    address({ view: "table", position: "kayles(i,j)", rows: "i=0..30", columns: "j=2..9", play: "misere" }),
  );
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]);
  expect(download.suggestedFilename()).toBe("kayles-i-j-misere-table.csv");
  await page.evaluate(() => scrollTo(0, 0));
  await page
    .getByRole("cell")
    .nth(4 * 8 + 3)
    .click();
  const link = page.getByRole("link", { name: "Solve kayles(4,5)" });
  await expect(link).toBeInViewport();
  await link.click();
  await expect(page.locator("#verdict")).toHaveAttribute("data-outcome", "P");
});
