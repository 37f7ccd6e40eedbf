// Each control does what it seems to, and stays where it is.

import assert from "node:assert/strict";
import { test } from "node:test";
import { centre, open, opened, PHONE, playLink, press, sees, visit } from "./page.js";

const SQUARE = "network:0.0,200.0,0.200,200.200:AB3,AC1,BC7,BD2,CD9";
const COINS = "board:coins,2:[1,1,0,10,10]";

/** Clicks by position, since a locator will not click an `aria-disabled` control, and a user can. */
async function tap(page, key) {
  const { x, y } = await centre(page, key);
  await page.mouse.click(x, y);
}

/** Where each button lies on the page, however that is scrolled. */
function places(page, selector) {
  return page.locator(selector).evaluateAll((buttons) =>
    buttons.map((button) => {
      const { x, y, width } = button.getBoundingClientRect();
      return [x, y + scrollY, width].map(Math.round).join();
    }),
  );
}

test("no verdict, hint or move shifts a button on a phone, or covers the navigation", async (t) => {
  const page = await open(t, "#solve", PHONE);
  for (const [id, keys] of [
    [SQUARE, ["A-B", "A-C", "B-C"]],
    ["alphametic:10:SEND+MORE=MONEY", ["digit-3", "S", "digit-3"]],
    ["numbers:24:3,3,8,8=24", "card-0 / card-2 card-1 * card-3 card-2 / card-3".split(" ")],
    [COINS, ["cell-3"]],
  ]) {
    await visit(page, playLink(id));
    const before = await places(page, ".controls button");
    for (const key of ["hint", ...keys]) await tap(page, key);
    const verdict = page.locator(".status[data-tone=wrong]");
    await verdict.waitFor();
    assert.deepEqual(await places(page, ".controls button"), before, id);
    const [status, toolbar] = [
      await verdict.boundingBox(),
      await page.locator(".toolbar").boundingBox(),
    ];
    assert.ok(status.y >= Math.max(0, toolbar.y + toolbar.height), id);
  }
});

test("New and Today keep their places", async (t) => {
  const page = await open(t, "#play", PHONE);
  await sees(page, "Puzzle of the day");
  const before = await places(page, ".choices button");
  await press(page, "New puzzle");
  await page.getByText("Puzzle of the day").waitFor({ state: "detached" });
  assert.deepEqual(await places(page, ".choices button"), before);
  await page.getByRole("link", { name: "Networks" }).click();
  await sees(page, "Cost so far");
  assert.deepEqual(await places(page, ".choices button"), before);
});

test("a digit goes to the letter that has the focus", async (t) => {
  const page = await opened(t, "alphametic:16:SEND+MORE=MONEY");
  await page.locator("[data-key=D]").press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.type("1");
  await sees(page, "M: 1");
  await page.keyboard.type("s12");
  await page.getByRole("button", { name: "S: 12" }).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("2");
  await sees(page, "Y: 2");
});

test("typed numbers are the cards' values", async (t) => {
  const page = await open(t, "#solve");
  for (const [hand, keys, shown] of [
    ["2,3,4,6", "2*3", "2 × 3 = 6"],
    ["1,2,12,13", "1+13", "1 + 13 = 14"],
    ["1,2,12,13", "13+1\n", "13 + 1 = 14"],
    ["1,2,12,13", "2*1*q", "2 × 1 × 12 = 24"],
    ["2,3,4,6", "2 * 3 + 4", "2 × 3 + 4 = 10"],
    ["2,3,4,6", "2*7", "There is no 7 to use."],
    ["3,3,8,8", "8/(3-8/3)\n", "Solved: it makes 24."],
    ["1,5,7,9", "7-1*(9-5)\n", "Solved: it makes 24."],
  ]) {
    await visit(page, playLink(`numbers:24:${hand}=24`));
    await page.keyboard.type(keys);
    await sees(page, shown);
    await tap(page, "restart");
    await sees(page, /is the start|Back at the start/);
  }
});

test("Backspace drops only the unfinished step", async (t) => {
  const page = await opened(t, "numbers:24:2,3,4,6=24");
  await page.keyboard.type("2*3+");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("6-4");
  await sees(page, "2 × 3 − 4 = 2");
});

test("Enter after a typed move presses no button that was clicked before", async (t) => {
  const page = await opened(t, "alphametic:10:SEND+MORE=MONEY");
  await tap(page, "undo");
  await page.keyboard.type("e5\nn6");
  for (const text of ["N: 6", "E: 5"]) await sees(page, text);
});

test("a tap on a coin and then on the gap is one move, and an illegal tap says so", async (t) => {
  const page = await opened(t, COINS);
  for (const cell of [2, 3, 4, 2]) await tap(page, `cell-${cell}`);
  await page.getByRole("button", { name: "Cell 2: 10", pressed: true }).waitFor();
  await sees(page, "Moves 2");
  await tap(page, "cell-1");
  await sees(page, "That piece cannot move now.");
  await tap(page, "cell-4");
  await sees(page, "Pick a piece first.");
  await sees(page, "Moves 2");
});

test("any press takes over from Show me", async (t) => {
  const page = await opened(t, "board:coins,4:[1,1,1,1,0,10,10,10,10]");
  for (const takeOver of [
    () => page.keyboard.press("p"),
    () => page.locator(".rules").click(),
    () => press(page, "Pause"),
  ]) {
    await press(page, "Show me");
    await sees(page, "press anything to take over");
    await takeOver();
    assert.equal(await page.locator("[data-key=show]").textContent(), "Show me");
    await page.waitForTimeout(1500);
    const moves = await page.locator(".target").textContent();
    await page.waitForTimeout(1500);
    assert.equal(await page.locator(".target").textContent(), moves);
  }
});

test("a hint stays while it is followed, and after a reload", async (t) => {
  const page = await opened(t, "numbers:24:1,5,7,9=24", PHONE);
  for (const _ of [1, 2, 3]) await press(page, "Hint");
  await page.locator(".status").getByText("Aim for").waitFor();
  await page.keyboard.type("7-1");
  await page.locator(".status").getByText("Earlier hint: Aim for").waitFor();
  await page.reload();
  await press(page, "Hint");
  await page.locator(".hints .present").getByText("can still be made").waitFor();
  assert.equal(await page.locator(".hints .earlier li").count(), 3);
});

test("expert coins are large enough to tap at every width", async (t) => {
  const page = await open(t, "#play?game=coins&grade=expert&seed=1");
  for (const width of [360, 600, 820, 1024, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    const cell = await page.locator("[data-key=cell-11]").boundingBox();
    assert.ok(cell.width >= 44 && cell.x + cell.width < width, `${width}: ${cell.width}`);
  }
});

test("long names and numbers fit their pieces on one line", async (t) => {
  const page = await open(t, "#solve", PHONE);
  for (const id of [
    "numbers:24:1/12345,7,1000000,123456789=24",
    "board:row:[Wolf,Goat,0,Cabbage]=[Cabbage,Wolf,0,Goat]",
  ]) {
    await visit(page, playLink(id));
    const texts = page.locator("button .fitted");
    assert.ok((await texts.count()) >= 3);
    const unfit = await texts.evaluateAll((texts) =>
      texts
        .filter((text) => {
          const range = document.createRange();
          range.selectNodeContents(text);
          const lines = range.getClientRects();
          return lines.length > 1 || lines[0].width > text.closest("button").offsetWidth;
        })
        .map((text) => text.textContent),
    );
    assert.deepEqual(unfit, []);
  }
});
