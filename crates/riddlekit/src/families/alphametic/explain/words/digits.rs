//! Words about the digits that are left, and about side conditions.

use super::super::board::{Board, Var};
use super::super::moves::{Deduction, MOST_CONDITION_TRIES, MOST_LISTED};
use super::super::values::Values;
use super::super::ways::Ways;
use super::{capitalised, clauses, fact, name, spaced};
use crate::alphametic::condition::{Condition, Test};
use crate::base::text::{either, listed};

/// Why an unknown cannot be some of these digits, if it cannot.
pub fn excuses(board: &Board, var: Var, digits: Values) -> Option<String> {
    let (Var::Unknown(unknown), sheet) = (var, board.sheet) else { return None };
    let (mut taken, mut ruled_out, mut starts_a_word) = (Vec::new(), Vec::new(), false);
    for digit in digits.iter().filter(|&digit| !board.values(var).contains(digit)) {
        match board.owner(digit).filter(|_| sheet.is_exclusive(var)) {
            Some(owner) if taken.is_empty() => {
                taken.push(format!("{} is already {digit}", name(board, owner)))
            }
            Some(owner) => taken.push(format!("{} is {digit}", name(board, owner))),
            None if digit == 0 && is_first_digit(board, unknown) => starts_a_word = true,
            None => ruled_out.push(digit),
        }
    }
    let mut excuses = taken;
    excuses.extend(starts_a_word.then(|| "a word cannot start with 0".to_owned()));
    let said = board.last_said(var).count();
    if !ruled_out.is_empty() && said > 0 && (said <= MOST_LISTED || ruled_out.len() > 1) {
        excuses.push(fact(board, var, board.last_said(var)));
    } else if !ruled_out.is_empty() {
        let verb = if ruled_out.len() == 1 { "is" } else { "are" };
        excuses.push(format!("{} {verb} ruled out for {}", listed(ruled_out), name(board, var)));
    }
    (!excuses.is_empty()).then(|| listed(excuses))
}

fn is_first_digit(board: &Board, unknown: usize) -> bool {
    let problem = board.sheet.problem;
    let starts =
        |&word| matches!(problem.cells(word), [first, _, ..] if first.unknown() == Some(unknown));
    problem.unknowns[unknown].allowed & 1 == 0 && problem.words.iter().any(starts)
}

fn digits_left(board: &Board) -> String {
    match board.digits_left() {
        left if left.count() == 1 => format!("the only digit left is {}", left.extremes().0),
        left => format!("the digits left are {}", listed(left.iter())),
    }
}

/// Whether it is not free to be any digit that is left. That no word starts with 0 goes without saying.
fn is_narrowed(board: &Board, var: Var) -> bool {
    let is_obvious = |digit| {
        digit == 0 && matches!(var, Var::Unknown(unknown) if is_first_digit(board, unknown))
    };
    !board.sheet.is_exclusive(var)
        || board
            .digits_left()
            .iter()
            .any(|digit| !board.values(var).contains(digit) && !is_obvious(digit))
}

/// Such as `, where E is 5 or 6`, for those of the letters that are narrowed down.
pub fn where_narrowed(board: &Board, letters: impl Iterator<Item = Var>) -> String {
    let narrowed = letters.filter(|&var| is_narrowed(board, var));
    let facts: Vec<_> = narrowed.map(|var| fact(board, var, board.values(var))).collect();
    if facts.is_empty() { String::new() } else { format!(", where {}", clauses(facts)) }
}

/// Such as `with the digits left (2, 3, 8), only 3 + 5 = 8 fits`.
pub fn only_fitting(
    board: &Board,
    mut letters: impl Iterator<Item = Var>,
    ways: Vec<String>,
) -> String {
    let fitting = match ways.len() {
        0 => "nothing fits".to_owned(),
        1 => format!("only {} fits", ways[0]),
        _ => format!("only {} fit", clauses(ways)),
    };
    if board.taken == 0 && board.sheet.problem.rules.digits.is_none()
        || letters.all(|var| is_narrowed(board, var))
    {
        return fitting;
    }
    let left: Vec<_> = board.digits_left().iter().map(|digit| digit.to_string()).collect();
    format!("with the digits left ({}), {fitting}", left.join(", "))
}

