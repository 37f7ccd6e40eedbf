// The words for options that the forms of both Solve and Print offer.

import type { Choices } from "./fields";

/** The operations of digit puzzles, and the limits that those may add. */
export const EXTRAS: Choices = {
  join: "Joining 44",
  point: "Points .4",
  power: "Powers 4^4",
  root: "Roots √4",
  factorial: "Factorials 4!",
  negate: "Minus −4",
};
export const DIGIT_LIMITS: Choices = { in_order: "In order", no_brackets: "No brackets" };

export const BOARD_RULES = {
  row: "Slide, or jump one, in a row",
  "row-forward": "The same, but never back",
  tiles: "Sliding tiles",
  knights: "Knights",
  pegs: "Pegs that capture",
  blocks: "Sliding blocks",
  rush: "Rush Hour",
};

/** What a reader's option says until the user states it. */
export const UNSTATED = "As it shows";

export const ROUTE_COLUMNS: Choices = { from: "From column", to: "To column", cost: "Cost column" };

/** The options for a network that is not clear by itself: each one's label, and its choices. */
export const DOUBTS: Record<string, [label: string, choices?: Choices]> = {
  first_row: ["The first row", { headings: "Is headings", data: "Is data" }],
  decimal: ["Decimal mark", { point: "Point", comma: "Comma" }],
  zero: ["A 0 in a matrix", { zero_is_none: "Is no route", zero_is_free: "Is free" }],
  no_route: ["Mark for no route"],
  look_alikes: ["York and york", { same: "Are one place", different: "Are two places" }],
  hash: ["Rows that start with #", { names: "Are routes", comments: "Are comments" }],
};
