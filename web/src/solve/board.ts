import { type Child, counted, html } from "../dom";
import { covered, drawKey } from "../draw/blocks";
import { type BoardMove, drawBoard, type Pieces } from "../draw/board";
import { ask } from "../engine";
import { unfinished } from "../fault";
import { among, type Choices, checkbox, field, input, select } from "../fields";
import type { play, board as results } from "../generated";
import { BOARD_RULES } from "../labels";
import type { Settings } from "../link";
import type { Question } from "../protocol";
import { type Frame, film } from "./film";
import { headline, note, playLink, type Solver } from "./report";

const MOVE_MS = 700;

const RULES: Choices = { "": "Not stated: those of a row", ...BOARD_RULES };

const METRICS: Choices = {
  "": "As the rules usually have it",
  step: "One cell",
  slide: "Any distance in a line",
  move: "Anywhere it can reach",
};

/** A start and a goal to begin with, under each of the rules. */
const EXAMPLES: Record<string, [start: string, goal: string]> = {
  "": ["1 1 _ 10 10", "10 10 _ 1 1"],
  row: ["1 1 _ 10 10", "10 10 _ 1 1"],
  "row-forward": ["T T _ F F", "F F _ T T"],
  tiles: ["4 1 3 / 7 2 5 / _ 8 6", "1 2 3 / 4 5 6 / 7 8 _"],
  knights: ["W _ _ / _ _ _ / _ _ B", "B _ _ / _ _ _ / _ _ W"],
  pegs: ["o o _ o / _ _ _ _ / _ _ _ _", ""],
  blocks: ["AABB/ACD./EE..", "????/??AA/??A?"],
  rush: ["BCCCDD/B.EFFF/AAEGH./.IIGH./.JJKH./.LLK..", ""],
};

const BLANK: [start: string, goal: string] = ["", ""];

const PRESETS: Choices = {
  toads: "Classic: toads and frogs",
  guarini: "Classic: Guarini’s knights",
  eight: "Classic: the hardest 8-puzzle",
  fifteen: "Classic: a 15-puzzle",
  klotski: "Classic: Klotski",
  triangle: "Classic: triangle solitaire",
  english: "Classic: English solitaire",
  french: "Classic: French solitaire",
};

const OF_BLOCKS = ["blocks", "rush", "klotski"];
const OF_TILES = ["tiles", "eight", "fifteen"];

const HOW_TO_TYPE =
  "Separate cells by spaces and rows by /. An empty cell is _, and # is no cell. In a goal, ? is anything. Pegs with no goal leave one.";
const HOW_TO_TYPE_BLOCKS =
  "Type a letter for each cell, and / between rows. The cells of one letter are one piece, a dot is empty, and # is a wall. In a goal, ? is anything. In Rush Hour with no goal, A must reach the right edge.";

function after({ layout, blocks }: play.Board, pieces: Pieces, move: results.Move): Pieces {
  const { from, to, piece, captured } = move;
  const left = blocks ? covered(layout, pieces, from, from) : [from, captured];
  const reached = blocks ? covered(layout, pieces, from, to) : [to];
  return pieces.map((held, index) =>
    reached.includes(index + 1) ? piece : left.includes(index + 1) ? null : held,
  );
}

function solutionFilm(scene: play.Board, moves: results.Move[]): Node {
  const { layout, pieces, blocks, game: look = "" } = scene;
  const draw = (frame: number, previous: number): Frame => {
    const position = moves
      .slice(0, frame)
      .reduce((before, move) => after(scene, before, move), pieces);
    const move = moves[frame - 1];
    const arriving: BoardMove | undefined =
      move && frame === previous + 1 ? [move.from, move.to] : undefined;
    const felt = html(
      "div",
      {
        class: "felt hinted",
        tabindex: 0,
        "data-key": "position",
        role: "group",
        "aria-label": "Position",
      },
      drawBoard(layout, position, { look, name: "Board", blocks, arriving }),
      blocks && drawKey(blocks),
    );
    const caption = move
      ? `Move ${frame} of ${moves.length}: ${move.text ?? `cell ${move.from} to cell ${move.to}`}.`
      : "The start.";
    return { picture: [felt], caption };
  };
  return film(moves.length, draw, "Move", MOVE_MS);
}

export function board(settings: Settings): Solver {
  const choice = select("rules", { ...RULES, ...PRESETS }, settings.rules);
  const example = (): [string, string] => EXAMPLES[choice.value] ?? BLANK;
  const start = input("start", settings.start ?? example()[0]);
  const goal = input("goal", settings.goal ?? example()[1]);
  choice.addEventListener("input", () => {
    // An example gives way to the next, and anything that the user has typed stays.
    const isExample = [BLANK, ...Object.values(EXAMPLES)].some(
      ([exampleStart, exampleGoal]) => start.value === exampleStart && goal.value === exampleGoal,
    );
    if (isExample) [start.value, goal.value] = example();
  });
  const advice = html("p", { class: "note wide" });
  const isQuick = html("input", {
    type: "checkbox",
    name: "quick",
    value: "true",
    checked: settings.quick === "true",
  });
  const parts = {
    rules: field("Rules", choice, "wide"),
    start: field("Start", start, "wide"),
    goal: field("Goal", goal, "wide"),
    advice,
    metric: field("One move takes a piece", select("metric", METRICS, settings.metric), "wide"),
    quick: html("div", { class: "wide" }, checkbox("Any solution, at once", isQuick)),
  };

  /** The settings that apply. The fields of the others are hidden. */
  function stated(values: Settings): Question["settings"] {
    const preset = among(PRESETS, values.rules);
    // An id states the whole puzzle.
    const isId = !preset && /^\s*board:/.test(values.start ?? "");
    const hasBlocks = !isId && OF_BLOCKS.includes(values.rules ?? "");
    parts.rules.hidden = isId;
    parts.start.hidden = preset !== undefined;
    parts.goal.hidden = advice.hidden = isId || preset !== undefined;
    parts.metric.hidden = !hasBlocks;
    parts.quick.hidden = !OF_TILES.includes(
      isId ? (start.value.split(/[:,]/)[1] ?? "") : choice.value,
    );
    advice.textContent = hasBlocks ? HOW_TO_TYPE_BLOCKS : HOW_TO_TYPE;
    const metric = hasBlocks ? values.metric : "";
    const quick = parts.quick.hidden ? "" : values.quick;
    if (isId) return { start: values.start, quick };
    if (preset) return { preset, metric, quick };
    const leavesOne = values.rules === "pegs" && !values.goal?.trim();
    return { ...values, metric, quick, pieces_left: leavesOne ? 1 : "" };
  }

  async function respond(values: Settings): Promise<Child[]> {
    const settings = stated(values);
    const searched = await ask("board solve", settings);
    const solved = searched.has_quick_solution
      ? await ask("board solve", { ...settings, quick: true })
      : searched;
    const { moves, status, limit, message, slides, jumps = 0 } = solved;
    const { id, scene } = await ask("board open", settings);
    if (!moves || scene.family !== "board") {
      return [
        headline(status === "impossible" ? "No solution" : "Not settled"),
        note(unfinished(limit) ?? message),
      ];
    }
    const claim =
      solved.is_shortest === false ? "which may not be the fewest" : "the fewest possible";
    return [
      headline(`${counted(moves.length, "move")}, ${claim}`),
      note(searched.has_quick_solution && "the search for the fewest is too large for a page"),
      note(slides !== undefined && `${counted(slides, "slide")} and ${counted(jumps, "jump")}`),
      solutionFilm(scene, moves),
      playLink(id),
    ];
  }

  return { fields: Object.values(parts), respond };
}
