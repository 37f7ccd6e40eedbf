// Print: the sheet that `riddlekit sheet` makes, sent to the browser's own printing.

import { button, type Child, caution, html, redraw } from "../dom";
import { Interrupted } from "../engine";
import { seedNote } from "../generator";
import type { Settings } from "../link";
import type { Progress } from "../protocol";
import { printBar } from "./bar";
import { sheetForm } from "./form";
import { press, Unfilled } from "./press";
import type { Proof } from "./proof";
import { whyNoSheet } from "./refusal";

const NOT_READY = "The sheet is not ready. Print again once its pages are shown.";

export function print(link: Settings, leaving: AbortSignal): Node {
  const form = sheetForm(link, () => sheets.follow(form.order()));
  const linkedDeal = form.order().deal;
  const bar = printBar(leaving);
  const result = html("div", { class: "result" });
  const view = html(
    "section",
    { class: "sheets" },
    html("h1", {}, "Print a sheet"),
    bar.element,
    html("p", { class: "not-ready" }, NOT_READY),
    html("div", { class: "columns" }, form.element, result),
  );

  function begin(): void {
    // The styles print no page without this class, however the printing was started.
    view.classList.remove("ready");
    result.setAttribute("aria-busy", "true");
    bar.working();
  }

  function advance(progress: Progress): void {
    bar.advance(progress, form.order().question.settings.table ? "" : "puzzles");
  }

  function show(...children: Child[]): void {
    result.setAttribute("aria-busy", "false");
    redraw(result, ...children);
  }

  function showProof({ pictures, summary, remarks }: Proof): void {
    show(form.order().deal === linkedDeal && seedNote(link), ...remarks.map(caution), ...pictures);
    document.body.dataset.paper = String(form.order().question.settings.paper);
    view.classList.add("ready");
    bar.ready(summary);
  }

  function showFailure(error: Error): void {
    if (error instanceof Interrupted) {
      show();
      bar.halted("Stopped, so there is no sheet.", button("retry", {}, sheets.resume, "Try again"));
    } else if (error instanceof Unfilled) {
      show();
      bar.halted(error.message);
    } else {
      show(...whyNoSheet(error, form));
      const seeWhy = button("why", {}, () => result.scrollIntoView(), "See why");
      bar.halted("There is no sheet.", seeWhy);
    }
  }

  function finish(outcome: Proof | Error): void {
    if (outcome instanceof Error) showFailure(outcome);
    else showProof(outcome);
  }

  leaving.addEventListener("abort", () => document.body.removeAttribute("data-paper"));
  const sheets = press(form.order(), { begin, advance, finish }, leaving);
  return view;
}
