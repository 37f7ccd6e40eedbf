// What a filled form asks of the engine.

import type { FamilyName } from "../fields";
import type { Question, Typed } from "../protocol";
import type { Field } from "./field";
import type { Game } from "./games";

export interface Order {
  question: Question<`${FamilyName} sheet`>;
  /** The same for two orders if the deal of one serves the other. */
  deal: string;
  /** What the teacher must still type, before there is anything to ask. */
  promptIfBlank: string | undefined;
}

/** A field that applies, and its value. */
export interface Filled {
  field: Field;
  value: string;
}

export function orderOf(game: Game, filled: Filled[], generator: string | undefined): Order {
  const settings: Order["question"]["settings"] = { ...game.settings };
  const typed: Typed[] = [];
  for (const { field, value } of filled) {
    if (!field.file) {
      Object.assign(settings, field.give?.(value) ?? { [field.name]: value });
    } else if (value.trim()) {
      const { option, name } = field.file;
      settings[option] = settings[option] ? [settings[option], name].flat() : name;
      typed.push({ name, label: field.label, text: value });
    }
  }
  if ("seed" in settings) settings.generator = generator;

  const dealing = filled.filter(({ field }) => !field.keepsDeal);
  const needed = filled.filter(({ field }) => field.promptIfBlank);
  return {
    question: { verb: `${game.family} sheet`, settings, typed },
    deal: JSON.stringify([
      game.name,
      generator,
      dealing.map(({ field, value }) => [field.name, value]),
    ]),
    promptIfBlank: needed.some(({ value }) => value.trim())
      ? undefined
      : needed[0]?.field.promptIfBlank,
  };
}
