import { button, type Child, counted, html, redraw } from "../dom";
import { drawBoard, type Pieces } from "../draw/board";
import { ask } from "../engine";
import { unfinished } from "../fault";
import { among, type Choices, field, input, select } from "../fields";
import type { play, board as results } from "../generated";
import type { Settings } from "../link";
import { headline, note, playLink, type Solver } from "./report";

const FRAME_MS = 700;

const RULES: Choices = {
  "": "Not stated: those of a row",
  row: "Slide, or jump one, in a row",
  "row-forward": "The same, but never back",
  tiles: "Sliding tiles",
  knights: "Knights",
  pegs: "Pegs that capture",
};

/** A start and a goal to begin with, under each of the rules. */
const EXAMPLES: Record<string, [start: string, goal: string]> = {
  "": ["1 1 _ 10 10", "10 10 _ 1 1"],
  row: ["1 1 _ 10 10", "10 10 _ 1 1"],
  "row-forward": ["T T _ F F", "F F _ T T"],
  tiles: ["4 1 3 / 7 2 5 / _ 8 6", "1 2 3 / 4 5 6 / 7 8 _"],
  knights: ["W _ _ / _ _ _ / _ _ B", "B _ _ / _ _ _ / _ _ W"],
  pegs: ["o o _ o / _ _ _ _ / _ _ _ _", ""],
};

const PRESETS: Choices = {
  toads: "Classic: toads and frogs",
  guarini: "Classic: Guarini’s knights",
  eight: "Classic: the hardest 8-puzzle",
  triangle: "Classic: triangle solitaire",
  english: "Classic: English solitaire",
};

function after(pieces: Pieces, { from, to, piece, captured }: results.Move): Pieces {
  return pieces.map((held, index) =>
    index + 1 === to ? piece : [from, captured].includes(index + 1) ? null : held,
  );
}

/** The board, with controls that step through a solution or play it. */
function film({ layout, pieces, game: look = "" }: play.Board, moves: results.Move[]): Node {
  const screen = html("div", {
    class: "felt hinted",
    tabindex: 0,
    role: "group",
    "aria-label": "Position",
  });
  const caption = html("p", { class: "note", role: "status" });
  const slider = html("input", {
    type: "range",
    max: moves.length,
    value: 0,
    "aria-label": "Move",
  });
  const toggle = button("watch", { class: "primary" }, () => (timer ? pause() : watch()), "Watch");
  let shown = 0;
  let timer: number | undefined;

  function show(frame: number): void {
    if (frame < 0 || frame > moves.length) return;
    const position = moves.slice(0, frame).reduce(after, pieces);
    const move = moves[frame - 1];
    const arriving: [number, number] | undefined =
      move && frame === shown + 1 ? [move.from, move.to] : undefined;
    shown = frame;
    slider.value = `${frame}`;
    caption.textContent = move
      ? `Move ${frame} of ${moves.length}: cell ${move.from} to cell ${move.to}.`
      : "The start.";
    redraw(screen, drawBoard(layout, position, { look, name: "Board", arriving }));
  }

  function pause(): void {
    clearInterval(timer);
    timer = undefined;
    toggle.textContent = "Watch";
  }

  function watch(): void {
    show(shown === moves.length ? 0 : shown + 1);
    toggle.textContent = "Pause";
    const tick = (): void =>
      screen.isConnected && shown < moves.length ? show(shown + 1) : pause();
    timer = window.setInterval(tick, FRAME_MS);
  }

  function jump(frame: number): void {
    pause();
    show(frame);
  }

  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  show(0);
  const back = button("back", {}, () => jump(shown - 1), "Back");
  const next = button("next", {}, () => jump(shown + 1), "Next");
  return html(
    "div",
    { class: "film" },
    screen,
    html("div", { class: "actions" }, toggle, back, next, slider),
    caption,
  );
}

export function board(settings: Settings): Solver {
  const choice = select("rules", { ...RULES, ...PRESETS }, settings.rules);
  const example = (): [string, string] => EXAMPLES[choice.value] ?? ["", ""];
  const start = input("start", settings.start ?? example()[0]);
  const goal = input("goal", settings.goal ?? example()[1]);
  choice.addEventListener("input", () => {
    const isOwn =
      start.value !== "" && Object.values(EXAMPLES).every(([text]) => text !== start.value);
    if (!isOwn) [start.value, goal.value] = example();
  });
  const cells = [
    field("Start", start, "wide"),
    field("Goal", goal, "wide"),
    html(
      "p",
      { class: "note wide" },
      "Separate cells by spaces and rows by /. An empty cell is _, and # is no cell. In a goal, ? is anything. Pegs with no goal leave one.",
    ),
  ];

  async function respond(values: Settings): Promise<Child[]> {
    const preset = among(PRESETS, values.rules);
    for (const part of cells) part.hidden = preset !== undefined;
    const leavesOne = values.rules === "pegs" && !values.goal?.trim();
    const settings = preset ? { preset } : { ...values, pieces_left: leavesOne ? 1 : "" };
    const { moves, status, limit, message } = await ask("board solve", settings);
    const { id, scene } = await ask("board open", settings);
    if (!moves || scene.family !== "board") {
      return [
        headline(status === "impossible" ? "No solution" : "Not settled"),
        note(unfinished(limit) ?? message),
      ];
    }
    return [
      headline(`${counted(moves.length, "move")}, the fewest possible`),
      film(scene, moves),
      playLink(id),
    ];
  }

  const rules = field("Rules", choice, "wide");
  return { fields: [rules, ...cells], respond };
}
