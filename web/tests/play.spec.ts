import { address, button, example, expect, isYourTurn, PHONE, test } from "./support";

test("Mexwell wins a game that it can win, and undo takes a turn back", async ({ page }) => {
  await page.goto(address({ view: "play", position: "*2 + *2" }));
  await button(page, "token 2 of 2").first().click();
  await expect(page.locator("#turn")).toContainText("Mexwell: on board 2, take 1 from the heap of 2");
  await expect(page.locator(".board h2 code")).toHaveText(["*1", "*1"]);
  await button(page, "Undo").click();
  await expect(button(page, "token 2 of 2")).toHaveCount(2);
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "token 1 of 2").first().click();
  await expect(page.locator("#turn")).toHaveAttribute("data-winner", "mexwell");
  await button(page, "Play again").click();
  await expect(button(page, "token 2 of 2")).toHaveCount(2);
});

test("two clicks take two pins, and the others stay where they were", async ({ page }) => {
  await page.goto(address({ view: "play", position: "misere(kayles(9))" }));
  await expect(page.getByText("misère group 1")).toBeVisible();
  const last = await button(page, "pin 9 of 9").boundingBox();
  await button(page, "pin 4 of 9").click();
  await button(page, "pin 3 of 9").click();
  await page.getByText("Moves so far").click();
  await expect(page.getByRole("listitem").filter({ hasText: "You: " })).toHaveText(
    "You: take pins 3 and 4 of the row of 9, leaving 2 and 5.",
  );
  await expect(page.locator(".picture .gone")).not.toHaveCount(0);
  expect((await page.locator(".spot").last().boundingBox())?.x).toBeCloseTo(last?.x ?? 0, -1);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a long row fits on one line, and a picked pin can be put down", async ({ page }) => {
    await page.goto(address({ view: "play", position: "kayles(16)" }));
    const [first, last] = [button(page, "pin 1 of 16"), button(page, "pin 16 of 16")];
    await expect(last).toBeInViewport({ ratio: 1 });
    expect((await last.boundingBox())?.y).toBe((await first.boundingBox())?.y);
    for (const way of [first, button(page, "Put down")]) {
      await first.tap();
      await expect(first).toHaveAttribute("aria-pressed", "true");
      await way.tap();
      await expect(first).toHaveAttribute("aria-pressed", "false");
    }
    await expect(button(page, "Undo")).toBeDisabled();

    // A longer one scrolls, and does not shrink past the width of a finger.
    await page.goto(address({ view: "play", position: "kayles(40)" }));
    expect((await button(page, "pin 40 of 40").boundingBox())?.width).toBeGreaterThan(16);
    await button(page, "pin 40 of 40").tap();
    await expect(page.locator(".turn")).toContainText("Take pin 40");
  });
});

test("the arrow keys work at once, and go the way that they point", async ({ page }) => {
  await page.goto(address({ view: "play", position: "chomp(3x4)" }));
  await isYourTurn(page);
  for (const [key, row, column] of [
    ["Down", 1, 2],
    ["Down", 2, 2],
    ["Right", 2, 3],
    ["Down", 3, 3],
    ["Left", 3, 2],
    ["Up", 2, 2],
  ]) {
    await page.keyboard.press(`Arrow${key}`);
    await expect(button(page, `row ${row}, column ${column}, chocolate`)).toBeFocused();
  }
  await page.keyboard.press("Enter");
  await expect(page.locator("main ol")).toContainText("You: bite row 2, column 2");
});

test("a new game takes the arrow keys from the form, except from one who steps through it", async ({
  page,
}) => {
  await page.goto("#view=play");
  const game = page.getByRole("region", { name: "Game", exact: true });
  await page.getByLabel("Position", { exact: true }).fill("chomp(2x2)");
  await page.keyboard.press("Enter");
  await expect(game).toBeFocused();
  await page.getByRole("radio", { name: "Misère play" }).click();
  await expect(game).toBeFocused();
  const list = page.getByRole("combobox", { name: "Game" });
  await list.press("ArrowDown");
  await button(page, "token 5 of 5").waitFor();
  await expect(list).toBeFocused();
});

