// Print: the sheet that `riddlekit sheet` makes, sent to the browser's own printing.

import { button, type Child, counted, html, picture } from "./dom";
import { ask } from "./engine";
import {
  among,
  type Choices,
  field,
  GRADES,
  input,
  NUMBER_GAMES,
  select,
  shareButton,
} from "./fields";
import { GENERATOR } from "./generated";
import { seedNote } from "./generator";
import { freshSeed, remember, type Settings } from "./link";
import { live } from "./live";

const GAMES: Choices = { ...NUMBER_GAMES, alphametic: "Alphametics", network: "Networks" };
const RISING: Choices = {
  "easy..hard": "Easy to hard",
  "easy..expert": "Easy to expert",
  "medium..expert": "Medium to expert",
};
const OPS: Choices = { "+-*/": "+ − × ÷", "+-*": "+ − ×", "+*": "+ ×", "+-": "+ −" };
const STEPS: Choices = { whole: "Whole numbers", integer: "Negatives too", "": "Fractions too" };
const PAPERS: Choices = { a4: "A4", letter: "Letter" };
const THEMES: Choices = {
  everyday: "Everyday",
  animals: "Animals",
  food: "Food",
  nature: "Nature",
  school: "School",
  space: "Space",
};

export function print(settings: Settings, leaving: AbortSignal): Node {
  const number = { inputmode: "numeric" };
  const usualPaper = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
  const seed = input("seed", settings.seed ?? freshSeed(), number);
  const generator = input("generator", settings.generator ?? GENERATOR, { type: "hidden" });
  const ops = field("Operations", select("ops", OPS, settings.ops), "wide");
  const steps = field("Steps may give", select("steps", STEPS, settings.steps), "wide");
  const theme = field("Words", select("theme", THEMES, settings.theme), "wide");
  const printButton = button("print", { class: "primary" }, () => window.print(), "Print");

  async function respond(values: Settings): Promise<Child[]> {
    remember("print", values);
    ops.hidden = !among(NUMBER_GAMES, values.game);
    steps.hidden = values.game !== "24";
    theme.hidden = values.game !== "alphametic";
    const family = among({ alphametic: true, network: true }, values.game) ?? "numbers";
    const sheet = { ...values, rules: values.game, steps: steps.hidden ? "" : values.steps };
    const { pages, key_pages: keyPages } = await ask(`${family} sheet`, sheet);
    const className = `sheet ${values.paper === "letter" ? "letter-paper" : "a4"}`;
    const summary = `${counted(pages.length - keyPages, "page")} of puzzles, and ${counted(keyPages, "page")} of answers.`;
    printButton.disabled = false;
    return [
      values.seed === settings.seed && values.game === settings.game && seedNote(settings),
      html("p", { class: "note", role: "status" }, summary),
      ...pages.map((page, index) => picture(page, `Page ${index + 1} of the sheet`, className)),
    ];
  }

  // A new seed is for this page's own generator.
  seed.addEventListener("input", () => generator.setAttribute("value", GENERATOR));

  function redeal(): void {
    seed.value = freshSeed();
    seed.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const fields = [
    field("Puzzles", select("game", GAMES, settings.game)),
    field("Grade", select("grade", { ...GRADES, ...RISING }, settings.grade)),
    ops,
    steps,
    theme,
    field(
      "Title",
      input("title", settings.title ?? "", { placeholder: "The game’s name" }),
      "wide",
    ),
    field(
      "How many",
      input("n", settings.n ?? settings.count ?? "", { ...number, placeholder: "One page" }),
    ),
    field("Versions", input("versions", settings.versions ?? "1", number)),
    field("Paper", select("paper", PAPERS, settings.paper ?? usualPaper)),
    field("Seed", seed),
    generator,
    printButton,
    button("redeal", {}, redeal, "Other puzzles"),
    shareButton(),
  ];
  const { form, result } = live(fields, respond, leaving);
  printButton.disabled = true;
  form.addEventListener("input", () => printButton.toggleAttribute("disabled", true));
  return html(
    "section",
    { class: "sheets" },
    html("h1", {}, "Print a sheet"),
    html("div", { class: "columns" }, form, result),
  );
}
