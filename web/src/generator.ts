// What a link's seed means, which depends on the version of the generator.

import { type Child, html } from "./dom";
import type { Settings } from "./link";

/** Links of the first generator name none. From its seeds, these games may deal other puzzles. */
const DEALT_ANEW = /^(network .*|alphametic .*|coins hard|triangle (medium|hard))$/i;

export function seedNote({ seed, generator, game, grade }: Settings): Child {
  const change = game === "network" ? "dealt other puzzles" : "may have dealt another puzzle";
  const text = `This link names no generator. If it comes from riddlekit 0.1, its seed ${change} there.`;
  const isInDoubt = seed !== undefined && !generator && DEALT_ANEW.test(`${game} ${grade}`);
  return isInDoubt && html("p", { class: "note caution", role: "note" }, text);
}
