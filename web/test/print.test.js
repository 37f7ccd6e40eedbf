import assert from "node:assert/strict";
import { test } from "node:test";
import { open, press, sees } from "./page.js";

test("a sheet prints one page for each of its own, on the chosen paper", async (t) => {
  for (const [paper, width] of [
    ["a4", 595],
    ["letter", 612],
  ]) {
    const page = await open(t, `#print?seed=7&versions=2&paper=${paper}`);
    await sees(page, "2 pages of puzzles");
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
    const widths = [...pdf.matchAll(/MediaBox \[0 0 ([\d.]+)/g)].map((box) => Math.round(box[1]));
    assert.deepEqual(widths, Array(await page.locator(".sheet").count()).fill(width));
  }
});

test("a link names its generator, and one of another prints nothing", async (t) => {
  const page = await open(t, "#print?game=network&seed=7");
  await sees(page, "its seed dealt other puzzles there");
  assert.match(page.url(), /generator=2/);

  const other = await open(t, "#print?seed=7&generator=1");
  await sees(other, "This seed is for generator 1");
  assert.equal(await other.locator(".sheet").count(), 0);
  await press(other, "Other puzzles");
  await sees(other, "1 page of puzzles");
});

test("a fault names its field", async (t) => {
  await sees(await open(t, "#print?seed=7&count=many"), "How many: “many” is not a whole number");
});

test("only the key has the command, and the title stays text", async (t) => {
  const page = await open(t, "#print?seed=7&paper=a4&ops=+-*&title=<b>");
  const source = decodeURIComponent(await page.locator(".sheet").first().getAttribute("src"));
  const key = decodeURIComponent(await page.locator(".sheet").last().getAttribute("src"));
  assert.match(key, /riddlekit sheet numbers/);
  assert.doesNotMatch(source, /riddlekit sheet/);
  assert.doesNotMatch(source, /<b>/);
  await page
    .locator(".sheet")
    .first()
    .evaluate((image) => image.decode());
});
