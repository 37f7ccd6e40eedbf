// A board and its pieces, to look at or to play on.

import { button, html, onReach, sized, svg } from "../dom";
import type { play } from "../generated";
import { drawBlock, drawFixtures, firstCell } from "./blocks";
import { fitted } from "./fitted";

type Layout = play.Board["layout"];
export type Pieces = play.Board["pieces"];
export type BoardMove = [from: number, to: number];
export type Offset = [right: number, down: number];

const KNIGHT =
  "M9 37H33V33H31C33 18 29 8 19 7L17 3L15 8C12 10 9 16 5 22L9 26L13 23C16 23 18 22 20 20C19 25 12 27 11 33H9Z";

export const PEGS = ["triangle", "english", "french"];
export const TILES = ["eight", "fifteen", "tiles"];

/** A longer row zigzags where the screen is narrow, so that its cells stay large enough to tap. */
const LONGEST_STRAIGHT_ROW = 7;

/** A block is named by its first cell. */
export interface Player {
  lifted: number | undefined;
  /** The cell that gets the keyboard's focus. */
  focused: number | undefined;
  /** The cell whose move was refused. */
  refused: number | undefined;
  movable: number[];
  landings: number[];
  tap(cell: number): void;
  /** The keyboard has come to a cell. */
  reach(cell: number): void;
}

interface Options {
  /** The preset or the rules, which say how pieces look. */
  look: string;
  name: string;
  blocks?: play.Blocks | undefined;
  /** The move that has just been made, which is shown gliding. */
  arriving?: BoardMove | undefined;
  player?: Player;
}

function drawPiece(name: string, kind: number, look: string): HTMLElement {
  if (name === "?") return html("span", { class: "piece any" }, name);
  if (look === "guarini" && /^[WB]$/.test(name)) {
    const knight = svg(
      "svg",
      { viewBox: "0 0 40 40", "aria-hidden": true },
      svg("path", { d: KNIGHT }),
    );
    return html("span", { class: `piece knight ${name === "W" ? "light" : "dusky"}` }, knight);
  }
  if (PEGS.includes(look)) return html("span", { class: "piece peg" });
  const shape = TILES.includes(look) ? "tile" : `coin metal-${kind % 4}`;
  return html("span", { class: `piece ${shape}` }, fitted(name));
}

/** How far one cell of a drawn board lies from another, in pixels. */
export function offset(board: HTMLElement, from: number, to: number): Offset {
  const [start, end] = [from, to].map((cell) => cellOf(board, cell)?.getBoundingClientRect());
  return start && end ? [end.x - start.x, end.y - start.y] : [0, 0];
}

export function cellOf(board: HTMLElement, cell: number): HTMLElement | null {
  return board.querySelector(`[data-number="${cell}"]`);
}

/** What carries the piece in a cell. */
export function holderOf(board: HTMLElement, cell: number): HTMLElement | null {
  return board.querySelector(`[data-number="${cell}"] .holder`);
}

function glide(board: HTMLElement, [from, to]: BoardMove): void {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  const [right, down] = offset(board, to, from);
  const frames = [{ transform: `translate(${right}px, ${down}px)` }, { transform: "none" }];
  holderOf(board, to)?.animate(frames, { duration: 200, easing: "ease-out" });
}

/** The line that leads along a row when it zigzags. */
function drawTrack(columns: number): Node {
  const points = Array.from({ length: columns }, (_, place) => `${place},${place % 2}`);
  const attributes = {
    class: "track",
    viewBox: `0 0 ${columns - 1} 1`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return svg("svg", attributes, svg("polyline", { points: points.join(" ") }));
}

function playedCell(
  player: Player,
  cell: number,
  first: number,
  piece: string | null | undefined,
  isOfBlocks: boolean,
): HTMLElement {
  const isLanding = player.landings.includes(cell);
  const states = [piece && "held", isLanding && "landing", player.refused === first && "refused"];
  const attributes = {
    class: ["cell", ...states.filter(Boolean)].join(" "),
    "aria-label": `Cell ${cell}: ${piece ?? "empty"}`,
    "aria-pressed": player.lifted === first,
    "aria-disabled": !isLanding && !player.movable.includes(first),
    "data-takes-focus": player.focused === cell,
    // Tab goes from block to block, and the arrow keys move them.
    tabindex: isOfBlocks && !(piece && cell === first) ? -1 : undefined,
  };
  const control = button(`cell-${cell}`, attributes, () => player.tap(cell));
  return onReach(control, () => player.reach(cell));
}

export function drawBoard(layout: Layout, pieces: Pieces, options: Options): HTMLElement {
  const { look, name, blocks, arriving, player } = options;
  const kinds = [...new Set(pieces)].filter((piece) => piece !== null).sort();

  function drawHeld(piece: string, cell: number, first: number): Node | false {
    if (!blocks || piece === "?") return drawPiece(piece, kinds.indexOf(piece), look);
    const isRed = blocks.are_cars && piece === (kinds.includes("A") ? "A" : "a");
    return cell === first && drawBlock(layout, pieces, first, isRed ? "red-car" : undefined);
  }

  const cells = layout.map(([across, down], index) => {
    const [cell, piece] = [index + 1, pieces[index]];
    const first = blocks ? firstCell(pieces, cell) : cell;
    const element = player
      ? playedCell(player, cell, first, piece, blocks !== undefined)
      : html("span", { class: "cell" });
    element.dataset.number = `${cell}`;
    element.append(html("span", { class: "holder" }, piece && drawHeld(piece, cell, first)));
    return sized(element, { across, down, low: (across / 2) % 2 });
  });
  const label = player ? name : `${name}: ${pieces.map((piece) => piece ?? "empty").join(", ")}`;
  const most = (axis: 0 | 1): number => layout.reduce((far, spot) => Math.max(far, spot[axis]), 0);
  const [columns, rows] = [most(0) / 2 + 1, most(1) + 1];
  const isSquare = blocks || [...TILES, "guarini", "knights"].includes(look);
  const mayZigzag = rows === 1 && !isSquare && columns > LONGEST_STRAIGHT_ROW;
  const classes = [
    isSquare && "squares",
    blocks && "blocks",
    rows === 1 && "one-row",
    mayZigzag && "zigzag",
    kinds.some((kind) => kind.length > 2) && "long-names",
  ];
  const board = html(
    "div",
    {
      class: ["board", ...classes.filter(Boolean)].join(" "),
      role: player ? "group" : "img",
      "aria-label": label,
    },
    mayZigzag && drawTrack(columns),
    ...cells,
    ...(blocks ? drawFixtures(layout, [columns, rows], blocks.exit_row) : []),
  );
  // The cells can be measured once the caller has put the board on the page.
  if (arriving) queueMicrotask(() => glide(board, arriving));
  return sized(board, { columns, rows });
}
