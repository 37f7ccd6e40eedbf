// The kinds of field that a sheet's form is made of.

import { type Attributes, html } from "../dom";
import { type Choices, checkbox, field, input, select, textarea } from "../fields";
import type { Settings } from "../link";

export interface Drawn {
  element: HTMLElement;
  read(): string;
}

export interface Field {
  /** Its name in a link, and that of its option. */
  name: string;
  label: string;
  /** Its value unless the link has another. */
  usual: string;
  draw(value: string): Drawn;
  /** Whether it applies, given the values of all the game's fields. */
  when?(values: Settings): boolean;
  /** The options that its value gives, if those are not just its own. */
  give?(value: string): Settings;
  /** The option that takes its text as a file, and the name of that in the key's command. */
  file?: { option: string; name: string };
  /** What to ask for while it is blank, if there is no sheet without it. */
  promptIfBlank?: string;
  /** Which games share its value. By default each has its own. */
  sharedBy?: "family" | "all";
  /** Whether it is folded away. */
  isRare?: boolean;
  /** Whether a deal that is under way still serves after it has changed. */
  keepsDeal?: boolean;
  /** Whether a link has even its usual value, which may differ on another day or device. */
  isPinned?: boolean;
}

export function rare(field: Field): Field {
  return { ...field, isRare: true };
}

/** The first choice is the usual one, unless another is named. */
export function menu(
  name: string,
  label: string,
  choices: Choices,
  usual = Object.keys(choices)[0] ?? "",
): Field {
  const draw = (value: string): Drawn => {
    const control = select(name, choices, Object.keys(choices).includes(value) ? value : usual);
    return { element: field(label, control, "menu"), read: () => control.value };
  };
  return { name, label, usual, draw };
}

function typed(name: string, label: string, attributes: Attributes, className = ""): Field {
  const draw = (value: string): Drawn => {
    const control = input(name, value, attributes);
    return { element: field(label, control, className), read: () => control.value };
  };
  return { name, label, usual: "", draw };
}

export function word(name: string, label: string, placeholder = ""): Field {
  return typed(name, label, { placeholder });
}

export function line(name: string, label: string, placeholder = ""): Field {
  return typed(name, label, { placeholder }, "wide");
}

export function number(name: string, label: string, placeholder = ""): Field {
  return typed(name, label, { placeholder, inputmode: "numeric" });
}

/** One number or a range, which may be typed as `1 to 9` or `1-9` too. */
export function range(name: string, label: string, placeholder: string): Field {
  const give = (value: string): Settings => ({
    [name]: value.trim().replace(/(\d)\s*(?:to|[-–—…]|\.{2,})\s*/i, "$1.."),
  });
  return { ...word(name, label, placeholder), give };
}

export function lines(name: string, label: string, placeholder: string, hint: string): Field {
  const draw = (value: string): Drawn => {
    const control = Object.assign(textarea(name, value, 5), { placeholder });
    const note = hint && html("p", { class: "note" }, hint);
    const element = html("div", { class: "wide" }, field(label, control), note);
    return { element, read: () => control.value };
  };
  return { name, label, usual: "", draw };
}

export function tick(name: string, label: string): Field {
  const draw = (value: string): Drawn => {
    const box = input(name, "true", { type: "checkbox", checked: /^(true|yes|1)$/i.test(value) });
    return { element: checkbox(label, box), read: () => (box.checked ? "true" : "") };
  };
  return { name, label, usual: "", draw };
}

/** Boxes that together fill one option with `all`, `none` or a list of their names. */
export function ticks(name: string, label: string, choices: Choices, usual: string): Field {
  const draw = (value: string): Drawn => {
    const named = value.split(",");
    const group = html("fieldset", { class: "checks wide" }, html("legend", {}, label));
    const boxes = Object.entries(choices).map(([choice, text]) => {
      const checked = value === "all" || named.includes(choice);
      const box = html("input", { type: "checkbox", value: choice, checked });
      group.append(checkbox(text, box));
      return box;
    });
    const read = (): string => {
      const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
      return ticked.length === boxes.length ? "all" : ticked.join(",") || "none";
    };
    return { element: group, read };
  };
  return { name, label, usual, draw };
}
