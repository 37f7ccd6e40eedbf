// Sheets of networks.

import type { Choices } from "../../fields";
import { DOUBTS, ROUTE_COLUMNS, UNSTATED } from "../../labels";
import type { Settings } from "../../link";
import { type Field, lines, menu, number, rare, word } from "../field";
import { COUNT, DEALT, forDeals, type Game, grade, isOwn, SHEET, source } from "./common";

const MOST_OWN = 12;

const METHODS: Choices = { "": "Either", kruskal: "Kruskal", prim: "Prim" };
const FORMS: Choices = { "": "As suits each", drawing: "Drawing", matrix: "Matrix" };

function listName(place: number): string {
  return place === 1 ? "list" : `list${place}`;
}

/** A network takes several lines, so each has a box. The next appears once the last has text. */
function ownNetwork(place: number): Field {
  const name = listName(place);
  const isFirst = place === 1;
  const placeholder = isFirst ? "A B 4\nA C 2\nB C 5\nB D 3\nC D 6" : "Another, if you have one";
  const hint = isFirst ? "Two places and a cost on each line, or a matrix." : "";
  const isInUse = (values: Settings): boolean =>
    isFirst || Boolean(values[name] || values[listName(place - 1)]);
  return {
    ...lines(name, `Network ${place}`, placeholder, hint),
    when: (values) => isOwn(values) && isInUse(values),
    file: { option: "list", name: `network-${place}.txt` },
    promptIfBlank: "Type or paste your network.",
  };
}

function doubt(name: string, label: string, choices?: Choices): Field {
  if (!choices) return word(name, label);
  const field = menu(name, label, { "": UNSTATED, ...choices });
  // Each meaning of a 0 is a flag of its own.
  return name === "zero" ? { ...field, give: (flag) => (flag ? { [flag]: "true" } : {}) } : field;
}

/** The options that settle a doubt about how to read a network. */
const READING: Field[] = [
  doubt("format", "Read as", { routes: "Routes", matrix: "Matrix" }),
  ...Object.entries(ROUTE_COLUMNS).map(([name, label]) => word(name, label)),
  ...Object.entries(DOUBTS).map(([name, [label, choices]]) => doubt(name, label, choices)),
];

export const NETWORK_SHEET: Game = {
  name: "network",
  label: "Networks",
  family: "network",
  settings: {},
  fields: [
    source({ ...DEALT, own: "My own networks" }),
    ...Array.from({ length: MOST_OWN }, (_, index) => ownNetwork(index + 1)),
    grade(),
    COUNT,
    menu("method", "Method", METHODS),
    menu("form", "Form", FORMS),
    {
      ...rare(word("start", "Prim starts at", "The first place")),
      when: ({ method }) => method === "prim",
    },
    rare(forDeals(number("places", "Places (vertices)", "By grade"))),
    rare(forDeals(number("routes", "Routes (edges)", "By places"))),
    ...READING.map((field) => ({ ...rare(field), when: isOwn })),
    ...SHEET,
  ],
};
