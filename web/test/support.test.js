// Browsers that cannot run the page, as Chromium can imitate them.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const VERSIONS = /Safari 16, iOS 16, Chrome 97, Edge 97 or Firefox 102/;
const SOURCE = readFileSync(process.env.PAGE, "utf8");
const [SUPPORT, MAIN] = [...SOURCE.matchAll(/<script>(.*?)<\/script>/gs)].map(([, text]) => text);

let browser;
let folder;
before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  folder = mkdtempSync(join(tmpdir(), "riddlekit-"));
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function visit(t, { source = SOURCE, lacks, javaScriptEnabled }) {
  const path = join(folder, "copy.html");
  writeFileSync(path, source);
  const page = await browser.newPage({ offline: true, javaScriptEnabled });
  t.after(() => page.close());
  if (lacks) await page.addInitScript(`delete ${lacks}`);
  await page.goto(`${pathToFileURL(path)}#play?id=numbers:24:3,3,8,8=24`);
  return page;
}

/** The page with syntax that no browser knows at the end of a script, which its policy allows. */
function unreadable(script) {
  const digest = (text) => createHash("sha256").update(text).digest("base64");
  const changed = `${script} %%%`;
  return SOURCE.replace(script, () => changed).replace(digest(script), digest(changed));
}

const BROWSERS = {
  "with JavaScript off": { javaScriptEnabled: false },
  "with WebAssembly off": { lacks: "window.WebAssembly" },
  "with workers off": { lacks: "window.Worker" },
  "whose policy blocks WebAssembly": { source: SOURCE.replace(" 'wasm-unsafe-eval'", "") },
  "whose policy blocks workers": { source: SOURCE.replace("worker-src blob:;", "") },
  "that cannot parse the main script": { source: unreadable(MAIN) },
  "that cannot parse the test of its features": { source: unreadable(SUPPORT) },
  "as old as Safari 15": { lacks: "HTMLFormElement.prototype.requestSubmit" },
  "as old as Firefox 101": { lacks: "window.TransformStream" },
};

for (const [name, imitation] of Object.entries(BROWSERS)) {
  test(`a browser ${name} shows only which versions the page needs`, async (t) => {
    const page = await visit(t, imitation);
    await page.getByRole("heading", { name: "This browser cannot run riddlekit" }).waitFor();
    assert.equal(await page.locator("body > :visible").count(), 1);
    assert.match(await page.getByRole("alert").innerText(), VERSIONS);
  });
}

test("a browser that runs the page shows no such message, even after an error", async (t) => {
  const page = await visit(t, {});
  await page.locator(".game").waitFor();
  const thrown = page.waitForEvent("pageerror");
  await page.evaluate(() => setTimeout(() => JSON.parse("{")));
  await thrown;
  assert.doesNotMatch(await page.locator("body").innerText(), VERSIONS);
  assert.ok(await page.locator(".game").isVisible());
});
