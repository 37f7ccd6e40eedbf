// A board and its pieces, to look at or to play on.

import { button, html, sized, svg } from "../dom";
import type { play } from "../generated";

type Layout = play.Board["layout"];
export type Pieces = play.Board["pieces"];
type BoardMove = [from: number, to: number];

const KNIGHT =
  "M9 37H33V33H31C33 18 29 8 19 7L17 3L15 8C12 10 9 16 5 22L9 26L13 23C16 23 18 22 20 20C19 25 12 27 11 33H9Z";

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
  if (["triangle", "english"].includes(look)) return html("span", { class: "piece peg" });
  const shape = ["eight", "tiles"].includes(look) ? "tile" : `coin metal-${kind % 4}`;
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
  const { look, name, arriving, player } = options;
  const kinds = [...new Set(pieces)].filter((piece) => piece !== null).sort();
  const cells = layout.map(([across, down], index) => {
    const [cell, piece] = [index + 1, pieces[index]];
    const holder = html(
      "span",
      { class: "holder" },
      piece && drawPiece(piece, kinds.indexOf(piece), look),
    );
    if (arriving?.[1] === cell) glide(holder, layout, arriving);
    if (!player)
      return sized(html("span", { class: "cell", "data-number": cell }, holder), { across, down });
    const isLanding = player.landings.includes(cell);
    const attributes = {
      class: isLanding ? "cell landing" : "cell",
      "data-number": cell,
      "aria-label": `Cell ${cell}: ${piece ?? "empty"}`,
      "aria-pressed": player.lifted === cell,
      "aria-disabled": !isLanding && !player.movable.includes(cell),
    };
    return sized(
      button(`cell-${cell}`, attributes, () => player.tap(cell), holder),
      { across, down },
    );
  });
  const label = player ? name : `${name}: ${pieces.map((piece) => piece ?? "empty").join(", ")}`;
  const most = (axis: 0 | 1): number => layout.reduce((far, spot) => Math.max(far, spot[axis]), 0);
  const isSquare = ["eight", "tiles", "guarini", "knights"].includes(look);
  const board = html(
    "div",
    {
      class: `board ${isSquare ? "squares" : ""} ${most(1) === 0 ? "one-row" : ""}`,
      role: player ? "group" : "img",
      "aria-label": label,
    },
    ...cells,
  );
  return sized(board, { columns: most(0) / 2 + 1, rows: most(1) + 1 });
}
