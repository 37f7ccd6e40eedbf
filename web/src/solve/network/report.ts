// A network's result: its total, how it was read, and its tree or the steps towards it.

import { button, type Child, counted, html, sentence } from "../../dom";
import { unfinished } from "../../fault";
import type { FoundTree, ListedRoute, Notes, Presented } from "../../generated";
import { headline, note, playLink } from "../report";
import { saveCsv, saveSvg } from "./save";
import { steps } from "./steps";
import { costHeading, table } from "./table";
import { viewer } from "./viewer";

export interface Origin {
  file: string | undefined;
  /** How the file's bytes were made into text, if that had to be found out. */
  decoding: string | undefined;
  isInLink: boolean;
}

export function missingFile(name: string): Child[] {
  return [
    headline("Choose the file again"),
    note(`this link was made for the file \`${name}\`, which is too long for a link to hold`),
  ];
}

function kindOf(tree: FoundTree): string {
  return `${tree.is_maximum ? "maximum" : "minimum"} spanning tree`;
}

function routes({ listed, unique, unit }: FoundTree): Node {
  const isExplained = unique !== undefined;
  const headings = ["From", "To", costHeading(unit), isExplained && "Next best in its place"];
  const row = ({ from, to, cost, replacement: next }: ListedRoute): Node => {
    // A name that is written from right to left must not pull its neighbours round.
    const replacement = next
      ? [html("bdi", {}, next.from), "–", html("bdi", {}, next.to), ` (${next.cost})`]
      : ["none"];
    const cells = [from, to, cost].map((cell) => html("td", {}, cell));
    return html("tr", {}, ...cells, isExplained && html("td", {}, ...replacement));
  };
  return table("Routes of the tree", headings, listed.map(row));
}

function finished(tree: FoundTree, csv: Child): Child[] {
  const { svg, pictures, listed } = tree;
  const save = saveSvg(() => [kindOf(tree), svg ?? ""]);
  const drawing = pictures.length > 0 && viewer("tree", save, csv);
  if (drawing) drawing.show(pictures, `The ${kindOf(tree)}, whose routes are listed below`);
  return [
    drawing ? drawing.element : note("the tree is too large to draw here"),
    !drawing && csv && html("div", { class: "actions" }, csv),
    routes(tree),
    note(listed.length < tree.routes && `the first ${listed.length} routes are listed`),
  ];
}

function summary(tree: FoundTree): Child {
  const size = `${counted(tree.routes, "route")} for ${counted(tree.places, "place")}`;
  const quality = tree.is_maximum ? "as costly" : "as cheap";
  const sentences = [
    `the ${kindOf(tree)} has ${size}`,
    tree.unique === true && `no other tree is ${quality}`,
    tree.unique === false && `other trees are ${quality}`,
    tree.is_rounded && "distances are added up before they are rounded",
  ];
  return html("p", {}, sentences.flatMap((clause) => (clause ? [sentence(clause)] : [])).join(" "));
}

function howRead(readAs: string, { file, decoding }: Origin, change: () => void): Node {
  const lead = decoding ? `${decoding}; ` : file && `${file}: `;
  return html(
    "p",
    { class: "note reading" },
    sentence(`${lead ?? ""}${readAs}`, file !== undefined),
    " ",
    button("reading", { class: "inline" }, change, "Read it another way"),
  );
}

/** `changeReading` leads the user to the reader's options. */
export function report(
  presented: Presented & Notes,
  origin: Origin,
  changeReading: () => void,
): Child[] {
  const { tree, warnings = [] } = presented;
  const reading = howRead(presented.read_as, origin, changeReading);
  if (!tree) {
    return [
      headline(presented.status === "impossible" ? "No tree" : "Not settled"),
      note(unfinished(presented.limit) ?? presented.message),
      reading,
    ];
  }
  const csv = tree.csv !== undefined && saveCsv(kindOf(tree), tree.csv);
  return [
    headline(`Total cost ${tree.total}`),
    summary(tree),
    reading,
    ...warnings.map(note),
    ...(tree.working ? steps(tree.working, tree, csv) : finished(tree, csv)),
    playLink(tree.id),
    note(!origin.isInLink && "the file is too long for a link to hold"),
  ];
}
