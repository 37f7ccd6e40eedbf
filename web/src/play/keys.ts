// Which keys belong to the game, and which to the control that has the focus.

import type { Act, Table } from "./table";

export interface Player<Scene> {
  act(act: Act<Scene>): void;
  undo(): void;
}

/** A menu that was chosen from by pointer leaves the arrow keys to the game. */
export function yieldToGame(menu: HTMLSelectElement): void {
  menu.addEventListener("pointerdown", () => menu.classList.add("by-pointer"));
  menu.addEventListener("blur", () => menu.classList.remove("by-pointer"));
  menu.addEventListener("change", () => menu.matches(".by-pointer") && menu.blur());
}

function belongsToControl({ key, target }: KeyboardEvent, isUndo: boolean): boolean {
  if (target instanceof HTMLInputElement)
    return !isUndo || (target.value !== "" && !target.readOnly);
  return target instanceof HTMLSelectElement && !target.matches(".by-pointer") && key.length > 1;
}

export function playKey<Scene>(
  event: KeyboardEvent,
  table: Table<Scene>,
  player: Player<Scene>,
): void {
  const { key, target } = event;
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const isUndo = hasModifier && key === "z";
  if (belongsToControl(event, isUndo)) return;
  const acts = (!hasModifier && table.key?.(key)) || [];
  if (acts.length === 0 && !isUndo) return;
  event.preventDefault();
  // Else a space or Enter in the rest of the move would press the button that was clicked last.
  const isTyped = acts.length > 0 && key.length === 1;
  if (isTyped && target instanceof HTMLElement && !target.closest(".surface")) target.blur();
  if (isUndo) player.undo();
  for (const act of acts) player.act(act);
}
