// Numbers: a card, an operation and another card make a new card. The operation may come last.

import { button, html, sized, spoken } from "../dom";
import { face, fraction } from "../draw/cards";
import type { play } from "../generated";
import type { Act, Table } from "./table";

type Step = Act<play.Hand>;

const SIGNS: Record<string, [shown: string, spoken: string]> = {
  "+": ["+", "plus"],
  "-": ["−", "minus"],
  "*": ["×", "times"],
  "/": ["÷", "divided by"],
};

export function numbersTable(): Table<play.Hand> {
  let picked: number[] = [];
  let sign: string | undefined;
  /** The slot of the last step's result. */
  let result: number | undefined;

  function release(): void {
    picked = [];
    sign = undefined;
    result = undefined;
  }

  function completed(): string | undefined {
    const [left, right] = picked;
    if (left === undefined || right === undefined || !sign) return undefined;
    const move = `#${left + 1}${sign}#${right + 1}`;
    release();
    result = right;
    return move;
  }

  const pickCard =
    (slot: number): Step =>
    (view) => {
      if (!view.cards[slot]) return undefined;
      picked = picked.includes(slot)
        ? picked.filter((other) => other !== slot)
        : [...picked.slice(0, 1), slot];
      return completed();
    };

  const pickSign =
    (chosen: string): Step =>
    (view) => {
      sign = sign === chosen || !view.signs.includes(chosen) ? undefined : chosen;
      // As on a calculator, an operation after a step goes on from its result.
      if (sign && picked.length === 0 && result !== undefined && view.cards[result]?.working)
        picked = [result];
      return completed();
    };

  function draw(view: play.Hand, act: (step: Step) => void): Node {
    const card = (held: play.Card | null, slot: number): Node => {
      if (!held) return html("span", { class: "card spent" });
      const attributes = {
        class: "card",
        "aria-pressed": picked.includes(slot),
      };
      const name = held.working ? `${held.value}, from ${held.working}` : held.value;
      return button(
        `card-${slot}`,
        attributes,
        () => act(pickCard(slot)),
        ...spoken(name, face(held)),
      );
    };
    const operation = (symbol: string): Node => {
      const [shown, name] = SIGNS[symbol] ?? [symbol, symbol];
      const attributes = { class: "sign", "aria-pressed": sign === symbol, "aria-label": name };
      return button(symbol, attributes, () => act(pickSign(symbol)), shown);
    };
    const made = view.cards.flatMap((held) =>
      held?.working ? [`${held.working} = ${held.value.replace("-", "−")}`] : [],
    );
    const hand = html(
      "div",
      {
        class: `hand ${view.game === "countdown" ? "tiles" : ""}`,
        role: "group",
        "aria-label": "Your numbers",
      },
      ...view.cards.map(card),
    );
    return html(
      "div",
      { class: "felt" },
      html(
        "p",
        { class: "target" },
        html("span", {}, "Target "),
        html("b", {}, fraction(view.target)),
      ),
      sized(hand, { cards: view.cards.length }),
      html(
        "div",
        { class: "signs", role: "group", "aria-label": "Operations" },
        ...[...view.signs].map(operation),
      ),
      html("p", { class: "working" }, ...made.map((line) => html("span", {}, line))),
    );
  }

  function key(pressed: string): Step | undefined {
    const symbol = pressed === "x" ? "*" : pressed;
    if (/^[1-9]$/.test(symbol)) return pickCard(Number(symbol) - 1);
    return /^[-+*/]$/.test(symbol) ? pickSign(symbol) : undefined;
  }

  const guide = "Pick a number, an operation and another number.";
  return { guide, draw, key, release };
}
