import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, open, PHONE, press, visit } from "./page.js";

const GAMES = [
  "24",
  "countdown",
  "krypto",
  "four-fours",
  "alphametic",
  "coins",
  "eight",
  "fifteen",
  "triangle",
  "guarini",
  "rush",
  "network",
];
const HASHES = [
  ...GAMES.map((game) => `#play?game=${game}&grade=expert&seed=1`),
  ...["numbers", "alphametic", "board", "network"].map((family) => `#solve?family=${family}`),
  "#solve?numbers=4%204&target=73&rules=digits&in_order=true",
  "#play?game=klotski&grade=easy&seed=1",
  ...["blocks", "rush", "tiles"].map((rules) => `#solve?family=board&rules=${rules}`),
  "#solve?family=network&routes=0%200%0A3%204%0A6%200",
  "#play?id=network:Hull-New_York=38.5,Hull-York=2,New_York-York=1",
  "#print?seed=1",
];

for (const [name, options] of [
  ["a phone, light", { ...PHONE, colorScheme: "light" }],
  ["a desktop, dark", { ...DESKTOP, colorScheme: "dark" }],
]) {
  test(`every view passes axe-core and fits ${name}`, async (t) => {
    const page = await open(t, "#solve", options);
    await page.evaluate(axe.source);
    for (const hash of HASHES) {
      await visit(page, hash);
      assert.equal(await page.locator(".round > .fault").count(), 0, hash);
      if (hash.startsWith("#play")) {
        await press(page, "Hint");
        await page.locator(".hints li").waitFor();
      }
      const rules = { "target-size": { enabled: true } };
      const { violations } = await page.evaluate(
        (rules) => axe.run({ rules, preload: false }),
        rules,
      );
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html}`),
      );
      assert.deepEqual(found, [], hash);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, options.viewport.width, hash);
    }
  });
}

test("the keyboard keeps its place while the table is redrawn", async (t) => {
  const page = await open(t, "#play?game=24&grade=easy&seed=1");
  await page.locator("[data-key=card-2]").press("Enter");
  await page.locator("[data-key=card-2][aria-pressed=true]:focus").waitFor();
});

test("the narrowest phone holds the toolbar, and breaks no name or cost", async (t) => {
  const narrow = { ...PHONE, viewport: { width: 320, height: 640 } };
  const width = (page) => page.evaluate(() => document.documentElement.scrollWidth);
  const game = await open(t, "#play?game=countdown&grade=medium&seed=7", narrow);
  await game.locator(".game").waitFor();
  assert.equal(await width(game), 320);

  const routes = "Llanfairpwll Wolverhampton 10412.5\nWolverhampton Middlesbrough 210";
  const solved = await open(t, `#solve?family=network&routes=${encodeURI(routes)}`, narrow);
  await solved.locator("table").waitFor();
  const lines = await solved.locator("td").evaluateAll((cells) =>
    cells.map((cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    }),
  );
  assert.deepEqual(lines, Array(8).fill(1));
  assert.equal(await width(solved), 320);
});
