// The faces of playing cards, tiles and number cards. Suits are drawn, since fonts differ.

import { html, svg } from "../dom";
import type { play } from "../generated";
import { fitted } from "./fitted";

/** Spade, heart, club and diamond, each about 20 across and centred on the origin. */
const SUITS = [
  "M0-11C4-5 10-2 10 3C10 8 4 9 1 5C1.5 8 2.5 9.5 4 11H-4C-2.5 9.5-1.5 8-1 5C-4 9-10 8-10 3C-10-2-4-5 0-11Z",
  "M0 11C-4 4-10 0-10-5C-10-11-2-12 0-5.5C2-12 10-11 10-5C10 0 4 4 0 11Z",
  "M0-11A5 5 0 0 1 3.5-2.4A5 5 0 1 1 1 4C1.3 7.5 2.5 9.5 4 11H-4C-2.5 9.5-1.3 7.5-1 4A5 5 0 1 1-3.5-2.4A5 5 0 0 1 0-11Z",
  "M0-11.5Q4-5 9 0Q4 5 0 11.5Q-4 5-9 0Q-4-5 0-11.5Z",
];

/** The crests of the jack, the queen and the king. */
const CRESTS = [
  "M-12 8Q-14-6 0-6Q4-14 15-13Q12-6 7-4Q13 0 12 8Z",
  "M-12 8L-16-6L-9-1L-7-10L-3-2L0-13L3-2L7-10L9-1L16-6L12 8Z",
  "M-13 8L-16-8L-7-1L-2-8V-10H-4V-13H-2V-15H2V-13H4V-10H2V-8L7-1L16-8L13 8Z",
];

/** For each rank, the heights of the pips in the two side columns, and in the middle one. */
const PIPS: [sides: number[], middle: number[]][] = [
  [[], [0]],
  [[], [-1, 1]],
  [[], [-1, 0, 1]],
  [[-1, 1], []],
  [[-1, 1], [0]],
  [[-1, 0, 1], []],
  [[-1, 0, 1], [-0.5]],
  [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  [[-1, -1 / 3, 1 / 3, 1], [0]],
  [
    [-1, -1 / 3, 1 / 3, 1],
    [-2 / 3, 2 / 3],
  ],
];

function playingCard(value: number, face: string): Node {
  const suit = "♠♥♣♦".indexOf(face.slice(-1));
  const pip = (x: number, y: number, scale: number): Node =>
    svg("path", {
      d: SUITS[suit],
      transform: `translate(${x} ${y}) scale(${scale} ${y > 0 ? -scale : scale})`,
    });
  const corner = (turn: number): Node =>
    svg(
      "g",
      { transform: `rotate(${turn})` },
      svg("text", { x: -37, y: -48, class: "rank" }, face.slice(0, -1)),
      pip(-37, -37, 0.55),
    );
  const [sides, middle] = PIPS[value - 1] ?? [[], []];
  const pips = [
    ...sides.flatMap((y) => [pip(-17, 44 * y, 0.85), pip(17, 44 * y, 0.85)]),
    ...middle.map((y) => pip(0, 44 * y, value === 1 ? 2.2 : 0.85)),
  ];
  const court = (): Node[] => [
    svg("rect", { x: -25, y: -48, width: 50, height: 96, rx: 3, class: "frame" }),
    svg("path", { d: CRESTS[value - 11], transform: "translate(0 -28)", class: "crest" }),
    svg("text", { y: 12, class: "worth" }, `${value}`),
    pip(0, 32, 0.9),
  ];
  const attributes = {
    viewBox: "-50 -70 100 140",
    class: suit % 2 ? "red" : "black",
    "aria-hidden": true,
  };
  return svg("svg", attributes, corner(0), corner(180), ...(value > 10 ? court() : pips));
}

/** An exact value, with a fraction stacked as in print. */
export function fraction(value: string): Node {
  const [above = "", below] = value.replace("-", "−").split("/");
  if (below === undefined) return fitted(above);
  return html("span", { class: "fraction" }, fitted(above), fitted(below));
}

/** Whether a card was made by joining digits or by a point, as 44 and .4 are. */
export function isNumeral({ working = "" }: play.Card): boolean {
  return /^[\d.]+$/.test(working);
}

export function face(card: play.Card): Node {
  if (card.face) return playingCard(Number(card.value), card.face);
  // A numeral is shown as it was written, so that more digits can be joined to it.
  const text = isNumeral(card) ? fitted(card.working ?? "") : fraction(card.value);
  return html("span", { class: card.working ? "plain made" : "plain" }, text);
}
