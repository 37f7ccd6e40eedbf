// Dragging a piece, by mouse, pen or finger.

import { cellOf, holderOf, type Offset, offset } from "../draw/board";

/** A press that stays within this share of a cell is a tap, and a push past it is a move. */
const SLACK = 0.25;

export interface Grip {
  /** The piece's cell, or a block's first. */
  from: number;
  /** Where that cell may go. */
  destinations: number[];
  /** Whether the piece keeps to the board. Otherwise it is carried over the others. */
  slides: boolean;
}

function distance(one: Offset, other: Offset): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

function nearest<Item>(items: Item[], gap: (item: Item) => number): Item | undefined {
  return [...items].sort((one, other) => gap(one) - gap(other))[0];
}

/** The point nearest the pointer on the tracks between neighbouring stops, which all run straight. */
function onTracks(pointer: Offset, stops: Offset[], cellSize: number): Offset {
  const between = (axis: 0 | 1, one: Offset, other: Offset): number => {
    const [low, high] = [Math.min(one[axis], other[axis]), Math.max(one[axis], other[axis])];
    return Math.min(Math.max(pointer[axis], low), high);
  };
  const points = stops.flatMap((one) =>
    stops
      .filter((other) => distance(one, other) < 1.1 * cellSize)
      .map((other): Offset => [between(0, one, other), between(1, one, other)]),
  );
  return nearest(points, (point) => distance(point, pointer)) ?? [0, 0];
}

function follow(
  board: HTMLElement,
  press: PointerEvent,
  { from, destinations, slides }: Grip,
  drop: (from: number, to: number | undefined) => void,
): void {
  const holder = holderOf(board, from);
  if (!holder) return;
  const cellSize = holder.offsetWidth;
  const others = Array.from(board.querySelectorAll(".cell"), (_, index) => index + 1);
  const places = (slides ? destinations : others.filter((cell) => cell !== from)).map((cell) => ({
    cell,
    at: offset(board, from, cell),
  }));
  const origin: Offset = [0, 0];
  const stops = [origin, ...places.map(({ at }) => at)];
  const held = new AbortController();
  let pointer = origin;
  let shown = origin;
  let isDrag = false;

  const show = (at: Offset): void => {
    shown = at;
    holder.style.transform = `translate(${at[0]}px, ${at[1]}px)`;
  };

  function move(event: PointerEvent): void {
    pointer = [event.pageX - press.pageX, event.pageY - press.pageY];
    isDrag ||= distance(pointer, origin) > SLACK * cellSize;
    show(slides ? onTracks(pointer, stops, cellSize) : pointer);
    if (!isDrag) return;
    holder?.classList.add("carried");
    if (!slides) for (const cell of destinations) cellOf(board, cell)?.classList.add("landing");
  }

  function release(event: PointerEvent): void {
    held.abort();
    if (!isDrag) {
      show(origin);
      return;
    }
    const end = event.type === "pointercancel" ? from : endOfDrag();
    show(places.find(({ cell }) => cell === end)?.at ?? origin);
    drop(from, end);
  }

  function endOfDrag(): number | undefined {
    // A carried piece is back in its cell until it is half way to the next.
    const slack = (slides ? SLACK : 0.5) * cellSize;
    if (distance(pointer, origin) < slack) return from;
    const place = nearest(places, ({ at }) => distance(at, shown));
    const lands = place && distance(shown, origin) >= slack && distance(place.at, shown) < cellSize;
    return lands ? place.cell : undefined;
  }

  const listeners = { pointermove: move, pointerup: release, pointercancel: release };
  for (const [type, listener] of Object.entries(listeners)) {
    const own = (event: Event): void => {
      if (event instanceof PointerEvent && event.pointerId === press.pointerId) listener(event);
    };
    addEventListener(type, own, { signal: held.signal });
  }
}

/**
 * Lets the pieces of a drawn board be dragged. `drop` is told where a piece was left: on its own cell
 * if it was put back, and on none if it could go nowhere that way. It must draw the board anew.
 */
export function allowDragging(
  board: HTMLElement,
  gripAt: (cell: number) => Grip | undefined,
  drop: (from: number, to: number | undefined) => void,
): void {
  let wasDragged = false;
  const finish = (from: number, to: number | undefined): void => {
    wasDragged = true;
    drop(from, to);
  };
  board.addEventListener("pointerdown", (press) => {
    wasDragged = false;
    const cell = (press.target as Element).closest<HTMLElement>(".cell");
    const grip = cell && gripAt(Number(cell.dataset.number));
    if (grip && press.isPrimary && press.button === 0) follow(board, press, grip, finish);
  });
  // The browser may also report a drag as a click, which would be a second move.
  board.addEventListener("click", (click) => wasDragged && click.stopPropagation(), true);
}
