import assert from "node:assert/strict";
import { test } from "node:test";
import { dealtId, open, PHONE, playLink, press, riddlekit, sees, visit } from "./page.js";

const TRIANGLE = "network:0.0,200.0,0.200,200.200:AB3,AC1,BC7,BD2,CD9";
const SEND = JSON.parse(riddlekit("alphametic", "solve", "SEND+MORE=MONEY", "--json"));
const SEND_ID = "alphametic:10:SEND+MORE=MONEY";

test("24 is played to the end by touch, through a fraction", async (t) => {
  const page = await open(t, playLink("numbers:24:3,3,8,8=24"), PHONE);
  for (const key of ["card-2", "/", "card-1", "card-0", "card-1", "-", "card-3", "/", "card-1"]) {
    await page.locator(`[data-key="${key}"]`).tap();
  }
  await sees(page, "Solved: it makes 24.");
  await sees(page, "8 ÷ (3 − 8 ÷ 3) = 24");
});

test("Countdown refuses a forbidden step, and undoes a wrong turn", async (t) => {
  const page = await open(t, playLink("numbers:countdown:2,3,100=106"));
  await dealtId(page);
  await page.keyboard.type("2/3");
  await page.locator(".status[data-tone=wrong]").waitFor();
  await page.keyboard.type("2*100");
  await press(page, "Hint");
  await sees(page, "Take back your last step.");
  await press(page, "Undo");
  await page.keyboard.type("2*3+100");
  await sees(page, "Solved: it makes 106.");
});

test("an operation after a step goes on from its result", async (t) => {
  const page = await open(t, playLink("numbers:24:1,2,4,5=24"));
  await dealtId(page);
  await page.keyboard.type("5+2-1*4");
  await sees(page, "Solved: it makes 24.");
});

test("an alphametic is played to the end by keyboard, with clashes marked", async (t) => {
  const page = await open(t, playLink(SEND_ID));
  await dealtId(page);
  assert.equal((await page.locator(".letters small").allTextContents()).join(""), "DEMNORSY");
  await page.keyboard.type("e5n5");
  await page.getByRole("button", { name: "N: 5, clashes" }).first().waitFor();
  assert.equal(await page.locator(".letters .clash").count(), 2);
  await page.keyboard.type(Object.entries(SEND.solutions[0].letters).flat().join(""));
  await sees(page, "Solved:");
});

test("a board is played to the end by mouse", async (t) => {
  const page = await open(t, playLink("board:coins,2:[1,1,0,10,10]"));
  await press(page, "Hint");
  await sees(page, "The goal is 8 moves away.");
  for (const cell of [2, 4, 5, 3, 1, 2, 4, 3])
    await page.locator(`[data-key=cell-${cell}]`).click();
  await sees(page, "Solved: the goal is reached in 8 moves, the fewest possible.");
});

test("a car is picked by any of its cells, and goes as far as the cell that is tapped", async (t) => {
  const cars = new URLSearchParams({
    family: "board",
    rules: "rush",
    start: "...B/AA.B/#.../....",
  });
  const page = await open(t, `#solve?${cars}`);
  await page.getByRole("link", { name: "Play this puzzle" }).click();
  for (const _ of [1, 2]) await press(page, "Hint");
  await sees(page, /^Move .*B\.$/);
  assert.equal(await page.locator(".block").count(), 2);
  assert.equal(await page.locator(".wall").count(), 1);
  for (const cell of [8, 15, 5, 8]) await page.locator(`[data-key=cell-${cell}]`).click();
  await sees(page, "Solved: the goal is reached in 2 moves, the fewest possible.");
});

test("a network is played to the end, past a costlier tree and a loop", async (t) => {
  const page = await open(t, playLink(TRIANGLE));
  for (const name of ["A to C, cost 1", "B to D, cost 2", "C to D, cost 9"])
    await press(page, name);
  await sees(page, "a cheaper way exists");
  await press(page, "A to B, cost 3");
  await sees(page, "closes a cycle");
  await press(page, "C to D, cost 9");
  await sees(page, "is the cheapest, at 6.");
});

test("Show me finishes each family from a wrong start", async (t) => {
  const starts = [
    ["numbers:24:1,5,7,9=24", ["card-1", "/", "card-2"]],
    ["numbers:digits:4,4,4,4=89", ["card-1", "&", "card-2"]],
    [SEND_ID, ["digit-3"]],
    ["board:coins,2:[10,1,10,0,1]", ["cell-5"]],
    [TRIANGLE, ["C-D"]],
  ];
  const page = await open(t, "#solve");
  for (const [id, keys] of starts) {
    await visit(page, playLink(id));
    for (const key of keys) await page.locator(`[data-key="${key}"]`).click();
    await press(page, "Show me");
    await sees(page, "Shown:");
  }
});

