// Opens the built page from disk in WebKitGTK. Playwright drives only its own build of WebKit.
// Xvfb needs `-noreset` (see package.json). Without it, Xvfb resets whenever a browser quits, the next
// browser may fail to start, and the driver hangs.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { By, error, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

const PATIENCE_MS = 60_000;
const POLL_MS = 50;

/** Runs in the page, as this driver cannot read the console. */
function collectFaults() {
  const faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(`${reason}`));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.effectiveDirective));
  window.faults = faults;
}

const folder = mkdtempSync(join(tmpdir(), "riddlekit-"));
const copy = join(folder, "page.html");
const service = new DriverService.Builder(process.env.WEBKIT_DRIVER).setLoopback(true).build();
let executor;
before(async () => {
  // A policy binds only what follows it, so a script may stand just before it.
  const policy = '<meta http-equiv="Content-Security-Policy"';
  const watcher = `<script>(${collectFaults})()</script>`;
  writeFileSync(copy, readFileSync(process.env.PAGE, "utf8").replace(policy, watcher + policy));
  executor = new Executor(new HttpClient(await service.start()));
});
after(async () => {
  await service.kill();
  rmSync(folder, { recursive: true });
});

class Page {
  constructor(driver) {
    this.driver = driver;
  }

  /** Tries again while the attempt gives nothing, or finds its element missing or drawn anew. */
  until(what, attempt) {
    const passing = [error.NoSuchElementError, error.StaleElementReferenceError];
    const tried = () =>
      attempt().catch((fault) => {
        if (!passing.some((kind) => fault instanceof kind)) throw fault;
      });
    return this.driver.wait(tried, PATIENCE_MS, `waiting for ${what}`, POLL_MS);
  }

  find(selector) {
    return this.until(selector, () => this.driver.findElement(By.css(selector)));
  }

  async sees(text) {
    // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count.
    const shown = () => this.driver.executeScript(() => document.body.innerText);
    try {
      await this.until(text, async () => (await shown()).includes(text));
    } catch (fault) {
      assert.fail(`${fault.message}\nThe page shows:\n${await shown()}`);
    }
  }

  async click(locator) {
    await this.until(locator, async () => {
      await this.driver.findElement(locator).click();
      return true;
    });
  }

  /** Clicks the controls that have these keys. */
  async pick(...keys) {
    for (const key of keys) await this.click(By.css(`[data-key="${key}"]`));
  }

  press(name) {
    return this.click(By.xpath(`//*[self::button or self::a][normalize-space()="${name}"]`));
  }

  type(...keys) {
    return this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  async fill(name, text) {
    const field = await this.find(`[name="${name}"]`);
    await this.driver.executeScript((field) => field.select(), field);
    await field.sendKeys(text);
  }

  async drag(fromKey, toKey) {
    const from = await this.find(`[data-key="${fromKey}"]`);
    const to = await this.find(`[data-key="${toKey}"]`);
    const actions = this.driver.actions();
    await actions.move({ origin: from }).press().move({ origin: to }).release().perform();
  }

  /** Fails unless the browser can draw the picture. */
  async draws(selector) {
    const isDrawn = (image) => image.complete && image.naturalWidth > 0;
    await this.until(selector, async () =>
      this.driver.executeScript(isDrawn, await this.find(selector)),
    );
  }

  async reload() {
    await this.assertNoFaults();
    await this.driver.navigate().refresh();
  }

  async assertNoFaults() {
    assert.deepEqual(await this.driver.executeScript(() => window.faults), []);
  }
}

/** A new browser, with empty storage. The test fails if the page throws or breaks its own policy. */
export async function open(test, hash) {
  const driver = WebDriver.createSession(executor, {});
  const page = new Page(driver);
  test.after(() => page.assertNoFaults().finally(() => driver.quit()));
  await driver.manage().window().setRect({ width: 1280, height: 1000 });
  await driver.get(pathToFileURL(copy).href + hash);
  return page;
}
