// The engine's refusals and limits, in the words of the page's own fields.

import { button, type Child, html, sentence } from "./dom";
import type { Control } from "./fields";
import type { Refusal, Remedy } from "./generated";

export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

/** Why a search has no complete result, if it has none. */
export function unfinished(limit: string | undefined): string | undefined {
  const cause =
    limit === "memory" ? "needs more memory than a page may take" : "is too large to finish";
  return limit && `the search ${cause}, so it proves nothing about what it did not reach`;
}

/** The field of an option. A menu may also offer flags, by their names. */
function fieldOf(form: Element, option: string): Control | null {
  return (
    form.querySelector<Control>(`[name="${option}"]`) ??
    form.querySelector(`option[value="${option}"]`)?.closest("select") ??
    null
  );
}

function labelOf(control: Control | null): string | undefined {
  return control?.labels?.[0]?.firstChild?.textContent ?? undefined;
}

/** A button that gives a remedy its value, or else leads to its field. */
function offer(form: Element, { option, value }: Remedy): Child {
  const control = fieldOf(form, option);
  if (!control) return undefined;
  const wanted = control.name === option ? value : option;
  const choices = control instanceof HTMLSelectElement ? [...control.options] : undefined;
  const shown = choices ? choices.find((choice) => choice.value === wanted)?.text : wanted;
  const take = (): void => {
    control.closest("details")?.setAttribute("open", "");
    control.focus();
    if (wanted === undefined || shown === undefined) return;
    control.value = wanted;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const text = shown ? `${labelOf(control)}: ${shown}` : `Fill in “${labelOf(control)}”`;
  return button(`remedy-${option}-${wanted}`, {}, take, text);
}

/** Says what went wrong. With a form, it names the fields at fault and offers the remedies. */
export function fault(error: Error, form?: Element): Child[] {
  const refusal = error instanceof Refused ? error.refusal : undefined;
  const { file, line = 0, options = [], remedies = [] } = refusal ?? {};
  const labels = options.map((option) => form && labelOf(fieldOf(form, option)));
  const place = [file, ...labels, (file ? line > 0 : line > 1) && `line ${line}`].filter(Boolean);
  const lead = place.length > 0 ? `${place.join(", ")}: ` : "";
  const offers = form ? remedies.map((remedy) => offer(form, remedy)).filter(Boolean) : [];
  return [
    html("p", { class: "fault", role: "alert" }, sentence(lead + error.message, Boolean(file))),
    offers.length > 0 && html("div", { class: "actions remedies" }, ...offers),
  ];
}
