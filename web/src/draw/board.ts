// A board and its pieces, to look at or to play on.

import { button, html, sized, svg } from "../dom";
import type { play } from "../generated";
import { drawBlock, drawFixtures, firstCell } from "./blocks";

type Layout = play.Board["layout"];
export type Pieces = play.Board["pieces"];
export type BoardMove = [from: number, to: number];

const KNIGHT =
  "M9 37H33V33H31C33 18 29 8 19 7L17 3L15 8C12 10 9 16 5 22L9 26L13 23C16 23 18 22 20 20C19 25 12 27 11 33H9Z";

const PEGS = ["triangle", "english", "french"];
const TILES = ["eight", "fifteen", "tiles"];

/** `lifted` and `movable` name a block by its first cell. */
interface Player {
  lifted: number | undefined;
  movable: number[];
  landings: number[];
  tap(cell: number): void;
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
  return html("span", { class: `piece ${shape}` }, name);
}

function glide(piece: HTMLElement, layout: Layout, [from, to]: BoardMove): void {
  const [start, end] = [layout[from - 1], layout[to - 1]];
  if (!start || !end || matchMedia("(prefers-reduced-motion)").matches) return;
  const offset = `translate(${(start[0] - end[0]) * 50}%, ${(start[1] - end[1]) * 100}%)`;
  piece.animate([{ transform: offset }, { transform: "none" }], {
    duration: 240,
    easing: "ease-out",
  });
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
    const holder = html("span", { class: "holder" }, piece && drawHeld(piece, cell, first));
    if (arriving?.[1] === cell) glide(holder, layout, arriving);
    if (!player)
      return sized(html("span", { class: "cell", "data-number": cell }, holder), { across, down });
    const isLanding = player.landings.includes(cell);
    const attributes = {
      class: isLanding ? "cell landing" : "cell",
      "data-number": cell,
      "aria-label": `Cell ${cell}: ${piece ?? "empty"}`,
      "aria-pressed": player.lifted === first,
      "aria-disabled": !isLanding && !player.movable.includes(first),
    };
    return sized(
      button(`cell-${cell}`, attributes, () => player.tap(cell), holder),
      { across, down },
    );
  });
  const label = player ? name : `${name}: ${pieces.map((piece) => piece ?? "empty").join(", ")}`;
  const most = (axis: 0 | 1): number => layout.reduce((far, spot) => Math.max(far, spot[axis]), 0);
  const [columns, rows] = [most(0) / 2 + 1, most(1) + 1];
  const isSquare = blocks || [...TILES, "guarini", "knights"].includes(look);
  const classes = [isSquare && "squares", blocks && "blocks", rows === 1 && "one-row"];
  const board = html(
    "div",
    {
      class: ["board", ...classes.filter(Boolean)].join(" "),
      role: player ? "group" : "img",
      "aria-label": label,
    },
    ...cells,
    ...(blocks ? drawFixtures(layout, [columns, rows], blocks.exit_row) : []),
  );
  return sized(board, { columns, rows });
}
