// A box that shows a whole picture at first, and lets the user zoom in.

import { button, type Child, counted, html, redraw, sized, svgUrl } from "../../dom";
import type { Picture } from "../../generated";
import { type Point, panByMouse, STEP, zoomByHand, zoomByKeys } from "./gestures";

/** The pixels of a picture that make one rem. */
const REM = 16;

/** How far a small picture is enlarged to fill its box, and how far the user can enlarge any. */
const MOST_FITTED = 1.25;
const MOST_ZOOMED = 4;

/** A more detailed picture takes over once it would be shown at this share of its size. */
const LEGIBLE = 0.85;

/** What the window must keep for the controls of a tree, and for those of its steps. */
const CONTROLS = { tree: 100, steps: 200 };
const LEAST_HEIGHT = 300;

type Purpose = keyof typeof CONTROLS;

export interface Viewer {
  element: HTMLElement;
  /** The first picture is shown whole. Any others are the same with more labels, for zooming in. */
  show(pictures: Picture[], description: string): void;
}

/** The page's pixels to one of a picture's, which is more than 1 on a projector. */
function pixel(): number {
  return Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / REM;
}

function mostHeight(purpose: Purpose): number {
  return Math.max(LEAST_HEIGHT, Math.round(innerHeight / pixel() - CONTROLS[purpose]));
}

/** The size of picture that suits a box within this element. */
export function roomFor(
  parent: Element | null | undefined,
  purpose: Purpose,
): { width?: number; height: number } {
  const height = mostHeight(purpose);
  if (!parent) return { height };
  const padding = Number.parseFloat(getComputedStyle(parent).paddingLeft) || 0;
  return { width: Math.max(0, Math.floor((parent.clientWidth - 2 * padding) / pixel())), height };
}

export function viewer(purpose: Purpose, ...actions: Child[]): Viewer {
  const image = html("img", { draggable: "false" });
  const label = "Drawing. Plus and minus zoom, and 0 shows all of it";
  const box = html(
    "div",
    { class: "tree", tabindex: 0, role: "group", "aria-label": label },
    image,
  );
  const omitted = html("p", { class: "note" });
  const heightLimit = mostHeight(purpose);
  let pictures: Picture[] = [];
  let shown: Picture | undefined;
  let zoomed = 1;

  const zoomOut = button("zoom-out", { "aria-label": "Zoom out" }, () => zoom(1 / STEP), "−");
  const zoomIn = button("zoom-in", { "aria-label": "Zoom in" }, () => zoom(STEP), "+");
  const fit = button("zoom-fit", {}, () => zoom(0), "Fit");

  function layOut(): void {
    const [whole, finest] = [pictures[0], pictures[pictures.length - 1]];
    if (!whole || !finest) return;
    const unit = pixel();
    const scale = Math.min(
      (box.offsetWidth || whole.width) / whole.width,
      unit * Math.min(MOST_FITTED, heightLimit / whole.height),
    );
    const mostZoom = MOST_ZOOMED * Math.max(1, (unit * finest.width) / (scale * whole.width));
    zoomed = Math.max(1, Math.min(zoomed, mostZoom));
    const width = whole.width * scale * zoomed;
    const legible = pictures.filter((other) => LEGIBLE * unit * other.width <= width);
    const next = (zoomed > 1 && legible.pop()) || whole;
    sized(box, { width, height: (width * next.height) / next.width, fitted: whole.height * scale });
    box.classList.toggle("zoomed", zoomed > 1);
    zoomOut.setAttribute("aria-disabled", `${zoomed === 1}`);
    fit.setAttribute("aria-disabled", `${zoomed === 1}`);
    zoomIn.setAttribute("aria-disabled", `${zoomed === mostZoom}`);
    if (next !== shown) swap(next, next !== finest);
  }

  function swap(next: Picture, hasFiner: boolean): void {
    shown = next;
    image.src = svgUrl(next.svg);
    const advice = hasFiner ? " Zoom in to see more." : "";
    const missing = `There is no room for ${counted(next.left_out, "label")}.${advice}`;
    redraw(omitted, next.left_out > 0 && missing);
  }

  function zoom(factor: number, about?: Point): void {
    const [frame, before] = [box.getBoundingClientRect(), image.getBoundingClientRect()];
    const { x, y } = about ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    zoomed *= factor;
    layOut();
    const after = image.getBoundingClientRect();
    box.scrollBy(
      after.x + ((x - before.x) * after.width) / before.width - x,
      after.y + ((y - before.y) * after.height) / before.height - y,
    );
  }

  const zooms = html("div", { class: "actions zooms" }, zoomOut, zoomIn, fit);
  const tools = html("div", { class: "actions" }, zooms, ...actions);
  const element = html("div", { class: "viewer" }, box, tools, omitted);
  zoomByKeys(element, zoom);
  zoomByHand(box, zoom);
  panByMouse(box, image);
  // The box gets its width once it is on the page. Its height follows, so that waits for a frame.
  new ResizeObserver(() => requestAnimationFrame(layOut)).observe(tools);
  return {
    element,
    show(given, description) {
      pictures = given;
      image.alt = description;
      layOut();
    },
  };
}
