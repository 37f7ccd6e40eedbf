// Zooming and panning a box that scrolls. One finger, the wheel and the arrow keys scroll it unaided.

export interface Point {
  x: number;
  y: number;
}

/** `about` is the point of the window that stays put. A factor of 0 shows the whole picture. */
export type Zoom = (factor: number, about?: Point) => void;

/** What a button or a key zooms by. */
export const STEP = 2;

const KEYS: Record<string, number> = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 };

/** A notch of a mouse's wheel reports far more than a move on a touchpad does. */
const MOST_WHEEL = 30;

function pinch({ touches }: TouchEvent): { centre: Point; span: number } | undefined {
  const [one, other] = [touches[0], touches[1]];
  if (!one || !other) return undefined;
  return {
    centre: { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 },
    span: Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY)),
  };
}

export function zoomByKeys(element: HTMLElement, zoom: Zoom): void {
  element.addEventListener("keydown", (event) => {
    const factor = KEYS[event.key];
    if (factor === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    zoom(factor);
  });
}

export function zoomByHand(box: HTMLElement, zoom: Zoom): void {
  // A pinch on a touchpad comes as a wheel with Ctrl.
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = event.deltaMode === 0 ? event.deltaY : event.deltaY * MOST_WHEEL;
    const turn = Math.max(-MOST_WHEEL, Math.min(MOST_WHEEL, pixels));
    zoom(Math.exp(-turn / 100), { x: event.clientX, y: event.clientY });
  };
  box.addEventListener("wheel", onWheel, { passive: false });

  let last: ReturnType<typeof pinch>;
  const onTouch = (event: TouchEvent): void => {
    const now = pinch(event);
    if (now && event.cancelable) event.preventDefault();
    if (now && last && event.type === "touchmove") {
      zoom(now.span / last.span, last.centre);
      box.scrollBy(last.centre.x - now.centre.x, last.centre.y - now.centre.y);
    }
    last = now;
  };
  for (const type of ["touchstart", "touchmove", "touchend"] as const) {
    box.addEventListener(type, onTouch, { passive: false });
  }
}

/** Dragging `handle` with a mouse scrolls the box. */
export function panByMouse(box: HTMLElement, handle: HTMLElement): void {
  let grip: Point = { x: 0, y: 0 };
  handle.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse" || event.button !== 0) return;
    grip = { x: box.scrollLeft + event.clientX, y: box.scrollTop + event.clientY };
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || !handle.hasPointerCapture(event.pointerId)) return;
    box.scrollTo(grip.x - event.clientX, grip.y - event.clientY);
  });
}
