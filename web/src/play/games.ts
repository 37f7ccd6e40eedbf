// The games that the page deals.

import { among, type Choices, type FamilyName, NUMBER_GAMES } from "../fields";
import type { play } from "../generated";
import type { Settings } from "../link";

export const GAMES: Record<FamilyName, Choices> = {
  numbers: { ...NUMBER_GAMES, "four-fours": "Four fours", digits: "Digits" },
  alphametic: { alphametic: "Alphametic" },
  board: {
    coins: "Coins",
    toads: "Frogs",
    eight: "8-puzzle",
    fifteen: "15-puzzle",
    triangle: "Triangle",
    english: "English pegs",
    french: "French pegs",
    guarini: "Knights",
    rush: "Rush Hour",
    klotski: "Klotski",
  },
  network: { network: "Connect the places" },
};

/** The games whose heading links to their classic start. */
export const CLASSICS = ["toads", "triangle", "english", "french", "klotski"];

export function firstGame(family: FamilyName): string {
  return Object.keys(GAMES[family])[0] ?? "24";
}

/** The family of a link. */
export function familyOf({ id, game, preset }: Settings): FamilyName {
  if (id !== undefined) return among(GAMES, id.split(":")[0]) ?? "numbers";
  if (preset !== undefined) return "board";
  const families = Object.keys(GAMES) as FamilyName[];
  return families.find((family) => among(GAMES[family], game)) ?? "numbers";
}

/** A game as the engine's dealer knows it. */
export function dealing(game: string): Settings {
  return game === "four-fours" ? { game: "digits", pool: "4..4" } : { game };
}

/** The games whose boards are known only by their rules and their count of cells. */
const BY_SIZE: Choices = { "tiles 9": "eight", "tiles 16": "fifteen", "blocks 20": "klotski" };

/** The game that deals puzzles like this one, if any does. */
export function gameOf({ id, scene }: play.Played): string | undefined {
  const name = "game" in scene ? scene.game : scene.family;
  if (name === "digits" && id.includes(":4,4,4,4=")) return "four-fours";
  const sized = scene.family === "board" ? BY_SIZE[`${name} ${scene.layout.length}`] : undefined;
  return sized ?? among(GAMES[scene.family], name);
}

/** The headings that say more than a menu has room for. */
const TITLES: Choices = {
  24: "The 24 game",
  toads: "Frogs and toads",
  triangle: "Triangle peg solitaire",
  english: "English peg solitaire",
  french: "French peg solitaire",
};

export function titleOf(played: play.Played): string | undefined {
  const name = gameOf(played) ?? "";
  return TITLES[name] ?? GAMES[played.scene.family][name];
}
