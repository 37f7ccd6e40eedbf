// Sheets of alphametics.

import type { Choices } from "../../fields";
import { type Field, lines, menu, number, range, rare, tick } from "../field";
import {
  COUNT,
  DEALT,
  forDeals,
  type Game,
  grade,
  isDealt,
  OWN,
  ownList,
  SHEET,
  source,
} from "./common";

const THEMES: Choices = {
  everyday: "Everyday",
  animals: "Animals",
  food: "Food",
  nature: "Nature",
  school: "School",
  space: "Space",
  own: "My own words",
};

const THEME: Field = {
  ...forDeals(menu("theme", "Words", THEMES)),
  give: (theme) => (theme === "own" ? {} : { theme }),
};

const WORDS: Field = {
  ...lines(
    "words",
    "Your words",
    "send, more, money, base, ball, games",
    "Few words make sums, so give as many as you can.",
  ),
  when: (values) => isDealt(values) && values.theme === "own",
  file: { option: "words", name: "words.txt" },
  promptIfBlank: "Type or paste your words.",
};

export const ALPHAMETIC_SHEET: Game = {
  name: "alphametic",
  label: "Alphametics",
  family: "alphametic",
  settings: {},
  fields: [
    source({ ...DEALT, ...OWN }),
    ownList("SEND + MORE = MONEY\nTO + GO = OUT", "One puzzle a line, each with one solution."),
    grade(),
    COUNT,
    THEME,
    { ...number("starters", "Starter digits", "None"), keepsDeal: true },
    WORDS,
    rare(forDeals(range("addends", "Addends", "2, or 2 to 4"))),
    rare(number("base", "Base", "10")),
    rare(tick("leading_zeros", "A word may start with 0")),
    ...SHEET,
  ],
};
