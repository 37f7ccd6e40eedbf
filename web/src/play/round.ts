// One puzzle in play, of any family: its moves, undo, hints and "show me".

import { button, html, redraw, sentence } from "../dom";
import { ask, telling } from "../engine";
import { shareButton } from "../fields";
import type { play } from "../generated";
import { withStorage } from "../link";
import type { Act, Table } from "./table";

const SHOWN_MOVE_MS = 650;

/** Each puzzle's moves are kept as long as the tab, so that a reload or another view loses none. */
const STORED = "riddlekit-game:";

/** The game of a puzzle, where the player left it. */
export async function resumed(start: play.Played): Promise<play.Played> {
  const moves = withStorage(() => JSON.parse(sessionStorage.getItem(STORED + start.id) ?? "[]"));
  return moves?.length ? ask("play look", { id: start.id, moves }).catch(() => start) : start;
}

/** `table` is that of the game's family. */
export function startRound<Scene>(
  table: Table<Scene>,
  start: play.Played,
  leaving: AbortSignal,
): Node {
  const { id } = start;
  let game = start;
  let hints: string[] | undefined;
  let wasShown = false;
  let showing: number | undefined;
  let turn = Promise.resolve();

  const surface = html("div", { class: "surface" });
  const status = html("p", { class: "status", role: "status" });
  const hintList = html("ol", { class: "hints", "aria-label": "Hints", "aria-live": "polite" });
  const undoButton = button("undo", {}, () => queue(undo), "Undo");
  const hintButton = button("hint", {}, () => queue(hint), "Hint");
  const showButton = button("show", {}, () => queue(showMe), "Show me");
  const restartButton = button("restart", { class: "quiet" }, () => queue(restart), "Start again");

  function say(message: string, tone: "plain" | "right" | "wrong"): void {
    status.dataset.tone = tone;
    if (status.textContent !== message) redraw(status, message);
  }

  function draw(): void {
    const { verdict, moves } = game;
    const isWon = verdict?.correct === true;
    redraw(surface, table.draw(game.scene as Scene, act, isWon));
    surface.classList.toggle("hinted", hints !== undefined);
    // A puzzle that comes up again after it was solved starts afresh.
    withStorage(() => sessionStorage.setItem(STORED + id, JSON.stringify(isWon ? [] : moves)));
    if (showing && !isWon) say("Watch, or press anything to take over.", "plain");
    else if (!verdict) say(table.guide, "plain");
    else if (!isWon) say(sentence(`Not yet: ${verdict.message}`), "wrong");
    else say(sentence(`${wasShown ? "Shown" : "Solved"}: ${verdict.message}`), "right");
    const noHintIsLeft = isWon || hints?.length === hintList.children.length;
    // A button that is truly disabled would drop the keyboard's focus.
    undoButton.setAttribute("aria-disabled", String(moves.length === 0));
    hintButton.setAttribute("aria-disabled", String(noHintIsLeft));
    showButton.setAttribute("aria-disabled", String(isWon));
  }

  function queue(work: () => Promise<void>): void {
    const fail = telling(({ message }) => {
      draw();
      say(sentence(message), "wrong");
    });
    const run = async (): Promise<void> => {
      clearTimeout(showing);
      showing = undefined;
      if (!leaving.aborted) await work().then(draw, fail);
    };
    turn = turn.then(run);
  }

  async function reach(moves: string[], undo = false): Promise<void> {
    game = await ask("play look", { id, moves, undo });
    hints = undefined;
    hintList.replaceChildren();
  }

  function act(change: Act<Scene>): void {
    queue(async () => {
      const move = game.verdict?.correct ? undefined : change(game.scene as Scene);
      if (move !== undefined) await reach([...game.moves, move]);
    });
  }

  async function undo(): Promise<void> {
    table.release?.();
    await reach(game.moves, true);
  }

  async function restart(): Promise<void> {
    wasShown = false;
    table.release?.();
    await reach([]);
  }

  async function hint(): Promise<void> {
    hints ??= (await ask("play hint", { id, moves: game.moves })).hints;
    const next = hints[hintList.children.length];
    if (next) hintList.appendChild(html("li", {}, next)).scrollIntoView({ block: "nearest" });
  }

  async function showMe(): Promise<void> {
    if (game.verdict?.correct) return;
    const { kept, moves } = await ask("play show", { id, moves: game.moves });
    wasShown = true;
    table.release?.();
    const way = [...game.moves.slice(0, kept), ...moves];
    await showFrom(way, kept < game.moves.length ? kept : kept + 1);
  }

  async function showFrom(way: string[], made: number): Promise<void> {
    await reach(way.slice(0, made));
    if (made >= way.length || game.verdict?.correct) return;
    showing = window.setTimeout(() => queue(() => showFrom(way, made + 1)), SHOWN_MOVE_MS);
  }

  function onKey(event: KeyboardEvent): void {
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    const change = hasModifier ? undefined : table.key?.(event.key);
    const undoes = hasModifier ? event.key === "z" : event.key === "Backspace";
    if (event.key === "Escape" && showing) queue(async () => {});
    if (!(change || undoes)) return;
    // This also keeps a focused menu from taking a letter as its own choice.
    event.preventDefault();
    if (change) act(change);
    else queue(undo);
  }
  addEventListener("keydown", onKey, { signal: leaving });

  draw();
  const actions = [undoButton, hintButton, showButton, restartButton, shareButton()];
  const side = html(
    "div",
    { class: "side" },
    status,
    html("div", { class: "actions" }, ...actions),
    hintList,
  );
  return html("div", { class: "game" }, html("p", { class: "rules" }, game.rules), surface, side);
}
