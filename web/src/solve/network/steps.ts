// Kruskal's or Prim's algorithm a step at a time: a sentence, a drawing and a table.

import { type Child, html, redraw } from "../../dom";
import type { FoundTree, ShownMatrix, ShownStep, ShownWorking } from "../../generated";
import { film } from "../film";
import { note } from "../report";
import { saveSvg } from "./save";
import { costHeading, table } from "./table";
import { viewer } from "./viewer";

/** Long enough to read a step's sentence. */
const STEP_MS = 2000;

const LINES = { taken: "Taken", new: "Just taken", rejected: "Rejected", cycle: "Cycle" };

function legend(hasRejections: boolean): Node {
  const lines = Object.entries(LINES).slice(0, hasRejections ? undefined : 2);
  const items = lines.map(([name, meaning]) => html("li", { class: name }, meaning));
  return html("ul", { class: "legend", "aria-hidden": true }, ...items);
}

/** Kruskal's algorithm knows its order from the start, and Prim's finds it as it goes. */
function decisions(working: ShownWorking, unit: string | undefined, done: number): Node {
  const row = ({ route, cost, accepted, total }: ShownStep, index: number): Node => {
    const outcome = index < done ? [accepted ? "Take" : "Reject", total] : ["", ""];
    const cells = [`${index + 1}`, route, cost, ...outcome].map((cell) => html("td", {}, cell));
    const state = index >= done ? "waiting" : accepted ? "taken" : "rejected";
    return html("tr", { class: state, "aria-current": index + 1 === done && "step" }, ...cells);
  };
  const known = working.start === undefined ? working.steps : working.steps.slice(0, done);
  return table("Steps", ["#", "Route", costHeading(unit), "Decision", "Total"], known.map(row));
}

function markedMatrix({ places, entries, order }: ShownMatrix, done: number): Node {
  const joined = order.filter(({ step }) => step <= done);
  const turnOf = (place: number): number => joined.findIndex(({ row }) => row === place);
  const row = (cells: string[], index: number): Node => {
    const joining = joined[turnOf(index)];
    const cell = (entry: string, column: number): Node =>
      html("td", {}, column === joining?.column ? html("mark", {}, entry) : entry);
    const name = html("th", { scope: "row" }, places[index]);
    return html("tr", { class: joining && "struck" }, name, ...cells.map(cell));
  };
  const heading = (name: string, place: number): string =>
    `${turnOf(place) < 0 ? "" : turnOf(place) + 1}\n${name}`;
  const matrix = table("Matrix", ["", ...places.map(heading)], entries.map(row));
  matrix.classList.add("matrix");
  return matrix;
}

function caption({ steps, start }: ShownWorking, done: number, total: string): string {
  const step = steps[done - 1];
  if (!step) return start === undefined ? "No route is taken yet." : `Start at ${start}.`;
  const ending = done === steps.length ? ` That is all, for a total of ${total}.` : "";
  return `Step ${done} of ${steps.length}. ${step.sentence}${ending}`;
}

export function steps(working: ShownWorking, { unit, total }: FoundTree, csv: Child): Child[] {
  const { title, rule, pictures, matrix, unneeded } = working;
  const tables = html("div", { class: "step-tables" });
  let shown = 0;
  const save = saveSvg(() => [`${title}, step ${shown}`, pictures[shown]?.svg ?? ""]);
  const drawing = viewer("steps", save, csv);

  // The drawing and the tables stay outside the film's box, so that they keep their zoom and scroll.
  function draw(done: number): { picture: Child[]; caption: string } {
    const isOver = done === working.steps.length;
    const scrolled = [...tables.children].map((child) => child.scrollLeft);
    shown = done;
    drawing.show(pictures.slice(done, done + 1), `${title}, after step ${done}`);
    redraw(
      tables,
      matrix && markedMatrix(matrix, done),
      decisions(working, unit, done),
      note(isOver && unneeded.length > 0 && `not needed: ${unneeded.join(", ")}`),
    );
    for (const [index, left] of scrolled.entries()) tables.children[index]?.scrollTo(left, 0);
    return { picture: [], caption: caption(working, done, total) };
  }

  const player = film(working.steps.length, draw, "Step", STEP_MS);
  player.classList.add("stepper");
  return [
    html("h3", {}, title),
    html("p", {}, rule),
    player,
    drawing.element,
    legend(working.steps.some((step) => !step.accepted)),
    tables,
  ];
}
