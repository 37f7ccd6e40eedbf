// Opens the built page from disk, offline, in real Chromium, or in Firefox if TEST_BROWSER says so.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

const IN_FIREFOX = process.env.TEST_BROWSER === "firefox";

/** The options of a test that needs more than Firefox lets a driver do, such as a PDF or a swipe. */
export const CHROMIUM_ONLY = { skip: IN_FIREFOX && "only Chromium can be driven to do this" };

/** An ordinary Firefox. Playwright stays at 1.64, as later ones send what Firefox 153 refuses. */
async function launchFirefox() {
  const launched = await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX,
    firefoxUserPrefs: {
      // Playwright would give a page on disk more rights than a user's Firefox does.
      "security.fileuri.strict_origin_policy": true,
      // Scroll bars take no room, as on a phone.
      "ui.useOverlayScrollbars": 1,
    },
  });
  // Its taps do nothing in this Firefox, so clicks stand in for them.
  const page = await launched.newPage();
  const locators = Object.getPrototypeOf(page.locator("html"));
  locators.tap = locators.click;
  await page.close();
  return launched;
}

let browser;
before(async () => {
  browser = IN_FIREFOX
    ? await launchFirefox()
    : await chromium.launch({ executablePath: process.env.CHROMIUM });
});
after(() => browser.close());

/** The test fails if the page throws, breaks its own policy, or asks for anything but itself. */
export async function open(test, hash, options = DESKTOP) {
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  const address = pathToFileURL(process.env.PAGE).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    const url = request.url();
    if (url !== address && !/^(blob|data):/.test(url)) faults.push(`a request for ${url}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address + hash);
  return page;
}

export function playLink(id) {
  return `#play?${new URLSearchParams({ id })}`;
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

/**
 * Scrolls the control with this `data-key` into view, and gives its centre. One script finds and
 * measures the control, since a redraw could replace it between two calls.
 */
export async function centre(page, key) {
  const spot = await page.waitForFunction((key) => {
    const control = document.querySelector(`[data-key="${key}"]`);
    if (!control) return undefined;
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, key);
  return spot.jsonValue();
}

export function sees(page, text) {
  return page.getByText(text).first().waitFor();
}

export async function dealtId(page) {
  await page.locator(".game").waitFor();
  return new URLSearchParams(page.url().split("?")[1]).get("id");
}

/** Opens a puzzle by its id, and waits until it can be played. */
export async function opened(t, id, options) {
  const page = await open(t, playLink(id), options);
  await dealtId(page);
  return page;
}

export function riddlekit(...words) {
  return execFileSync(process.env.RIDDLEKIT, words, { encoding: "utf8" });
}

/** Opens another link in the same page, which saves starting the engine again. */
export async function visit(page, hash) {
  await page.evaluate((hash) => {
    document.querySelector("main").replaceChildren();
    location.hash = hash;
  }, hash);
  await page.locator(".game, .result[aria-busy=false], .fault").first().waitFor();
}
