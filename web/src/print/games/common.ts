// What the sheets of all games have in common.

import { type Choices, type FamilyName, GRADES } from "../../fields";
import type { Settings } from "../../link";
import { type Field, line, lines, menu, number, rare, tick } from "../field";

export interface Game {
  /** Its name in a link. */
  name: string;
  label: string;
  family: FamilyName;
  /** The options that name it to the engine. */
  settings: Settings;
  fields: Field[];
}

export const DEALT: Choices = { dealt: "New puzzles" };
export const OWN: Choices = { own: "My own list" };

export const isDealt = ({ source }: Settings): boolean => source === "dealt";
export const isOwn = ({ source }: Settings): boolean => source === "own";

export function forDeals(field: Field): Field {
  return { ...field, when: isDealt };
}

/** Where the puzzles come from. It is no option, and only decides which fields apply. */
export function source(choices: Choices, usual?: string): Field {
  return { ...menu("source", "Source", choices, usual), sharedBy: "family", give: () => ({}) };
}

export function ownList(placeholder: string, hint: string): Field {
  return {
    ...lines("list", "Your list", placeholder, hint),
    when: isOwn,
    sharedBy: "family",
    file: { option: "list", name: "list.txt" },
    promptIfBlank: "Type or paste your puzzles.",
  };
}

export const GRADE_CHOICES: Choices = {
  ...GRADES,
  "easy..medium": "Easy to medium",
  "easy..hard": "Easy to hard",
  "easy..expert": "Easy to expert",
  "medium..expert": "Medium to expert",
};

export function grade(choices: Choices = { ...GRADE_CHOICES, "": "As they come" }): Field {
  return { ...menu("grade", "Grade", choices), when: isDealt, sharedBy: "all" };
}

export const COUNT: Field = {
  ...number("n", "How many", "One page"),
  when: isDealt,
  sharedBy: "all",
};

/** A field that changes the pages, and not which puzzles are dealt. */
function pagesOnly(field: Field): Field {
  return { ...field, sharedBy: "all", keepsDeal: true };
}

const USUAL_PAPER = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";

/** The fields that even a table has. */
export const PAGE: Field[] = [
  pagesOnly({
    ...menu("paper", "Paper", { a4: "A4", letter: "Letter" }, USUAL_PAPER),
    isPinned: true,
  }),
  pagesOnly(line("title", "Title", "The game’s name")),
  pagesOnly(rare(lines("instructions", "Instructions", "The game’s rules", ""))),
];

/** The fields that follow a game's own, on a sheet of separate puzzles. */
export const SHEET: Field[] = [
  {
    ...number("versions", "Versions"),
    usual: "1",
    when: (values) => isDealt(values) || isOwn(values),
    sharedBy: "all",
  },
  ...PAGE,
  pagesOnly(tick("worked", "Worked key")),
  pagesOnly(tick("example", "Worked example")),
  { ...tick("rising", "Easiest first"), when: isOwn, sharedBy: "all" },
  { ...rare(number("seed", "Seed")), when: isDealt, sharedBy: "all", isPinned: true },
];
