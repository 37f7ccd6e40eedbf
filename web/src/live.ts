// A form whose result follows it as the user types.

import { button, type Child, html, redraw } from "./dom";
import { abandon, Interrupted, telling } from "./engine";
import { fault } from "./fault";
import type { Settings } from "./link";

const PAUSE_MS = 180;

export interface Live {
  form: HTMLFormElement;
  result: HTMLElement;
}

function valuesOf(form: HTMLFormElement): Settings {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * `respond` gets the form's values by name after a pause, and only its latest result is shown.
 * `onInput` gets them at once, so that it can keep what was typed just before the user leaves.
 */
export function live(
  fields: Child[],
  respond: (values: Settings) => Promise<Child[]>,
  leaving: AbortSignal,
  onInput?: (values: Settings) => void,
): Live {
  const form = html("form", { class: "fields" }, ...fields);
  const result = html("div", { class: "result" });
  let pause: number | undefined;

  function show(children: Child[]): void {
    result.setAttribute("aria-busy", "false");
    redraw(result, ...children);
  }

  function run(): void {
    if (leaving.aborted) return;
    const retry = button("retry", {}, () => schedule(0), "Try again");
    const tell = (error: Error): void =>
      show([...fault(error, form), error instanceof Interrupted && retry]);
    respond(valuesOf(form)).then(show, telling(tell));
  }

  function schedule(delay: number): void {
    abandon();
    // What is shown belongs to the earlier input, and is dimmed until it is replaced.
    result.setAttribute("aria-busy", "true");
    clearTimeout(pause);
    pause = window.setTimeout(run, delay);
  }

  form.addEventListener("input", () => {
    onInput?.(valuesOf(form));
    schedule(PAUSE_MS);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  schedule(0);
  return { form, result };
}
