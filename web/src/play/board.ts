// Boards: a piece is dragged, tapped, or moved by the arrow keys.

import { html } from "../dom";
import { drawKey, firstCell } from "../draw/blocks";
import { type BoardMove, drawBoard, PEGS, type Player, TILES } from "../draw/board";
import type { play } from "../generated";
import { allowDragging, type Grip } from "./drag";
import {
  ARROWS,
  cellTowards,
  type Direction,
  landings,
  moveBetween,
  movesFrom,
  towards,
} from "./steering";
import type { Act, Change, Table } from "./table";

type Tap = Act<play.Board>;

const MOST_COLUMNS_BESIDE_COUNT = 4;

/** The last move of a block, and where else it could have ended. */
interface Slide {
  from: number;
  to: number;
  ends: number[];
  /** The count of moves that it led to. */
  made: number;
}

function hasTiles({ game = "" }: play.Board): boolean {
  return TILES.includes(game);
}

/** Whether the goal can be read when it is drawn small, beside the count of moves. */
function hasCompactGoal({ layout, game = "" }: play.Board): boolean {
  // Pegs have no names to read.
  if (PEGS.includes(game)) return true;
  const isNarrow = layout.every(([across]) => across < 2 * MOST_COLUMNS_BESIDE_COUNT);
  return isNarrow && layout.some(([, down]) => down > 0);
}

/** The cell that names the piece in a cell. */
function pieceAt({ blocks, pieces }: play.Board, cell: number): number {
  return blocks ? firstCell(pieces, cell) : cell;
}

function guide(view: play.Board): string {
  const byKeys = "or type its letter and use the arrow keys.";
  if (view.blocks?.exit_row !== undefined)
    return `Get the red car to the arrow. Drag a car, ${byKeys}`;
  if (view.blocks) return `Reach the goal. Drag a block, ${byKeys}`;
  if (hasTiles(view))
    return "Reach the goal. Tap or drag a tile into the gap, or use the arrow keys.";
  const aim = view.goal ? "Reach the goal. " : "";
  return `${aim}Drag a piece, or tap it and then tap where it goes.`;
}

