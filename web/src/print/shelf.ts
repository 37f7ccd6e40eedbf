// What was typed for one game is put aside while another is chosen. It stays in the link, under a
// name such as `countdown.targets`, so that neither a change of game nor a reload loses it.

import type { Settings } from "../link";
import type { Game } from "./games";

/** The fields that some other game does not share, each with its name on the shelf. */
function places(game: Game): [name: string, shelved: string][] {
  return game.fields
    .filter(({ sharedBy }) => sharedBy !== "all")
    .map(({ name, sharedBy }) => [name, `${sharedBy ? `${game.family}-all` : game.name}.${name}`]);
}

/** The settings of a link, once its game has changed. */
export function changeGame(settings: Settings, from: Game, to: Game): Settings {
  const changed: Settings = { ...settings, game: to.name };
  function move(oldName: string, newName: string): void {
    changed[newName] = changed[oldName];
    delete changed[oldName];
  }
  for (const [name, shelved] of places(from)) move(name, shelved);
  for (const [name, shelved] of places(to)) move(shelved, name);
  return changed;
}