test("a finished Notakto board shows its line, and the log names the square", async ({ page }) => {
  await page.goto(address({ view: "play", position: "notakto(XX./X../...)" }));
  await button(page, "row 3, column 1, empty").click();
  await expect(page.locator("#turn")).toContainText(
    "You: mark the bottom left square, which completes a line.",
  );
  await expect(page.getByRole("img", { name: "column 1, in the line" })).toHaveCount(3);
  await expect(page.getByRole("img", { name: "row 1, column 2, crossed" })).toBeVisible();
});

test("of parallel edges the very one that is cut goes", async ({ page }) => {
  await page.goto(address({ view: "play", position: "hackenbush(0-a,0-a,0-a) + *5" }));
  const path = (await page.locator(".edge").first().getAttribute("d")) ?? "";
  await button(page, "the edge from 0 to a").first().press("Enter");
  await expect(page.locator(".hackenbush .gone")).toHaveAttribute("d", path);
});

test("a hint marks where a coin is to go", async ({ page }) => {
  await page.goto(address({ view: "play", position: "coins(B>A, C>A, C>B; C)" }));
  await button(page, "Hint").click();
  await expect(page.locator(".goal")).toHaveAccessibleName(/^A, /);
  await expect(page.locator(".goal .star")).toBeVisible();
});

test("a game that cannot be played is refused before the first move", async ({ page }) => {
  await page.goto(address({ view: "play", position: "*1000000" }));
  await expect(page.getByRole("alert")).toContainText("at most 3000 moves");
  await page.goto(address({ view: "play", position: "misere(*2) + *3", play: "misere" }));
  await expect(page.getByRole("alert")).toContainText("do not combine with misère play");
  await expect(page.locator(".spot")).toHaveCount(0);
});

test("a group says why its last token cannot be taken", async ({ page }) => {
  await page.goto(address({ view: "play", position: "misere(*1) + *1" }));
  await expect(page.locator(".grouped")).toContainText("ends the group and so loses");
});

test("a game goes on when it outgrows the limits of a start", async ({ page }) => {
  await page.goto(address({ view: "play", position: "99 x *1 + kayles(5)" }));
  await button(page, "pin 3 of 5").click();
  await page.getByRole("button", { name: "Take pin 3 of the row of 5" }).click();
  await expect(page.locator("#turn")).toContainText("Mexwell: ");
});

test("a switch asks before it ends a game, and an example starts again", async ({ page }) => {
  await page.goto("#view=play");
  await example(page, "Misère Nim").click();
  await button(page, "token 5 of 5").click();
  await page.getByRole("radio", { name: "Mexwell starts" }).check();
  await button(page, "Keep playing").click();
  await expect(page.getByRole("radio", { name: "You start" })).toBeChecked();
  await expect(page.locator("main ol")).toContainText("You: on board 3, take 1");
  await example(page, "Misère Nim").click();
  await button(page, "token 5 of 5").click();
  await page.getByRole("radio", { name: "Mexwell starts" }).check();
  await button(page, "Start again").click();
  await expect(page.locator("main ol li")).toHaveText([/^Mexwell: /]);
});

test("after Stop, Hint thinks again", async ({ page }) => {
  await page.goto(address({ view: "play", position: "sprouts(17)", play: "misere" }));
  await button(page, "Hint").click();
  await button(page, "Stop").click();
  await expect(page.locator("#turn")).toContainText("No best move is known: stopped.");
  await button(page, "Hint").click();
  await expect(page.locator("#turn")).toContainText("Thinking");
});

test("a review says where the win was thrown away", async ({ page }) => {
  await page.goto(address({ view: "play", position: "*1 + *2 + *4" }));
  await button(page, "token 3 of 4").click();
  await expect(page.locator("#turn")).toContainText("Mexwell: ");
  await button(page, "Review my moves").click();
  await expect(page.getByRole("region", { name: "Review" })).toContainText(
    /Your move 1 threw away the win.*kept it: take 1 from the heap of 4/,
  );
});

