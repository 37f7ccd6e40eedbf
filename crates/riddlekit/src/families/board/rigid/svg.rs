//! Drawing a position of blocks in SVG, each as one shape.

use unicode_width::UnicodeWidthStr;

use super::{Block, Metric};
use crate::base::text::escaped_xml;
use crate::board::directions::Direction;
use crate::board::{Move, Position};

pub const CELL: f64 = 30.0;

/// The room between a block and the edge of its cells.
const INSET: f64 = 2.0;
const RADIUS: f64 = 4.0;
const NAME_RADIUS: f64 = 11.0;

const RED_CAR: &str = "#f08a7e";
const COLOURS: [&str; 5] = ["#f0e09a", "#a8c8e8", "#b5dcb0", "#f2b880", "#c5bdeb"];

/// The board after a move, with its top at `top`.
pub fn panel(position: &Position, step: Option<Move>, top: f64) -> String {
    let grid = &position.board.grid;
    let (width, height) = (grid.columns as f64 * CELL, grid.rows() as f64 * CELL);
    let mut svg = format!(
        "<g transform=\"translate(0 {top})\"><rect x=\"-2\" y=\"-2\" width=\"{}\" height=\"{}\" rx=\"3\" fill=\"#f3f1ec\" stroke=\"#8a857a\" stroke-width=\"2\"/>\n",
        width + 4.0,
        height + 4.0
    );
    for place in (0..grid.places.len()).filter(|&place| grid.places[place].is_none()) {
        let (x, y) = ((place % grid.columns) as f64 * CELL, (place / grid.columns) as f64 * CELL);
        svg += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"#5c5850\"/>\n"
        );
    }
    if let Some(row) = position.exit_row() {
        let y = row as f64 * CELL;
        svg += &format!(
            "<path d=\"M{width} {y}h4v{CELL}h-4z\" fill=\"#f3f1ec\"/><path d=\"M{} {}l8 7l-8 7z\" fill=\"#8a857a\"/>\n",
            width + 4.0,
            y + CELL / 2.0 - 7.0
        );
    }
    let red_car = position.exit_row().and(position.red_car()).map(|car| car.symbol);
    // Pieces of one shape have one colour, which must be the same in every panel.
    let mut shapes: Vec<&[Direction]> = Block::all(position).map(Block::shape).collect();
    shapes.sort_unstable_by_key(|shape| (shape.len(), *shape));
    shapes.dedup();
    for block in Block::all(position) {
        let rank = shapes.iter().position(|&shape| shape == block.shape()).unwrap_or(0);
        let colour =
            if red_car == Some(block.symbol) { RED_CAR } else { COLOURS[rank % COLOURS.len()] };
        let has_moved = step.is_some_and(|step| step.to == block.first + 1);
        svg += &piece(position, block, colour, has_moved);
    }
    svg.extend(step.and_then(|step| arrow(position, step)));
    svg + "</g>\n"
}

/// The rows and columns of a shape, if it is a rectangle.
fn rectangle(shape: &[Direction]) -> Option<(f64, f64)> {
    let (down, right) = *shape.last()?;
    let is_inside = |&(_, column): &Direction| (0..=right).contains(&column);
    let is_full = shape.iter().all(is_inside) && shape.len() as i32 == (down + 1) * (right + 1);
    is_full.then_some((f64::from(down + 1), f64::from(right + 1)))
}

/// The top left corner of a block's first cell.
fn corner(position: &Position, block: Block) -> (f64, f64) {
    let (row, column) = position.board.grid.cells[block.first];
    (column as f64 * CELL, row as f64 * CELL)
}

/// Where a block's name stands: in its middle, or else in its first cell.
fn anchor(position: &Position, block: Block) -> (f64, f64) {
    let (left, top) = corner(position, block);
    let (rows, columns) = rectangle(block.shape()).unwrap_or((1.0, 1.0));
    (left + columns * CELL / 2.0, top + rows * CELL / 2.0)
}

fn piece(position: &Position, block: Block, colour: &str, has_moved: bool) -> String {
    let (left, top) = corner(position, block);
    let (rim, rim_width) = if has_moved { ("#b3261e", 2.5) } else { ("#555", 1.0) };
    let body = match rectangle(block.shape()) {
        Some((rows, columns)) => format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"{RADIUS}\" fill=\"{colour}\" stroke=\"{rim}\" stroke-width=\"{rim_width}\"/>",
            left + INSET,
            top + INSET,
            columns * CELL - 2.0 * INSET,
            rows * CELL - 2.0 * INSET
        ),
        // A wide stroke joins the patches, and a wider one beneath it shows as their rim.
        None => {
            let patches = patches(block.shape(), left, top);
            let layer = |colour: &str, width: f64| {
                format!(
                    "<path d=\"{patches}\" fill=\"{colour}\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linejoin=\"round\"/>"
                )
            };
            layer(rim, 2.0 * RADIUS + rim_width) + &layer(colour, 2.0 * RADIUS - rim_width)
        }
    };
    let (x, y) = anchor(position, block);
    let size = (36.0 / block.name().width().max(1) as f64).min(13.0);
    format!(
        "{body}<text class=\"name\" x=\"{x}\" y=\"{:.1}\" font-size=\"{size:.1}\">{}</text>\n",
        y + 0.35 * size,
        escaped_xml(block.name())
    )
}

/// Rectangles that together cover a shape: one for each two cells side by side, and for each four.
fn patches(shape: &[Direction], left: f64, top: f64) -> String {
    let inset = INSET + RADIUS;
    let mut path = String::new();
    for &(row, column) in shape {
        for (down, right) in [(0, 1), (1, 0), (1, 1)] {
            let corners =
                [(row + down, column), (row, column + right), (row + down, column + right)];
            if corners.iter().all(|cell| shape.binary_search(cell).is_ok()) {
                let (x, y) =
                    (left + f64::from(column) * CELL + inset, top + f64::from(row) * CELL + inset);
                let [width, height] =
                    [right, down].map(|more| f64::from(more + 1) * CELL - 2.0 * inset);
                path += &format!("M{x} {y}h{width}v{height}h-{width}z");
            }
        }
    }
    path
}

/// A line along the way that a block came, which stops short of its name.
fn arrow(position: &Position, step: Move) -> Option<String> {
    let mut before = position.clone();
    before.shift_block(step.to - 1, step.from - 1);
    let block = Block::at(&before, step.from - 1)?;
    let legs = block.route(step.to - 1, Metric::Move)?;
    let (x, y) = anchor(&before, block);
    let mut path = format!("M{x} {y}");
    for (number, leg) in (1..).zip(&legs) {
        let length = leg.cells as f64 * CELL - if number == legs.len() { NAME_RADIUS } else { 0.0 };
        let (down, right) = (f64::from(leg.direction.0), f64::from(leg.direction.1));
        path += &format!("l{} {}", right * length, down * length);
    }
    Some(format!("<path class=\"mark\" marker-end=\"url(#tip)\" d=\"{path}\"/>\n"))
}
