// Which sheets the page makes, and what it says when it makes none.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { open, PHONE, press, riddlekit, sees } from "./page.js";
import { follow, pageTexts, printLink, settled } from "./print-helpers.js";

const TOWNS = "A B 4\nA C 2\nB C 5\nB D 3\nC D 6";

/** The settings of a link, the command's words for the same sheet, and the files that those name. */
const SHEETS = [
  [{ game: "24", worked: "true" }, "numbers --steps whole --grade easy --seed 7 --worked"],
  [
    { game: "sums", grade: "easy..expert", example: "true" },
    "numbers --ops +- --steps whole --pool 1..9 --size 3 --targets 5..20 --rising --example --seed 7",
  ],
  [
    { game: "countdown", large: "0-1", n: "2", steps: "whole" },
    "numbers --rules countdown --large 0..1 -n 2 --grade easy --seed 7",
  ],
  [{ game: "digits", n: "2" }, "numbers --rules digits -n 2 --grade easy --seed 7"],
  [
    { game: "table", targets: "1 to 20", instructions: "Think." },
    "numbers --table 4 4 4 4 --rules digits --targets 1..20 --instructions Think.",
  ],
  [
    { game: "alphametic", theme: "animals", starters: "2", n: "2" },
    "alphametic --theme animals --starters 2 -n 2 --grade easy --seed 7",
  ],
  [
    { game: "alphametic", theme: "own", words: "send more money base ball games", grade: "" },
    "alphametic --words words.txt --seed 7",
    { "words.txt": "send more money base ball games" },
  ],
  [{ game: "toads", example: "true" }, "board --preset toads --example --seed 0"],
  [{ game: "rush", worked: "true" }, "board --preset rush --grade easy --worked --seed 7"],
  [
    { game: "triangle", moves: "5", versions: "2" },
    "board --preset triangle --moves 5 --versions 2 --seed 7",
  ],
  [
    { game: "network", method: "prim", form: "matrix", start: "B", places: "5", routes: "7" },
    "network --method prim --form matrix --start B --places 5 --routes 7 --grade easy --seed 7",
  ],
  [
    { game: "24", source: "own", list: "1 5 7 9\n1 2 3 4", rising: "true" },
    "numbers --steps whole --list list.txt --rising",
    { "list.txt": "1 5 7 9\n1 2 3 4" },
  ],
  [
    { game: "alphametic", source: "own", list: "TO + GO = OUT" },
    "alphametic --list list.txt",
    { "list.txt": "TO + GO = OUT" },
  ],
  [
    { game: "board", list: "A B _ C", goal: "A B C _" },
    ["board", "--goal", "A B C _", "--list", "list.txt"],
    { "list.txt": "A B _ C" },
  ],
  [
    { game: "network", source: "own", list: TOWNS, list2: `${TOWNS}\nD E 1` },
    "network --list network-1.txt network-2.txt",
    { "network-1.txt": TOWNS, "network-2.txt": `${TOWNS}\nD E 1` },
  ],
];

/** The code at the foot of a sheet, which is a hash of its puzzles. */
function codeOf(ids) {
  const mix = (hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0;
  const hash = Buffer.from(ids.join("")).reduce(mix, 0x811c9dc5);
  const symbol = (place) => "234679CDFHJLMNPRTVW"[Math.floor(hash / 19 ** place) % 19];
  return [0, 1, 2, 3].map(symbol).join("");
}

test("each sheet has the puzzles, the pages and the footer of the command's", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "sheets-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const page = await open(t, "#print");
  for (const [settings, words, files = {}] of SHEETS) {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const options = (Array.isArray(words) ? words : words.split(" ")).map((word) =>
      word in files ? join(folder, word) : word,
    );
    const made = JSON.parse(riddlekit("sheet", ...options, "-o", join(folder, "a.pdf"), "--json"));

    await follow(page, { seed: "7", paper: "a4", ...settings });
    const pages = await pageTexts(page);
    assert.equal(pages.length, made.puzzle_pages + made.key_pages, made.command);
    const key = pages[made.puzzle_pages].join("").replaceAll("\\", "");
    const command = made.command.replaceAll(`${folder}/`, "");
    const footer = `Key to sheet ${codeOf(made.versions[0])}. To make both again:${command}`;
    assert.ok(key.includes(footer), `${footer}\n${key}`);
  }
});

test("only the key has the command, and the title stays text", async (t) => {
  const [puzzles, key] = await pageTexts(await open(t, "#print?seed=7&ops=+-*&title=<b>"));
  assert.equal(puzzles[0], "<b>");
  assert.match(key.join(), /riddlekit sheet numbers/);
  assert.doesNotMatch(puzzles.join(), /riddlekit sheet/);
});

test("a link names its generator, and one of another prints nothing", async (t) => {
  const page = await open(t, "#print?game=network&seed=7");
  await sees(page, "its seed dealt other puzzles there");
  assert.match(page.url(), /generator=2/);

  for (const [way, keepsSeed] of [
    ["Other puzzles", false],
    ["Use the seed anyway", true],
  ]) {
    const other = await open(t, "#print?seed=7654321&generator=1");
    await sees(
      other,
      "This seed is for generator 1, and this page may deal other puzzles from it.",
    );
    assert.equal(await other.locator(".sheet").count(), 0);
    await press(other, way);
    await sees(other, "1 page of puzzles");
    assert.equal(other.url().includes("seed=7654321"), keepsSeed);
  }
});

