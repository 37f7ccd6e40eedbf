// The player's latest games, which the browser keeps so that no reload or link loses a move.

import { keep, recall } from "../storage";

const MOST_GAMES = 200;

/** Moves that Start again or Show me took away. Undo brings them back once `kept` moves are left. */
export interface Detour {
  kept: number;
  moves: string[];
  wasShown: boolean;
  hints: Hints[];
}

/** The hints for the position after some moves, of which the player has seen the first few. */
export interface Hints {
  after: string[];
  texts: string[];
  seen: number;
}

export interface Saved {
  id: string;
  game?: string | undefined;
  grade?: string | undefined;
  /** The date on which it was the puzzle of the day. */
  day?: string | undefined;
  moves: string[];
  isWon: boolean;
  /** Whether Show me has helped. */
  wasShown: boolean;
  detours: Detour[];
  /** The latest come first. */
  hints: Hints[];
}

/** The latest comes last. They are read anew each time, since another tab may have saved one. */
export function savedGames(): Saved[] {
  try {
    return [...JSON.parse(recall("localStorage", "games") ?? "[]")];
  } catch {
    return [];
  }
}

export function savedGame(id: string): Saved | undefined {
  return savedGames().find((game) => game.id === id);
}

export function unplayed(id: string): Saved {
  return { id, moves: [], isWon: false, wasShown: false, detours: [], hints: [] };
}

export function isUnderWay({ moves, isWon }: Saved): boolean {
  return moves.length > 0 && !isWon;
}

export function save(game: Saved): void {
  const games = savedGames().filter(({ id }) => id !== game.id);
  if (games.length >= MOST_GAMES) {
    // The oldest makes room, but work in progress is the last to go.
    const idle = games.findIndex((other) => !isUnderWay(other));
    games.splice(Math.max(idle, 0), 1);
  }
  keep("localStorage", "games", JSON.stringify([...games, game]));
}
