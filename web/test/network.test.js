import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { choose, networkLink, TOWNS } from "./network-files.js";
import { open, press, sees } from "./page.js";

test("a dropped file, gzipped and in UTF-16, shows its tree and stays text", async (t) => {
  const page = await open(t, "#solve?family=network");
  await sees(page, "Total cost 14");
  const text = "\uFEFFfrom;to;cost\r\n<script>;Zürich;1,5\r\nZürich;Bern;2\r\n<script>;Bern;9\r\n";
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "routes.csv.gz"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...gzipSync(Buffer.from(text, "utf16le"))],
  );
  await sees(page, "Total cost 3.5");
  await page.getByRole("cell", { name: "<script>", exact: true }).waitFor();
  await page.locator(".tree img").evaluate((image) => image.decode());
});

/** A workbook in the format of LibreOffice, with one route on each sheet. */
function workbook(sheets) {
  const cell = (text) =>
    `<table:table-cell office:value-type="string"><text:p>${text}</text:p></table:table-cell>`;
  const row = (cells) => `<table:table-row>${cells.map(cell).join("")}</table:table-row>`;
  const table = ([name, route]) =>
    `<table:table table:name="${name}">${row(["from", "to", "cost"])}${row(route)}</table:table>`;
  const tables = Object.entries(sheets).map(table).join("");
  return zipSync({
    mimetype: [strToU8("application/vnd.oasis.opendocument.spreadsheet"), { level: 0 }],
    "META-INF/manifest.xml": strToU8("<manifest:manifest></manifest:manifest>"),
    "content.xml": strToU8(
      `<office:document-content><office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document-content>`,
    ),
  });
}

test("a doubt about a network is settled in a click", async (t) => {
  const page = await open(t, "#solve?family=network&routes=0%200%0A3%204%0A6%200");
  await press(page, "Read as: Points");
  await sees(page, "Total cost 10");
  assert.match(page.url(), /format=points/);

  await page.getByLabel("Read as").selectOption("");
  await page.getByLabel("Routes, a matrix").fill("from,to,cost\nYork,Hull,2\nyork,Leeds,3");
  await sees(page, "Line 3:");
  await press(page, "York and york: Are one place");
  await sees(page, "2 routes for 3 places");

  await page.getByLabel("Routes, a matrix").fill(",A,B,C\nA,0,0,4\nB,0,0,4\nC,4,4,0");
  await press(page, "A 0 in a matrix: Is no route");
  await sees(page, "Total cost 8");
});

test("a file that is chosen again after an edit shows its new total", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "riddlekit-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [page, path] = [await open(t, "#solve?family=network"), join(folder, "routes.csv")];
  for (const cost of [5, 70]) {
    writeFileSync(path, `from,to,cost\nA,B,1\nB,C,${cost}\n`);
    await page.getByLabel("Or drop a file").setInputFiles(path);
    await sees(page, `Total cost ${cost + 1}`);
    // A browser reports no choice of the file that the chooser holds already.
    assert.equal(await page.getByLabel("Or drop a file").inputValue(), "");
  }
});

test("an encoding is found, named and can be set", async (t) => {
  const page = await open(t, "#solve?family=network");
  const text = "from;to;cost\nМосква;Тверь;180\nТверь;Новгород;360\nМосква;Владимир;190\n";
  const byte = (letter) => letter.charCodeAt(0) - (letter >= "А" ? 0x410 - 0xc0 : 0);
  await choose(page, "roads.csv", [...text].map(byte));
  await page.getByRole("cell", { name: "Новгород", exact: true }).waitFor();
  assert.match(await page.locator(".reading").textContent(), /^roads.csv: read as windows-1251/);
  await page.getByText("How to read it").click();
  await page.getByLabel("Encoding").fill("latin1");
  await page.getByRole("cell", { name: "Òâåðü", exact: true }).first().waitFor();
});

test("workbooks, GraphML and GeoJSON are read as by the command", async (t) => {
  const page = await open(t, "#solve?family=network");
  await choose(page, "plan.ods", workbook({ Road: ["A", "B", 5], Rail: ["A", "B", 7] }));
  await press(page, "Fill in “Sheet of a workbook”");
  await page.keyboard.type("Rail");
  await sees(page, "Total cost 7");
  await page.getByLabel("Sheet of a workbook", { exact: true }).fill("");

  const key = '<key id="w" for="edge" attr.name="weight"/>';
  const edge = '<edge source="a" target="b"><data key="w">2.5</data></edge>';
  const graph = `<graph edgedefault="undirected"><node id="a"/><node id="b"/>${edge}</graph>`;
  await choose(page, "net.graphml", `<graphml>${key}${graph}</graphml>`);
  await sees(page, "Total cost 2.5");

  const point = (east) => ({
    type: "Feature",
    properties: {},
    geometry: { type: "Point", coordinates: [east, 0] },
  });
  await choose(
    page,
    "towns.geojson",
    JSON.stringify({ type: "FeatureCollection", features: [point(0), point(1)] }),
  );
  await sees(page, "Total cost 111.");
});

test("direction marks and control codes in a name are shown, and not obeyed", async (t) => {
  const page = await open(t, "#solve?family=network");
  await choose(page, "a\u202Eb.csv", "from,to,cost\nx\u202Ey,z\u001B[31m,1\n");
  await page.locator(".result").getByText("a\\u{202e}b.csv").first().waitFor();
  assert.doesNotMatch(await page.locator(".result").textContent(), /[\u202E\p{Cc}]/u);
});

