//! A board of blocks in text, with one outline round each piece.

use std::collections::HashMap;

use riddlekit::midend::play::views::{Blocks, Board};

use super::picture::{caption, display_width};
use crate::terminal::output::{FAINT, RED, STRONG, printable};

/// The lines that meet at a corner, by the sum of 1 for up, 2 for down, 4 for left and 8 for right.
const CORNERS: [&str; 16] =
    [" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼"];

/// What covers a place. A line is drawn between two places that differ.
#[derive(Clone, Copy, PartialEq)]
enum Cover<'a> {
    Outside,
    Wall,
    Empty,
    Piece(&'a str),
}

/// Whether a move can name its piece. If not, it names cells.
pub fn has_plain_names(board: &Board) -> bool {
    board.pieces.iter().flatten().all(|name| name.chars().all(char::is_alphanumeric))
}

/// The pictures to set side by side, each under its caption.
pub fn panels(board: &Board, blocks: &Blocks) -> Vec<String> {
    let panel = |caption: &str, names: &[Option<String>], exit_row| {
        format!(" {caption}\n{}", outlined(&board.layout, names, exit_row))
    };
    let numbers: Vec<_> = (1..=board.layout.len()).map(|cell| Some(cell.to_string())).collect();
    let key = (!has_plain_names(board)).then(|| panel("Cells", &numbers, None));
    let position = panel(&caption(board.made), &board.pieces, blocks.exit_row);
    let goal = board.goal.as_ref().map(|goal| panel("Goal", goal, None));
    key.into_iter().chain([position]).chain(goal).collect()
}

fn outlined(layout: &[[usize; 2]], names: &[Option<String>], exit_row: Option<usize>) -> String {
    // Places are counted from 1, so that there is an outside on every side.
    let places = layout.iter().map(|&[across, row]| (row + 1, across / 2 + 1));
    let covers = names.iter().map(|name| name.as_deref().map_or(Cover::Empty, Cover::Piece));
    let cells: HashMap<_, _> = places.clone().zip(covers).collect();
    let rows = places.clone().map(|(row, _)| row).max().unwrap_or(0);
    let columns = places.map(|(_, column)| column).max().unwrap_or(0);
    let cover = |row, column| match cells.get(&(row, column)) {
        Some(&cover) => cover,
        None if (1..=rows).contains(&row) && (1..=columns).contains(&column) => Cover::Wall,
        None => Cover::Outside,
    };
    let has_left_line = |row, column| cover(row, column - 1) != cover(row, column);
    let has_top_line = |row, column| cover(row - 1, column) != cover(row, column);
    let widest = names.iter().flatten().map(|name| display_width(&printable(name))).max();
    let pitch = widest.unwrap_or(1) + 2;

    let mut text = String::new();
    for row in 1..=rows + 1 {
        let mut inside = String::new();
        for column in 1..=columns + 1 {
            let arms = [
                has_left_line(row - 1, column),
                has_left_line(row, column),
                has_top_line(row, column - 1),
                has_top_line(row, column),
            ];
            text += CORNERS[arms.iter().rev().fold(0, |sum, &arm| 2 * sum + usize::from(arm))];
            text += &if arms[3] { "─" } else { " " }.repeat(pitch);
            inside += match arms[1] {
                _ if column > columns && exit_row == Some(row - 1) => ">",
                true => "│",
                false => " ",
            };
            inside += &label(cover(row, column), pitch, exit_row.is_some());
        }
        text = format!("{}\n{}\n", text.trim_end(), inside.trim_end());
    }
    text.trim_end().to_owned()
}

fn label(cover: Cover, pitch: usize, has_red_car: bool) -> String {
    let (text, paint) = match cover {
        Cover::Outside => return String::new(),
        Cover::Wall => ("#".repeat(pitch), FAINT),
        Cover::Empty => (".".to_owned(), FAINT),
        Cover::Piece("?") => ("?".to_owned(), FAINT),
        Cover::Piece(name @ "A") if has_red_car => (name.to_owned(), RED),
        Cover::Piece(name) => (printable(name).to_string(), STRONG),
    };
    let room = pitch - display_width(&text);
    format!("{}{paint}{text}{paint:#}{}", " ".repeat(room / 2), " ".repeat(room - room / 2))
}
