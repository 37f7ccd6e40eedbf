// Boards: pick a piece, and then where it goes if it has a choice.

import { html } from "../dom";
import { covered, drawKey, firstCell, spotOf } from "../draw/blocks";
import { type BoardMove, drawBoard } from "../draw/board";
import type { play } from "../generated";
import type { Act, Table } from "./table";

type Tap = Act<play.Board>;

/** The move of a lifted piece to each cell that it can reach. A block takes the nearest way there. */
function landings(view: play.Board, lifted: number | undefined): Map<number, BoardMove> {
  const { layout, pieces, blocks } = view;
  const moves = view.legal.filter(([from]) => from === lifted);
  if (!blocks) return new Map(moves.map((move) => [move[1], move]));
  const distance = ([from, to]: BoardMove): number => {
    const [start, end] = [spotOf(layout, from), spotOf(layout, to)];
    return Math.abs(start[0] - end[0]) + Math.abs(start[1] - end[1]);
  };
  const entered = (move: BoardMove): [number, BoardMove][] =>
    covered(layout, pieces, ...move)
      .filter((cell) => !pieces[cell - 1])
      .map((cell) => [cell, move]);
  return new Map(moves.sort((one, other) => distance(other) - distance(one)).flatMap(entered));
}

/** The one move that leads from a view to the next. */
function moveBetween(before: play.Board, { pieces, blocks }: play.Board): BoardMove | undefined {
  return before.legal.find(([from, to]) =>
    blocks
      ? pieces.indexOf(before.pieces[from - 1] ?? null) === to - 1
      : !pieces[from - 1] && Boolean(pieces[to - 1]),
  );
}

export function boardTable(): Table<play.Board> {
  let lifted: number | undefined;
  let drawn: play.Board | undefined;

  const tap =
    (cell: number): Tap =>
    (view) => {
      const first = view.blocks ? firstCell(view.pieces, cell) : cell;
      const own = view.legal.filter(([from]) => from === first);
      const move = landings(view, lifted).get(cell) ?? (own.length === 1 ? own[0] : undefined);
      lifted = !move && own.length > 0 && lifted !== first ? first : undefined;
      return move?.join("-");
    };

  function draw(view: play.Board, act: (tap: Tap) => void, isWon: boolean): Node {
    const { layout, goal, blocks } = view;
    const look = view.game ?? "";
    const arriving = drawn?.made === view.made - 1 ? moveBetween(drawn, view) : undefined;
    drawn = view;
    const player = {
      lifted,
      movable: isWon ? [] : view.legal.map(([from]) => from),
      landings: [...landings(view, lifted).keys()],
      tap: (cell: number): void => act(tap(cell)),
    };
    return html(
      "div",
      { class: "felt" },
      html("p", { class: "target" }, html("span", {}, "Moves "), html("b", {}, `${view.made}`)),
      drawBoard(layout, view.pieces, { look, name: "Board", blocks, arriving, player }),
      blocks && drawKey(blocks),
      goal &&
        html(
          "figure",
          { class: "goal" },
          html("figcaption", {}, "Goal"),
          drawBoard(layout, goal, { look, name: "Goal", blocks }),
        ),
    );
  }

  function release(): void {
    lifted = undefined;
  }

  const guide = "Pick a piece. If it has a choice, pick where it goes.";
  return { guide, draw, release };
}
