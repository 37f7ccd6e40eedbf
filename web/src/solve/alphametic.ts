import { type Child, html, sized } from "../dom";
import { ask } from "../engine";
import { field, input, textarea } from "../fields";
import type { Settings } from "../link";
import {
  grading,
  listing,
  MOST_SHOWN,
  note,
  outcome,
  playLink,
  type Solver,
  unlessRefused,
} from "./report";

const MOST_STEPS = 500;

async function respond(values: Settings): Promise<Child[]> {
  const solved = await ask("alphametic solve", { ...values, limit: MOST_SHOWN });
  const { solutions = [] } = solved;
  const { id } = await ask("alphametic open", values);
  const explained = await ask("alphametic explain", values).catch(
    (error) =>
      unlessRefused(error) ?? { preface: [`No steps are shown: ${error.message}.`], steps: [] },
  );
  const { steps, preface } = explained;
  const items = steps
    .slice(0, MOST_STEPS)
    .map(({ text, depth }) => sized(html("li", {}, text), { depth }));
  return [
    ...outcome(solved, solutions.length),
    solutions.length > 0 &&
      html(
        "pre",
        { tabindex: 0, role: "group", "aria-label": "The puzzle in digits" },
        (await ask("play solution", { id })).text,
      ),
    ...(solutions.length > 1
      ? listing(
          solved,
          solutions.map(({ text }) => text),
        )
      : []),
    grading(await ask("alphametic grade", values).catch(unlessRefused)),
    solutions.length > 0 && playLink(id),
    steps.length > 0 && html("h3", {}, "Step by step"),
    html("p", { class: "note" }, preface.join(" ")),
    steps.length > 0 && html("ol", { class: "steps" }, ...items),
    note(steps.length > MOST_STEPS && `${steps.length - MOST_STEPS} more steps follow`),
  ];
}

export function alphametic(settings: Settings): Solver {
  const puzzle = textarea("puzzle", settings.puzzle ?? "SEND + MORE = MONEY", 4);
  const fields = [
    field("Puzzle, on one line or stacked", puzzle, "wide"),
    field("Base", input("base", settings.base ?? "", { inputmode: "numeric", placeholder: "10" })),
  ];
  return { fields, respond };
}
