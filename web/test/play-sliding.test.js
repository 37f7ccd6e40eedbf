// Rush Hour, Klotski and the 15-puzzle, by dragging and by keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, centre, dealtId, open, PHONE, playLink, press, sees } from "./page.js";

const RUSH = "board:rush:[oooooooooooBAAoooBoooooooooooooooooo]";
const GOAL = "[1,2,3,4/5,6,7,8/9,10,11,12/13,14,15,0]";
const FIFTEEN = `board:tiles:[1,2,3,4/5,6,7,8/9,10,0,11/13,14,15,12]=${GOAL}`;

async function drag(page, from, to) {
  const [start, end] = [await centre(page, `cell-${from}`), await centre(page, `cell-${to}`)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}

async function pressKeys(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

test("a car is dragged by any of its cells, and stops at what is in its way", async (t) => {
  const page = await open(t, playLink(RUSH));
  await drag(page, 14, 2);
  await sees(page, "It cannot go there.");
  await drag(page, 13, 18);
  await page.getByRole("button", { name: "Cell 17: A" }).waitFor();
  await press(page, "Undo");
  await sees(page, "Moves 0");
  await drag(page, 18, 30);
  await sees(page, "Moves 1");
  await drag(page, 14, 18);
  await sees(page, "Solved: the goal is reached in 2 moves, the fewest possible.");
});

test("the arrow keys move a car, and a slide of several cells is one move", async (t) => {
  const page = await open(t, playLink(RUSH));
  await dealtId(page);
  await pressKeys(page, "ArrowUp");
  await sees(page, "First pick a piece");
  await pressKeys(page, "b ArrowUp ArrowDown ArrowLeft");
  await sees(page, "It cannot go that way.");
  await sees(page, "Moves 0");
  await pressKeys(page, "ArrowDown ArrowDown a ArrowRight ArrowRight ArrowRight ArrowRight");
  await sees(page, "Solved: the goal is reached in 2 moves, the fewest possible.");
});

test("a Klotski block goes round a corner in one move, and Tab picks the next", async (t) => {
  const page = await open(t, "#play?game=klotski&grade=easy&seed=1");
  await page.getByRole("link", { name: "Classic start" }).click();
  await page.getByRole("button", { name: "Cell 2: A" }).waitFor();
  await drag(page, 14, 19);
  await page.getByRole("button", { name: "Cell 19: G" }).waitFor();
  await sees(page, "Moves 1");
  await page.locator("[data-key=cell-15]").press("Tab");
  await pressKeys(page, "ArrowRight ArrowUp");
  await page.getByRole("button", { name: "Cell 14: I" }).waitFor();
  await sees(page, "Moves 2");
  await page.getByRole("heading", { name: "Klotski" }).waitFor();
});

test("the 15-puzzle is played by a drag and an arrow key", async (t) => {
  const page = await open(t, playLink(FIFTEEN));
  await page.getByRole("heading", { name: "15-puzzle" }).waitFor();
  await drag(page, 12, 11);
  await sees(page, "Moves 1");
  await pressKeys(page, "ArrowLeft");
  await sees(page, "No tile can go that way.");
  await pressKeys(page, "ArrowUp");
  await sees(page, "Solved: the goal is reached in 2 moves, the fewest possible.");
});

test("a coin is carried over another, or put back", async (t) => {
  const page = await open(t, playLink("board:coins,2:[1,1,0,10,10]"));
  await drag(page, 1, 4);
  await sees(page, "It cannot go there.");
  const start = await centre(page, "cell-2");
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  for (const x of [start.x + 60, start.x]) await page.mouse.move(x, start.y);
  await page.mouse.up();
  await drag(page, 1, 3);
  await page.getByRole("button", { name: "Cell 1: empty" }).waitFor();
  await sees(page, "Moves 1");
});

test("a finger drags a car and does not scroll the page", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, playLink(RUSH), PHONE);
  const [start, end] = [await centre(page, "cell-18"), await centre(page, "cell-12")];
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", start);
  for (const y of [start.y - 20, end.y]) await touch("touchMove", { x: start.x, y });
  await touch("touchEnd");
  await page.getByRole("button", { name: "Cell 6: B" }).waitFor();
  assert.equal(await page.evaluate(() => scrollY), 0);
});
