// The cards and the operation that a player has picked, by taps or by typing, until they make a move.

import type { play } from "../generated";

/** The signs that take one number. */
const UNARY = "√!±.";

/** Each method that may complete a step gives its move. */
export class Selection {
  cards: number[] = [];
  sign: string | undefined;
  /** The digits of the number that is being typed. */
  typed = "";
  /** The slot of the last step's result. */
  private result: number | undefined;
  /** Whether the last of `cards` was picked by those digits. */
  private isTypedPicked = false;

  clear(): void {
    this.cards = [];
    this.sign = this.result = undefined;
    this.endNumber();
  }

  pickCard(slot: number): string | undefined {
    this.endNumber();
    this.cards = this.cards.includes(slot)
      ? this.cards.filter((other) => other !== slot)
      : [...this.cards.slice(0, 1), slot];
    return this.completed();
  }

  pickSign(hand: play.Hand, sign: string): string | undefined {
    if (!hand.signs.includes(sign)) throw new Error("that operation is not allowed here");
    this.endNumber();
    // In `4 + √9`, the root is that of the card to come.
    if (UNARY.includes(sign) && (this.sign || this.cards.length > 1)) this.cards = [];
    const isFirst = this.cards.length === 0 && !this.sign;
    this.sign = this.sign === sign ? undefined : sign;
    // As on a calculator, an operation that follows its number goes on from the last result.
    const goesOn = isFirst && (sign === "!" || !UNARY.includes(sign));
    if (goesOn && this.result !== undefined && hand.cards[this.result]?.working)
      this.cards = [this.result];
    return this.completed();
  }

  /** Picks the card with the number typed so far. The step waits while a longer one could be meant. */
  typeDigits(hand: play.Hand, digits: string): string | undefined {
    if (this.isTypedPicked) this.cards.pop();
    this.cards = this.cards.slice(0, 1);
    const typed = this.typed + digits;
    const values = hand.cards.map((card, slot) => (this.cards.includes(slot) ? "" : card?.value));
    const slot = values.indexOf(typed);
    const mayGrow = values.some((value = "") => new RegExp(`^${typed}\\d+$`).test(value));
    if (slot < 0 && !mayGrow) this.refuse(typed);
    if (slot >= 0) this.cards.push(slot);
    this.typed = typed;
    this.isTypedPicked = slot >= 0;
    return mayGrow ? undefined : this.completed();
  }

  /** Takes the number that was typed as finished. */
  finishTyping(): string | undefined {
    if (this.typed && !this.isTypedPicked) this.refuse(this.typed);
    this.endNumber();
    return this.completed();
  }

  private refuse(typed: string): never {
    this.clear();
    throw new Error(`there is no ${typed} to use`);
  }

  private endNumber(): void {
    this.typed = "";
    this.isTypedPicked = false;
  }

  private completed(): string | undefined {
    const { sign, cards } = this;
    if (!sign || cards.length < (UNARY.includes(sign) ? 1 : 2)) return undefined;
    const [left, right = ""] = cards.map((slot) => `#${slot + 1}`);
    this.clear();
    this.result = cards.at(-1);
    return `${left}${sign}${right}`;
  }

  /** The unfinished step in writing, such as `8*`. */
  written(hand: play.Hand): string {
    const [first] = this.cards.map((slot) => hand.cards[slot]?.value ?? "");
    if (first === undefined) return "";
    return (/^\d+$/.test(first) ? first : `(${first})`) + (this.sign ?? "");
  }
}
