// Solve: the user's own puzzle, as it is typed.

import { type Child, html } from "../dom";
import { among, familyTabs, shareButton } from "../fields";
import { remember, type Settings } from "../link";
import { live } from "../live";
import { alphametic } from "./alphametic";
import { board } from "./board";
import { network } from "./network";
import { numbers } from "./numbers";

const SOLVERS = { numbers, alphametic, board, network };

export function solve(settings: Settings, leaving: AbortSignal): Node {
  const family = among(SOLVERS, settings.family) ?? "numbers";
  const solver = SOLVERS[family](settings, leaving);
  const keepTyped = (values: Settings): void => remember("solve", { family, ...values });
  const respond = (values: Settings): Promise<Child[]> => {
    keepTyped(values);
    return solver.respond(values);
  };
  const { form, result } = live([...solver.fields, shareButton()], respond, leaving, keepTyped);
  return html(
    "section",
    {},
    html(
      "div",
      { class: "toolbar" },
      familyTabs("solve", family, (name) => ({ family: name })),
    ),
    html("h1", {}, "Solve your own"),
    html("div", { class: "columns" }, form, result),
  );
}