/** A link, the advice that it gets, and the fields that the advice speaks of. */
const ADVICE = [
  [{ count: "many" }, "How many: “many” is not a whole number", ["n"]],
  [{ n: "121" }, "A sheet has from 1 to 120 puzzles, over all its versions.", ["n", "versions"]],
  [{ n: "2000" }, "A sheet has from 1 to 120 puzzles", ["n"]],
  [
    { title: "数学" },
    "Title: a sheet has only Latin, Greek and Cyrillic letters: take out “数”.",
    [],
  ],
  [
    { game: "sums", targets: "99" },
    "allow more operations, other numbers or other targets",
    ["pool", "ops", "targets"],
  ],
  [
    { game: "alphametic", theme: "own", words: "cat dog", grade: "" },
    "allow more words, or other numbers of addends",
    ["words", "addends"],
  ],
  [{ game: "coins", size: "1", n: "50" }, "allow more pieces", ["n", "size"]],
  [{ game: "eight", moves: "1", n: "9" }, "ask for fewer, or choose another board", ["n", "game"]],
  [{ game: "triangle", moves: "14" }, "ask for fewer moves", ["moves"]],
  [{ game: "network", places: "3" }, "Places (vertices)", ["places", "routes"]],
  [{ source: "own", list: "1 2 3" }, "unless hands are of another size", ["size"]],
];

test("advice names only what the form has", async (t) => {
  const page = await open(t, "#print");
  for (const [settings, advice, names] of ADVICE) {
    await follow(page, { seed: "7", ...settings });
    await settled(page);
    const said = await page.locator(".result").innerText();
    assert.ok(said.includes(advice), said);
    assert.doesNotMatch(said, /--|command|\.txt/);
    for (const name of names) assert.equal(await page.locator(`[name=${name}]`).count(), 1, name);
  }
});

test("a doubt about a network is settled by a button", async (t) => {
  const list = "York Hull 2\nyork Leeds 3\nLeeds Hull 1";
  const page = await open(t, printLink({ game: "network", source: "own", list }));
  await press(page, "York and york: Are one place");
  assert.match((await pageTexts(page)).at(-1).join(""), /--look-alikes same/);
});

test("every bad line of a list is named, and can be gone to", async (t) => {
  const page = await open(t, "#print?seed=7");
  await page.getByLabel("Source").selectOption("My own list");
  await sees(page, "Type or paste your puzzles.");
  const box = page.getByLabel("Your list");
  await box.fill("1 1 1 1\n1 2 3 4\n3 3 8 8");
  await sees(page, "Your list, line 1: impossible: 1 1 1 1 cannot make 24");
  await sees(page, "Your list, line 3: impossible: 3 3 8 8 cannot make 24 without a fraction");
  await press(page, "Go to line 3");
  const selected = ({ value, selectionStart, selectionEnd }) =>
    value.slice(selectionStart, selectionEnd);
  assert.equal(await box.evaluate(selected), "3 3 8 8");

  await box.fill("1 2 3 4\n1 2 3 4");
  await sees(page, "Your list, line 2: it repeats line 1.");
  assert.equal(await page.locator(".sheet").count(), 2);
});

test("typed text outlasts a change of game and a reload", async (t) => {
  const page = await open(t, "#print?seed=7&source=own");
  const choose = (game) => page.locator("[name=game]").selectOption(game);
  const typed = (label) => page.getByLabel(label).inputValue();
  await page.getByLabel("Your list").fill("1 2 3 4 = 10 # a+b & c");
  await page.getByText("More options").click();
  await page.getByLabel("Targets").fill("10");
  await choose("countdown");
  assert.equal(await typed("Your list"), "1 2 3 4 = 10 # a+b & c");
  assert.equal(await typed("Targets"), "");
  await choose("alphametic");
  assert.equal(await page.getByLabel("Targets").count(), 0);
  await page.getByLabel("Source").selectOption("own");
  await page.getByLabel("Your list").fill("TO+GO=OUT");
  await page.getByLabel("Title").fill("Friday");

  await page.reload();
  assert.equal(await typed("Your list"), "TO+GO=OUT");
  await choose("24");
  assert.equal(await typed("Your list"), "1 2 3 4 = 10 # a+b & c");
  assert.equal(await typed("Targets"), "10");
  assert.equal((await pageTexts(page))[0][0], "Friday");
});

test("a choice that one game lacks returns with the other, and Back returns a sheet", async (t) => {
  const page = await open(t, printLink({ game: "24", grade: "", seed: 7 }));
  for (const game of ["coins", "24"]) await page.locator("[name=game]").selectOption(game);
  assert.equal(await page.locator("[name=grade]").inputValue(), "");
  const first = await pageTexts(page);
  await press(page, "Other puzzles");
  assert.notDeepEqual(await pageTexts(page), first);
  const dealt = await page.locator(".result").elementHandle();
  await page.evaluate(() => history.back());
  await dealt.waitForElementState("hidden");
  assert.deepEqual(await pageTexts(page), first);
});

test("on a phone, Print stays in view", async (t) => {
  const page = await open(t, "#print?seed=7&versions=2", PHONE);
  await settled(page);
  for (const part of [page.getByRole("heading"), page.locator(".sheet").last()]) {
    await part.scrollIntoViewIfNeeded();
    const { y, height } = await page.getByRole("button", { name: "Print" }).boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${y}`);
  }
});
