// The engine's refusals and limits, in the words of the page's own fields.

import { button, type Child, html, sentence } from "./dom";
import type { Control } from "./fields";
import type { Quote, Refusal, Remedy } from "./generated";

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
    form.querySelector<Control>(`[name="${option}"]:not([type="hidden"])`) ??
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
  // The page cannot take advice that its menu has no entry for.
  if (wanted !== undefined && shown === undefined) return undefined;
  const take = (): void => {
    control.closest("details")?.setAttribute("open", "");
    control.focus();
    if (wanted === undefined) return;
    control.value = wanted;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const label = labelOf(control);
  const text = shown ? `${label}: ${shown}` : `${choices ? "Choose" : "Fill in"} “${label}”`;
  return button(`remedy-${option}-${wanted}`, {}, take, text);
}

function quotation(line: number, { before, fault, after }: Quote): Node {
  const number = html("span", { "aria-hidden": true }, `${line}`);
  const text = html("code", {}, before, fault && html("mark", {}, fault), after);
  return html("p", { class: "quoted" }, number, text);
}

/** A button that selects a line of the text box, unless the box has some other text. */
function jump(box: HTMLTextAreaElement, line: number, { fault }: Quote): Child {
  const lines = box.value.split("\n");
  const text = lines[line - 1];
  if (!box.value || !text?.includes(fault.split(/[\r\n…]/)[0] ?? "")) return undefined;
  const go = (): void => {
    const start = lines.slice(0, line - 1).reduce((sum, above) => sum + above.length + 1, 0);
    // With only the lines above it, the box tells how far down the line is, however they wrap.
    const ruler = box.cloneNode() as HTMLTextAreaElement;
    ruler.value = box.value.slice(0, start);
    box.after(ruler);
    const depth = ruler.scrollHeight > ruler.clientHeight ? ruler.scrollHeight : 0;
    ruler.remove();
    box.focus();
    box.setSelectionRange(start, start + text.length);
    box.scrollTop = depth - box.clientHeight / 2;
  };
  return button("go-to-line", {}, go, `Go to line ${line}`);
}

/**
 * Says what went wrong. With a form, it names the fields at fault and offers the remedies. The line
 * at fault is quoted if it is one of a file's, or of a text box's.
 */
export function fault(error: Error, form?: Element): Child[] {
  const refusal = error instanceof Refused ? error.refusal : undefined;
  const { file, line = 0, options = [], remedies = [] } = refusal ?? {};
  const boxes = [...(form?.querySelectorAll("textarea") ?? [])];
  const found = refusal?.quote;
  const toLine = found && boxes.map((box) => jump(box, line, found)).find(Boolean);
  const isOfMany = line > 1 || boxes.some((box) => box.value.trim().includes("\n"));
  const isLineNamed = line > 0 && (Boolean(file) || isOfMany);
  const labels = options.map((option) => form && labelOf(fieldOf(form, option)));
  const place = [file, ...labels, isLineNamed && `line ${line}`].filter(Boolean);
  const lead = place.length > 0 ? `${place.join(", ")}: ` : "";
  const offers = form ? remedies.map((remedy) => offer(form, remedy)) : [];
  const actions = [...offers, isLineNamed && toLine].filter(Boolean);
  return [
    html("p", { class: "fault", role: "alert" }, sentence(lead + error.message, Boolean(file))),
    isLineNamed && found && quotation(line, found),
    actions.length > 0 && html("div", { class: "actions remedies" }, ...actions),
  ];
}
