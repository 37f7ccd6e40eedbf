//! Drawing a solution as an SVG picture: one panel for each position, with an arrow for its move.

use unicode_width::UnicodeWidthStr;

use super::position::{Move, Position};
use super::rigid;
use super::solution::{Frame, Solution};
use crate::base::text::escaped_xml;
use crate::base::words::counted;

const CELL: f64 = 40.0;
const CAPTION: f64 = 26.0;
const MARGIN: f64 = 24.0;
const PAGE: f64 = 960.0;

/// Light enough for dark names, and told apart by their names too.
const COLOURS: [&str; 6] = ["#f2b880", "#a8c8e8", "#b5dcb0", "#e3b5d8", "#f0e09a", "#c5bdeb"];

const STYLE: &str = "text{font-family:system-ui,sans-serif;fill:#222}\
    .name{text-anchor:middle;font-weight:600}.caption{font-size:14px}.number{font-size:8px;fill:#767676}\
    .cell{fill:#f3f1ec;stroke:#d8d4ca}.piece{stroke:#555}.moved{stroke:#b3261e;stroke-width:2.5}\
    .mark{fill:none;stroke:#b3261e;stroke-width:2;stroke-linecap:round}";

pub fn sequence(solution: &Solution) -> String {
    let board = &solution.start.board;
    let centre = |[across, row]: [usize; 2]| {
        ((across + 1) as f64 * CELL / 2.0, CAPTION + (row as f64 + 0.5) * CELL)
    };
    let centres: Vec<(f64, f64)> = solution.start.layout().into_iter().map(centre).collect();
    let has_blocks = solution.start.metric().is_some();
    let (side, right) = match has_blocks {
        true => (rigid::svg::CELL, board.grid.columns as f64 * rigid::svg::CELL),
        false => (CELL, centres.iter().map(|(x, _)| x + CELL / 2.0).fold(0.0, f64::max)),
    };
    let wide = right.max(2.0 * CELL) + MARGIN;
    let tall = CAPTION + board.grid.rows() as f64 * side + MARGIN;
    let frames = solution.moves.len() + 1;
    let across = ((PAGE / wide) as usize).clamp(1, frames);
    let (width, height) =
        (MARGIN + across as f64 * wide, MARGIN + frames.div_ceil(across) as f64 * tall);

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" role=\"img\">\n\
         <title>A solution in {}</title>\n<style>{STYLE}</style>\n\
         <marker id=\"tip\" viewBox=\"0 0 6 6\" refX=\"4\" refY=\"3\" markerWidth=\"4\" markerHeight=\"4\" orient=\"auto\">\
         <path d=\"M0 0L6 3L0 6z\" fill=\"#b3261e\"/></marker>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        counted(frames - 1, "move")
    );
    for (index, Frame { caption, position, step }) in solution.frames().enumerate() {
        let (x, y) = (
            MARGIN + (index % across) as f64 * wide,
            MARGIN / 2.0 + (index / across) as f64 * tall,
        );
        let caption = escaped_xml(&caption);
        svg += &format!(
            "<g transform=\"translate({x} {y})\"><text class=\"caption\" y=\"18\">{caption}</text>\n"
        );
        if has_blocks {
            svg += &rigid::svg::panel(&position, step, CAPTION);
        } else {
            svg.extend(
                (1..).zip(&centres).map(|(number, &centre)| cell(&position, step, number, centre)),
            );
            svg.extend(step.map(|step| arrow(centres[step.from - 1], centres[step.to - 1])));
        }
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

fn cell(position: &Position, step: Option<Move>, number: usize, (x, y): (f64, f64)) -> String {
    let (left, top) = (x - CELL / 2.0, y - CELL / 2.0);
    let mut svg = format!(
        "<rect class=\"cell\" x=\"{left}\" y=\"{top}\" width=\"{CELL}\" height=\"{CELL}\"/><text class=\"number\" x=\"{}\" y=\"{}\">{number}</text>",
        left + 2.0,
        top + 8.0
    );
    if let Some(name) = position.piece(number) {
        let kinds = position.board.kinds.len();
        let colour = COLOURS
            [if kinds <= COLOURS.len() { usize::from(position.cells[number - 1]) - 1 } else { 0 }];
        let class = if step.is_some_and(|step| step.to == number) { "moved" } else { "piece" };
        let size = (40.0 / name.width().max(1) as f64).min(14.0);
        svg += &format!(
            "<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"14\" fill=\"{colour}\"/>"
        );
        // Pieces of one kind need no name.
        if kinds > 1 {
            svg += &format!(
                "<text class=\"name\" x=\"{x}\" y=\"{:.1}\" font-size=\"{size:.1}\">{}</text>",
                y + 0.35 * size,
                escaped_xml(name)
            );
        }
    } else if step.is_some_and(|step| step.captured == Some(number)) {
        svg += &format!(
            "<circle class=\"mark\" cx=\"{x}\" cy=\"{y}\" r=\"13\" stroke-dasharray=\"1 5\"/>"
        );
    }
    svg + "\n"
}

/// A curve from the middle of one cell to the rim of the piece in another. A long one bends around
/// what stands between.
fn arrow(from: (f64, f64), to: (f64, f64)) -> String {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let length = across.hypot(down);
    let bend = if length > 1.5 * CELL { 0.9 * CELL / length } else { 0.0 }
        * if across < 0.0 { -1.0 } else { 1.0 };
    let control = ((from.0 + to.0) / 2.0 + down * bend, (from.1 + to.1) / 2.0 - across * bend);
    let short = 18.0 / (to.0 - control.0).hypot(to.1 - control.1);
    let end = (to.0 + (control.0 - to.0) * short, to.1 + (control.1 - to.1) * short);
    format!(
        "<path class=\"mark\" marker-end=\"url(#tip)\" d=\"M{} {}Q{:.1} {:.1} {:.1} {:.1}\"/>\n",
        from.0, from.1, control.0, control.1, end.0, end.1
    )
}