function total(page, amount) {
  return page.getByRole("heading", { name: `Total cost ${amount}`, exact: true }).waitFor();
}

test("a total is rounded and has its unit, and the reading is always told", async (t) => {
  const page = await open(t, networkLink("name,lat,lon\nA,0,0\nB,0,1\nC,2,1"));
  await total(page, "333.59 km");
  await page.getByRole("columnheader", { name: "Cost (km)" }).waitFor();
  assert.doesNotMatch(await page.locator(".result").textContent(), /\.\d{3}/);
  await sees(page, "Read as points at “lon” and “lat”, named by “name”; distances are great");
  await page.getByLabel("Routes, a matrix").fill("from,to,Fare (£)\nA,B,2.5\nB,C,1\nA,C,4");
  await total(page, "£3.50");
  await sees(page, "Read as routes from “from” to “to”, with the cost in “Fare (£)”.");
  await page.getByLabel("Find the").selectOption("Maximum spanning tree");
  await total(page, "£6.50");
  await sees(page, "The maximum spanning tree has 2 routes");
});

test("columns are chosen from the text's own headings, even when it is refused", async (t) => {
  const page = await open(t, networkLink("from,to,miles,minutes\nA,B,1,20\nB,C,2,30"));
  await press(page, "Choose “Cost column”");
  const menu = page.getByLabel("Cost column");
  const headings = ["As it shows", "from", "to", "miles", "minutes"];
  assert.deepEqual(await menu.locator("option").allTextContents(), headings);
  await menu.selectOption("minutes");
  await total(page, "50 minutes");
  await page.reload();
  await total(page, "50 minutes");
  await page.getByLabel("Routes, a matrix").fill("from,to,cost\nA,B,7");
  await total(page, "7");

  const numbered = await open(t, networkLink("from,to,a,b\nA,B,1,20", { cost: "4" }));
  await total(numbered, "20");
  const flow = await open(t, networkLink("p max 2 1\na 1 2 5"));
  await press(flow, "Cost column: capacity");
  await total(flow, "5");
});

test("any two columns can be latitude and longitude, or x and y", async (t) => {
  const page = await open(t, networkLink("Here,60.0,0.5\nThere,60.0,1.5"));
  await press(page, "Read as: Latitude and longitude");
  await total(page, "55.60 km");
  await page.getByLabel("Longitude column").selectOption("Column 2: 60.0");
  await total(page, "111.20 km");
  await page.getByLabel("Read as").selectOption("Points");
  await total(page, "1");

  await choose(page, "sites.csv", "code,town,x,y,a,b\nH,Here,0,0,0,0\nT,There,3,4,6,8");
  await total(page, "5");
  await page.getByLabel("x column").selectOption("a");
  await page.getByLabel("y column").selectOption("b");
  await page.getByLabel("Name column").selectOption("code");
  await page.getByRole("cell", { name: "T", exact: true }).waitFor();
  await total(page, "10");
});

test("an error quotes its line, and leads to it", async (t) => {
  const rows = (count) => Array.from({ length: count }, (_, row) => `n${row},n${row + 1},1`);
  const page = await open(t, networkLink([...rows(40), "n3,<b>,far", ...rows(40)].join("\n")));
  await sees(page, "Line 41: “far” is not a number.");
  assert.equal(await page.locator(".quoted code").textContent(), "n3,<b>,far");
  assert.equal(await page.locator(".quoted mark").textContent(), "far");
  await press(page, "Go to line 41");
  const [selected, linesAbove] = await page.getByLabel("Routes, a matrix").evaluate((box) => {
    const { value, selectionStart, selectionEnd, scrollTop, scrollHeight } = box;
    return [value.slice(selectionStart, selectionEnd), (81 * scrollTop) / scrollHeight];
  });
  assert.equal(selected, "n3,<b>,far");
  assert.ok(linesAbove > 32 && linesAbove < 40, `${linesAbove}`);

  await choose(page, "long.csv", [...rows(2000), "n1,n9,x"].join("\r\n"));
  await sees(page, "long.csv, line 2001:");
  assert.equal(await page.locator(".quoted code").textContent(), "n1,n9,x");
  assert.equal(await page.getByRole("button", { name: "Go to line" }).count(), 0);
});

test("a file that no link can hold survives a look elsewhere", async (t) => {
  const page = await open(t, "#solve?family=network");
  const rows = Array.from({ length: 900 }, (_, row) => `place${row >> 1},place${row + 1},2`);
  await choose(page, "long.csv", `from,to,cost\n${rows.join("\n")}`);
  await total(page, "1800");
  for (const [away, back] of [
    ["Boards", "Networks"],
    ["Print", "Solve"],
  ]) {
    await page.getByRole("link", { name: away, exact: true }).click();
    await page.getByLabel("Or drop a file").waitFor({ state: "detached" });
    await page.getByRole("link", { name: back, exact: true }).click();
    await total(page, "1800");
  }
  await page.reload();
  await sees(page, "This link was made for the file “long.csv”");

  await choose(page, "towns.csv", TOWNS);
  await sees(page, "13 routes for 14 places");
  await page.reload();
  await sees(page, "13 routes for 14 places");
});
