// The form of a sheet. It shows only the fields that apply, and keeps all of them in the link.

import { button, html } from "../dom";
import { FAMILIES, field as labelled, shareButton } from "../fields";
import { GENERATOR } from "../generated";
import { freshSeed, markStep, remember, type Settings } from "../link";
import type { Drawn, Field } from "./field";
import { GAMES, type Game, gameNamed } from "./games";
import { type Filled, type Order, orderOf } from "./order";
import { changeGame } from "./shelf";

export interface SheetForm {
  element: HTMLFormElement;
  /** What it asks for now. */
  order(): Order;
  /** Deals from the link's seed with this page's generator, whichever the link names. */
  useOwnGenerator(): void;
}

/** A field on the page. While it does not apply, a blank node keeps its place. */
interface Slot extends Drawn {
  field: Field;
  standIn: Text;
  /** Its value when it was last read. */
  value: string;
}

function gameMenu(chosen: Game): HTMLSelectElement {
  const option = (game: Game): Node =>
    html("option", { value: game.name, selected: game === chosen }, game.label);
  const group = ([family, label]: [string, string]): Node =>
    html("optgroup", { label }, ...GAMES.filter((game) => game.family === family).map(option));
  return html("select", { name: "game" }, ...Object.entries(FAMILIES).map(group));
}

export function sheetForm(link: Settings, onChange: () => void): SheetForm {
  let game = gameNamed(link.game);
  // The first links call the number of puzzles `count`.
  const { count, seed = freshSeed(), generator = GENERATOR, ...others } = link;
  let settings: Settings = { game: game.name, n: count, ...others, seed, generator };
  let slots: Slot[] = [];
  let filled: Filled[] = [];

  const menu = gameMenu(game);
  const menuField = labelled("Puzzles", menu, "menu");
  const usualFields = html("div", { class: "fields" }, menuField);
  const rareFields = html("div", { class: "fields" });
  const fold = html("details", {}, html("summary", {}, "More options"), rareFields);
  const redealButton = button("redeal", {}, redeal, "Other puzzles");
  const actions = html("div", { class: "actions" }, redealButton, shareButton());
  const element = html("form", {}, usualFields, fold, actions);

  /** The menu of games is left in place, since it has the focus. */
  function drawFields(): void {
    while (menuField.nextSibling) menuField.nextSibling.remove();
    rareFields.replaceChildren();
    slots = game.fields.map((field) => {
      const standIn = new Text();
      (field.isRare ? rareFields : usualFields).append(standIn);
      const drawn = field.draw(settings[field.name] ?? field.usual);
      return { field, standIn, value: drawn.read(), ...drawn };
    });
    readFields();
    fold.open ||= filled.some(
      ({ field, value }) => field.isRare && !field.isPinned && value !== field.usual,
    );
  }

  function readFields(): void {
    const values = Object.fromEntries(slots.map((slot) => [slot.field.name, slot.read()]));
    filled = [];
    for (const slot of slots) {
      const { field, element, standIn } = slot;
      const value = slot.read();
      // A choice that this game lacks stays in the link for the others, until the user changes it.
      if (field.isPinned) settings[field.name] = value;
      else if (value !== slot.value)
        settings[field.name] = value === field.usual ? undefined : value;
      slot.value = value;
      if (field.when?.(values) ?? true) {
        standIn.replaceWith(element);
        filled.push({ field, value });
      } else {
        element.replaceWith(standIn);
      }
    }
    redealButton.hidden = !seedBox();
    remember("print", settings);
  }

  function seedBox(): HTMLInputElement | null {
    return element.querySelector("[name=seed]");
  }

  function useOwnGenerator(): void {
    settings.generator = GENERATOR;
    readFields();
    onChange();
  }

  function redeal(): void {
    markStep();
    const box = seedBox();
    if (box) box.value = freshSeed();
    useOwnGenerator();
  }

  element.addEventListener("submit", (event) => event.preventDefault());
  element.addEventListener("input", ({ target }) => {
    // A new seed is for this page's own generator.
    if (target === seedBox()) settings.generator = GENERATOR;
    if (target === menu) {
      const chosen = gameNamed(menu.value);
      settings = changeGame(settings, game, chosen);
      game = chosen;
      drawFields();
    } else {
      readFields();
    }
    onChange();
  });
  drawFields();
  return { element, order: () => orderOf(game, filled, settings.generator), useOwnGenerator };
}
