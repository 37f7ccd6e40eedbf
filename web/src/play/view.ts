// Play: choosing a puzzle, or opening the one that a link holds.

import { button, html, redraw } from "../dom";
import { ask, telling } from "../engine";
import { fault } from "../fault";
import {
  among,
  type Choices,
  FAMILIES,
  type FamilyName,
  field,
  GRADES,
  NUMBER_GAMES,
  select,
  tabs,
} from "../fields";
import { GENERATOR, type play as played } from "../generated";
import { seedNote } from "../generator";
import { freshSeed, link, remember, type Settings } from "../link";
import { alphameticTable } from "./alphametic";
import { boardTable } from "./board";
import { networkTable } from "./network";
import { numbersTable } from "./numbers";
import { resumed, startRound } from "./round";

const GAMES: Record<FamilyName, Choices> = {
  numbers: NUMBER_GAMES,
  alphametic: { alphametic: "Alphametic" },
  board: {
    coins: "Coins",
    eight: "Eight tiles",
    triangle: "Pegs",
    guarini: "Knights",
    rush: "Rush Hour",
    klotski: "Klotski",
  },
  network: { network: "Connect the places" },
};

const ROUNDS: Record<FamilyName, (game: played.Played, leaving: AbortSignal) => Node> = {
  numbers: (game, leaving) => startRound(numbersTable(), game, leaving),
  alphametic: (game, leaving) => startRound(alphameticTable(), game, leaving),
  board: (game, leaving) => startRound(boardTable(), game, leaving),
  network: (game, leaving) => startRound(networkTable(), game, leaving),
};

function firstGame(family: FamilyName): string {
  return Object.keys(GAMES[family])[0] ?? "24";
}

function familyOf({ id, game }: Settings): FamilyName {
  const families = Object.keys(GAMES) as FamilyName[];
  const ofGame = families.find((family) => among(GAMES[family], game));
  return (id === undefined ? ofGame : among(GAMES, id.split(":")[0])) ?? "numbers";
}

/** The date on the player's own calendar, such as 20261225. It is the seed of the day. */
function today(): string {
  const now = new Date();
  return String(now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate());
}

function unplayable(id: string): Node[] {
  const why =
    "This is a digit puzzle, and its steps cannot be made with the cards on this page. " +
    "Work it on paper, or type your steps into “riddlekit play” in a terminal.";
  const solve = link("solve", { family: "numbers", numbers: id });
  return [
    html("p", { class: "fault", role: "alert" }, why),
    html("p", {}, html("a", { href: solve }, "See its rules and solutions in Solve")),
  ];
}

/** How each puzzle of this visit was dealt. A link holds only the puzzle, so it cannot mislabel it. */
const deals = new Map<string, { grade: string; seed: string }>();

export function play(settings: Settings, leaving: AbortSignal): Node {
  const family = familyOf(settings);
  const asked = { grade: settings.grade?.toLowerCase() ?? "easy", seed: settings.seed ?? today() };
  const dealt = settings.id === undefined ? asked : deals.get(settings.id);
  const game = select("game", GAMES[family], settings.game);
  const grade = select("grade", dealt ? GRADES : { "": "Grade", ...GRADES }, dealt?.grade);
  const chosenGrade = (): string => grade.value || "easy";
  const isToday = dealt?.seed === today();
  const deal = (seed: string): void => {
    location.hash = link("play", {
      game: game.value,
      grade: chosenGrade(),
      seed,
      generator: GENERATOR,
    });
  };
  for (const choice of [game, grade]) {
    choice.addEventListener("change", () => deal(isToday ? today() : freshSeed()));
  }
  const title = html("h1", {}, FAMILIES[family]);
  const place = html("div", { class: "round" });

  async function open(): Promise<void> {
    const dealing = {
      ...asked,
      game: settings.game ?? game.value,
      generator: settings.generator,
      n: 1,
    };
    const start = await (settings.id === undefined
      ? ask("play deal", dealing)
      : ask("play look", { id: settings.id }));
    const { id, scene } = start;
    if (scene.family === "numbers" && scene.is_written) return redraw(place, ...unplayable(id));
    if (dealt) deals.set(id, dealt);
    const current = await resumed(start);
    if (leaving.aborted) return;
    const known = among(GAMES[family], "game" in scene ? scene.game : scene.family);
    game.value = known ?? game.value;
    remember("play", { id });
    title.textContent =
      known === "24" ? "The 24 game" : (GAMES[family][known ?? ""] ?? FAMILIES[family]);
    if (isToday) title.append(" ", html("small", {}, "Puzzle of the day"));
    redraw(place, seedNote(settings), ROUNDS[scene.family](current, leaving));
  }
  open().catch(telling((error) => redraw(place, ...fault(error))));

  const linkTo = (name: string): string =>
    link("play", { game: firstGame(name as FamilyName), grade: chosenGrade() });
  return html(
    "section",
    { class: "play" },
    html(
      "div",
      { class: "toolbar" },
      tabs(FAMILIES, family, linkTo),
      html(
        "div",
        { class: "choices" },
        Object.keys(GAMES[family]).length > 1 && field("Game", game, "bare"),
        field("Grade", grade, "bare"),
        button(
          "new",
          { class: "primary", "aria-label": "New puzzle" },
          () => deal(freshSeed()),
          "New",
        ),
        !isToday &&
          button("today", { title: "The puzzle of the day" }, () => deal(today()), "Today"),
      ),
    ),
    title,
    place,
  );
}
