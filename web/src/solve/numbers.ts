import { type Child, html } from "../dom";
import { ask } from "../engine";
import { field, input, NUMBER_GAMES, select } from "../fields";
import type { Settings } from "../link";
import { grading, listing, note, outcome, playLink, type Solver } from "./report";

/** A larger hand takes too long to grade while one types. */
const MOST_EXPLAINED = 7;

async function respond(values: Settings): Promise<Child[]> {
  // A target that is typed with the hand takes the place of the field's.
  const settings = { ...values, target: values.numbers?.includes("=") ? "" : values.target };
  const solved = await ask("numbers solve", { ...settings, notation: "print" });
  const { nearest, with_fractions: withFractions, target } = solved;
  const solutions = solved.solutions?.map(({ expression }) => `${expression} = ${target}`) ?? [];
  const { id, scene } = await ask("numbers open", settings);
  const isExplained =
    solutions.length > 0 && scene.family === "numbers" && scene.cards.length <= MOST_EXPLAINED;
  const steps = isExplained ? (await ask("numbers explain", settings)).steps : [];
  return [
    ...outcome(solved, solutions.length),
    ...listing(solved, solutions),
    note(nearest && `the nearest is ${nearest.expression} = ${nearest.value}`),
    note(withFractions && `if fractions were allowed: ${withFractions.expression} = ${target}`),
    isExplained && grading(await ask("numbers grade", settings)),
    isExplained && playLink(id),
    steps.length > 0 && html("h3", {}, "How to find one"),
    steps.length > 0 &&
      html("ol", { class: "steps" }, ...steps.map(({ text }) => html("li", {}, text))),
  ];
}

export function numbers(settings: Settings): Solver {
  const fields = [
    field("Numbers", input("numbers", settings.numbers ?? settings.hand ?? "3 3 8 8"), "wide"),
    field("Target", input("target", settings.target ?? "", { placeholder: "The game’s" })),
    field("Rules", select("rules", NUMBER_GAMES, settings.rules)),
  ];
  return { fields, respond };
}
