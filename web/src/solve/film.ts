// A series of pictures, with controls that step through it or play it.

import { button, type Child, html, redraw } from "../dom";

export interface Frame {
  picture: Child[];
  caption: string;
}

/**
 * Frame 0 is the start, and `frames` is the last. `draw` is also told which was shown before. While
 * the film plays, each stays for `frameMs`.
 */
export function film(
  frames: number,
  draw: (frame: number, previous: number) => Frame,
  label: string,
  frameMs: number,
): HTMLElement {
  const screen = html("div", { class: "screen" });
  const status = html("p", { class: "note", role: "status" });
  const slider = html("input", { type: "range", max: frames, value: 0, "aria-label": label });
  const toggle = button("watch", { class: "primary" }, () => (timer ? pause() : watch()), "Watch");
  let shown = 0;
  let timer: number | undefined;

  function show(frame: number): void {
    if (frame < 0 || frame > frames) return;
    const { picture, caption } = draw(frame, shown);
    shown = frame;
    slider.value = `${frame}`;
    redraw(status, caption);
    redraw(screen, ...picture);
  }

  function pause(): void {
    clearInterval(timer);
    timer = undefined;
    toggle.textContent = "Watch";
  }

  function watch(): void {
    show(shown === frames ? 0 : shown + 1);
    toggle.textContent = "Pause";
    const tick = (): void => (screen.isConnected && shown < frames ? show(shown + 1) : pause());
    timer = window.setInterval(tick, frameMs);
  }

  function jump(frame: number): void {
    pause();
    show(frame);
  }

  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  show(0);
  const back = button("back", {}, () => jump(shown - 1), "Back");
  const next = button("next", {}, () => jump(shown + 1), "Next");
  // The controls come first, so that no picture or caption can move them.
  const controls = html("div", { class: "actions" }, toggle, back, next, slider);
  return html("div", { class: "film" }, controls, screen, status);
}
