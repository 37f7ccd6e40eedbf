// When the page deals, and what it prints meanwhile.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, press, sees } from "./page.js";
import { pageTexts, settled } from "./print-helpers.js";

/** It takes minutes, and its first puzzles come soon. */
const LONG_DEAL = "#print?game=rush&grade=easy..expert&n=120&seed=7";

/** Opens a page that counts the deals which its engine starts, and notes each call to print. */
async function watched(t, hash) {
  const page = await open(t, hash);
  await page.addInitScript(() => {
    window.deals = 0;
    window.printed = [];
    window.print = () => window.printed.push(document.querySelector(".sheet").src);
    window.Worker = class extends Worker {
      constructor(source) {
        super(source);
        this.addEventListener("message", ({ data: { progress } }) => {
          if (progress?.stage === "dealing" && progress.done === 0) window.deals += 1;
        });
      }
    };
  });
  await page.reload();
  return page;
}

const deals = (page) => page.evaluate(() => window.deals);

async function dealtSoFar(page, least) {
  const count = await page.waitForFunction((least) => {
    const shown = /(\d+) of 120 puzzles/.exec(document.querySelector(".print-bar").textContent);
    return shown?.[1] >= least && Number(shown[1]);
  }, least);
  return count.jsonValue();
}

test("a change to the pages alone deals nothing", async (t) => {
  const page = await watched(t, "#print?game=alphametic&n=2&seed=7&paper=a4");
  const code = (await pageTexts(page))[0].find((text) => text.startsWith("Sheet "));
  await page.getByLabel("Title").pressSequentially("Friday");
  await page.getByLabel("Paper").selectOption("Letter");
  await page.getByLabel("Worked key").check();
  await page.getByLabel("Worked example").check();
  await page.getByText("More options").click();
  await page.getByLabel("Instructions").fill("Think.");
  const [puzzles] = await pageTexts(page);
  for (const text of ["Friday", "Think.", code]) assert.ok(puzzles.includes(text), text);
  await page.getByLabel("Starter digits").fill("1");
  assert.match((await pageTexts(page)).at(-1).join(""), /--starters 1/);
  assert.equal(await deals(page), 1);

  await press(page, "Other puzzles");
  await settled(page);
  assert.equal(await deals(page), 2);
});

test("a long deal counts its puzzles, goes on under a new title, and can be stopped", async (t) => {
  const page = await watched(t, LONG_DEAL);
  await dealtSoFar(page, 1);
  await page.getByLabel("Title").pressSequentially("Jam");
  await dealtSoFar(page, (await dealtSoFar(page, 1)) + 1);
  assert.equal(await deals(page), 1);

  await press(page, "Stop");
  await sees(page, "Stopped, so there is no sheet.");
  await page.getByLabel("Title").fill("Traffic");
  assert.equal(await page.locator(".result").getAttribute("aria-busy"), "false");
  assert.ok(await page.getByRole("button", { name: "Print" }).isDisabled());
  await press(page, "Try again");
  await dealtSoFar(page, 1);
  assert.equal(await deals(page), 2);
});

test("Print and Ctrl-P wait for the fresh pages", async (t) => {
  const page = await watched(t, "#print?seed=7");
  for (const way of ["button", "keys"]) {
    await settled(page);
    const printedAtOnce = await page.evaluate((way) => {
      window.printed = [];
      const title = document.querySelector("[name=title]");
      title.value = `By-${way}`;
      title.dispatchEvent(new Event("input", { bubbles: true }));
      if (way === "button") document.querySelector("[data-key=print]").click();
      else dispatchEvent(new KeyboardEvent("keydown", { key: "p", ctrlKey: true }));
      return window.printed.length;
    }, way);
    assert.equal(printedAtOnce, 0);
    await settled(page);
    const printed = await page.evaluate(() => window.printed);
    assert.deepEqual(
      printed.map((source) => source.includes(`By-${way}`)),
      [true],
    );
  }
});
