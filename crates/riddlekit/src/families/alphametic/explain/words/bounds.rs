//! The reasons that rest on the most and the least that a column can make.

use indexmap::IndexMap;

use super::super::board::{Board, Var};
use super::super::line::{Line, Source, Total};
use super::super::moves::{Deduction, bounded, cancelled};
use super::super::values::Values;
use super::columns::multiple;
use super::digits::excuses;
use super::reasons::term_name;
use super::{clauses, fact, name};
use crate::base::text::listed;

/// The most digits within a bound that are gone through one by one.
const MOST_NAMED: usize = 4;

pub fn bounds(
    board: &Board,
    source: Source,
    line: &Line,
    sign: i32,
    deduction: &Deduction,
) -> String {
    let is_told = |&(var, is_upper): &(Var, bool)| match deduction.is_dead_end() {
        true => board.values(var).within(line.bound(board, var, is_upper)).count() == 0,
        false => deduction.facts.iter().any(|(told, _)| *told == var),
    };
    let told: Vec<_> = bounded(line, sign).filter(is_told).collect();
    match (source, line.total) {
        (Source::Column(place), Total::Carried(_)) => {
            carry_out(board, place, line, told[0].1, deduction)
        }
        _ if told.len() == 1 || deduction.is_dead_end() => {
            one_term(board, line, told[0].0, told[0].1)
        }
        _ => {
            let small = limits(board, line, sign, None, false);
            let limits = clauses([limits(board, line, -sign, None, true), small].concat());
            let excuse = |&(var, is_upper): &(Var, bool)| {
                // Only taken digits between the bound and those that are left need a word.
                let range = line.bound(board, var, is_upper);
                let (least, most) = board.values(var).within(range.clone()).extremes();
                let gap = if is_upper { most..=*range.end() } else { *range.start()..=least };
                let within =
                    every_digit(board).within(gap).filter(|digit| board.owner(digit).is_some());
                excuses(board, var, within).filter(|_| within.count() <= MOST_NAMED)
            };
            let excuses: indexmap::IndexSet<_> = told.iter().filter_map(excuse).collect();
            if excuses.is_empty() { limits } else { format!("{limits}; also {}", listed(excuses)) }
        }
    }
}

fn every_digit(board: &Board) -> Values {
    Values::Digits(board.sheet.problem.rules.digits())
}

fn one_term(board: &Board, line: &Line, var: Var, is_upper: bool) -> String {
    let own = line.weight(var).signum();
    let others = [
        limits(board, line, -own, Some(var), is_upper),
        limits(board, line, own, Some(var), !is_upper),
    ]
    .concat();
    let range = line.bound(board, var, is_upper);
    let subject = term_name(board, var);
    let limit = match is_upper {
        true if *range.end() < 0 && !var.is_carry() => "less than 0".to_owned(),
        true => format!("at most {}", range.end()),
        false => format!("at least {}", range.start()),
    };
    let within = every_digit(board).within(range.clone());
    let but = match var {
        Var::Unknown(_) if within.count() == 0 => {
            (!is_upper).then(|| "no digit is that large".to_owned())
        }
        Var::Unknown(_) if within.count() <= MOST_NAMED => excuses(board, var, within),
        _ => (board.values(var).within(range).count() == 0)
            .then(|| fact(board, var, board.values(var))),
    };
    match (others.is_empty(), but) {
        (true, Some(but)) => format!("{subject} must then be {limit}, but {but}"),
        (true, None) => format!("{subject} must then be {limit}"),
        (false, Some(but)) => {
            format!("{}, which makes {subject} {limit}; but {but}", listed(others))
        }
        (false, None) if within.count() == 0 && !var.is_carry() => {
            format!("{}, which makes {subject} {limit}", listed(others))
        }
        (false, None) => listed(others),
    }
}

fn carry_out(
    board: &Board,
    place: usize,
    line: &Line,
    is_upper: bool,
    deduction: &Deduction,
) -> String {
    let (column, base) = (&board.sheet.columns[place], board.sheet.base);
    let carry = Var::Carry(place + 1);
    let but = match deduction.is_dead_end() {
        true => format!(", yet {}", fact(board, carry, board.values(carry))),
        false => String::new(),
    };
    let stands_twice = cancelled(board, place).next().is_some();
    let ([total], false) = (&column.totals[..], stands_twice) else {
        let limits =
            [limits(board, line, 1, None, is_upper), limits(board, line, -1, None, !is_upper)]
                .concat();
        return if limits.is_empty() { "no digit is below 0".to_owned() } else { listed(limits) }
            + &but;
    };
    let written = board.digit(*total);
    let sum = line.reach(board, 1, None, is_upper).together + line.constant + written.unwrap_or(0);
    let (own, other) = if is_upper { ("most", "least") } else { ("least", "most") };
    let size = format!("that makes at {own} {sum}");
    // The last digit matters only if the size alone would allow one more carry.
    let (digit, tens) =
        (line.reach(board, -1, None, !is_upper).together, sum - sum.rem_euclid(base));
    let matters = if is_upper { sum < tens + digit } else { sum > tens + digit };
    match total.unknown().filter(|_| written.is_none() && matters) {
        Some(unknown) => {
            let plus = if tens == 0 { String::new() } else { format!(" + {tens}") };
            format!(
                "{size}, but {}{plus} is at {other} {}{but}",
                name(board, Var::Unknown(unknown)),
                tens + digit
            )
        }
        None => size + &but,
    }
}

/// How far the terms of one side can go, but for what goes without saying.
fn limits(
    board: &Board,
    line: &Line,
    sign: i32,
    without: Option<Var>,
    is_most: bool,
) -> Vec<String> {
    let terms =
        line.terms.iter().filter(|&&(weight, var)| weight.signum() == sign && Some(var) != without);
    let end = if is_most { "most" } else { "least" };
    let reach = line.reach(board, sign, without, is_most);
    if reach.together != reach.alone && (without.is_some() || line.total != Total::Zero) {
        let term = |&(weight, var): &(i32, Var)| {
            multiple(
                weight.abs(),
                if var.is_carry() { "carry".to_owned() } else { name(board, var) },
            )
        };
        let sum: Vec<_> = terms.map(term).collect();
        return vec![format!(
            "different digits make {} at {end} {}",
            sum.join(" + "),
            reach.together
        )];
    }
    let mut by_limit = IndexMap::<(i32, bool), Vec<String>>::new();
    for &(_, var) in terms {
        let (least, most) = board.values(var).extremes();
        let key = (if is_most { most } else { least }, board.sheet.is_exclusive(var));
        by_limit.entry(key).or_default().push(term_name(board, var));
    }
    let mut must_differ = reach.together != reach.alone;
    let mut limits = Vec::new();
    for ((limit, are_letters), names) in by_limit {
        let verb = match names.len() {
            1 => "is",
            _ if are_letters && std::mem::take(&mut must_differ) => "are different digits of",
            _ => "are",
        };
        if is_most || limit != 0 || verb.ends_with("of") {
            limits.push(format!("{} {verb} at {end} {limit}", listed(names)));
        }
    }
    limits.extend(must_differ.then(|| "the letters differ".to_owned()));
    limits
}
