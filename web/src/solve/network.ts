import { type Child, counted, html, picture, sentence } from "../dom";
import { ask } from "../engine";
import { unfinished } from "../fault";
import { type Choices, field, input, select, textarea } from "../fields";
import type { Edge, Notes, Presented } from "../generated";
import { remember, type Settings } from "../link";
import { headline, note, playLink, type Solver } from "./report";

/** The engine refuses a longer file, and one byte more is enough for it to tell. */
const MOST_FILE_BYTES = 64 * 2 ** 20 + 1;

const EXAMPLE = `from,to,cost
Mill,Ford,4
Mill,Abbey,7
Ford,Abbey,2
Ford,Quay,9
Abbey,Quay,5
Abbey,Tower,8
Quay,Tower,3`;

function table({ edges, explained }: Presented): Node {
  const row = (tag: "th" | "td", cells: string[]): Node =>
    html("tr", {}, ...cells.slice(0, explained?.edges ? 4 : 3).map((cell) => html(tag, {}, cell)));
  const routes: (Edge & { replacement?: Edge })[] = explained?.edges ?? edges;
  const body = routes.map(({ from, to, cost, replacement: next }) =>
    row("td", [from, to, cost, next ? `${next.from}–${next.to} (${next.cost})` : "none"]),
  );
  const head = row("th", ["From", "To", "Cost", "Next best in its place"]);
  return html(
    "div",
    { class: "routes", tabindex: 0, role: "group", "aria-label": "Routes of the tree" },
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...body)),
  );
}

function report(tree: Presented & Notes, fileName: string | undefined): Child[] {
  const { total, nodes = 0, components = 0, edges, reading, warnings = [] } = tree;
  if (total === undefined) {
    return [
      headline(tree.status === "impossible" ? "No tree" : "Not settled"),
      note(unfinished(tree.limit) ?? tree.message),
    ];
  }
  const size = `${counted(nodes - components, "route")} for ${counted(nodes, "place")}`;
  const unique = tree.explained?.unique;
  return [
    headline(`Total cost ${total}`),
    html("p", { class: "note" }, fileName ? `${fileName}: ${size}.` : `${size}.`),
    reading && html("p", { class: "note reading" }, sentence(reading, fileName !== undefined)),
    note(
      unique !== undefined && (unique ? "no other tree is as cheap" : "other trees are as cheap"),
    ),
    ...warnings.map(note),
    tree.picture &&
      html(
        "div",
        { class: "tree", tabindex: 0, role: "group", "aria-label": "Drawing" },
        picture(tree.picture, "The cheapest tree, whose routes are listed below", ""),
      ),
    table(tree),
    note(edges.length < nodes - components && `the first ${edges.length} routes are listed`),
    playLink(tree.id),
  ];
}

/** The reader's options, for a file that is not clear by itself: each one's label, and its choices. */
const READING: Record<string, [label: string, choices?: Choices]> = {
  format: [
    "Read as",
    {
      routes: "Routes",
      matrix: "Matrix",
      points: "Points",
      dimacs: "DIMACS",
      mtx: "Matrix Market",
      tsplib: "TSPLIB",
    },
  ],
  first_row: ["The first row", { headings: "Is headings", data: "Is data" }],
  from: ["From column"],
  to: ["To column"],
  cost: ["Cost column"],
  decimal: ["Decimal mark", { point: "Point", comma: "Comma" }],
  zero: ["A 0 in a matrix", { zero_is_none: "Is no route", zero_is_free: "Is free" }],
  no_route: ["Mark for no route"],
  look_alikes: ["York and york", { same: "Are one place", different: "Are two places" }],
  hash: ["Rows that start with #", { names: "Are routes", comments: "Are comments" }],
  encoding: ["Encoding"],
  sheet: ["Sheet of a workbook"],
};

export function network(linked: Settings, leaving: AbortSignal): Solver {
  // Links of riddlekit 0.1 say `none`, or `free` where nothing was chosen.
  const zero = linked.zero?.replace(/^none$/, "zero_is_none").replace(/^free$/, "");
  const settings: Settings = { ...linked, zero };
  const typed = textarea("routes", settings.routes ?? EXAMPLE, 9);
  const chooser = html("input", { type: "file" });
  let file: { name: string; bytes: Blob } | undefined;

  async function take(chosen: File | undefined): Promise<void> {
    if (!chosen) return;
    // A file cannot be read once it has been edited, and a chooser that still held it would not
    // report that it was chosen again. So its bytes are copied, and the chooser is emptied.
    const bytes = new Blob([await chosen.slice(0, MOST_FILE_BYTES).arrayBuffer()]);
    file = { name: chosen.name, bytes };
    chooser.value = "";
    chooser.form?.dispatchEvent(new Event("input"));
  }
  chooser.addEventListener("input", (event) => {
    event.stopPropagation();
    take(chooser.files?.[0]);
  });
  const onDrop = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") take(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", onDrop, { signal: leaving });
  addEventListener("drop", onDrop, { signal: leaving });
  typed.addEventListener("input", () => {
    file = undefined;
  });

  async function respond(values: Settings): Promise<Child[]> {
    const source = file;
    const given = { ...values, [values.zero || "zero"]: true };
    if (!source) return report(await ask("network tree", given), undefined);
    const reading = { ...given, routes: "", file: source.name };
    typed.value = "";
    const { text } = await ask("file text", reading, source.bytes);
    typed.value = text ?? "";
    remember("solve", { family: "network", ...values, routes: typed.value });
    const tree = await ask("network tree", reading, source.bytes);
    return [
      ...report(tree, source.name),
      note(text === undefined && "the file is too long for a link to hold"),
    ];
  }

  const readingFields = Object.entries(READING).map(([name, [label, choices]]) =>
    field(
      label,
      choices
        ? select(name, { "": "As it shows", ...choices }, settings[name])
        : input(name, settings[name] ?? "", { placeholder: "As it shows" }),
    ),
  );
  const fields = [
    field("Routes, a matrix or points", typed, "wide"),
    field(
      "Or drop a file: CSV, xlsx, ods, GraphML, GeoJSON, TSPLIB, DIMACS or Matrix Market",
      chooser,
      "wide drop",
    ),
    html(
      "details",
      { class: "wide", open: Object.keys(READING).some((name) => settings[name]) },
      html("summary", {}, "How to read it"),
      html("div", { class: "fields" }, ...readingFields),
    ),
  ];
  return { fields, respond };
}
