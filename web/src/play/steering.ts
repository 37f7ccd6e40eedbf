// Where a tap or an arrow key sends a piece on a board.

import { covered, spotOf } from "../draw/blocks";
import type { BoardMove } from "../draw/board";
import type { play } from "../generated";

export type Direction = [right: number, down: number];

export const ARROWS: Record<string, Direction> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function displacement({ layout }: play.Board, [from, to]: BoardMove): Direction {
  const [start, end] = [spotOf(layout, from), spotOf(layout, to)];
  return [end[0] - start[0], end[1] - start[1]];
}

export function movesFrom(view: play.Board, cell: number | undefined): BoardMove[] {
  return view.legal.filter(([from]) => from === cell);
}

/** The move of a lifted piece to each cell that it can reach. A block takes the nearest way there. */
export function landings(view: play.Board, lifted: number | undefined): Map<number, BoardMove> {
  const { layout, pieces, blocks } = view;
  const moves = movesFrom(view, lifted);
  if (!blocks) return new Map(moves.map((move) => [move[1], move]));
  const length = (move: BoardMove): number => Math.hypot(...displacement(view, move));
  const entered = (move: BoardMove): [number, BoardMove][] =>
    covered(layout, pieces, ...move)
      .filter((cell) => !pieces[cell - 1])
      .map((cell) => [cell, move]);
  return new Map(moves.sort((one, other) => length(other) - length(one)).flatMap(entered));
}

/** Those of some moves that go one cell in a direction. */
export function towards(view: play.Board, moves: BoardMove[], way: Direction): BoardMove[] {
  return moves.filter((move) => `${displacement(view, move)}` === `${way}`);
}

/** The nearest cell in a direction, or else the same one. */
export function cellTowards(view: play.Board, from: number, [right, down]: Direction): number {
  const ahead = view.layout.flatMap((_, index) => {
    const [across, rows] = displacement(view, [from, index + 1]);
    const [along, aside] = [across * right + rows * down, Math.abs(across * down + rows * right)];
    return along > 0 ? [{ cell: index + 1, gap: along + 2 * aside }] : [];
  });
  return ahead.sort((one, other) => one.gap - other.gap)[0]?.cell ?? from;
}

/** The one move that leads from a view to the next, if there is one. */
export function moveBetween(before: play.Board, after: play.Board): BoardMove | undefined {
  const { pieces, blocks, made } = after;
  return before.legal.find(([from, to]) =>
    blocks
      ? pieces.indexOf(before.pieces[from - 1] ?? null) === to - 1
      : made === before.made + 1 && !pieces[from - 1] && Boolean(pieces[to - 1]),
  );
}
