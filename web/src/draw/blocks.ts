// Blocks: the cells of one name are one piece, and a move is that of its first cell.

import { html, sized, svg } from "../dom";
import type { play } from "../generated";
import { widthInEms } from "./fitted";

type Layout = play.Board["layout"];
type Pieces = play.Board["pieces"];
type Spot = [column: number, row: number];

/** A piece is drawn in these units to a cell, and keeps this far from the edge of its cells. */
const UNIT = 100;
const MARGIN = 5;

/** The size of a name that has room. */
const LETTERING = 44;

/** A piece is the union of a rounded rectangle for each patch of these sizes that it covers. */
const PATCHES: Spot[] = [
  [1, 1],
  [2, 1],
  [1, 2],
  [2, 2],
];

export function spotOf(layout: Layout, cell: number): Spot {
  const [across, down] = layout[cell - 1] ?? [0, 0];
  return [across / 2, down];
}

/** The first cell of the piece that covers a cell, or else that cell. */
export function firstCell(pieces: Pieces, cell: number): number {
  const piece = pieces[cell - 1];
  return piece ? pieces.indexOf(piece) + 1 : cell;
}

/** Where each cell of a piece lies from its first. */
function shapeOf(layout: Layout, pieces: Pieces, first: number): Spot[] {
  const [left, top] = spotOf(layout, first);
  return layout
    .filter((_, index) => pieces[index] === pieces[first - 1])
    .map(([across, down]) => [across / 2 - left, down - top]);
}

/** The cells that a piece covers after a move. */
export function covered(layout: Layout, pieces: Pieces, from: number, to: number): number[] {
  const [left, top] = spotOf(layout, to);
  return shapeOf(layout, pieces, from).map(
    ([right, down]) =>
      layout.findIndex(([across, row]) => across / 2 === left + right && row === top + down) + 1,
  );
}

/** The whole piece, to be held by its first cell. */
export function drawBlock(layout: Layout, pieces: Pieces, first: number, paint?: string): Node {
  const shape = shapeOf(layout, pieces, first);
  const spots = new Set(shape.map(String));
  const has = (column: number, row: number): boolean => spots.has(`${column},${row}`);
  const patches = shape.flatMap(([left, top]) =>
    PATCHES.filter(
      ([wide, tall]) =>
        has(left + wide - 1, top) &&
        has(left, top + tall - 1) &&
        has(left + wide - 1, top + tall - 1),
    ).map(([wide, tall]) =>
      svg("rect", {
        x: left * UNIT + MARGIN,
        y: top * UNIT + MARGIN,
        width: wide * UNIT - 2 * MARGIN,
        height: tall * UNIT - 2 * MARGIN,
        rx: 2 * MARGIN,
      }),
    ),
  );
  const mean = (axis: 0 | 1): number =>
    shape.reduce((sum, spot) => sum + spot[axis], 0) / shape.length;
  // The middle of a bent piece may lie off it.
  const hasMiddle = [Math.floor, Math.ceil].every((across) =>
    [Math.floor, Math.ceil].every((down) => has(across(mean(0)), down(mean(1)))),
  );
  const centre = (axis: 0 | 1): number => ((hasMiddle ? mean(axis) : 0) + 0.5) * UNIT;
  const name = pieces[first - 1] ?? "";
  const size = Math.min(LETTERING, (UNIT - 4 * MARGIN) / widthInEms(name));
  return svg(
    "svg",
    {
      class: `block ${paint ?? `metal-${shape.length % 4}`}`,
      viewBox: `0 0 ${UNIT} ${UNIT}`,
      "aria-hidden": true,
    },
    ...patches,
    svg("text", { x: centre(0), y: centre(1), "font-size": size }, name),
  );
}

/** The walls, which stand wherever there is no cell, and the way out for a car. */
export function drawFixtures(layout: Layout, [columns, rows]: Spot, exitRow?: number): Node[] {
  const cells = new Set(layout.map(String));
  const fixtures = [];
  for (let down = 0; down < rows; down++) {
    for (let across = 0; across < 2 * columns; across += 2) {
      if (!cells.has(`${across},${down}`))
        fixtures.push(sized(html("span", { class: "wall" }), { across, down }));
    }
  }
  if (exitRow !== undefined)
    fixtures.push(sized(html("span", { class: "exit" }), { down: exitRow }));
  return fixtures;
}

/** How to read the moves that hints and solutions name. */
export function drawKey({ are_cars }: play.Blocks): Node {
  const key = are_cars
    ? "+ is right or down, and - is left or up."
    : "U, D, L and R are up, down, left and right.";
  return html("p", { class: "notation" }, key);
}
