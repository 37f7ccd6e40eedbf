// Numbers: a card, an operation and another card make a new card. The operation may come last.

import { button, html, redraw, sized, spoken } from "../dom";
import { face, fraction, isNumeral } from "../draw/cards";
import { input } from "../fields";
import type { play } from "../generated";
import { keep, recall } from "../storage";
import { Selection } from "./selection";
import type { Act, Table } from "./table";

type Step = Act<play.Hand>;

const SIGNS: Record<string, [shown: string, spoken: string]> = {
  "+": ["+", "plus"],
  "-": ["−", "minus"],
  "*": ["×", "times"],
  "/": ["÷", "divided by"],
  "&": ["join", "join digits"],
  ".": [".x", "decimal point"],
  "^": ["xʸ", "to the power of"],
  "√": ["√x", "square root"],
  "!": ["x!", "factorial"],
  "±": ["−x", "change the sign"],
};

const COURT_CARDS: Record<string, string> = { a: "1", j: "11", q: "12", k: "13" };
const TYPED_SIGNS: Record<string, string> = { "+": "+", "-": "-", "*": "*", x: "*", "/": "/" };

function working(card: play.Card): string | undefined {
  const isStep = card.working !== undefined && !isNumeral(card);
  return isStep ? `${card.working} = ${card.value.replace("-", "−")}` : undefined;
}

export function numbersTable(id: string): Table<play.Hand> {
  const selection = new Selection();
  const answer = input("answer", recall("sessionStorage", `answer:${id}`) ?? "", {
    placeholder: "Or type a whole answer",
    "aria-label": "A whole answer",
    enterkeyhint: "done",
  });
  // The box stays on the page while the rest is redrawn, and so keeps its caret.
  const cards = html("div", { class: "drawn" });
  const felt = html("div", { class: "felt" }, cards, answer);
  let drawn: play.Hand | undefined;
  let isSubmitted = false;
  /** Whether the last key was part of a move. Keys come sooner than their acts run. */
  let isTyping = false;

  function keepAnswer(): void {
    keep("sessionStorage", `answer:${id}`, answer.readOnly ? "" : answer.value);
  }
  answer.addEventListener("input", keepAnswer);

  function submit(): string {
    selection.clear();
    isSubmitted = true;
    return answer.value;
  }

  function draw(view: play.Hand, act: (step: Step) => void, isWon: boolean): Node {
    // A line that was refused leaves the scene as it was, and stays to be corrected.
    const isTaken = isSubmitted && drawn !== view;
    // A winning answer stays in sight as long as the win does.
    if ((isTaken || answer.readOnly) && !isWon) answer.value = "";
    isSubmitted = false;
    drawn = view;
    answer.readOnly = isWon;
    keepAnswer();
    answer.onkeydown = ({ key }): void => {
      if (key === "Enter" && answer.value.trim()) act(submit);
      if (key === "Escape") answer.blur();
    };
    const card = (held: play.Card | null, slot: number): Node => {
      if (!held) return html("span", { class: "card spent" });
      const attributes = { class: "card", "aria-pressed": selection.cards.includes(slot) };
      const name = held.working ? `${held.value}, from ${held.working}` : held.value;
      const pick = (): void =>
        act((now) => (now.cards[slot] ? selection.pickCard(slot) : undefined));
      return button(`card-${slot}`, attributes, pick, ...spoken(name, face(held)));
    };
    const operation = (sign: string): Node => {
      const [shown, name] = SIGNS[sign] ?? [sign, sign];
      const attributes = {
        class: shown.length > 1 ? "sign extra" : "sign",
        "aria-pressed": selection.sign === sign,
        title: name,
      };
      const pick = (): void => act((now) => selection.pickSign(now, sign));
      return button(sign, attributes, pick, ...spoken(name, html("span", {}, shown)));
    };
    const hand = html(
      "div",
      {
        class: view.game === "countdown" || view.game === "digits" ? "hand tiles" : "hand",
        role: "group",
        "aria-label": "Your numbers",
      },
      ...view.cards.map(card),
    );
    const signs = [...view.signs].map(operation);
    const lines = view.cards.flatMap((held) => (held && working(held)) ?? []);
    redraw(
      cards,
      html(
        "p",
        { class: "target" },
        html("span", {}, "Target "),
        html("b", {}, fraction(view.target)),
      ),
      sized(hand, { cards: view.cards.length }),
      html("div", { class: "signs", role: "group", "aria-label": "Operations" }, ...signs),
      html("p", { class: "working" }, ...lines.map((line) => html("span", {}, line))),
    );
    return felt;
  }

  /** Goes on in the answer's box, after the step that was begun on the cards. */
  function write(pressed: string): Step {
    answer.focus();
    answer.value += pressed;
    return (view) => {
      answer.value = selection.written(view) + answer.value;
      selection.clear();
      return undefined;
    };
  }

  function erase(): undefined {
    selection.clear();
  }

  function stepsOf(pressed: string): Step[] {
    const [court, sign] = [COURT_CARDS[pressed.toLowerCase()], TYPED_SIGNS[pressed]];
    const finish: Step = () => selection.finishTyping();
    // Brackets, and digits that may be joined, only make sense once the whole line is there.
    const isWritten = drawn?.game === "digits" ? /^[-(\d.s√]$/.test(pressed) : pressed === "(";
    if (isWritten) return [write(pressed)];
    if (/^\d$/.test(pressed)) return [(view) => selection.typeDigits(view, pressed)];
    if (court) return [finish, (view) => selection.typeDigits(view, court), finish];
    if (sign) return [finish, (view) => selection.pickSign(view, sign)];
    if (isTyping && ["Enter", " ", "="].includes(pressed)) return [finish];
    return ["Escape", "Backspace"].includes(pressed) ? [erase] : [];
  }

  function key(pressed: string): Step[] {
    const steps = stepsOf(pressed);
    if (pressed !== "Shift") isTyping = steps.length > 0 && pressed.length === 1;
    return steps;
  }

  function guide({ game }: play.Hand): string {
    if (selection.typed && selection.sign) return "Type the rest of the number, or press Enter.";
    return game === "digits"
      ? "Pick a number and an operation, and another number if it takes two."
      : "Pick a number, an operation and another number, or type them.";
  }

  return { guide, draw, key, release: erase };
}
