// An answer of the engine may come at any moment, and undoes nothing that the player has begun.

import assert from "node:assert/strict";
import { test } from "node:test";
import { centre, open, opened, playLink, press, sees } from "./page.js";

const COINS = "board:coins,2:[1,1,0,10,10]";

/** Delays the next question to the engine. Returns a function that sends it and awaits the answer. */
async function delayAnswer(page) {
  await page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    window.asked = new Promise((resolve) => {
      Worker.prototype.postMessage = function (message) {
        Worker.prototype.postMessage = send;
        resolve([this, message]);
      };
    });
  });
  return () =>
    page.evaluate(async () => {
      const [worker, message] = await window.asked;
      worker.postMessage(message);
      await new Promise((resolve) => worker.addEventListener("message", resolve));
    });
}

/** Opens a game and asks for a hint, which comes when `answer` is called. */
async function awaitingHint(t, id) {
  const page = await opened(t, id);
  const answer = await delayAnswer(page);
  await press(page, "Hint");
  return { page, answer };
}

async function holdDown(page, key) {
  const { x, y } = await centre(page, key);
  await page.mouse.move(x, y);
  await page.mouse.down();
}

test("a click lands though a hint comes while the button is down", async (t) => {
  for (const [id, key, shown] of [
    [COINS, "cell-2", "Moves 1"],
    ["alphametic:10:SEND+MORE=MONEY", "digit-7", "D: 7"],
    ["network:0.0,200.0,0.200,200.200:AB3,AC1,BC7,BD2,CD9", "A-B", "Cost so far 3"],
  ]) {
    const { page, answer } = await awaitingHint(t, id);
    await holdDown(page, key);
    await answer();
    await page.mouse.up();
    await sees(page, shown);
    await page.locator(".hints li").waitFor();
  }
});

test("the space bar presses a button though a hint comes while it is down", async (t) => {
  const { page, answer } = await awaitingHint(t, "numbers:24:1,5,7,9=24");
  await page.locator("[data-key=card-1]").focus();
  await page.keyboard.down(" ");
  await answer();
  await page.keyboard.up(" ");
  await page.getByRole("button", { name: "5", pressed: true }).waitFor();
});

test("a dragged piece stays in the hand when a hint comes", async (t) => {
  const { page, answer } = await awaitingHint(t, COINS);
  const gap = await centre(page, "cell-3");
  await holdDown(page, "cell-1");
  await answer();
  await page.mouse.move(gap.x, gap.y, { steps: 4 });
  assert.equal(await page.locator("[data-key=cell-1] .carried").count(), 1);
  await page.mouse.up();
  await sees(page, "Moves 1");
});

test("a press whose release goes to a menu or another window holds nothing back", async (t) => {
  for (const ending of ["contextmenu", "blur"]) {
    const { page, answer } = await awaitingHint(t, COINS);
    await holdDown(page, "cell-2");
    await answer();
    await page.evaluate((ending) => dispatchEvent(new Event(ending)), ending);
    await page.locator(".hints li").waitFor();
  }
});

test("a family's tab opens though a deal comes while it is down", async (t) => {
  const page = await opened(t, COINS);
  const answer = await delayAnswer(page);
  await press(page, "New puzzle");
  await page.locator(".game").waitFor({ state: "detached" });
  await holdDown(page, "network");
  await answer();
  await page.mouse.up();
  await sees(page, "Cost so far");
});

test("a view that is being left does not overwrite the link that was followed", async (t) => {
  const page = await open(t, "#solve");
  await sees(page, "8 ÷ (3 − 8 ÷ 3) = 24");
  await page.evaluate((hash) => {
    location.hash = hash;
    document.querySelector("form").dispatchEvent(new Event("input"));
  }, playLink(COINS));
  await sees(page, "Moves 0");
});