test("a seed deals the same puzzles as the command", async (t) => {
  const generate = (seed, grade, ...words) =>
    JSON.parse(riddlekit(...words, "-n", "1", "--seed", seed, "--grade", grade, "--json"));
  const games = [
    ...["24", "countdown", "krypto"].map((game) => [game, "numbers", "generate", "--rules", game]),
    ...["coins", "eight", "fifteen", "triangle", "guarini"].map((game) => [
      game,
      "board",
      "generate",
      "--preset",
      game,
    ]),
    ["alphametic", "alphametic", "generate"],
    ["network", "network", "generate"],
  ];
  const page = await open(t, "#solve");
  for (const [game, ...words] of games) {
    for (const [grade, seed] of [
      ["easy", "7"],
      ["expert", "18446744073709551615"],
    ]) {
      await visit(page, `#play?game=${game}&grade=${grade}&seed=${seed}`);
      const id = await dealtId(page);
      const row = generate(seed, grade, ...words);
      assert.equal(id, row.id, `${game}, ${grade}`);
    }
  }
});

test("the puzzle of the day is that of the date's seed, and its link holds it", async (t) => {
  const page = await open(t, "#solve");
  await page.clock.setFixedTime(new Date(2031, 2, 4, 12));
  await page.getByRole("link", { name: "Play", exact: true }).click();
  const id = await dealtId(page);
  await sees(page, "Puzzle of the day");
  const row = riddlekit(
    "numbers",
    "generate",
    "-n",
    "1",
    "--grade",
    "easy",
    "--seed",
    "20310304",
    "--json",
  );
  assert.equal(id, JSON.parse(row).id);
  assert.equal(await dealtId(await open(t, new URL(page.url()).hash)), id);
});

test("typing after a choice of grade plays, and a look at Solve loses no move", async (t) => {
  const page = await open(t, playLink(SEND_ID));
  await dealtId(page);
  await page.getByLabel("Grade").focus();
  await page.keyboard.type("e5");
  await sees(page, "E: 5");
  await page.getByRole("link", { name: "Solve" }).click();
  await sees(page, "Solve your own");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await sees(page, "E: 5");
  assert.equal(await dealtId(page), SEND_ID);
});

test("four fours is played with its extra operations, by taps or in writing", async (t) => {
  const page = await open(t, playLink("numbers:digits:4,4,4,4=112"), PHONE);
  await page.getByRole("heading", { name: "Four fours" }).waitFor();
  for (const key of "card-0 & card-1 . card-2 card-1 / card-2 √ card-3 card-2 + card-3".split(" "))
    await page.locator(`[data-key="${key}"]`).tap();
  await sees(page, "Solved: it makes 112.");
  await sees(page, "44 ÷ .4 + √4 = 112");

  const dealt = await open(t, "#play?game=four-fours&grade=hard&seed=3");
  assert.match(await dealtId(dealt), /:4,4,4,4=78$/);
  for (const name of ["4", "factorial", "square root", "24, from 4!"]) await press(dealt, name);
  await sees(dealt, "The square root of 24 is not rational");
  await dealt.keyboard.type("(4!-4)*4-sqrt(4)\n");
  await sees(dealt, "Solved: it makes 78.");
});

test("any id is played: another base, hidden digits, one's own board and network", async (t) => {
  const board = ["board", "generate", "--goal", "a b / c _", "--rules", "tiles", "--moves", "2"];
  for (const id of [
    "alphametic:16:A+A=BE",
    "alphametic:10:?7*?=?1?",
    JSON.parse(riddlekit(...board, "-n", "1", "--json")).id,
    "network:Hull-New_York=38.5,Hull-York=2,New_York-York=1:max",
    "network:A@0/0,B@0/4,C@4/0,D@4/4",
  ]) {
    const page = await open(t, playLink(id));
    await press(page, "Show me");
    await sees(page, "Shown:");
  }
});

test("a game's other name opens under its own family and menu", async (t) => {
  const page = await open(t, "#play?game=frogs&grade=hard&seed=7");
  assert.match(await dealtId(page), /^board:toads/);
  const menus = ["Game", "Grade"].map((name) => page.getByLabel(name).inputValue());
  assert.deepEqual(await Promise.all(menus), ["toads", "hard"]);
});

test("a network too large to draw says so", async (t) => {
  const routes = Array.from({ length: 30 }, (_, place) => `p${place}-p${place + 1}=1`);
  await sees(await open(t, playLink(`network:${routes}`)), "31 places is too large to play");
});

test("a seed of another generator deals nothing, and one of none is flagged", async (t) => {
  const other = await open(t, "#play?game=24&seed=7&generator=1");
  await sees(other, "This seed is for generator 1");
  assert.equal(await other.locator(".game").count(), 0);
  await press(other, "New puzzle");
  await dealtId(other);
  await sees(await open(t, "#play?game=network&seed=7"), "its seed dealt other puzzles there");
  const same = await open(t, "#play?game=24&seed=7");
  await dealtId(same);
  assert.equal(await same.getByRole("note").count(), 0);
});

test("a broken link gets a message, and stays text", async (t) => {
  for (const id of [
    "<img src=x onerror=alert(1)>",
    "board:eight:[<b>]",
    "network:",
    "alphametic:10:",
  ]) {
    const page = await open(t, playLink(id));
    assert.match(await page.getByRole("alert").textContent(), /is not the id/);
    assert.equal(await page.locator("main img, main b").count(), 0);
  }
});
