import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { drawn, networkLink, ROADS, TOWNS } from "./network-files.js";
import { CHROMIUM_ONLY, DESKTOP, open, PHONE, press, riddlekit, sees } from "./page.js";

/** How large the picture is shown, beside its own size and its box. */
async function measured(page) {
  await page.locator(".tree img").evaluate((image) => image.decode());
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  return page.locator(".tree").evaluate((box) => {
    const image = box.querySelector("img");
    const { width, height } = image.getBoundingClientRect();
    const isWhole = width <= box.clientWidth + 1 && height <= box.clientHeight + 1;
    return { width, isWhole, scale: width / image.naturalWidth, top: box.scrollTop };
  });
}

/** The pairs of texts, or of a text and a dot, that overlap in the browser's own fonts. */
async function collisions(page, svg) {
  const blank = await page.context().newPage();
  await blank.setContent(svg);
  return blank.evaluate(() => {
    const [texts, dots] = ["text", "circle"].map((tag) => [...document.querySelectorAll(tag)]);
    const meet = (one, other) => {
      const [a, b] = [one.getBBox(), other.getBBox()];
      return (
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
      );
    };
    return texts.flatMap((text, index) =>
      [...texts.slice(0, index), ...dots]
        .filter((other) => meet(text, other))
        .map((other) => `${text.textContent} / ${other.textContent}`),
    );
  });
}

for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`fourteen towns are whole and legible on a ${device}, and no labels meet`, async (t) => {
    for (const text of [ROADS, TOWNS]) {
      const page = await open(t, networkLink(text), options);
      const [{ isWhole, scale }, svg] = [await measured(page), await drawn(page)];
      assert.ok(isWhole && scale > 0.85, `shown at ${scale}`);
      assert.equal(svg.match(/class="name"/g).length, 14);
      assert.deepEqual(await collisions(page, svg), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  });
}

test("buttons, keys and the wheel zoom, and a drag pans", async (t) => {
  const page = await open(t, networkLink(ROADS));
  const { width } = await measured(page);
  const zoomed = async () => Math.round((10 * (await measured(page)).width) / width) / 10;
  await press(page, "Zoom in");
  assert.equal(await zoomed(), 2);

  const before = (await measured(page)).top;
  await page.locator(".tree").hover();
  const { x, y, width: across, height } = await page.locator(".tree").boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + across / 2, y + height / 2 - 60, { steps: 3 });
  await page.mouse.up();
  assert.ok(Math.abs((await measured(page)).top - before - 60) <= 2);

  await page.locator(".tree").press("+");
  assert.equal(await zoomed(), 4);
  await page.locator(".tree").press("0");
  assert.ok((await measured(page)).isWhole);
  await page.locator(".tree").dispatchEvent("wheel", { deltaY: -100, ctrlKey: true });
  assert.equal(await zoomed(), 1.3);
  await press(page, "Fit");
  assert.equal(await zoomed(), 1);
});

test("a pinch zooms", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, networkLink(ROADS), PHONE);
  const { width } = await measured(page);
  await page.locator(".tree").evaluate((box) => box.scrollIntoView({ block: "center" }));
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: xs.map((x, id) => ({ x, y: 370, id })),
    });
  await touch("touchStart", 140, 220);
  await touch("touchMove", 100, 260);
  await touch("touchEnd");
  assert.equal(Math.round((await measured(page)).width / width), 2);
});

test("zooming in on a crowded map finds room for its labels", async (t) => {
  const cell = (place) => `Village ${place},${place % 8},${place >> 3}`;
  const villages = Array.from({ length: 40 }, (_, place) => cell(place));
  const page = await open(t, networkLink(["name,x,y", "Far away,60,30", ...villages].join("\n")));
  const names = async () => (await drawn(page)).match(/class="name"/g).length;
  await sees(page, "Zoom in to see more");
  assert.ok((await names()) < 41);
  for (let presses = 0; presses < 4; presses++) await press(page, "Zoom in");
  assert.equal(await names(), 41);
  assert.deepEqual(await collisions(page, await drawn(page)), []);
});

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

test("the tree is saved as the command writes it", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, networkLink(ROADS));
  const written = (...flags) => riddlekit("network", "solve", "--routes", ROADS, ...flags);
  const [csv, svg] = [written("--notation", "csv"), written("--svg", "-")];
  assert.deepEqual(await saved(page, "Save as CSV"), ["minimum-spanning-tree.csv", csv]);
  assert.deepEqual(await saved(page, "Save as SVG"), ["minimum-spanning-tree.svg", svg]);
});

const EXAM = "A B 7\nA C 9\nA D 16\nB C 11\nB D 14\nC D 20\nD E 18";

async function lines(page) {
  const svg = await drawn(page);
  const count = (kind) => svg.split(`class="${kind}"`).length - 1;
  return ["taken", "new", "rejected", "refused"].map(count);
}

test("Kruskal's algorithm is stepped through, forwards and back", async (t) => {
  const page = await open(t, networkLink(EXAM));
  await page.getByRole("combobox", { name: "Show", exact: true }).selectOption("kruskal");
  await sees(page, "No route is taken yet.");
  for (let presses = 0; presses < 3; presses++) await press(page, "Next");
  await sees(page, "Step 3 of 6. Reject BC (11): it would close the cycle B–A–C–B.");
  assert.deepEqual(await lines(page), [2, 0, 0, 1]);
  const current = page.locator('[aria-current="step"] td');
  assert.deepEqual(await current.allTextContents(), ["3", "BC", "11", "Reject", "16"]);
  await press(page, "Back");
  assert.deepEqual(await lines(page), [1, 1, 0, 0]);
  await page.getByRole("slider", { name: "Step" }).fill("5");
  await press(page, "Watch");
  await sees(page, "That is all, for a total of 48.");
  await sees(page, "Not needed: CD (20).");
  assert.deepEqual(await lines(page), [3, 1, 2, 0]);
});

test("Prim's algorithm keeps its start in the link, until that place is gone", async (t) => {
  const page = await open(t, networkLink(EXAM, { method: "prim" }));
  await page.getByLabel("Start at").selectOption("D");
  await sees(page, "Prim's algorithm from D");
  await page.reload();
  await press(page, "Next");
  await sees(page, "Step 1 of 4. Take DB (14): it adds B to the tree.");

  await page.getByLabel("Routes, a matrix").fill(",P,Q,R\nP,-,5,2\nQ,5,-,3\nR,2,3,-");
  await sees(page, "Prim's algorithm from P");
  await page.getByRole("slider", { name: "Step" }).fill("2");
  assert.deepEqual(await page.locator(".matrix mark").allTextContents(), ["3", "2"]);
});

test("a network too large to step through still shows its tree", async (t) => {
  const rows = Array.from({ length: 120 }, (_, row) => `n${row >> 1} n${row + 1} 1`);
  const page = await open(t, networkLink(rows.join("\n"), { method: "kruskal" }));
  await sees(page, "at most 100 places and 500 steps, so only the tree is shown");
  assert.ok((await measured(page)).isWhole);
});
