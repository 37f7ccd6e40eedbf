import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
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

function choose(page, name, content) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
  return page.getByLabel("Or drop a file").setInputFiles(file);
}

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