pub fn last_digit(board: &Board, var: Var) -> String {
    let (said, left) = (board.last_said(var), board.digits_left());
    let (start, among) = match said.count() {
        0 => return format!("the puzzle allows no digit for {}", name(board, var)),
        _ if board.sheet.is_exclusive(var) && (1..said.count()).contains(&left.count()) => {
            (digits_left(board), left)
        }
        1 => {
            (format!("the puzzle allows only {} for {}", said.extremes().0, name(board, var)), said)
        }
        _ => (fact(board, var, said), said),
    };
    excuses(board, var, among).map_or(start.clone(), |excuses| format!("{start}, but {excuses}"))
}

pub fn only_letter(board: &Board, digit: i32, deduction: &Deduction) -> String {
    let but = deduction
        .facts
        .first()
        .map_or(String::new(), |&(var, _)| format!(" but {}", name(board, var)));
    format!(
        "there are as many letters as digits, so some letter must be {digit}. It has been ruled out for every letter{but}"
    )
}

pub fn twins(board: &Board, first: Var, second: Var, deduction: &Deduction) -> String {
    let pair = board.values(first);
    let letters = format!("{} and {}", name(board, first), name(board, second));
    let start = format!(
        "{letters} are each {}, so they take both. No other letter can have those",
        either(pair.iter())
    );
    let is_third = |&var: &Var| {
        board.sheet.is_exclusive(var)
            && var != first
            && var != second
            && board.values(var).iter().all(|digit| pair.contains(digit))
    };
    match board.open_unknowns().find(is_third).filter(|_| deduction.is_dead_end()) {
        Some(third) => format!("{start}, but {}", fact(board, third, board.values(third))),
        None => start,
    }
}

/// Such as `TWO must be prime`, or with `digits`, `734 is not prime`.
pub fn demand(board: &Board, index: usize, digits: Option<&[u8]>) -> String {
    let sheet = board.sheet;
    match (&sheet.conditions[index].condition, digits) {
        (Condition::Compare(comparison), None) => {
            format!("{} must hold", spaced(sheet, &comparison.tokens(), None))
        }
        (Condition::Compare(comparison), _) => {
            format!("{} is false", spaced(sheet, &comparison.tokens(), digits))
        }
        (Condition::Test(test, subject), _) => {
            let article = if matches!(test, Test::Square | Test::Cube) { "a " } else { "" };
            let verb = if digits.is_some() { "is not" } else { "must be" };
            format!("{} {verb} {article}{}", spaced(sheet, &subject.tokens(), digits), test.name())
        }
    }
}

pub fn condition(board: &Board, index: usize) -> String {
    let ways = Ways::of_condition(board, index, MOST_CONDITION_TRIES).expect("the move applies");
    let must = demand(board, index, None);
    if ways.vars.is_empty() {
        return format!("{must}, but {}", demand(board, index, Some(&board.digits_so_far())));
    }
    let start = must + &where_narrowed(board, ways.vars.iter().copied());
    let spelled = |way| {
        let digits = ways.filled(board, way).digits_so_far();
        match &board.sheet.conditions[index].condition {
            Condition::Test(_, subject) => spaced(board.sheet, &subject.tokens(), Some(&digits)),
            comparison => spaced(board.sheet, &comparison.tokens(), Some(&digits)),
        }
    };
    if ways.list.len() > MOST_LISTED {
        return format!("{start}. That can only be so if");
    }
    let fitting =
        only_fitting(board, ways.vars.iter().copied(), ways.list.iter().map(spelled).collect());
    format!("{start}. {}", capitalised(&fitting))
}
