import assert from "node:assert/strict";
import { test } from "node:test";
import { open, press, riddlekit, sees } from "./page.js";

test("numbers are solved as they are typed", async (t) => {
  const page = await open(t, "#solve");
  await sees(page, "8 ÷ (3 − 8 ÷ 3) = 24");
  await page.getByLabel("Numbers").fill("1 1 1 1");
  await sees(page, "No solution");
  await page.getByLabel("Numbers").fill("1 2 <b>3</b>");
  assert.match(await page.locator(".fault").textContent(), /<b>3/);
});

test("digit rules are chosen, kept in the link, and bound a proof", async (t) => {
  const page = await open(t, "#solve?numbers=2%201&target=12");
  await sees(page, "No solution");
  assert.equal(await page.getByLabel("Joining").isVisible(), false);
  await page.locator("[name=rules]").selectOption("digits");
  await sees(page, "12 = 12");
  await page.getByLabel("Factorials").uncheck();
  await page.getByLabel("In order").check();
  await sees(page, /proved where every step is rational.*10\^18/);

  const again = await open(t, new URL(page.url()).hash);
  await sees(again, "No solution");
  const ticked = ["Joining", "Factorials", "In order", "No brackets"].map((label) =>
    again.getByLabel(label).isChecked(),
  );
  assert.deepEqual(await Promise.all(ticked), [true, false, true, false]);
});

test("a digit puzzle's id is solved and played under its own rules", async (t) => {
  const page = await open(t, "#solve?numbers=numbers:24,join,in-order:2,1,3%3D7");
  await sees(page, "21 ÷ 3 = 7");
  await sees(page, "in the order given");
  await page.getByRole("link", { name: "Play this puzzle" }).click();
  for (const name of ["2", "plus", "3"]) await press(page, name);
  await sees(page, "The numbers must stay in their order.");
});

test("an alphametic is explained, and can then be played", async (t) => {
  const page = await open(t, "#solve?family=alphametic&puzzle=BASE+BALL=GAMES");
  await sees(page, "GAMES is longer than BASE and BALL");
  await page.getByRole("columnheader", { name: "Result" }).waitFor();
  await page.getByRole("group", { name: "The sum so far" }).first().waitFor();
  await page.getByRole("link", { name: "Play this puzzle" }).click();
  await page.getByRole("group", { name: "BASE+BALL=GAMES" }).waitFor();
});

test("a teaser is solved with its conditions, and only a best solution wins it", async (t) => {
  const puzzle = encodeURIComponent("TWO+TWO=FOUR; even(W); T>F");
  const page = await open(t, `#solve?family=alphametic&puzzle=${puzzle}&value=TWO`);
  await sees(page, "TWO can be 765, 846, 867, 928");
  await page.getByLabel("Clues").fill("T=8");
  await page.getByLabel("Find").selectOption("maximize");
  await sees(page, "The greatest value of TWO is 867");
  await page.getByRole("link", { name: "Play this puzzle" }).click();
  await sees(page, "Make TWO as large as possible");
  await page.locator(".sum").getByText("even").waitFor();
  await page.keyboard.type("w4o6f1u9r2");
  await sees(page, "another solution makes it larger");
  await page.keyboard.type("w6o7u3r4");
  await sees(page, "867+867=1734");
});

test("a board's solution is watched move by move", async (t) => {
  const page = await open(t, "#solve?family=board");
  await press(page, "Next");
  await page.getByRole("img", { name: "Board: 1, empty, 1, 10, 10" }).waitFor();
  await press(page, "Watch");
  await page.getByRole("img", { name: "Board: 10, 10, empty, 1, 1" }).waitFor();
});

test("Klotski is counted in each metric, and its film ends at the goal", async (t) => {
  const page = await open(t, "#solve?family=board&rules=klotski");
  await sees(page, "81 moves, the fewest possible");
  await page.getByRole("slider").press("End");
  await page.getByRole("img", { name: /, A, A, \w+, \w+, A, A, \w+$/ }).waitFor();
  assert.equal(await page.locator(".block").count(), 10);
  await page.getByLabel("One move takes a piece").selectOption("step");
  await sees(page, "116 moves, the fewest possible");
  // The metric is no part of other rules.
  await page.locator("[name=rules]").selectOption("toads");
  await sees(page, "6 slides and 9 jumps");
});

test("a board's id needs no other field", async (t) => {
  const { id } = JSON.parse(
    riddlekit(..."board generate --preset rush --metric step --moves 9 -n 1 --json".split(" ")),
  );
  const page = await open(t, `#solve?${new URLSearchParams({ family: "board", start: id })}`);
  await sees(page, "9 moves, the fewest possible");
});

test("a quick solution of tiles does not claim to be the shortest", async (t) => {
  const cells = [...Array.from({ length: 48 }, (_, tile) => tile + 1), "_"];
  const rows = (cells) =>
    cells.map((cell, at) => (at > 0 && at % 7 === 0 ? `/${cell}` : `,${cell}`));
  const [start, goal] = [cells.toReversed(), cells].map((cells) => rows(cells).join("").slice(1));
  const settings = { family: "board", rules: "tiles", start, goal, quick: true };
  const page = await open(t, `#solve?${new URLSearchParams(settings)}`);
  await sees(page, /\d moves, which may not be the fewest/);
});

test("a puzzle that could be misread shows the reason, and is never called impossible", async (t) => {
  for (const [query, reason] of [
    ["family=numbers&numbers=1,250 5", "1,250"],
    ["family=alphametic&puzzle=SEND+MОRE=MONEY", "Cyrillic"],
    ["family=board&start=1 2 / 3 _&goal=1 2 / _ 3", "rows"],
  ]) {
    const page = await open(t, `#solve?${encodeURI(query)}`);
    assert.ok((await page.getByRole("alert").textContent()).includes(reason), query);
    assert.equal(await page.locator(".headline").count(), 0);
    if (reason !== "rows") continue;
    await press(page, "Rules: Sliding tiles");
    await sees(page, "1 move, the fewest possible");
  }
});

test("a long search leaves the page alive, and is stopped without a claim", async (t) => {
  const puzzle = encodeURIComponent("ABCDEFGH^2+IJKLMNOP^2=QRSTUVWX^2");
  const page = await open(t, `#solve?family=alphametic&base=36&puzzle=${puzzle}`);
  await press(page, "Stop");
  await sees(page, "the search was not finished");
  await page.getByLabel("Base").fill("10");
  await page.getByLabel("Puzzle").fill("TO+GO=OUT");
  await sees(page, "1 solution");
});
