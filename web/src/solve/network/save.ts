// Buttons that save a file. It is made in the page, so nothing is requested.

import { button, html } from "../../dom";

/** How long the browser is given to start on the file. */
const KEPT_MS = 60_000;

function save(title: string, ending: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  html("a", { href, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export function saveSvg(current: () => [title: string, svg: string]): Node {
  const press = (): void => {
    const [title, svg] = current();
    save(title, "svg", new Blob([svg], { type: "image/svg+xml" }));
  };
  return button("save-svg", {}, press, "Save as SVG");
}

export function saveCsv(title: string, csv: string): Node {
  // Excel takes a file for UTF-8 only if it starts with this mark.
  const mark = /\P{ASCII}/u.test(csv) ? "\uFEFF" : "";
  const press = (): void => save(title, "csv", new Blob([mark, csv], { type: "text/csv" }));
  return button("save-csv", {}, press, "Save as CSV");
}
