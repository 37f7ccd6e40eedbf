// "How to read it": the reader's options, with menus of the text's own columns.

import { html } from "../../dom";
import { type Choices, type Control, field, input, select } from "../../fields";
import type { Echoed, Refusal } from "../../generated";
import { DOUBTS, ROUTE_COLUMNS, UNSTATED } from "../../labels";
import type { Settings } from "../../link";
import { offerChoices } from "./menu";

const FORMATS: Choices = {
  routes: "Routes",
  matrix: "Matrix",
  points: "Points",
  "lat-lon": "Latitude and longitude",
  dimacs: "DIMACS",
  mtx: "Matrix Market",
  tsplib: "TSPLIB",
};

const COLUMNS: Choices = {
  ...ROUTE_COLUMNS,
  name: "Name column",
  x: "x column",
  y: "y column",
  latitude: "Latitude column",
  longitude: "Longitude column",
};

/** The columns that each format of table has. */
const COLUMNS_OF: Record<string, string[]> = {
  routes: ["from", "to", "cost"],
  points: ["name", "x", "y"],
  "lat-lon": ["name", "latitude", "longitude"],
};

const FILE_DOUBTS: typeof DOUBTS = {
  ...DOUBTS,
  encoding: ["Encoding"],
  sheet: ["Sheet of a workbook"],
};

export interface Reading {
  element: HTMLElement;
  /** Fills the menus with a text's columns. */
  offer(echoed: Echoed): void;
  /** Shows the menus for the kind of table that was read. */
  suit(kind: string): void;
  /** The same for a text that was refused. */
  suitRefusal(refusal: Refusal): void;
  /** Opens the options, and leads the user to them. */
  reveal(): void;
  reset(): void;
}

export function reading(linked: Settings): Reading {
  // Links of riddlekit 0.1 say `none`, or `free` where nothing was chosen.
  const zero = linked.zero?.replace(/^none$/, "zero_is_none").replace(/^free$/, "");
  const settings: Settings = { ...linked, zero };
  const choice = (name: string, choices: Choices): HTMLSelectElement =>
    select(name, { "": UNSTATED, ...choices }, settings[name]);
  const format = choice("format", FORMATS);
  const columns = Object.entries(COLUMNS).map(([name, label]) => {
    const chosen = settings[name];
    const menu = choice(name, chosen ? { [chosen]: chosen } : {});
    return { name, menu, field: field(label, menu) };
  });
  const doubts = Object.entries(FILE_DOUBTS).map(([name, [label, choices]]): [string, Control] => [
    label,
    choices ? choice(name, choices) : input(name, settings[name] ?? "", { placeholder: UNSTATED }),
  ]);
  const menus = columns.map(({ menu }) => menu);
  const controls = [format, ...menus, ...doubts.map(([, control]) => control)];
  const element = html(
    "details",
    { class: "wide how-to-read", open: controls.some((control) => control.value) },
    html("summary", {}, "How to read it"),
    html(
      "div",
      { class: "fields" },
      field("Read as", format, "wide"),
      ...columns.map((column) => column.field),
      ...doubts.map(([label, control]) => field(label, control)),
    ),
  );
  let offered: Echoed = { columns: [], are_attributes: false };
  let shownKind = "routes";

  function offer(echoed: Echoed): void {
    const has = (text: Echoed, key: string): boolean => text.columns.some((own) => own.key === key);
    for (const menu of menus) {
      // A choice goes when its column does. A link may spell one in its own way, such as by number.
      const chosen = has(offered, menu.value) && !has(echoed, menu.value) ? "" : menu.value;
      const choices = echoed.columns.map(({ key, label }): [string, string] => [key, label]);
      if (chosen && !has(echoed, chosen)) choices.push([chosen, chosen]);
      offerChoices(menu, [["", UNSTATED], ...choices], chosen);
    }
    offered = echoed;
  }

  function suit(kind: string): void {
    shownKind = kind;
    const names = offered.are_attributes ? ["cost"] : COLUMNS_OF[format.value || kind];
    for (const { name, menu, field } of columns) {
      field.hidden = !menu.value && !(offered.columns.length > 0 && names?.includes(name));
    }
  }

  function suitRefusal({ options, remedies }: Refusal): void {
    const named = [...options, ...remedies.map(({ option }) => option)];
    const isNamed = (kind: string): boolean =>
      named.some((name) => COLUMNS_OF[kind]?.includes(name));
    suit([shownKind, ...Object.keys(COLUMNS_OF)].find(isNamed) ?? shownKind);
  }

  function clear(cleared: Control[]): void {
    for (const control of cleared) control.value = "";
  }

  format.addEventListener("input", () =>
    clear(menus.filter((menu) => !COLUMNS_OF[format.value]?.includes(menu.name))),
  );
  suit(shownKind);
  return {
    element,
    offer,
    suit,
    suitRefusal,
    reveal() {
      element.open = true;
      format.focus();
    },
    reset: () => clear(controls),
  };
}
