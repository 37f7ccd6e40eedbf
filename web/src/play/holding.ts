// A browser drops a click, and a drag loses its piece, if the control is replaced while it is held down.

const CONTROLS = "a, button, .route";

/** A context menu or another window can take the release, so those end a press too. */
const ENDINGS = ["pointerup", "pointercancel", "keyup", "contextmenu", "blur"];

let isHeld = false;

function hold({ target }: Event): void {
  isHeld = target instanceof Element && target.closest(CONTROLS) !== null;
}

function letGo(): void {
  isHeld = false;
}

addEventListener("pointerdown", (event) => event.button === 0 && hold(event));
addEventListener("keydown", (event) => event.key === " " && hold(event));
for (const ending of ENDINGS) addEventListener(ending, letGo);

/** Waits until no control is held down. Polling by frames lets the release's `click` fire first. */
export async function released(): Promise<void> {
  while (isHeld) await new Promise((resolve) => requestAnimationFrame(resolve));
}
