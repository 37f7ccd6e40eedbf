//! What a column says, as it stands on the page and once letters have cancelled.

use indexmap::IndexMap;

use super::super::board::{Board, Var};
use super::super::line::{Line, Source, Total};
use super::super::moves::cancelled;
use super::{capitalised, column, name, short_column};
use crate::alphametic::equation::Cell;
use crate::base::text::listed;

/// A side of a column with more cells than this has its like terms gathered.
const MOST_CELLS_SPELLED: usize = 4;

pub fn multiple(count: i32, name: impl std::fmt::Display) -> String {
    if count == 1 { name.to_string() } else { format!("{count} × {name}") }
}

fn joined(terms: Vec<String>) -> String {
    if terms.is_empty() { "0".to_owned() } else { terms.join(" + ").replace("+ -", "- ") }
}

fn cell_text(board: &Board, cell: Cell) -> String {
    match (board.digit(cell), cell.unknown()) {
        (None, Some(unknown)) => name(board, Var::Unknown(unknown)),
        (digit, _) => digit.unwrap_or_default().to_string(),
    }
}

fn terms(board: &Board, cells: &[Cell]) -> Vec<String> {
    if cells.len() <= MOST_CELLS_SPELLED {
        return cells.iter().map(|&cell| cell_text(board, cell)).collect();
    }
    let mut counts = IndexMap::<String, i32>::new();
    for &cell in cells.iter().filter(|&&cell| board.digit(cell).is_none()) {
        *counts.entry(cell_text(board, cell)).or_default() += 1;
    }
    let known = cells.iter().filter_map(|&cell| board.digit(cell)).reduce(|sum, digit| sum + digit);
    let letters = counts.into_iter().map(|(name, count)| multiple(count, name));
    letters.chain(known.map(|sum| sum.to_string())).collect()
}

/// What is added in a column, such as `N + 7 + carry`.
pub fn added(board: &Board, place: usize) -> String {
    let mut terms = terms(board, &board.sheet.columns[place].addends);
    if let (Some(multiplier), [addend]) = (board.sheet.multiplier, &mut terms[..]) {
        *addend = format!("{} × {addend}", cell_text(board, multiplier));
    }
    match board.known(Var::Carry(place)) {
        Some(0) => {}
        Some(carry) => terms.push(format!("{carry} carried")),
        None if terms.is_empty() => return "the carry".to_owned(),
        None => terms.push("carry".to_owned()),
    }
    joined(terms)
}

/// What the added side comes to, if all of it is known.
pub fn sum_added(board: &Board, place: usize) -> Option<i32> {
    let digits = board.sheet.columns[place].addends.iter().map(|&cell| board.digit(cell));
    Some(digits.sum::<Option<i32>>()? * board.multiplier()? + board.known(Var::Carry(place))?)
}

/// What the added side must come to, or else what it must end in.
pub fn total(board: &Board, place: usize) -> Result<String, String> {
    let cells = &board.sheet.columns[place].totals;
    let carried = board.known(Var::Carry(place + 1)).map(|carry| carry * board.sheet.base);
    let known = cells.iter().map(|&cell| board.digit(cell)).sum::<Option<i32>>();
    let mut terms = terms(board, cells);
    match (carried, known) {
        (Some(carried), Some(known)) if cells.len() < 2 => Ok((carried + known).to_string()),
        (Some(carried), _) => {
            terms.extend((carried != 0).then(|| carried.to_string()));
            Ok(joined(terms))
        }
        (None, _) if cells.len() < 2 => Err(joined(terms)),
        (None, _) => Err(format!("the same digit as {}", joined(terms))),
    }
}

/// Such as `N + R + carry ends in E` or `D + E = Y + 10`.
pub fn as_on_the_page(board: &Board, place: usize) -> String {
    let added = added(board, place);
    total(board, place)
        .map_or_else(|end| format!("{added} ends in {end}"), |sum| format!("{added} = {sum}"))
}

/// A line with its like terms and its numbers gathered.
pub fn gathered(board: &Board, line: &Line) -> String {
    let side = |sign: i32| -> Vec<String> {
        let terms = line.terms.iter().filter(|(weight, _)| weight.signum() == sign);
        let term = |&(weight, var): &(i32, Var)| match var {
            Var::Carry(_) => "carry".to_owned(),
            _ => multiple(weight.abs(), name(board, var)),
        };
        terms.map(term).collect()
    };
    // The side with the carry goes first, or else the busier one.
    let busier = if side(-1).len() > side(1).len() { -1 } else { 1 };
    let sign = line.carry_in().map_or(busier, |carry| line.weight(carry).signum());
    let (mut left, mut right, mut constant) = (side(sign), side(-sign), sign * line.constant);
    let is_one_digit = |side: &[String]| matches!(side, [term] if !term.contains(' '));
    let is_exact = line.total == Total::Zero;
    if !is_exact {
        constant %= board.sheet.base;
    }
    let verb = match (is_one_digit(&left) && line.carry_in().is_none(), &right[..]) {
        _ if is_exact => "=",
        (true, []) if constant <= 0 => "=",
        (_, []) => "ends in",
        _ if is_one_digit(&right) && constant >= 0 => "ends in",
        _ => "ends in the same digit as",
    };
    let number = (constant != 0).then(|| constant.abs().to_string());
    (if constant > 0 { &mut left } else { &mut right }).extend(number);
    let left = if left == ["carry"] { "the carry".to_owned() } else { joined(left) };
    format!("{left} {verb} {}", joined(right))
}

/// The start of a step about one column, and what is left of it if a letter is on both sides.
pub fn opening(board: &Board, place: usize, line: &Line) -> (String, Option<String>) {
    let opening = format!("in {}, {}", column(board, place), as_on_the_page(board, place));
    let letters: Vec<_> = cancelled(board, place).map(|var| name(board, var)).collect();
    let rest =
        || format!("take {} from both sides, and {}", listed(&letters), gathered(board, line));
    (opening, (!letters.is_empty()).then(rest))
}

/// The step that makes one line of two columns.
pub fn taken_together(board: &Board, source: Source) -> Option<String> {
    let Source::Pair { first, second, sign } = source else { return None };
    let line = Line::of(board, source)?;
    let gone = Line::column(board, first)?
        .unknowns()
        .filter(|&var| line.weight(var) == 0)
        .collect::<Vec<_>>();
    let says =
        |place| format!("in {}, {}", short_column(board, place), as_on_the_page(board, place));
    Some(format!(
        "{}; {}. {} and {} {}, which leaves this: {}.",
        capitalised(&says(first)),
        says(second),
        if sign > 0 { "Add the two together" } else { "Take one from the other" },
        listed(gone.iter().map(|&var| name(board, var))),
        if gone.len() == 1 { "cancels" } else { "cancel" },
        gathered(board, &line)
    ))
}
