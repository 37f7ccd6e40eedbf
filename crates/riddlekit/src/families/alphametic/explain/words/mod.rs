//! The words of a step: what is looked at, the reason, and what follows.

mod bounds;
mod columns;
mod digits;
mod reasons;
mod tables;

pub use self::columns::taken_together;
pub use self::tables::{drawn, how_made, outcome};
use super::board::{Board, Var};
use super::moves::{Deduction, Facts, Move};
use super::sheet::Sheet;
use super::table::Table;
use super::values::Values;
use crate::alphametic::columns::column_name;
use crate::alphametic::equation::Token;
use crate::alphametic::letters;
use crate::base::text::{either, listed};

/// What to know before the steps.
pub fn preface(sheet: &Sheet) -> Vec<String> {
    let (problem, mut lines) = (sheet.problem, Vec::new());
    if sheet.equation.tokens().contains(&Token::Sign('-')) {
        let sum = sheet.sum.spell(problem, None);
        lines.push(format!("Taking away is adding backwards, so this is the sum {sum}."));
    }
    if sheet.columns.len() > 1 {
        let borrow = if sheet.sum.totals.len() > 1 { " A carry below 0 is a borrow." } else { "" };
        lines.push(format!(
            "In a column, \"carry\" is what comes in from the column on its right.{borrow}"
        ));
    }
    if sheet.base != 10 {
        let base = sheet.base;
        lines.push(format!(
            "A column carries 1 for each {base}. The steps write their numbers in base 10."
        ));
    }
    if sheet.base > 10 {
        lines.push("The sum itself has a for 10, b for 11, and so on.".to_owned());
    }
    if problem.unknowns.iter().any(|unknown| unknown.letter.is_none()) {
        lines.push("?1 is the first hidden digit, ?2 the second, and so on.".to_owned());
    }
    lines
}

/// The whole text of a move. `depth` is the number of suppositions that it rests on.
pub fn sentences(how: &Move, deduction: &Deduction, board: &Board, depth: usize) -> String {
    let reason = match *how {
        Move::LastDigit(var) => digits::last_digit(board, var),
        Move::OnlyLetter(digit) => digits::only_letter(board, digit, deduction),
        Move::Twins(first, second) => digits::twins(board, first, second, deduction),
        Move::Condition(index) => digits::condition(board, index),
        Move::OnLine(source, reasoning) => reasons::on_line(board, source, reasoning, deduction),
        Move::Table(ref plan) => {
            let table = Table::of(board, plan).expect("the move applies");
            format!("{}. {}", how_made(board, &table), outcome(&table))
        }
    };
    let conclusion = match deduction.is_dead_end() {
        true => failure(depth).to_owned(),
        false => facts(board, &worth_saying(board, how, deduction)),
    };
    let before = reason.strip_suffix(&conclusion);
    let is_said = before.is_some_and(|before| {
        before.is_empty() || before.ends_with(", ") || before.ends_with(", and ")
    });
    capitalised(&match reason {
        _ if is_said => format!("{reason}."),
        _ if reason.ends_with(':') || reason.ends_with(" if") => format!("{reason} {conclusion}."),
        _ => format!("{reason}, so {conclusion}."),
    })
}

/// The facts, without a carry that the others make plain.
fn worth_saying(board: &Board, how: &Move, deduction: &Deduction) -> Facts {
    let mut facts = deduction.facts.clone();
    let mut after = board.clone();
    facts
        .iter()
        .filter(|(var, _)| !var.is_carry())
        .for_each(|&(var, values)| after.set(var, values));
    let is_leading = reasons::is_about_leading_carry(board, how);
    // A carry that is said may make the next one plain.
    for place in 0..board.sheet.columns.len() {
        let Some(index) = facts.iter().position(|(var, _)| *var == Var::Carry(place)) else {
            continue;
        };
        after.settle();
        let (var, values) = facts[index];
        if facts.len() > 1 && (is_leading || after.known(var).is_some()) {
            facts.remove(index);
        }
        after.set(var, values);
    }
    facts
}

pub fn failure(depth: usize) -> &'static str {
    if depth == 0 { "there is no solution" } else { "this is a dead end" }
}

/// Such as `S`, `?2` or `the carry into the tens`.
pub fn name(board: &Board, var: Var) -> String {
    match var {
        Var::Carry(place) => format!("the carry into {}", short_column(board, place)),
        Var::Unknown(_) => letters::drawn(&board.sheet.subject(var).to_string()).into_owned(),
    }
}

/// Such as `the tens column`.
fn column(board: &Board, place: usize) -> String {
    column_name(place, board.sheet.problem.rules.base)
}

/// Such as `the tens`.
fn short_column(board: &Board, place: usize) -> String {
    column(board, place).trim_end_matches(" column").to_owned()
}

/// Such as `S = 9`, `S is 8 or 9` or `the carry into the tens is 1`.
pub fn fact(board: &Board, var: Var, values: Values) -> String {
    let verb = if values.count() == 1 && !var.is_carry() { "=" } else { "is" };
    format!("{} {verb} {}", name(board, var), alternatives(values))
}

pub fn facts(board: &Board, facts: &[(Var, Values)]) -> String {
    let facts: Vec<String> = facts.iter().map(|&(var, values)| fact(board, var, values)).collect();
    clauses(facts)
}

/// A list whose items may be lists themselves.
fn clauses(mut items: Vec<String>) -> String {
    if items.len() < 2 || items.iter().all(|item| !item.contains(" or ") && !item.contains(" and "))
    {
        return listed(items);
    }
    let last = items.pop().unwrap_or_default();
    let separator =
        if items.len() > 1 && items.iter().any(|item| item.contains(',')) { "; " } else { ", " };
    format!("{}{separator}and {last}", items.join(separator))
}

fn alternatives(values: Values) -> String {
    let (least, most) = values.extremes();
    if values.count() > 3 && values.count() as i32 == most - least + 1 {
        return format!("from {least} to {most}");
    }
    either(values.iter())
}

/// A letter of the puzzle is a capital already.
pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A part of the puzzle, with spaces around its signs.
pub fn spaced(sheet: &Sheet, tokens: &[Token], digits: Option<&[u8]>) -> String {
    let (mut text, mut after_operand) = (String::new(), false);
    for &token in tokens {
        match token {
            Token::Sign(sign) if after_operand && !matches!(sign, '^' | ')') => {
                text += &format!(" {} ", if sign == '*' { '×' } else { sign });
            }
            _ => text += &sheet.problem.spell(&[token], digits),
        }
        after_operand = matches!(token, Token::Word(_) | Token::Sign(')'));
    }
    text
}
