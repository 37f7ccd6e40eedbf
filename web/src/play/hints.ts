// The hints that a player has asked for. They stay in sight while the player follows them.

import { type Child, html } from "../dom";
import { ask } from "../engine";
import type { Hints, Saved } from "./saved";

/** A hint is still being followed for this many moves. */
const FOLLOWING_MOVES = 3;

function startsWith(whole: string[], start: string[]): boolean {
  return start.every((item, index) => item === whole[index]);
}

function isSame(one: string[], other: string[]): boolean {
  return one.length === other.length && startsWith(one, other);
}

/** The hints for where the player stands, if any were asked for. */
function present({ hints, moves }: Saved): Hints | undefined {
  return hints.find(({ after }) => isSame(after, moves));
}

export function hasMoreHints(game: Saved): boolean {
  const hints = present(game);
  return !game.isWon && (!hints || hints.seen < hints.texts.length);
}

/** Adds one more hint to those that the player has seen. The set before it stays. */
export async function takeHint(game: Saved): Promise<void> {
  const { id, moves } = game;
  const texts = present(game)?.texts ?? (await ask("play hint", { id, moves })).hints;
  const known = game.hints.find((hints) => isSame(hints.texts, texts));
  const seen = Math.min((known?.seen ?? 0) + 1, texts.length);
  const earlier = game.hints.filter((hints) => hints !== known).slice(0, 1);
  game.hints = [{ after: moves, texts, seen }, ...earlier];
}

/** The last hint, if the player has just asked for it or may be following it. */
export function latestHint(game: Saved): string | undefined {
  const now = present(game);
  const { after = [], texts = [], seen = 0 } = now ?? game.hints[0] ?? {};
  const text = texts[seen - 1];
  if (now || !text) return text;
  // The last move may have grown, as when a car slides on.
  const since = game.moves.length - after.length;
  const isFollowed =
    startsWith(game.moves, after.slice(0, -1)) && since >= 0 && since <= FOLLOWING_MOVES;
  return isFollowed ? `Earlier hint: ${text}` : undefined;
}

export function drawHints(game: Saved): Child[] {
  const now = present(game);
  const earlier = game.hints.filter((hints) => hints !== now);
  const list = ({ texts, seen }: Hints): Node =>
    html("ol", {}, ...texts.slice(0, seen).map((text) => html("li", {}, text)));
  const section = (name: string, title: string, sets: Hints[]): Child =>
    sets.length > 0 && html("div", { class: name }, html("h2", {}, title), ...sets.map(list));
  if (game.isWon) return [];
  return [
    section("present", "Hints", now ? [now] : []),
    section("earlier", "Earlier hints", earlier),
  ];
}