export function boardTable(): Table<play.Board> {
  let drawn: play.Board | undefined;
  let lifted: number | undefined;
  /** Where a piece has gone at a single tap. The player may tap there too, meaning the same move. */
  let jumpedTo: number | undefined;
  let slide: Slide | undefined;
  /** What only the next drawing shows. */
  let once: { focused?: number; refused?: number; wasDragged?: boolean } = {};

  function release(): void {
    lifted = jumpedTo = slide = undefined;
  }

  function refuse(cell: number | undefined, why: string): never {
    once.refused = cell;
    throw new Error(why);
  }

  /** A block that goes on moving makes one move, if the rules would count it so. */
  function make(view: play.Board, [from, to]: BoardMove): Change {
    const last = slide?.made === view.made ? slide : undefined;
    release();
    if (last?.to === from && last.from === to) return { instead: [] };
    if (last?.to === from && last.ends.includes(to)) {
      slide = { ...last, to };
      return { instead: [`${last.from}-${to}`] };
    }
    const ends = movesFrom(view, from).map(([, end]) => end);
    if (view.blocks) slide = { from, to, ends, made: view.made + 1 };
    return `${from}-${to}`;
  }

  const tap =
    (cell: number): Tap =>
    (view) => {
      const landing = landings(view, lifted).get(cell);
      if (landing) return make(view, landing);
      if (!view.pieces[cell - 1])
        refuse(lifted, lifted ? "it cannot go there" : "pick a piece first");
      const piece = pieceAt(view, cell);
      const [only, ...others] = movesFrom(view, piece);
      const [wasLifted, isSameMove] = [lifted === piece, jumpedTo === piece];
      lifted = jumpedTo = undefined;
      // A block is only picked, since the arrow keys may follow.
      if (only && others.length === 0 && !isSameMove && !view.blocks) {
        const change = make(view, only);
        jumpedTo = only[1];
        return change;
      }
      if (!only && !isSameMove) refuse(piece, "that piece cannot move now");
      if (only && !wasLifted) lifted = piece;
      return undefined;
    };

  const drop =
    (from: number, to: number | undefined): Tap =>
    (view) => {
      if (to === from) return undefined;
      const moves = movesFrom(view, from);
      const move = moves.find(([, end]) => end === to);
      if (!move)
        refuse(from, moves.length > 0 ? "it cannot go there" : "that piece cannot move now");
      once.wasDragged = true;
      const change = make(view, move);
      // The arrow keys go on with the same block.
      if (view.blocks) lifted = to;
      return change;
    };

  const lift =
    (find: (view: play.Board) => number): Tap =>
    (view) => {
      lifted = once.focused = find(view);
      return undefined;
    };

  const typeName = (name: string): Tap =>
    lift(({ pieces }) => {
      const index = pieces.indexOf(pieces.includes(name) ? name : name.toUpperCase());
      return index >= 0 ? index + 1 : refuse(undefined, `there is no ${name.toUpperCase()}`);
    });

  const push =
    (direction: Direction): Tap =>
    (view) => {
      if (view.blocks && !lifted) refuse(undefined, "first pick a piece, or type its letter");
      const [move] = towards(
        view,
        lifted && view.blocks ? movesFrom(view, lifted) : view.legal,
        direction,
      );
      if (!move) refuse(lifted, view.blocks ? "it cannot go that way" : "no tile can go that way");
      const change = make(view, move);
      if (view.blocks) lifted = once.focused = move[1];
      return change;
    };

  /** Where pieces jump, an arrow could mean several moves, so it takes the focus from cell to cell. */
  const browse =
    (direction: Direction): Tap =>
    (view) => {
      const cell = document.activeElement?.getAttribute("data-number");
      once.focused = cell ? cellTowards(view, Number(cell), direction) : 1;
      return undefined;
    };

  function key(pressed: string): Tap[] {
    const direction = ARROWS[pressed];
    if (direction && drawn) return [(drawn.blocks || hasTiles(drawn) ? push : browse)(direction)];
    return drawn?.blocks && /^[\p{L}\d]$/u.test(pressed) ? [typeName(pressed)] : [];
  }

  function draw(view: play.Board, act: (tap: Tap) => void, isWon: boolean): Node {
    const { layout, pieces, goal, blocks, game: look = "" } = view;
    const { focused, refused, wasDragged } = once;
    const arriving = drawn && !wasDragged ? moveBetween(drawn, view) : undefined;
    [drawn, once] = [view, {}];
    if (isWon) release();
    const player: Player = {
      lifted,
      focused,
      refused,
      movable: isWon ? [] : view.legal.map(([from]) => from),
      landings: [...landings(view, lifted).keys()],
      tap: (cell) => act(tap(cell)),
      reach: (cell) => blocks && pieces[cell - 1] && act(lift(() => pieceAt(view, cell))),
    };
    const board = drawBoard(layout, pieces, { look, name: "Board", blocks, arriving, player });
    const gripAt = (cell: number): Grip | undefined => {
      const from = pieceAt(view, cell);
      const destinations = movesFrom(view, from).map(([, to]) => to);
      const slides = blocks !== undefined || hasTiles(view);
      return pieces[cell - 1] && !isWon ? { from, destinations, slides } : undefined;
    };
    allowDragging(board, gripAt, (from, to) => act(drop(from, to)));
    const aim =
      goal &&
      html(
        "figure",
        { class: "goal" },
        html("figcaption", {}, "Goal"),
        drawBoard(layout, goal, { look, name: "Goal", blocks }),
      );
    const count = html(
      "p",
      { class: "target" },
      html("span", {}, "Moves "),
      html("b", {}, `${view.made}`),
    );
    const isCompact = hasCompactGoal(view);
    return html(
      "div",
      { class: "felt" },
      html("div", { class: "tally" }, count, isCompact && aim),
      board,
      blocks && drawKey(blocks),
      !isCompact && aim,
    );
  }

  return { guide, draw, key, release };
}
