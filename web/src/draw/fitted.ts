// Text that shrinks to fit a card or a piece, and so never breaks.

import { html, sized } from "../dom";

const SAMPLE_PX = 100;

let ruler: CanvasRenderingContext2D | null | undefined;

/** In the lettering of cards and pieces. */
export function widthInEms(text: string): number {
  if (ruler === undefined) {
    ruler = html("canvas").getContext("2d");
    const family = getComputedStyle(document.documentElement).getPropertyValue("--serif");
    if (ruler) ruler.font = `600 ${SAMPLE_PX}px ${family}`;
  }
  return ruler ? ruler.measureText(text).width / SAMPLE_PX : text.length;
}

/** The styles give it the width `--fit`. */
export function fitted(text: string): HTMLElement {
  return sized(html("span", { class: "fitted" }, text), { ems: widthInEms(text) });
}
