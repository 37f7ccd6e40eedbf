// Play: the menus that choose a puzzle, and the round of the one that the link holds.

import { button, type Child, caution, html, redraw } from "../dom";
import { telling } from "../engine";
import { fault } from "../fault";
import { FAMILIES, type FamilyName, familyTabs, field, GRADES, select } from "../fields";
import { GENERATOR } from "../generated";
import { seedNote } from "../generator";
import { go, link, remember, type Settings } from "../link";
import { alphameticTable } from "./alphametic";
import { boardTable } from "./board";
import { CLASSICS, familyOf, firstGame, GAMES, titleOf } from "./games";
import { released } from "./holding";
import { yieldToGame } from "./keys";
import { networkTable } from "./network";
import { numbersTable } from "./numbers";
import { gradeOf, NEW, type Opened, open, today } from "./opening";
import { startRound } from "./round";
import { isUnderWay, savedGames } from "./saved";

const ROUNDS: Record<FamilyName, (opened: Opened, leaving: AbortSignal) => Node> = {
  numbers: ({ game, saved }, leaving) => startRound(numbersTable(game.id), game, saved, leaving),
  alphametic: ({ game, saved }, leaving) => startRound(alphameticTable(), game, saved, leaving),
  board: ({ game, saved }, leaving) => startRound(boardTable(), game, saved, leaving),
  network: ({ game, saved }, leaving) => startRound(networkTable(), game, saved, leaving),
};

function heading(family: FamilyName, { game: played, saved: { game, day } }: Opened): Child[] {
  const classic = html("a", { href: link("play", { preset: game }) }, "Classic start");
  return [
    titleOf(played) ?? FAMILIES[family],
    " ",
    day === today() && html("small", {}, "Puzzle of the day"),
    " ",
    CLASSICS.includes(game ?? "") && html("small", {}, classic),
  ];
}

/** A puzzle of no known game or grade leaves that menu showing its name. */
function showChoice(menu: HTMLSelectElement, name: string, value: string | undefined): void {
  if (value === undefined) menu.prepend(html("option", { value: "", disabled: true }, name));
  menu.value = value ?? "";
}

export function play(settings: Settings, leaving: AbortSignal): Node {
  const family = familyOf(settings);
  const game = select("game", GAMES[family], settings.game);
  const grade = select("grade", GRADES, gradeOf(settings));
  const tabs = html("div", { class: "families" });
  const title = html("h1", {}, FAMILIES[family]);
  const place = html("div", { class: "round" });
  const chosenGrade = (): string => grade.value || "easy";
  let isOfToday = false;

  function deal(seed: string): void {
    const chosen = { game: game.value || firstGame(family), grade: chosenGrade() };
    go(link("play", { ...chosen, seed, generator: GENERATOR }));
  }

  /** A game and a grade lead back to the puzzle that was left unfinished there. */
  function choose(): void {
    const left = savedGames()
      .reverse()
      .find(
        (saved) => saved.game === game.value && saved.grade === grade.value && isUnderWay(saved),
      );
    if (left) go(link("play", { id: left.id, grade: left.grade }));
    else deal(isOfToday ? today() : NEW);
  }

  function drawTabs(): void {
    const start = (other: FamilyName): Settings => ({
      game: firstGame(other),
      grade: chosenGrade(),
    });
    redraw(tabs, familyTabs("play", family, start));
  }

  function begin(opened: Opened): void {
    if (leaving.aborted) return;
    const { saved, warnings } = opened;
    const linkById = { id: saved.id, grade: saved.grade };
    // The engine knows more names than the menus do, such as `frogs`. An id shows its family.
    if (opened.game.scene.family !== family) {
      location.replace(link("play", linkById));
      return;
    }
    showChoice(game, "Game", saved.game);
    showChoice(grade, "Grade", saved.grade);
    isOfToday = saved.day === today();
    remember("play", linkById, family);
    drawTabs();
    redraw(title, ...heading(family, opened));
    const notes = warnings.map(caution);
    redraw(place, seedNote(settings), ...notes, ROUNDS[opened.game.scene.family](opened, leaving));
  }

  for (const menu of [game, grade]) {
    yieldToGame(menu);
    menu.addEventListener("change", choose);
  }
  drawTabs();
  const refuse = telling((error) => redraw(place, ...fault(error)));
  open(settings).finally(released).then(begin, refuse);
  const choices = html(
    "div",
    { class: "choices" },
    Object.keys(GAMES[family]).length > 1 && field("Game", game, "bare"),
    field("Grade", grade, "bare"),
    button("today", { title: "The puzzle of the day" }, () => deal(today()), "Today"),
    button("new", { class: "primary", "aria-label": "New puzzle" }, () => deal(NEW), "New"),
  );
  const toolbar = html("div", { class: "toolbar" }, tabs, choices);
  return html("section", { class: "play" }, toolbar, title, place);
}
