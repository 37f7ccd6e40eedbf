// Every game that has a sheet.

import { ALPHAMETIC_SHEET } from "./alphametic";
import { BOARD_SHEETS } from "./board";
import type { Game } from "./common";
import { NETWORK_SHEET } from "./network";
import { NUMBER_SHEETS } from "./numbers";

export type { Game };

export const GAMES: Game[] = [...NUMBER_SHEETS, ALPHAMETIC_SHEET, ...BOARD_SHEETS, NETWORK_SHEET];

/** The first game, if none has this name. */
export function gameNamed(name: string | undefined): Game {
  return GAMES.find((game) => game.name === name) ?? (GAMES[0] as Game);
}
