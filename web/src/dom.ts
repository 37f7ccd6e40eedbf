// Building elements. Strings become text nodes and never markup, whoever wrote them.

export type Child = Node | string | null | undefined | false;
export type Attributes = Record<string, string | number | boolean | undefined>;

/** Control codes, and the marks that turn the direction of the text around them. */
const STEERING = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

function printable(text: string): string {
  return text.replace(STEERING, (mark) => `\\u{${mark.charCodeAt(0).toString(16)}}`);
}

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || (value === false && !name.startsWith("aria-"))) continue;
    element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) element.append(typeof child === "string" ? printable(child) : child);
  }
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** `key` names the button across redraws, so that it keeps the focus. */
export function button(
  key: string,
  attributes: Attributes,
  press: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const element = html("button", { type: "button", "data-key": key, ...attributes }, ...children);
  element.addEventListener("click", press);
  return element;
}

/** What a screen reader says in place of a drawing. */
export function spoken(text: string, ...drawing: Child[]): Node[] {
  const drawn = html("span", { class: "drawn", "aria-hidden": true }, ...drawing);
  return [html("span", { class: "unseen" }, text), drawn];
}

/** Sets the custom properties that the styles lay an element out by. */
export function sized<E extends HTMLElement>(element: E, sizes: Record<string, number>): E {
  for (const [name, size] of Object.entries(sizes))
    element.style.setProperty(`--${name}`, `${size}`);
  return element;
}

export function svgUrl(source: string): string {
  return `data:image/svg+xml,${encodeURIComponent(source)}`;
}

/** An SVG document as an image, in which no script runs and no link loads. */
export function picture(source: string, alt: string, className: string): HTMLImageElement {
  return html("img", { src: svgUrl(source), alt, class: className });
}

export function caution(warning: string): HTMLElement {
  return html("p", { class: "note caution" }, sentence(warning));
}

let isRedrawing = false;

/**
 * Replaces the children. The focus goes to a control that has `data-takes-focus`, or else back to the
 * one with the same key.
 */
export function redraw(parent: HTMLElement, ...children: Child[]): void {
  const focused = document.activeElement;
  const key = parent.contains(focused) ? focused?.getAttribute("data-key") : null;
  parent.replaceChildren();
  fill(parent, {}, children);
  const controls = key ? [...parent.querySelectorAll<HTMLElement>("[data-key]")] : [];
  const former = controls.find((other) => other.dataset.key === key) ?? controls[0];
  isRedrawing = true;
  (parent.querySelector<HTMLElement>("[data-takes-focus]") ?? former)?.focus({
    preventScroll: true,
  });
  isRedrawing = false;
}

/** Calls `reached` when the user moves the keyboard's focus to a control. */
export function onReach<E extends HTMLElement>(control: E, reached: () => void): E {
  control.addEventListener("focus", () => {
    if (!isRedrawing && control.matches(":focus-visible")) reached();
  });
  return control;
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** One of the engine's messages, which are clauses, as a sentence. A name keeps its case. */
export function sentence(clause: string, startsWithName = false): string {
  const text = clause.replace(/`([^`]*)`/g, "“$1”") + (/[.?!]$/.test(clause) ? "" : ".");
  return startsWithName ? text : capital(text);
}

export function counted(count: number | string, noun: string): string {
  return `${BigInt(count).toLocaleString("en")} ${noun}${`${count}` === "1" ? "" : "s"}`;
}
