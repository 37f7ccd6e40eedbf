// Alphametics: pick a letter, in the sum or in the list, and give it a digit.

import { button, html, sized, spoken } from "../dom";
import type { play } from "../generated";
import type { Act, Table } from "./table";

type Entry = Act<play.Sum>;

const RULE = "─";

export function alphameticTable(): Table<play.Sum> {
  let chosen: string | undefined;

  const named = (view: play.Sum, name?: string): play.Blank | undefined =>
    view.blanks.find((blank) => blank.name === name);
  const current = (view: play.Sum): play.Blank | undefined => named(view, chosen) ?? view.blanks[0];

  const choose =
    (name: string): Entry =>
    (view) => {
      if (named(view, name)) chosen = name;
      return undefined;
    };

  const give =
    (digit: number | undefined): Entry =>
    (view) => {
      const blank = current(view);
      return blank && blank.digit !== digit ? `${blank.name}=${digit ?? "?"}` : undefined;
    };

  function draw(view: play.Sum, act: (entry: Entry) => void, isWon: boolean): Node {
    const box = ({ name, digit, clashes }: play.Blank, key: string, isInSum: boolean): Node => {
      const attributes = {
        class: `letter ${digit === undefined ? "blank" : ""} ${clashes ? "clash" : ""}`,
        "aria-pressed": !isWon && name === current(view)?.name,
        // The list has each letter once, which is enough for the keyboard.
        tabindex: isInSum ? -1 : undefined,
      };
      const label = `${name}: ${digit ?? "blank"}${clashes ? ", clashes" : ""}`;
      const content = spoken(label, html("small", {}, name), html("b", {}, `${digit ?? ""}`));
      return button(key, attributes, () => act(choose(name)), ...content);
    };
    const row = (marks: string[], down: number): Node => {
      const mark = (text: string, across: number): Node => {
        const blank = named(view, text);
        if (blank) return box(blank, `${down}-${across}`, true);
        const attributes = { class: text.length > 1 ? "test" : undefined };
        return html("span", attributes, text === RULE ? "" : text.replace("-", "−"));
      };
      return html("div", { class: marks.includes(RULE) ? "rule" : "" }, ...marks.map(mark));
    };
    const used = view.blanks.map((blank) => blank.digit);
    const digitKey = (digit: number): Node =>
      button(
        `digit-${digit}`,
        { class: used.includes(digit) ? "used" : "" },
        () => act(give(digit)),
        `${digit}`,
      );
    const sum = html(
      "div",
      { class: "sum", role: "group", "aria-label": view.puzzle },
      ...view.rows.map(row),
    );
    return html(
      "div",
      { class: "paper" },
      sized(sum, { columns: Math.max(...view.rows.map((marks) => marks.length)) }),
      html(
        "div",
        { class: "letters", role: "group", "aria-label": "Letters" },
        ...view.blanks.map((blank) => box(blank, blank.name, false)),
      ),
      html(
        "div",
        { class: "keypad", role: "group", "aria-label": "Digits" },
        ...[...Array(view.base).keys()].map(digitKey),
        button("erase", { class: "erase" }, () => act(give(undefined)), "Erase"),
      ),
    );
  }

  function key(pressed: string): Entry | undefined {
    if (/^\d$/.test(pressed)) return give(Number(pressed));
    if (pressed === "Backspace" || pressed === "Delete") return give(undefined);
    return /^\p{L}$/u.test(pressed) ? choose(pressed.toUpperCase()) : undefined;
  }

  const guide = "Pick a letter and then its digit, or type them.";
  return { guide, draw, key };
}
