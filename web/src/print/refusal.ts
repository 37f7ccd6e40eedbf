// Why there is no sheet, with buttons that lead to the cure.

import { button, type Child, counted, html } from "../dom";
import { fault, Refused } from "../fault";
import type { Refusal } from "../generated";
import type { SheetForm } from "./form";
import { Unfit } from "./proof";

const MOST_LINES_SHOWN = 20;

/** The engine's own advice is for the command, where the generator can be left out. */
function otherGenerator(form: SheetForm): Child[] {
  const { generator } = form.order().question.settings;
  const message = `this seed is for generator ${generator}, and this page may deal other puzzles from it`;
  const anyway = button("anyway", {}, form.useOwnGenerator, "Use the seed anyway");
  return [...fault(new Error(message)), html("div", { class: "actions" }, anyway)];
}

function explained(refusal: Refusal, form: SheetForm): Child[] {
  if (refusal.options.includes("generator")) return otherGenerator(form);
  return fault(new Refused(refusal), form.element);
}

export function whyNoSheet(error: Error, form: SheetForm): Child[] {
  if (error instanceof Refused) return explained(error.refusal, form);
  if (!(error instanceof Unfit)) return fault(error);
  const unshown = error.lines.length - MOST_LINES_SHOWN;
  return [
    ...error.lines.slice(0, MOST_LINES_SHOWN).flatMap((line) => explained(line, form)),
    unshown > 0 && html("p", { class: "note" }, `And ${counted(unshown, "more line")}.`),
  ];
}
