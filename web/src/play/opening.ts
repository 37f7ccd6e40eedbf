// From a link to its puzzle, as the player left it.

import { ask } from "../engine";
import { Refused } from "../fault";
import { among, GRADES } from "../fields";
import type { Notes, play } from "../generated";
import { freshSeed, type Settings } from "../link";
import { dealing, gameOf } from "./games";
import { type Saved, savedGame, savedGames, unplayed } from "./saved";

/** In place of a seed, it asks for a puzzle that this player has not had. */
export const NEW = "new";

/** The date on the player's own calendar, such as 20261225. It is the seed of the day. */
export function today(): string {
  const now = new Date();
  return String(now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate());
}

export interface Opened {
  game: play.Played;
  saved: Saved;
  warnings: string[];
}

function isDeal({ id, preset }: Settings): boolean {
  return id === undefined && preset === undefined;
}

/** The grade that a link names, or else deals. */
export function gradeOf(link: Settings): string | undefined {
  return link.grade?.toLowerCase() ?? (isDeal(link) ? "easy" : undefined);
}

function start(link: Settings): Promise<play.Played & Notes> {
  const { id, preset, game = "24", seed = today(), generator } = link;
  const grade = gradeOf(link);
  if (id !== undefined) return ask("play look", { id, graded: grade === undefined });
  if (preset !== undefined) return ask("board open", { preset });
  const deal = { ...dealing(game), grade, generator };
  if (seed !== NEW) return ask("play deal", { ...deal, seed, n: 1 });
  return ask("play deal", { ...deal, seed: freshSeed(), seen: savedGames().map(({ id }) => id) });
}

export async function open(link: Settings): Promise<Opened> {
  const first = await start(link);
  const { id, warnings = [] } = first;
  const earlier = savedGame(id);
  const isReplayed = link.seed === NEW && earlier?.isWon;
  const saved = { ...unplayed(id), ...(isReplayed ? {} : earlier), game: gameOf(first) };
  saved.grade = among(GRADES, gradeOf(link)) ?? saved.grade ?? first.grade;
  if (isDeal(link) && (link.seed ?? today()) === today()) saved.day = today();
  if (saved.moves.length === 0) return { game: first, saved, warnings };
  try {
    return { game: await ask("play look", { id, moves: saved.moves }), saved, warnings };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const lost = `your saved moves could not be played again: ${error.message}`;
    return { game: first, saved: { ...saved, ...unplayed(id) }, warnings: [lost] };
  }
}
