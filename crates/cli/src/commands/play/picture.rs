//! Cards, tiles and boards in text.

use riddlekit::Number;
use riddlekit::board::Position;
use riddlekit::numbers::Card;
use unicode_width::UnicodeWidthStr;

use crate::terminal::output::{RED, STRONG};

/// The width of a board's cell. It is even, so that half a cell is a whole number of columns.
const PITCH: usize = 4;

pub fn card(card: Card) -> String {
    let paint = if card.suit().is_red() { RED } else { STRONG };
    let (rank, suit) = (card.rank(), card.suit().symbol());
    let rows = [format!("{rank:5}"), format!("{suit:^5}"), format!("{rank:>5}")];
    let rows: String = rows.iter().map(|row| format!("│{paint}{row}{paint:#}│\n")).collect();
    format!("╭─────╮\n{rows}╰─────╯")
}

pub fn tile(number: &Number) -> String {
    let text = format!(" {:^3} ", number.to_string());
    let edge = "─".repeat(text.len());
    format!("╭{edge}╮\n│{STRONG}{text}{STRONG:#}│\n╰{edge}╯")
}

/// A board's rows, with a text for each cell, which is counted from 1.
pub fn board(position: &Position, text_of: impl Fn(usize) -> String) -> String {
    let mut lines: Vec<String> = Vec::new();
    for (cell, [across, row]) in (1..).zip(position.layout()) {
        lines.resize(lines.len().max(row + 1), String::new());
        let text = text_of(cell);
        let end = across * PITCH / 2 + 2;
        let gap = end.saturating_sub(display_width(&lines[row]) + display_width(&text));
        lines[row].extend([" ".repeat(gap), text]);
    }
    lines.join("\n")
}

/// Pictures from left to right, with `gap` columns between them.
pub fn side_by_side(pictures: &[String], gap: usize) -> String {
    let height = pictures.iter().map(|picture| picture.lines().count()).max().unwrap_or(0);
    let piece = |picture: &String, row: usize| {
        let width = picture.lines().map(display_width).max().unwrap_or(0) + gap;
        let line = picture.lines().nth(row).unwrap_or_default();
        format!("{line}{}", " ".repeat(width - display_width(line)))
    };
    let line = |row| pictures.iter().map(|picture| piece(picture, row)).collect::<String>();
    (0..height).map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// The columns that a text takes, to which its colours add none.
fn display_width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(str::width).sum()
}
