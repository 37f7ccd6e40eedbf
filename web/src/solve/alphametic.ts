import { type Child, html, sized } from "../dom";
import { ask } from "../engine";
import { among, checkbox, field, input, select, textarea } from "../fields";
import type { alphametic as views } from "../generated";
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

const QUESTIONS = { value: "Its value", maximize: "Its greatest", minimize: "Its least" };
const SWITCHES = {
  leading_zeros: "Words may start with 0",
  repeats: "Letters may share a digit",
  code_points: "A vowel sign is a letter of its own",
};

/** What was found of the expression that is asked about. */
function answer({ values = [], best, best_so_far }: views.Solved, form: Settings): Child {
  const subject = form.expression?.trim().toUpperCase();
  const extreme = form.ask === "minimize" ? "least" : "greatest";
  const more = values.length > MOST_SHOWN ? ` and ${values.length - MOST_SHOWN} more` : "";
  const listed = `${values.slice(0, MOST_SHOWN).join(", ")}${more}`;
  const text =
    (best && `The ${extreme} value of ${subject} is ${best}`) ||
    (best_so_far && `So far, the ${extreme} value of ${subject} is ${best_so_far}`) ||
    (listed && `${subject} ${values.length === 1 ? "is" : "can be"} ${listed}`);
  const base = Number(form.base || 10) === 10 ? "" : ", in base 10";
  return text && html("p", {}, html("strong", {}, `${text}${base}.`));
}

function cases({ headings, rows }: views.CaseTable): Node {
  const row = (tag: "th" | "td", cells: string[]): Node =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const body = html("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return html("table", {}, html("thead", {}, row("th", headings)), body);
}

function step({ text, depth, table, picture }: views.Step): Node {
  const sum = { tabindex: 0, role: "group", "aria-label": "The sum so far" };
  const parts = [table && cases(table), picture && html("pre", sum, picture)];
  return sized(html("li", {}, text, ...parts), { depth });
}

async function respond(form: Settings): Promise<Child[]> {
  const { ask: asked, expression = "", ...stated } = form;
  const values = { ...stated, [among(QUESTIONS, asked) ?? "value"]: expression };
  const solved = await ask("alphametic solve", { ...values, limit: MOST_SHOWN });
  const { solutions = [] } = solved;
  const { id } = await ask("alphametic open", values);
  const explained = await ask("alphametic explain", values).catch(
    (error) =>
      unlessRefused(error) ?? { preface: [`No steps are shown: ${error.message}.`], steps: [] },
  );
  const { steps, preface } = explained;
  const items = steps.slice(0, MOST_STEPS).map(step);
  return [
    ...outcome(solved, solutions.length),
    answer(solved, form),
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

function conditions(settings: Settings): Node {
  const text = (name: string, placeholder: string): HTMLInputElement =>
    input(name, settings[name] ?? "", { placeholder });
  const box = ([name, label]: [string, string]): Node => {
    const checked = /^(true|yes|1)$/i.test(settings[name] ?? "");
    return checkbox(label, html("input", { type: "checkbox", name, value: "true", checked }));
  };
  // A link may also name its question as the command does.
  const asked = Object.keys(QUESTIONS).find((name) => settings[name]) ?? settings.ask ?? "value";
  const expression = settings[asked] ?? settings.expression ?? "";
  const names = ["digits", "clue", ...Object.keys(SWITCHES)];
  return html(
    "details",
    { class: "wide", open: expression !== "" || names.some((name) => settings[name]) },
    html("summary", {}, "Conditions and questions"),
    html(
      "p",
      { class: "note" },
      "Write conditions under the sum, one a line: A < B, TEN % 7 = 3 or prime(TWO). " +
        "The other tests are square, cube, triangular, even and odd.",
    ),
    html(
      "div",
      { class: "fields" },
      field("Digits for letters", text("digits", "1..9")),
      field("Clues", text("clue", "S=9")),
      field("Ask about", input("expression", expression, { placeholder: "MONEY" })),
      field("Find", select("ask", QUESTIONS, asked)),
      html("div", { class: "wide" }, ...Object.entries(SWITCHES).map(box)),
    ),
  );
}

export function alphametic(settings: Settings): Solver {
  const puzzle = textarea("puzzle", settings.puzzle ?? "SEND + MORE = MONEY", 4);
  const fields = [
    field("Puzzle, on one line or stacked", puzzle, "wide"),
    field("Base", input("base", settings.base ?? "", { inputmode: "numeric", placeholder: "10" })),
    conditions(settings),
  ];
  return { fields, respond };
}
