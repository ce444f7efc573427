// Every view passes axe's checks of accessibility, in both themes.

import { fileURLToPath } from "node:url";

import type axe from "axe-core";

import { address, expect, PHONE, test } from "./support";

const AXE = fileURLToPath(import.meta.resolve("axe-core/axe.min.js"));
const BOARDS =
  "kayles(3) + *2 + grundy(4) + chomp(2x2) + ruler(HT) + node-kayles(a-b) + hackenbush(0-a) + coins(B>A; B) + sprouts(1) + {{2}}";

const VIEWS: [fields: Record<string, string>, ready: string][] = [
  [{ position: "4.7(1,7,1001)", play: "misere" }, "[aria-label='The rule']"],
  [{ position: "kayls(3)" }, ".problem"],
  [{ view: "play", position: BOARDS }, "[data-turn='you']"],
  [{ view: "strategy", play: "misere" }, "#sheet"],
  [{ view: "table", position: "wythoff(i,j)", rows: "i=0..5", columns: "j=0..5" }, ".heat"],
  [{ view: "quotient", game: "4.7" }, ".diagram"],
  [{ view: "sequence" }, ".period"],
  [{ view: "atlas", search: "0.35" }, "tbody tr"],
];

for (const [name, options] of [
  ["light, on a desktop", { colorScheme: "light" }],
  ["dark, on a phone", { colorScheme: "dark", ...PHONE }],
] as const) {
  test.describe(name, () => {
    test.use({ ...options, bypassCSP: true });

    test("no view breaks a rule of accessibility", async ({ page }) => {
      await page.goto("");
      await page.addScriptTag({ path: AXE });
      for (const [fields, ready] of VIEWS) {
        await page.goto(address(fields));
        await page.locator(ready).first().waitFor();
        await expect(page.locator(".working")).toHaveCount(0);
        if (fields.view === "atlas" || fields.view === "sequence")
          await page.locator(".help summary").click();
        const { violations } = await page.evaluate(() =>
          (globalThis as unknown as { axe: typeof axe }).axe.run(),
        );
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`),
        );
        expect.soft(found, JSON.stringify(fields)).toEqual([]);
      }
    });
  });
}
