// One puzzle in play, of any family: its moves, undo, hints and "show me".

import { button, html, redraw, sentence } from "../dom";
import { abandon, ask, telling } from "../engine";
import { shareButton } from "../fields";
import type { play } from "../generated";
import { drawHints, hasMoreHints, latestHint, takeHint } from "./hints";
import { released } from "./holding";
import { playKey } from "./keys";
import { type Saved, save, savedGame } from "./saved";
import type { Act, Table } from "./table";

const SHOWN_MOVE_MS = 650;

type Remark = [text: string, tone: "plain" | "hint" | "right" | "wrong"];

/** A piece of work may leave a remark, which stands until the next. */
type Work = () => Promise<Remark | undefined>;

/** `table` is that of the game's family, and `start` is the game after the moves of `left`. */
export function startRound<Scene>(
  table: Table<Scene>,
  start: play.Played,
  left: Saved,
  leaving: AbortSignal,
): Node {
  let game = start;
  let saved = left;
  /** The game as this tab last saved or read it. */
  let stored = "";
  let remark: Remark | undefined;
  /** There is one while Show me runs. */
  let showing: AbortController | undefined;
  let turn = Promise.resolve();

  const surface = html("div", { class: "surface" });
  const status = html("p", { class: "status", role: "status" });
  const hints = html("div", { class: "hints" });
  const undoButton = button("undo", {}, () => request(undo), "Undo");
  const hintButton = button("hint", {}, () => request(hint), "Hint");
  const showButton = button("show", {}, () => (showing ? takeOver() : startShowing()), "Show me");
  const restartButton = button(
    "restart",
    { class: "quiet" },
    () => request(restart),
    "Start again",
  );

  function standing(): Remark {
    const { verdict } = game;
    const outcome = saved.wasShown ? "Shown" : "Solved";
    if (verdict?.correct) return [sentence(`${outcome}: ${verdict.message}`), "right"];
    if (showing) return ["Watch, or press anything to take over.", "plain"];
    if (remark) return remark;
    if (verdict) return [sentence(`Not yet: ${verdict.message}`), "wrong"];
    const followed = latestHint(saved);
    return followed ? [followed, "hint"] : [table.guide(game.scene as Scene), "plain"];
  }

  function drawControls(): void {
    const [text, tone] = standing();
    status.dataset.tone = tone;
    if (status.textContent !== text) redraw(status, html("span", {}, text));
    // A text that overflows its box can be scrolled by keys too.
    if (status.scrollHeight > status.clientHeight) status.tabIndex = 0;
    else status.removeAttribute("tabindex");
    redraw(hints, ...drawHints(saved));
    showButton.textContent = showing ? "Pause" : "Show me";
    // A button that is truly disabled would drop the keyboard's focus.
    const hasPast = game.moves.length > 0 || saved.detours.length > 0;
    undoButton.setAttribute("aria-disabled", String(!hasPast));
    hintButton.setAttribute("aria-disabled", String(!hasMoreHints(saved)));
    showButton.setAttribute("aria-disabled", String(saved.isWon));
  }

  function draw(): void {
    saved.moves = game.moves;
    saved.isWon = game.verdict?.correct === true;
    if (JSON.stringify(saved) !== stored) save(saved);
    stored = JSON.stringify(saved);
    if (saved.isWon) showing = undefined;
    const drawing = table.draw(game.scene as Scene, act, saved.isWon);
    if (drawing.parentNode !== surface) redraw(surface, drawing);
    surface.classList.toggle("hinted", saved.hints.length > 0);
    drawControls();
  }

  function queue(work: Work): void {
    const refuse = telling(({ message }) => {
      takeOver();
      conclude([sentence(message), "wrong"]);
    });
    const run = (): Promise<void> => catchUp().then(work).finally(released).then(conclude, refuse);
    turn = turn.then(() => (leaving.aborted ? undefined : run()));
  }

  /** The game as another tab has left it, if one has played on. */
  function playedElsewhere(): Saved | undefined {
    const latest = savedGame(game.id);
    return JSON.stringify(latest) === stored ? undefined : latest;
  }

  async function catchUp(): Promise<undefined> {
    const latest = playedElsewhere();
    if (!latest) return;
    takeOver();
    table.release?.();
    await reach(latest.moves);
    saved = latest;
    stored = JSON.stringify(latest);
  }

  function conclude(last: Remark | undefined): void {
    remark = last;
    draw();
  }

  /** Work that the player has asked for. */
  function request(work: Work): void {
    takeOver();
    queue(work);
  }

  async function reach(moves: string[]): Promise<undefined> {
    game = await ask("play look", { id: game.id, moves });
  }

  function act(onScene: Act<Scene>): void {
    request(async () => {
      const change = saved.isWon ? undefined : onScene(game.scene as Scene);
      if (typeof change === "string") return reach([...game.moves, change]);
      return change && reach([...game.moves.slice(0, -1), ...change.instead]);
    });
  }

  /** Notes that all but the first few moves are about to be taken away. */
  function setAside(kept: number): void {
    const { wasShown, hints } = saved;
    saved.detours.push({ kept, moves: game.moves, wasShown, hints });
  }

  async function undo(): Promise<Remark | undefined> {
    table.release?.();
    const detour = saved.detours.at(-1);
    if (detour?.kept !== game.moves.length) {
      if (game.moves.length === 0) return ["There is nothing to take back.", "plain"];
      return reach(game.moves.slice(0, -1));
    }
    await reach(detour.moves);
    saved.detours.pop();
    saved.wasShown ||= detour.wasShown;
    saved.hints = detour.hints;
    return ["Your earlier moves are back.", "plain"];
  }

  async function restart(): Promise<Remark> {
    table.release?.();
    if (game.moves.length + saved.hints.length === 0) return ["This is the start.", "plain"];
    setAside(0);
    await reach([]);
    saved.wasShown = false;
    saved.hints = [];
    return ["Back at the start. Undo brings your moves back.", "plain"];
  }

  async function hint(): Promise<Remark | undefined> {
    if (saved.isWon) return undefined;
    await takeHint(saved);
    const text = latestHint(saved);
    return text ? [text, "hint"] : ["There is no hint from here.", "plain"];
  }

  function startShowing(): void {
    showing = new AbortController();
    const { signal } = showing;
    drawControls();
    queue(async () => {
      if (signal.aborted || saved.isWon) return undefined;
      // The player's own moves must not wait behind a long search.
      signal.addEventListener("abort", abandon);
      const { kept, moves } = await ask("play show", { id: game.id, moves: game.moves });
      signal.removeEventListener("abort", abandon);
      const way = [...game.moves.slice(0, kept), ...moves];
      table.release?.();
      if (kept < game.moves.length) setAside(kept);
      saved.wasShown = true;
      return show(way, kept < game.moves.length ? kept : kept + 1, signal);
    });
  }

  async function show(way: string[], made: number, signal: AbortSignal): Promise<undefined> {
    await reach(way.slice(0, made));
    const next = (): void => {
      if (!signal.aborted)
        queue(async () => (signal.aborted ? undefined : show(way, made + 1, signal)));
    };
    if (made < way.length && !game.verdict?.correct) window.setTimeout(next, SHOWN_MOVE_MS);
  }

  /** It leaves the table as it is, so that the press which called it still lands. */
  function takeOver(): void {
    if (!showing) return;
    showing.abort();
    showing = undefined;
    drawControls();
  }

  function onKey(event: KeyboardEvent): void {
    const pressesPause = event.target === showButton && [" ", "Enter"].includes(event.key);
    if (!pressesPause) takeOver();
    playKey(event, table, { act, undo: () => request(undo) });
  }

  const whileHere = { signal: leaving };
  addEventListener("keydown", onKey, whileHere);
  addEventListener("pointerdown", ({ target }) => target === showButton || takeOver(), whileHere);
  addEventListener("storage", () => playedElsewhere() && queue(catchUp), whileHere);

  draw();
  const actions = [undoButton, hintButton, showButton, shareButton(), restartButton];
  return html(
    "div",
    { class: "game" },
    surface,
    status,
    html("div", { class: "controls" }, ...actions),
    hints,
    html("p", { class: "rules" }, game.rules),
  );
}
