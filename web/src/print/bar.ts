// The bar that stays in view: the Print button, and how the sheet is coming along.

import { button, type Child, capital, html, redraw } from "../dom";
import { stop } from "../engine";
import type { Progress } from "../protocol";

/** Pages that come sooner need no sign of work. */
const PATIENCE_MS = 300;

export interface Bar {
  element: HTMLElement;
  working(): void;
  /** `unit` is what the progress counts. */
  advance(progress: Progress, unit: string): void;
  ready(summary: string): void;
  /** There is nothing to print, for this reason. */
  halted(reason: string, action?: Child): void;
}

export function printBar(leaving: AbortSignal): Bar {
  let isWorking = false;
  let printsWhenReady = false;
  let patience: number | undefined;

  const printButton = button("print", { class: "primary" }, print, "Print");
  const status = html("span", { role: "status" });
  // The count stands outside the status, so that a screen reader does not read out every step.
  const count = html("span", { class: "count", hidden: true });
  const meter = html("progress", { "aria-label": "Progress", hidden: true });
  const stopButton = button("stop", {}, stop, "Stop");
  const actions = html("div", { class: "actions" });
  const report = html("p", { class: "note" }, status, count);
  const element = html("div", { class: "print-bar" }, printButton, report, actions, meter);

  function show(text: string, action?: Child): void {
    clearTimeout(patience);
    patience = undefined;
    status.textContent = text;
    count.hidden = !isWorking;
    meter.hidden = !isWorking;
    if (actions.firstChild !== action) redraw(actions, action);
  }

  function showWork(): void {
    show(printsWhenReady ? "It will print when ready." : "Making the sheet…", stopButton);
  }

  function print(): void {
    printsWhenReady = isWorking;
    if (isWorking) showWork();
    else window.print();
  }

  function working(): void {
    // Whoever goes on typing no longer expects the dialog.
    printsWhenReady = false;
    printButton.disabled = false;
    if (!meter.hidden) showWork();
    else patience ??= window.setTimeout(showWork, PATIENCE_MS);
    isWorking = true;
  }

  function advance({ stage, done, total }: Progress, unit: string): void {
    count.textContent = `${capital(stage)}: ${done} of ${total} ${unit}`;
    meter.max = total;
    meter.value = done;
  }

  function finish(text: string, action?: Child): void {
    isWorking = false;
    count.textContent = "";
    meter.removeAttribute("value");
    show(text, action);
  }

  function ready(summary: string): void {
    finish(summary);
    if (printsWhenReady) window.print();
  }

  function halted(reason: string, action?: Child): void {
    finish(reason, action);
    printButton.disabled = true;
  }

  function onKey(event: KeyboardEvent): void {
    if (!isWorking || !(event.ctrlKey || event.metaKey) || event.key !== "p") return;
    event.preventDefault();
    print();
  }

  addEventListener("keydown", onKey, { signal: leaving });
  return { element, working, advance, ready, halted };
}
