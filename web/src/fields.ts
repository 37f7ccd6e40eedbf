// The controls that the views share.

import { type Attributes, button, html } from "./dom";
import { isWholeInLink, lastLink, link, type Settings } from "./link";

export type Choices = Record<string, string>;
export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const FAMILIES = {
  numbers: "Numbers",
  alphametic: "Alphametics",
  board: "Boards",
  network: "Networks",
};
export type FamilyName = keyof typeof FAMILIES;

export const NUMBER_GAMES: Choices = { 24: "24", countdown: "Countdown", krypto: "Krypto" };
export const GRADES: Choices = { easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert" };

/** A name from a link, if it is one of the choices. */
export function among<Name extends string>(
  choices: Record<Name, unknown>,
  name: string | null | undefined,
): Name | undefined {
  return Object.keys(choices).find((known): known is Name => known === name);
}

export function select(name: string, choices: Choices, chosen?: string): HTMLSelectElement {
  const option = ([value, label]: [string, string]): Node =>
    html("option", { value, selected: value === chosen }, label);
  return html("select", { name, "data-key": name }, ...Object.entries(choices).map(option));
}

const AS_TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export function input(name: string, value: string, attributes: Attributes = {}): HTMLInputElement {
  return html("input", { name, value, "data-key": name, ...AS_TYPED, ...attributes });
}

export function textarea(name: string, value: string, rows: number): HTMLTextAreaElement {
  return Object.assign(html("textarea", { name, rows, "data-key": name, ...AS_TYPED }), { value });
}

export function checkbox(label: string, box: HTMLInputElement): HTMLLabelElement {
  return html("label", { class: "check" }, box, label);
}

export function field(label: string, control: Control, className = ""): HTMLLabelElement {
  return html("label", { class: `field ${className}` }, html("span", {}, label), control);
}

/** Each tab leads to where the user last was in its family, or else to its `start`. */
export function familyTabs(
  view: string,
  chosen: FamilyName,
  start: (family: FamilyName) => Settings,
): HTMLElement {
  const tab = (family: FamilyName): Node => {
    const place = `${view}:${family}`;
    const attributes = {
      href: lastLink(place) ?? link(view, start(family)),
      "aria-current": family === chosen,
      "data-view": place,
      "data-key": family,
    };
    return html("a", attributes, FAMILIES[family]);
  };
  const families = Object.keys(FAMILIES) as FamilyName[];
  return html("nav", { class: "tabs", "aria-label": "Families" }, ...families.map(tab));
}

/** Where the clipboard is out of reach, as on plain HTTP, it shows the link to copy by hand. */
export function shareButton(): HTMLButtonElement {
  const label = "Copy link";
  const say = (text: string): void => {
    element.textContent = text;
    setTimeout(() => element.replaceChildren(label), 1500);
  };
  const copy = async (): Promise<void> => {
    try {
      if (isWholeInLink()) await navigator.clipboard.writeText(location.href);
      say(isWholeInLink() ? "Copied" : "Too long for a link");
    } catch {
      prompt("Copy this link", location.href);
    }
  };
  const element = button("share", { class: "quiet", "aria-live": "polite" }, copy, label);
  return element;
}
