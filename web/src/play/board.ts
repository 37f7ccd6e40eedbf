// Boards: pick a piece, and then where it goes if it has a choice.

import { html } from "../dom";
import { drawBoard } from "../draw/board";
import type { play } from "../generated";
import type { Act, Table } from "./table";

type Tap = Act<play.Board>;

export function boardTable(): Table<play.Board> {
  let lifted: number | undefined;
  let drawn: play.Board | undefined;

  const tap =
    (cell: number): Tap =>
    (view) => {
      const landing = view.legal.find(([from, to]) => from === lifted && to === cell);
      const own = view.legal.filter(([from]) => from === cell);
      const move = landing ?? (own.length === 1 ? own[0] : undefined);
      lifted = !move && own.length > 0 && lifted !== cell ? cell : undefined;
      return move?.join("-");
    };

  function draw(view: play.Board, act: (tap: Tap) => void, isWon: boolean): Node {
    const { layout, goal } = view;
    const look = view.game ?? "";
    const wasMade = ([from, to]: [number, number]): boolean =>
      !view.pieces[from - 1] && Boolean(view.pieces[to - 1]);
    const arriving = drawn?.made === view.made - 1 ? drawn.legal.find(wasMade) : undefined;
    drawn = view;
    const player = {
      lifted,
      movable: isWon ? [] : view.legal.map(([from]) => from),
      landings: view.legal.filter(([from]) => from === lifted).map(([, to]) => to),
      tap: (cell: number): void => act(tap(cell)),
    };
    return html(
      "div",
      { class: "felt" },
      html("p", { class: "target" }, html("span", {}, "Moves "), html("b", {}, `${view.made}`)),
      drawBoard(layout, view.pieces, { look, name: "Board", arriving, player }),
      goal &&
        html(
          "figure",
          { class: "goal" },
          html("figcaption", {}, "Goal"),
          drawBoard(layout, goal, { look, name: "Goal" }),
        ),
    );
  }

  function release(): void {
    lifted = undefined;
  }

  const guide = "Pick a piece. If it has a choice, pick where it goes.";
  return { guide, draw, release };
}
