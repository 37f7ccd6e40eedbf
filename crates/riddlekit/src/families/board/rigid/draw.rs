//! Drawing blocks in text, each inside one outline.

use unicode_width::UnicodeWidthStr;

use super::Block;
use crate::board::rules::Symbol;
use crate::board::{Move, Position};

/// The lines that meet at a corner, by the sum of 1 for up, 2 for down, 4 for left and 8 for right.
const CORNERS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// What covers a place. A line is drawn between two places that differ.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Outside,
    Wall,
    Cell(Symbol),
}

/// The lines of a position after a move, with cells of this width.
pub fn lines(position: &Position, step: Option<Move>, pitch: usize) -> Vec<String> {
    let grid = &position.board.grid;
    let (rows, columns) = (grid.rows() as isize, grid.columns as isize);
    let cell = |row: isize, column: isize| grid.places[(row * columns + column) as usize];
    let cover = |row: isize, column: isize| match (0..rows).contains(&row)
        && (0..columns).contains(&column)
    {
        true => cell(row, column).map_or(Cover::Wall, |cell| Cover::Cell(position.cells[cell])),
        false => Cover::Outside,
    };
    let has_left_line = |row, column| cover(row, column - 1) != cover(row, column);
    let has_top_line = |row, column| cover(row - 1, column) != cover(row, column);
    let blank = |row, column| if cover(row, column) == Cover::Wall { '#' } else { ' ' };
    let labels = labels(position, step);
    let exit = position.exit_row().map(|row| row as isize);

    let mut lines = Vec::new();
    for row in 0..=rows {
        let (mut border, mut inside) = (String::new(), String::new());
        for column in 0..=columns {
            let arms = [
                has_left_line(row - 1, column),
                has_left_line(row, column),
                has_top_line(row, column - 1),
                has_top_line(row, column),
            ];
            let corner = arms.iter().rev().fold(0, |sum, &arm| 2 * sum + usize::from(arm));
            border.push(if corner == 0 { blank(row, column) } else { CORNERS[corner] });
            inside.push(match arms[1] {
                _ if column == columns && exit == Some(row) => '>',
                true => '│',
                false => blank(row, column),
            });
            if column < columns {
                let top = if arms[3] { '─' } else { blank(row, column) };
                border.extend(std::iter::repeat_n(top, pitch));
            }
            if column < columns && row < rows {
                inside += &cell(row, column)
                    .map_or("#".repeat(pitch), |cell| centred(&labels[cell], pitch));
            }
        }
        lines.push(border);
        lines.extend((row < rows).then_some(inside));
    }
    lines
}

/// What is written in each cell.
fn labels(position: &Position, step: Option<Move>) -> Vec<String> {
    let name = |cell: usize| position.piece(cell).unwrap_or(".").to_owned();
    let mut labels: Vec<String> = (1..=position.cells.len()).map(name).collect();
    if let Some(step) = step
        && let Some(block) = Block::at(position, step.to - 1)
    {
        let cells = |first: usize| {
            block.shape().iter().filter_map(move |&offset| position.board.grid.step(first, offset))
        };
        cells(step.from - 1).for_each(|cell| labels[cell] = "( )".to_owned());
        cells(block.first).for_each(|cell| labels[cell] = format!("[{}]", block.name()));
    }
    labels
}

fn centred(label: &str, pitch: usize) -> String {
    let room = pitch.saturating_sub(label.width());
    format!("{}{label}{}", " ".repeat(room / 2), " ".repeat(room - room / 2))
}
