// No reload, link or button loses a player's work.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, dealtId, open, playLink, press, sees, visit } from "./page.js";

const SQUARE = "network:0.0,200.0,0.200,200.200:AB3,AC1,BC7,BD2,CD9";
const SEND = "alphametic:10:SEND+MORE=MONEY";

function follow(page, name) {
  return page.getByRole("link", { name, exact: true }).click();
}

function grade(page) {
  return page.getByLabel("Grade").inputValue();
}

/** Gives the id of the puzzle that an action opens. */
async function dealAnother(page, action) {
  const old = await page.locator(".game").elementHandle();
  await action();
  await old.waitForElementState("hidden");
  return dealtId(page);
}

function dealNew(page) {
  return dealAnother(page, () => press(page, "New puzzle"));
}

test("moves and grade survive a reload, another family, another view and Back", async (t) => {
  const page = await open(t, "#play?game=alphametic&grade=hard&seed=1");
  const id = await dealtId(page);
  await page.keyboard.type("e5");
  await sees(page, "E: 5");
  const visit = async (name, text) => {
    await follow(page, name);
    await sees(page, text);
  };
  const journeys = [
    () => page.reload(),
    async () => {
      await visit("Networks", "Cost so far");
      assert.equal(await grade(page), "hard");
      await page.reload();
      await follow(page, "Alphametics");
    },
    async () => {
      await visit("Solve", "Solve your own");
      await page.reload();
      await follow(page, "Play");
    },
    async () => {
      await dealNew(page);
      await page.evaluate(() => history.back());
    },
    async () => {
      await page.getByLabel("Grade").selectOption("easy");
      await page.waitForFunction(() => /id=.*grade=easy/.test(location.hash));
      await page.getByLabel("Grade").selectOption("hard");
    },
  ];
  for (const journey of journeys) {
    await journey();
    await sees(page, "E: 5");
    assert.deepEqual([await dealtId(page), await grade(page)], [id, "hard"]);
  }
});

test("a game outlasts its tab", async (t) => {
  const page = await open(t, playLink(SQUARE));
  await press(page, "A to C, cost 1");
  await sees(page, "Cost so far 1");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other, "Cost so far 1");
});

test("two tabs of one puzzle keep each other's moves", async (t) => {
  const page = await open(t, playLink(SEND));
  await dealtId(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await dealtId(other);
  await other.keyboard.type("e5");
  await sees(other, "E: 5");
  await page.bringToFront();
  await sees(page, "E: 5");
  await page.keyboard.type("n6");
  await sees(page, "N: 6");
  await page.reload();
  for (const text of ["E: 5", "N: 6"]) await sees(page, text);
});

test("a half-typed answer survives a reload, and Start again clears the hints", async (t) => {
  const page = await open(t, playLink("numbers:digits:4,4,4,4=15"));
  await press(page, "Hint");
  await page.locator(".hints li").waitFor();
  await page.keyboard.type("44/4");
  await page.reload();
  await page.getByLabel("A whole answer").press("End");
  await page.keyboard.type("+4\n");
  await sees(page, "Solved:");
  await page.keyboard.press("Control+z");
  await page.locator(".hints li").waitFor();
  await press(page, "Start again");
  await page.locator(".hints li").waitFor({ state: "detached" });
  await press(page, "Undo");
  await page.locator(".hints li").waitFor();
});

test("a browser with no storage loses no move in a reload", async (t) => {
  const page = await open(t, playLink(SQUARE));
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      Object.defineProperty(window, name, { get });
    }
  });
  await page.reload();
  await press(page, "A to C, cost 1");
  await sees(page, "Cost so far 1");
  await follow(page, "Numbers");
  await sees(page, "The 24 game");
  await visit(page, playLink("mistyped"));
  await page.reload();
  await follow(page, "Networks");
  await sees(page, "Cost so far 1");
});

test("a puzzle that was shown is never reported as solved", async (t) => {
  const page = await open(t, playLink(SQUARE));
  await press(page, "Show me");
  await sees(page, "Shown:");
  await page.reload();
  await sees(page, "Shown:");
  await press(page, "Undo");
  await sees(page, "Cost so far 3");
  await page.reload();
  await press(page, "A to B, cost 3");
  await sees(page, "Shown:");
});

