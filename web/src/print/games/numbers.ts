// Sheets of number puzzles.

import type { Choices } from "../../fields";
import { DIGIT_LIMITS, EXTRAS } from "../../labels";
import { type Field, line, menu, range, rare, tick, ticks } from "../field";
import {
  COUNT,
  DEALT,
  forDeals,
  type Game,
  grade,
  OWN,
  ownList,
  PAGE,
  SHEET,
  source,
} from "./common";

const OPS: Choices = {
  "+-*/": "+ − × ÷",
  "+-*": "+ − ×",
  "+*": "+ ×",
  "+-": "+ −",
  "*/": "× ÷",
  "+": "+",
};
const STEPS: Choices = { whole: "Whole numbers", integer: "Negatives too", "": "Fractions too" };
const USE: Choices = { "": "As in the game", all: "All the numbers", any: "Any of them" };

const POOL = forDeals(range("pool", "Pool of numbers", "Such as 1 to 9"));
const SIZE = range("size", "Size of a hand", "Such as 3");
const TARGETS = range("targets", "Targets", "Such as 5 to 20");
const LARGE = forDeals(range("large", "Large numbers", "Any, or 0 to 4"));
const MUST_USE = menu("use", "Must use", USE);
const ORDER = Object.entries(DIGIT_LIMITS).map(([name, label]) => tick(name, label));

const ops = (usual?: string): Field => menu("ops", "Operations", OPS, usual);
const steps = (usual?: string): Field => menu("steps", "Steps may give", STEPS, usual);
const extras = (usual: string): Field => ticks("allow", "Also allow", EXTRAS, usual);

/** A game of hands. `sample` shows how to type a list of them. */
function game(name: string, label: string, rules: string, sample: string, own: Field[]): Game {
  const list = ownList(sample, "One hand a line. A target goes after =.");
  const fields = [source({ ...DEALT, ...OWN }), list, grade(), COUNT, ...own, ...SHEET];
  return { name, label, family: "numbers", settings: { rules }, fields };
}

const TABLE: Game = {
  name: "table",
  label: "Four fours table",
  family: "numbers",
  settings: { rules: "digits", table: "true" },
  fields: [
    {
      ...line("numbers", "Digits, with spaces between", "Such as 2 0 2 7"),
      usual: "4 4 4 4",
      promptIfBlank: "Type the digits.",
    },
    { ...TARGETS, usual: "1 to 50" },
    ...[ops(), steps(""), MUST_USE, extras("all"), ...ORDER].map(rare),
    ...PAGE,
  ],
};

export const NUMBER_SHEETS: Game[] = [
  game("24", "24", "24", "3 8 1 1\n1 5 7 9\n2 3 6 6 = 36", [
    ops(),
    steps(),
    ...[POOL, SIZE, TARGETS, MUST_USE, extras("none"), ...ORDER].map(rare),
  ]),
  game("sums", "Small sums", "24", "2 5 9 = 12\n1 4 8 = 5", [
    ops("+-"),
    { ...POOL, usual: "1 to 9" },
    { ...SIZE, usual: "3" },
    { ...TARGETS, usual: "5 to 20" },
    ...[steps(), MUST_USE, ...ORDER].map(rare),
  ]),
  game("countdown", "Countdown", "countdown", "25 50 75 100 3 6 = 952\n100 8 7 3 2 1 = 415", [
    ops(),
    LARGE,
    ...[SIZE, TARGETS, MUST_USE].map(rare),
  ]),
  game("krypto", "Krypto", "krypto", "2 1 2 2 3 = 24\n1 3 7 1 8 = 1", [
    ops(),
    ...[POOL, SIZE, TARGETS, MUST_USE].map(rare),
  ]),
  game("digits", "Digit puzzles", "digits", "4 4 4 4 = 17\n2 0 2 7 = 50", [
    extras("all"),
    ...[ops(), steps(""), POOL, SIZE, TARGETS, MUST_USE, ...ORDER].map(rare),
  ]),
  TABLE,
];
