//! The sum with the digits and carries that are known so far.

use unicode_width::UnicodeWidthStr;

use super::board::{Board, Var};
use crate::alphametic::equation::{Cell, Word};
use crate::alphametic::letters::drawn;
use crate::alphametic::rules::digit_symbol;

/// A larger sum is not drawn again.
const MOST_ROWS: usize = 12;
const MOST_COLUMNS: usize = 30;

pub fn picture(board: &Board) -> Option<String> {
    let (sheet, width) = (board.sheet, board.sheet.columns.len());
    if sheet.sum.addends.len() + sheet.sum.totals.len() > MOST_ROWS || width > MOST_COLUMNS {
        return None;
    }
    let mark = |&cell: &Cell| match (board.digit(cell), cell.unknown()) {
        (None, Some(unknown)) => drawn(sheet.problem.name(unknown)).into_owned(),
        (digit, _) => digit_symbol(digit.unwrap_or_default() as u8).to_string(),
    };
    let row = |sign: &str, cells: &[Cell]| -> Vec<String> {
        let blanks = std::iter::repeat_n(String::new(), width - cells.len());
        [sign.to_owned()].into_iter().chain(blanks).chain(cells.iter().map(mark)).collect()
    };
    let side = |words: &[Word]| -> Vec<Vec<String>> {
        let signs = [""].into_iter().chain(std::iter::repeat("+"));
        signs.zip(words).map(|(sign, &word)| row(sign, sheet.problem.cells(word))).collect()
    };
    let mut above = side(&sheet.sum.addends);
    above.extend(sheet.multiplier.map(|multiplier| row("×", &[multiplier])));
    let below = side(&sheet.sum.totals);
    let carry = |place| board.known(Var::Carry(place)).filter(|&carry| carry != 0);
    let carries: Vec<_> = (0..=width)
        .rev()
        .map(|place| carry(place).map_or(String::new(), |carry| carry.to_string()))
        .collect();

    let pitch =
        above.iter().chain(&below).flatten().chain(&carries).map(|mark| mark.width()).max()?;
    let line = |marks: &Vec<String>| {
        let padded = marks.iter().map(|mark| " ".repeat(pitch - mark.width()) + mark);
        padded.collect::<Vec<_>>().join(" ")
    };
    let mut lines: Vec<_> = above.iter().map(line).collect();
    lines.push("-".repeat((pitch + 1) * (width + 1) - 1));
    let rule = lines.len() - 1;
    lines.extend(below.iter().map(line));
    if carries.iter().any(|carry| !carry.is_empty()) {
        lines.push(line(&carries) + "   carried");
    }
    if sheet.exclusive.iter().any(|&exclusive| exclusive != 0) && board.digits_left().count() > 0 {
        let left: Vec<_> = board.digits_left().iter().map(|digit| digit.to_string()).collect();
        lines[rule] += &format!("   digits left: {}", left.join(" "));
    }
    Some(lines.join("\n"))
}
