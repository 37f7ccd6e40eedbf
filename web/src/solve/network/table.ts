// The tables of a network's result.

import { html } from "../../dom";

export function costHeading(unit: string | undefined): string {
  return unit ? `Cost (${unit})` : "Cost";
}

/** It scrolls by itself where it is too wide. */
export function table(label: string, headings: (string | false)[], rows: Node[]): HTMLElement {
  const cells = headings.map((heading) => heading !== false && html("th", {}, heading));
  const head = html("thead", {}, html("tr", {}, ...cells));
  return html(
    "div",
    { class: "routes", tabindex: 0, role: "group", "aria-label": label },
    html("table", {}, head, html("tbody", {}, ...rows)),
  );
}
