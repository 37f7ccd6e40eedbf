// The rules of digit puzzles, folded away until they are wanted.

import { html } from "../dom";
import { type Choices, checkbox, input } from "../fields";
import { DIGIT_LIMITS, EXTRAS } from "../labels";
import type { Settings } from "../link";

/** The names in a link's `allow`, as the engine reads them. */
function named(allow: string): string[] {
  const names = allow.toLowerCase().replace("sqrt", "root").split(/[ ,]/);
  return names.includes("all") ? Object.keys(EXTRAS) : names;
}

function group(legend: string, labels: Choices, box: (name: string) => HTMLInputElement): Node {
  const boxes = Object.entries(labels).map(([name, label]) => checkbox(label, box(name)));
  return html("fieldset", { class: "checks" }, html("legend", {}, legend), ...boxes);
}

/** To choose a `game` is to choose its operations, which the boxes may then change. */
export function digitRules(settings: Settings, game: HTMLSelectElement): HTMLElement {
  // The boxes of the operations have no names: together they fill this one option.
  const allow = input("allow", settings.allow ?? "", { type: "hidden" });
  const extras: HTMLInputElement[] = [];

  function extra(name: string): HTMLInputElement {
    const box = html("input", { type: "checkbox", value: name });
    box.addEventListener("input", () => {
      const ticked = extras.filter(({ checked }) => checked).map(({ value }) => value);
      allow.value = ticked.join(",") || "none";
      allow.disabled = false;
    });
    extras.push(box);
    return box;
  }

  function limit(name: string): HTMLInputElement {
    const checked = /^(true|yes|1)$/i.test(settings[name] ?? "");
    return html("input", { type: "checkbox", name, value: "true", checked });
  }

  const panel = html(
    "details",
    { class: "wide" },
    html("summary", {}, "Digit puzzles, such as four fours"),
    group("Also allow", EXTRAS, extra),
    group("Require", DIGIT_LIMITS, limit),
    allow,
  );

  function show(): void {
    const allowed = named(allow.value || (game.value === "digits" ? "all" : "none"));
    for (const box of extras) box.checked = allowed.includes(box.value);
    // A disabled field stays out of the link.
    allow.disabled = allow.value === "";
    panel.open ||= panel.querySelector(":checked") !== null;
  }
  game.addEventListener("input", () => {
    allow.value = "";
    show();
  });
  show();
  return panel;
}