test("the spots of Sprouts keep their names, and the last line is marked", async ({ page }) => {
  await page.goto(address({ view: "play", position: "sprouts(4)" }));
  await button(page, "spot 4, with room for 3 more").click();
  await button(page, "spot 2, with room for 3 more").click();
  await expect(page.locator("main ol li")).toHaveText([
    /^You: join spot 2 to spot 4\.$/,
    /^Mexwell: join spot/,
  ]);
  const lives = [3, 3, 3, 3, 1, 1];
  for (const move of await page.locator("main ol li").allTextContents()) {
    const [, from, to = from] = /join spot (\d) to (?:spot (\d))?/.exec(move) ?? [];
    for (const end of [from, to]) lives[Number(end) - 1] = (lives[Number(end) - 1] ?? 0) - 1;
  }
  await isYourTurn(page);
  const names = await page.locator(".spot").evaluateAll((spots) => spots.map((spot) => spot.ariaLabel));
  expect(new Set(names)).toEqual(
    new Set(lives.flatMap((left, at) => (left > 0 ? [`spot ${at + 1}, with room for ${left} more`] : []))),
  );
  await expect(page.locator(".fresh + text").first()).toHaveText("6");
  await expect(page.locator(".board")).not.toContainText("sprouts[");
});

test("in a dense drawing a click cuts the edge that it is on", async ({ page }) => {
  await page.goto(
    address({ view: "play", position: "hackenbush(0-a,0-b,0-c,a-d,b-d,c-d,a-e,b-e,c-e,a-b,a-c,b-c)" }),
  );
  await isYourTurn(page);
  for (const edge of await page.locator(".edge").all()) {
    await edge.scrollIntoViewIfNeeded();
    const { x, y } = await edge.evaluate((path: SVGPathElement) => {
      const { x, y } = path
        .getPointAtLength(0.2 * path.getTotalLength())
        .matrixTransform(path.getScreenCTM() ?? undefined);
      return { x, y };
    });
    await page.mouse.move(x, y);
    await expect(edge.locator("..")).toHaveClass(/doomed/);
  }
  const path = (await page.locator(".edge").last().getAttribute("d")) ?? "";
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator(".hackenbush .gone").first()).toHaveAttribute("d", path);
});

test("the rules stand beside the board, pale tokens are explained, and keys scroll the page", async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 500 });
  await page.goto(address({ view: "play", position: "fibonacci-nim(9,2)" }));
  await expect(page.locator(".board")).toContainText("No move starts at a pale token");
  const [board, rules] = [
    await page.locator(".board").boundingBox(),
    await page.getByRole("region", { name: "Rules" }).boundingBox(),
  ];
  expect(rules?.y).toBe(board?.y);
  await page.keyboard.press("ArrowDown");
  const before = await page.evaluate(() => scrollY);
  await page.keyboard.press("ArrowUp");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeLessThan(before);
});

test("a game from the list starts in its usual convention", async ({ page }) => {
  await page.goto("#view=play");
  for (const [game, play] of [
    ["notakto(1)", "Misère play"],
    ["chomp(3x4)", "Normal play"],
  ] as const) {
    await page.getByRole("combobox", { name: "Game" }).selectOption(game);
    await expect(page.getByRole("radio", { name: play })).toBeChecked();
  }
});

test.describe("by touch", () => {
  test.use(PHONE);

  test("the bar keeps its size, so that a double tap undoes nothing", async ({ page }) => {
    await page.goto(address({ view: "play", position: "kayles(9)" }));
    const height = async () => (await page.locator(".turn").boundingBox())?.height;
    await isYourTurn(page);
    const before = await height();
    await button(page, "pin 3 of 9").tap();
    expect(await height()).toBe(before);
    const {
      x = 0,
      y = 0,
      width = 0,
    } = (await page.getByRole("button", { name: "Take pin 3" }).boundingBox()) ?? {};
    for (const tap of [0, 1]) await page.touchscreen.tap(x + width / 2, y + 20 + tap);
    await expect(page.locator("main ol li")).toHaveCount(2);
  });

  test("a tap on a graph first shows what it would take", async ({ page }) => {
    await page.goto(address({ view: "play", position: "node-kayles(queens(4))" }));
    await page.locator(".spot").first().tap();
    await expect(page.locator(".doomed")).toHaveCount(10);
    await expect(button(page, "Undo")).toBeDisabled();
  });
});
