// Sheets of boards.

import type { Choices } from "../../fields";
import { BOARD_RULES } from "../../labels";
import type { Settings } from "../../link";
import { type Field, line, menu, number, rare, word } from "../field";
import {
  COUNT,
  DEALT,
  forDeals,
  type Game,
  GRADE_CHOICES,
  grade,
  isDealt,
  OWN,
  ownList,
  SHEET,
  source,
} from "./common";

// A board of several rows is refused unless its rules are stated, so those of a row go unstated.
const { row: ROW, ...OTHER_RULES } = BOARD_RULES;
const RULES: Choices = { "": ROW, ...OTHER_RULES };

const CELLS = "One start a line, with spaces between cells and / between rows. An empty cell is _.";
const BLOCKS = "One start a line, with a letter for each cell and / between rows. A dot is empty.";

const hasMoves = ({ moves = "" }: Settings): boolean => moves.trim() !== "";

/** A number of moves takes the place of a grade. */
const DIFFICULTY: Field[] = [
  { ...grade(GRADE_CHOICES), when: (values) => isDealt(values) && !hasMoves(values) },
  rare(forDeals(number("moves", "Moves to solve", "By grade"))),
];

/** It is apart from the count of a deal, since each further size is a larger board. */
const SIZES: Field = {
  ...number("sizes", "How many sizes", "One page"),
  when: (values) => values.source === "classic",
  give: (n) => ({ n }),
};

function starts(classic: string, usual: string): Field {
  return {
    ...source({ ...DEALT, classic, ...OWN }, usual),
    give: (chosen) => (chosen === "classic" ? { classic: "true" } : {}),
  };
}

function game(preset: string, label: string, fields: Field[]): Game {
  const settings = { preset };
  return { name: preset, label, family: "board", settings, fields: [...fields, ...SHEET] };
}

/** A preset with one classic start. `sample` shows how to type another. */
function board(preset: string, label: string, sample: string, hint = CELLS): Game {
  const list = ownList(sample, hint);
  return game(preset, label, [starts("The classic start", "dealt"), list, ...DIFFICULTY, COUNT]);
}

/** A preset that has a classic start for each number of pieces. */
function row(preset: string, label: string, sample: string, usualSource: string): Game {
  return game(preset, label, [
    starts("1, 2, 3… a side", usualSource),
    ownList(sample, CELLS),
    ...DIFFICULTY,
    COUNT,
    SIZES,
    rare(word("size", "Pieces a side", "Such as 3, or 3,4")),
  ]);
}

const OWN_BOARD: Game = {
  name: "board",
  label: "Your own boards",
  family: "board",
  settings: {},
  fields: [
    { ...source(OWN), sharedBy: undefined, when: () => false },
    ownList("A B _ C\nB _ C A", `${CELLS} A puzzle’s id needs no rules or goal.`),
    menu("rules", "Rules", RULES),
    line("goal", "Goal", "Such as A B C _"),
    rare(number("pieces_left", "Pieces to leave")),
    ...SHEET,
  ],
};

export const BOARD_SHEETS: Game[] = [
  row("toads", "Frogs and toads", "F T F _ F T T", "classic"),
  row("coins", "Coins", "1 _ 10 10 1", "dealt"),
  board("eight", "8-puzzle", "4 1 3 / 7 2 5 / _ 8 6"),
  board("fifteen", "15-puzzle", "1 2 3 4 / 5 6 _ 8 / 9 10 7 11 / 13 14 15 12"),
  board("guarini", "Knights", "_ W _ / B _ W / _ B _"),
  board("rush", "Rush Hour", "..B.../..B.../AAB.../....../....../......", BLOCKS),
  board("klotski", "Klotski", "BCGH/BCI./J.EE/AADF/AADF", BLOCKS),
  board(
    "triangle",
    "Triangle solitaire",
    "o # # # # / o _ # # # / _ o _ # # / o _ _ _ # / _ _ o _ _",
  ),
  board("english", "English solitaire", "# # _ _ _ # # / # # _ o _ # # / …"),
  board("french", "French solitaire", "# # o _ _ # # / # _ _ _ _ _ # / …"),
  OWN_BOARD,
];