test("a Hard link deals Hard next, and so does the bare id of a hard puzzle", async (t) => {
  const first = await open(t, "#play?game=24&grade=hard&seed=7");
  const id = await dealtId(first);
  for (const hash of [new URL(first.url()).hash, playLink(id)]) {
    const page = await open(t, hash);
    assert.notEqual(await dealNew(page), id);
    const next = await open(t, playLink(await dealtId(page)));
    await dealtId(next);
    assert.deepEqual([await grade(page), await grade(next)], ["hard", "hard"]);
  }
});

test("a classic start leads to other starts of its game, and their heading leads back", async (t) => {
  const page = await open(t, "#solve");
  const titles = {
    toads: "Frogs and toads",
    triangle: "Triangle peg solitaire",
    english: "English peg solitaire",
    french: "French peg solitaire",
  };
  for (const [preset, title] of Object.entries(titles)) {
    await visit(page, `#play?preset=${preset}`);
    const classic = await dealtId(page);
    const easy = await dealAnother(page, () => page.getByLabel("Grade").selectOption("easy"));
    assert.notEqual(easy, classic);
    const link = page.getByRole("heading", { name: title }).getByRole("link");
    assert.equal(await dealAnother(page, () => link.click()), classic);
  }
});

test("New repeats no puzzle until there are no others, and then says so", async (t) => {
  const page = await open(t, "#play?game=coins&grade=easy&seed=1");
  const ids = [await dealtId(page)];
  while (ids.length < 6) ids.push(await dealNew(page));
  assert.equal(new Set(ids).size, 6);
  assert.equal(await page.locator(".caution").count(), 0);
  assert.equal(await dealNew(page), ids[0]);
  await sees(page, "comes round again");
});

test("Undo brings back what Start again and Show me took away, even after a reload", async (t) => {
  const page = await open(t, playLink(SEND));
  await dealtId(page);
  await page.keyboard.type("e5n6");
  await sees(page, "N: 6");
  await press(page, "Start again");
  await sees(page, "N: blank");
  await page.reload();
  await press(page, "Undo");
  await sees(page, "N: 6");
  await press(page, "Undo");
  await sees(page, "N: blank");
  await sees(page, "E: 5");

  const hand = await open(t, playLink("numbers:24:3,3,8,8=24"));
  await dealtId(hand);
  await hand.keyboard.type("8*8");
  await press(hand, "Show me");
  await sees(hand, "Shown:");
  for (const _ of [1, 2, 3, 4]) await press(hand, "Undo");
  await sees(hand, "8 × 8 = 64");
});

test("Solve keeps what was typed under each tab, and a goal under other rules", async (t) => {
  const page = await open(t, "#solve");
  await page.getByLabel("Numbers", { exact: true }).fill("1 5 5 5");
  for (const name of ["Numbers", "Boards"]) await follow(page, name);
  await page.getByLabel("Goal").fill("10 1 _ 10 1");
  await page.locator("[name=rules]").selectOption("row-forward");
  await page.reload();
  await follow(page, "Numbers");
  await sees(page, "(5 − 1 ÷ 5) × 5 = 24");
  await follow(page, "Boards");
  const typed = ["Start", "Goal"].map((label) => page.getByLabel(label).inputValue());
  assert.deepEqual(await Promise.all(typed), ["1 1 _ 10 10", "10 1 _ 10 1"]);
});

test(
  "Back returns to a typed network that a file replaced, however long",
  CHROMIUM_ONLY,
  async (t) => {
    const page = await open(t, "#solve?family=network");
    const name = "x".repeat(2000);
    const routes = Array.from({ length: 130 }, (_, at) => `${name}${at},${name}${at + 1},2`);
    await page.getByLabel("Routes, a matrix").fill(["from,to,cost", ...routes].join("\n"));
    await sees(page, "Total cost 260");
    await press(page, "Copy link");
    await sees(page, "Too long for a link");
    const file = { name: "roads.csv", mimeType: "text/csv", buffer: Buffer.from("A,B,7\n") };
    await page.getByLabel("Or drop a file").setInputFiles(file);
    await sees(page, "Total cost 7");
    await page.evaluate(() => history.back());
    await sees(page, "Total cost 260");
    await page.reload();
    await sees(page, "Total cost 260");
  },
);
