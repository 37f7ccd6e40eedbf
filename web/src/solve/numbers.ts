import { type Child, html } from "../dom";
import { ask } from "../engine";
import { field, input, NUMBER_GAMES, select } from "../fields";
import type { Settings } from "../link";
import { digitRules } from "./digits";
import { grading, listing, note, outcome, playLink, type Solver } from "./report";

/** A larger hand takes too long to grade while one types. */
const MOST_EXPLAINED = 7;

function isId(numbers: string | undefined): boolean {
  return /^\s*numbers:/.test(numbers ?? "");
}

/** An id states the whole puzzle. A target that is typed with the hand outranks the field's. */
function stated(values: Settings): Settings {
  const { numbers } = values;
  if (isId(numbers)) return { numbers };
  return { ...values, target: numbers?.includes("=") ? "" : values.target };
}

async function respond(values: Settings): Promise<Child[]> {
  const settings = stated(values);
  const solved = await ask("numbers solve", { ...settings, notation: "print" });
  const { nearest, with_fractions: withFractions, target, proviso } = solved;
  const solutions = solved.solutions?.map(({ expression }) => `${expression} = ${target}`) ?? [];
  const { id, scene, rules } = await ask("numbers open", settings);
  const isExplained =
    solutions.length > 0 && scene.family === "numbers" && scene.cards.length <= MOST_EXPLAINED;
  const steps = isExplained ? (await ask("numbers explain", settings)).steps : [];
  return [
    ...outcome(solved, solutions.length),
    note(proviso && `that is proved where ${proviso}`),
    note(isId(values.numbers) && rules),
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
  const hand = input("numbers", settings.numbers ?? settings.id ?? settings.hand ?? "3 3 8 8");
  const game = select("rules", { ...NUMBER_GAMES, digits: "Digits" }, settings.rules);
  const besideHand = [
    field("Target", input("target", settings.target ?? "", { placeholder: "The game’s" })),
    field("Rules", game),
    digitRules(settings, game),
  ];
  const hideBesideId = (): void => {
    for (const element of besideHand) element.hidden = isId(hand.value);
  };
  hand.addEventListener("input", hideBesideId);
  hideBesideId();
  return { fields: [field("Numbers", hand, "wide"), ...besideHand], respond };
}
