// Alphametics: pick a letter, in the sum or in the list, and give it a digit.

import { button, html, onReach, sized, spoken } from "../dom";
import type { play } from "../generated";
import type { Act, Table } from "./table";

type Entry = Act<play.Sum>;

const RULE = "─";

/** Tab picks each letter on its way, so it skips the keypad. A keyboard has digits of its own. */
const KEYPAD_KEY = { tabindex: -1 };

export function alphameticTable(): Table<play.Sum> {
  let chosen: string | undefined;
  let takesFocus = false;
  /** The digit that the last key typed. Past base 10, the next key may lengthen it. */
  let typed: number | undefined;

  const named = (view: play.Sum, name?: string): play.Blank | undefined =>
    view.blanks.find((blank) => blank.name === name);
  const current = (view: play.Sum): play.Blank | undefined => named(view, chosen) ?? view.blanks[0];

  const choose =
    (name: string): Entry =>
    () => {
      chosen = name;
      typed = undefined;
      return undefined;
    };

  /** The focus follows the keys, so that only one letter looks chosen. */
  const goTo =
    (find: (view: play.Sum) => play.Blank | undefined): Entry =>
    (view) => {
      takesFocus = document.activeElement?.matches(".letter") ?? false;
      return choose(find(view)?.name ?? "")(view);
    };

  const typeLetter = (letter: string): Entry =>
    goTo((view) => {
      const blank = named(view, letter) ?? named(view, letter.toUpperCase());
      if (!blank) throw new Error(`the puzzle has no ${letter.toUpperCase()}`);
      return blank;
    });

  const stepBy = (places: number): Entry =>
    goTo((view) => {
      const place = view.blanks.findIndex(({ name }) => name === current(view)?.name);
      return view.blanks.at((place + places) % view.blanks.length);
    });

  const give =
    (digit: number | undefined): Entry =>
    (view) => {
      const blank = current(view);
      typed = undefined;
      return blank && blank.digit !== digit ? `${blank.name}=${digit ?? "?"}` : undefined;
    };

  const typeDigit =
    (digit: number): Entry =>
    (view) => {
      const longer = typed ? 10 * typed + digit : digit;
      const meant = longer < view.base ? longer : digit;
      const move = give(meant)(view);
      typed = meant;
      return move;
    };

  function draw(view: play.Sum, act: (entry: Entry) => void, isWon: boolean): Node {
    const box = ({ name, digit, clashes }: play.Blank, key: string, isInSum: boolean): Node => {
      const attributes = {
        class: `letter ${digit === undefined ? "blank" : ""} ${clashes ? "clash" : ""}`,
        "aria-pressed": !isWon && name === current(view)?.name,
        // The list has each letter once, which is enough for the keyboard.
        tabindex: isInSum ? -1 : undefined,
        "data-takes-focus": takesFocus && !isInSum && name === chosen,
      };
      const label = `${name}: ${digit ?? "blank"}${clashes ? ", clashes" : ""}`;
      const content = spoken(label, html("small", {}, name), html("b", {}, `${digit ?? ""}`));
      const pick = (): void => act(choose(name));
      return onReach(button(key, attributes, pick, ...content), pick);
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
        { ...KEYPAD_KEY, class: used.includes(digit) ? "used" : "" },
        () => act(give(digit)),
        `${digit}`,
      );
    const sum = html(
      "div",
      { class: "sum", role: "group", "aria-label": view.puzzle },
      ...view.rows.map(row),
    );
    const letters = view.blanks.map((blank) => box(blank, blank.name, false));
    takesFocus = false;
    return html(
      "div",
      { class: "paper" },
      sized(sum, { columns: Math.max(...view.rows.map((marks) => marks.length)) }),
      html("div", { class: "letters", role: "group", "aria-label": "Letters" }, ...letters),
      html(
        "div",
        { class: "keypad", role: "group", "aria-label": "Digits" },
        ...[...Array(view.base).keys()].map(digitKey),
        button("erase", { ...KEYPAD_KEY, class: "erase" }, () => act(give(undefined)), "Erase"),
      ),
    );
  }

  function key(pressed: string): Entry[] {
    if (/^\d$/.test(pressed)) return [typeDigit(Number(pressed))];
    if (pressed === "Backspace" || pressed === "Delete") return [give(undefined)];
    if (pressed === "ArrowLeft") return [stepBy(-1)];
    if (pressed === "ArrowRight") return [stepBy(1)];
    return /^\p{L}$/u.test(pressed) ? [typeLetter(pressed)] : [];
  }

  return { guide: () => "Pick a letter and then its digit, or type them.", draw, key };
}
