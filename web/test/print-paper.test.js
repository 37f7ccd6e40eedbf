// What comes out of the printer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, open, sees } from "./page.js";
import { printedWidths, settled } from "./print-helpers.js";

const WIDTHS = { a4: 595, letter: 612 };

const MARGINS = [
  { top: "0.4in", bottom: "0.4in", left: "0.4in", right: "0.4in" },
  { top: "1in", bottom: "1in", left: "1in", right: "1in" },
  { top: "0.6in", bottom: "0.9in", left: "0.25in", right: "0.25in" },
];

function dropPageRules() {
  const [styles] = document.styleSheets;
  for (let index = styles.cssRules.length - 1; index >= 0; index--) {
    if (styles.cssRules[index] instanceof CSSPageRule) styles.deleteRule(index);
  }
}

/** As in a browser whose vw and vh measure the window, and not the page. */
function skewViewportUnits() {
  const [styles] = document.styleSheets;
  for (const [index, { cssText }] of [...styles.cssRules].entries()) {
    if (!cssText.startsWith("@media print")) continue;
    styles.deleteRule(index);
    styles.insertRule(cssText.replace(/[\d.]+v[wh]/g, "1400px"), index);
  }
}

test(
  "a sheet prints one page for each of its own, on the chosen paper",
  CHROMIUM_ONLY,
  async (t) => {
    for (const [paper, width] of Object.entries(WIDTHS)) {
      const page = await open(t, `#print?seed=7&versions=2&paper=${paper}`);
      await sees(page, "2 pages of puzzles");
      assert.deepEqual(await printedWidths(page), Array(4).fill(width));
    }
  },
);

test("no blank page follows the key", async (t) => {
  for (const format of Object.keys(WIDTHS)) {
    const page = await open(t, `#print?seed=7&paper=${format}`);
    await settled(page);
    assert.equal((await printedWidths(page, { format })).length, 2);
  }
});

test("without @page, each sheet still has one page of any paper", CHROMIUM_ONLY, async (t) => {
  for (const paper of Object.keys(WIDTHS)) {
    const page = await open(t, `#print?seed=7&paper=${paper}`);
    await settled(page);
    for (const change of [dropPageRules, skewViewportUnits]) {
      await page.evaluate(change);
      for (const format of Object.keys(WIDTHS)) {
        for (const margin of MARGINS) {
          const pages = await printedWidths(page, { format, margin });
          assert.equal(pages.length, 2, `${change.name}: ${paper} on ${format}, ${margin.top}`);
        }
      }
    }
  }
});

test("the browser's menu prints no page that is out of date", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, "#print?game=rush&n=1&seed=7");
  await settled(page);
  await page.getByLabel("Grade").selectOption("Expert");
  await page.getByLabel("How many").fill("120");
  assert.equal(await page.locator(".sheet").count(), 2);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".sheet:visible").count(), 0);
  await sees(page, "The sheet is not ready.");
  assert.equal((await printedWidths(page)).length, 1);
});
