// The main journeys, in the engine of Safari.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Key } from "selenium-webdriver";
import { open } from "./webkit.js";

async function play(t, id) {
  const page = await open(t, `#play?${new URLSearchParams({ id })}`);
  await page.find(".game");
  return page;
}

/** Waits for the count of moves or the cost. */
function tally(page, expected) {
  const shown = async () => (await page.find(".target b")).getText();
  return page.until(`a tally of ${expected}`, async () => (await shown()) === `${expected}`);
}

test("24 is played by mouse and by keys", async (t) => {
  const page = await play(t, "numbers:24:2,3,4,6=24");
  await page.type("2*3");
  await page.sees("2 × 3 = 6");
  await page.press("Undo");
  await page.find("[data-key=card-0] + [data-key=card-1]");
  await page.pick("card-2", "*", "card-3");
  await page.sees("4 × 6 = 24");
  await page.type("3-2*24");
  await page.sees("Solved: it makes 24.");
});

test("an alphametic is played by mouse and by keys, and a reload loses no move", async (t) => {
  const page = await play(t, "alphametic:10:SEND+MORE=MONEY");
  await page.pick("S", "digit-9");
  await page.type("e5n6d7");
  await page.sees("D: 7");
  await page.reload();
  await page.sees("S: 9");
  await page.type("m1o0r8y2");
  await page.sees("Solved:");
});

test("coins are dragged and clicked to the goal", async (t) => {
  const page = await play(t, "board:coins,2:[1,1,0,10,10]");
  await page.drag("cell-2", "cell-3");
  for (const [index, cell] of [4, 5, 3, 1, 2, 4, 3].entries()) {
    await tally(page, index + 1);
    await page.pick(`cell-${cell}`);
  }
  await page.sees("Solved: the goal is reached in 8 moves, the fewest possible.");
});

test("one car is dragged, and another is driven by keys", async (t) => {
  const page = await open(t, "#solve?family=board&rules=rush&start=...B/AA.B/%23.../....");
  await page.press("Play this puzzle");
  await page.find(".game");
  await page.drag("cell-8", "cell-15");
  await tally(page, 1);
  await page.type("a", Key.ARROW_RIGHT, Key.ARROW_RIGHT);
  await page.sees("Solved: the goal is reached in 2 moves, the fewest possible.");
});

test("a network is played past a hint", async (t) => {
  const page = await play(t, "network:0.0,200.0,0.200,200.200:AB3,AC1,BC7,BD2,CD9");
  await page.pick("A-C");
  await tally(page, 1);
  await page.press("Hint");
  await page.find(".hints li");
  await page.pick("B-D");
  await tally(page, 3);
  await page.pick("A-B");
  await page.sees("is the cheapest, at 6.");
});

test("numbers are solved as they are typed", async (t) => {
  const page = await open(t, "#solve?family=numbers");
  await page.sees("8 ÷ (3 − 8 ÷ 3) = 24");
  await page.fill("numbers", "1 1 1 1");
  await page.sees("No solution");
});

test("a long search is stopped, and the next alphametic is explained", async (t) => {
  const puzzle = encodeURIComponent("ABCDEFGH^2+IJKLMNOP^2=QRSTUVWX^2");
  const page = await open(t, `#solve?family=alphametic&base=36&puzzle=${puzzle}`);
  await page.sees("Searching…");
  await page.press("Stop");
  await page.sees("the search was not finished");
  await page.fill("puzzle", "BASE+BALL=GAMES");
  await page.fill("base", "10");
  await page.sees("GAMES is longer than BASE and BALL");
});

test("Klotski is solved", async (t) => {
  const page = await open(t, "#solve?family=board&rules=klotski");
  await page.sees("81 moves, the fewest possible");
});

// A worker of a page on disk may not read a file in WebKit, so the page must send it the bytes.
test("a network in a chosen file is solved and drawn", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "riddlekit-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "routes.csv");
  writeFileSync(path, "from,to,cost\nYork,Hull,2\nHull,Leeds,3.5\nYork,Leeds,9\n");
  const page = await open(t, "#solve?family=network");
  await page.sees("Total cost 14");
  await (await page.find("[type=file]")).sendKeys(path);
  await page.sees("Total cost 5.5");
  await page.draws(".tree img");
});

test("a sheet and its key are made", async (t) => {
  const page = await open(t, "#print?seed=7&generator=2");
  await page.sees("1 page of puzzles");
  await page.draws(".sheet");
  const count = await page.driver.executeScript(() => document.querySelectorAll(".sheet").length);
  assert.equal(count, 2);
});

test("the policy is enforced, and a breach would fail these tests", async (t) => {
  const page = await open(t, "#solve");
  await page.driver.executeScript(() => document.body.setAttribute("style", "color: red"));
  const breach = await page.until("a breach", () => page.driver.executeScript(() => faults.pop()));
  assert.match(breach, /^style-src/);
});
