// The parts that the families' results share.

import { type Child, capital, counted, html, sentence } from "../dom";
import { Refused, unfinished } from "../fault";
import type { Ending, Graded } from "../generated";
import { link, type Settings } from "../link";

/** A page lists no more solutions than this. */
export const MOST_SHOWN = 24;

type Counted = Ending & { count?: number };

export interface Solver {
  fields: Child[];
  respond(values: Settings): Promise<Child[]>;
}

export function headline(text: string): Node {
  return html("h2", { class: "headline", "aria-live": "polite" }, text);
}

export function note(text: string | undefined | false): Child {
  return text && html("p", { class: "note" }, sentence(text));
}

/** For a question that only adds to a result, and may be refused. */
export function unlessRefused(error: Error): undefined {
  if (error instanceof Refused) return undefined;
  throw error;
}

/** Only a proof says "no solution", and only a finished count is given as one. */
export function outcome({ status, count, limit }: Counted, found: number): Child[] {
  const uncounted = found > 0 ? `At least ${counted(found, "solution")}` : "Not settled";
  const text = count === undefined ? uncounted : counted(count, "solution");
  return [headline(status === "impossible" ? "No solution" : text), note(unfinished(limit))];
}

export function listing({ count }: Counted, solutions: string[]): Child[] {
  const items = solutions.slice(0, MOST_SHOWN).map((text) => html("li", {}, text));
  const hidden = BigInt(count ?? solutions.length) - BigInt(items.length);
  return [
    items.length > 0 && html("ul", { class: "solutions" }, ...items),
    note(hidden > 0 && `and ${hidden.toLocaleString("en")} more`),
  ];
}

export function grading(graded: Graded | undefined): Child {
  const reasons = graded?.reasons.map((reason) => ` It ${reason}.`).join("");
  return (
    graded?.grade && html("p", {}, html("span", { class: "badge" }, capital(graded.grade)), reasons)
  );
}

export function playLink(id: string | undefined): Child {
  return id && html("p", {}, html("a", { href: link("play", { id }) }, "Play this puzzle"));
}
