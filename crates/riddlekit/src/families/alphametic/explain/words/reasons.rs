//! The reasons of the steps about a column, or about two together.

use super::super::board::{Board, Var};
use super::super::line::{Line, Source};
use super::super::moves::{
    Deduction, MOST_LISTED, Move, Reasoning, equalising, is_leading_carry, odd_one_out, opposites,
};
use super::bounds::bounds;
use super::columns::{added, gathered, multiple, opening, sum_added, total};
use super::digits::{excuses, only_fitting, where_narrowed};
use super::{alternatives, capitalised, column, name};
use crate::base::text::{either, listed};

/// All that comes before the conclusion.
pub fn on_line(
    board: &Board,
    source: Source,
    reasoning: Reasoning,
    deduction: &Deduction,
) -> String {
    let line = &Line::of(board, source).expect("the move applies");
    let reason = match reasoning {
        Reasoning::WorkOut => work_out(board, line).or_else(|| doubling(board, line, deduction)),
        Reasoning::Parity => Some(parity(board, line, deduction)),
        Reasoning::Bounds(sign) => Some(bounds(board, source, line, sign, deduction)),
        Reasoning::Different => Some(different(board, line)),
        Reasoning::List => Some(list(board, source, line)),
    };
    let narrowed = where_narrowed(board, line.unknowns().filter(|_| reasoning == Reasoning::List));
    let Source::Column(place) = source else {
        let Some(reason) = reason else { return gathered(board, line) };
        return format!("{}{narrowed}. {}", gathered(board, line), capitalised(&reason));
    };
    if is_about_leading_carry(board, &Move::OnLine(source, reasoning)) {
        return leading_carry(board, line);
    }
    if let Some(mismatch) = mismatch(board, place).filter(|_| deduction.is_dead_end()) {
        return format!("in {}, {mismatch}", column(board, place));
    }
    match (opening(board, place, line), reason) {
        ((opening, None), None) => opening,
        ((opening, Some(rest)), None) => format!("{opening}. {}", capitalised(&rest)),
        ((opening, rest), Some(reason)) => {
            let rest = rest.map_or(String::new(), |rest| format!("; {rest}"));
            format!("{opening}{rest}{narrowed}. {}", capitalised(&reason))
        }
    }
}

pub fn is_about_leading_carry(board: &Board, how: &Move) -> bool {
    matches!(*how, Move::OnLine(Source::Column(place), Reasoning::WorkOut)
        if is_leading_carry(board, place)
            && board.known(Var::Carry(place)).is_none()
            && board.digit(board.sheet.columns[place].totals[0]).is_none())
}

fn leading_carry(board: &Board, line: &Line) -> String {
    let (problem, sum) = (board.sheet.problem, &board.sheet.sum);
    let total = sum.totals.iter().max_by_key(|word| word.len()).expect("the column has a total");
    let addends: indexmap::IndexSet<_> =
        sum.addends.iter().map(|&word| problem.spell_word(word, None)).collect();
    let addends = match addends.len() {
        1..=3 => listed(addends),
        _ => "the words that are added".to_owned(),
    };
    let (var, mut needed) = line.needed(board).expect("the column has one letter");
    // That a first digit is not 0 goes without saying, unless it is the only choice.
    if !board.last_said(var).contains(0) && needed.count() > 1 {
        needed = needed.within(1..=i32::MAX);
    }
    let start = format!(
        "{} is longer than {addends}, so its first digit is a carry",
        problem.spell_word(*total, None)
    );
    match (excuses(board, var, needed), needed.extremes().1) {
        (Some(excuses), _) => format!("{start}. That is {}, but {excuses}", alternatives(needed)),
        (None, 1) => format!("{start}:"),
        (None, most) => format!("{start} of at most {most}:"),
    }
}

/// How a column fails whose added side is known, if that has nothing to do with taken digits.
pub fn mismatch(board: &Board, place: usize) -> Option<String> {
    let (sum, base) = (sum_added(board, place)?, board.sheet.base);
    let (added, carry) = (added(board, place), Var::Carry(place + 1));
    let is_lone = added == sum.to_string();
    let makes =
        if is_lone { format!("{sum} stands alone") } else { format!("{added} makes {sum}") };
    let totals = &board.sheet.columns[place].totals;
    let written: Option<i32> = totals.iter().map(|&cell| board.digit(cell)).sum();
    match (written, total(board, place)) {
        (Some(_), Ok(total)) if is_lone => Some(format!("{sum} is not {total}")),
        (Some(_), Ok(total)) => Some(format!("{makes}, not {total}")),
        (Some(written), Err(end)) if (sum - written) % base != 0 => Some(match is_lone {
            true => format!("{sum} does not end in {end}"),
            false => format!("{makes}, which does not end in {end}"),
        }),
        (None, _) if totals.len() > 1 || board.values(carry).contains(sum.div_euclid(base)) => None,
        _ if place + 1 == board.sheet.columns.len() => {
            Some(format!("{makes}, too much for one digit"))
        }
        _ => Some(format!("{makes}, but {}", super::fact(board, carry, board.values(carry)))),
    }
}

/// Why a line with at most one letter leaves less than its arithmetic allows, if it does.
pub fn work_out(board: &Board, line: &Line) -> Option<String> {
    match line.needed(board) {
        Some((var, needed)) if needed.count() == 0 => {
            Some(format!("no digit for {} can make that", name(board, var)))
        }
        Some((var, needed)) => {
            let excuses = excuses(board, var, needed)?;
            Some(format!("{} would be {}, but {excuses}", name(board, var), alternatives(needed)))
        }
        None if line.ways(board, 0).is_none() => None,
        None => Some(match line.carry_in() {
            Some(carry) => {
                format!("a carry of {} cannot make that", alternatives(board.values(carry)))
            }
            None => "that is false".to_owned(),
        }),
    }
}

/// Why working out a doubled letter tells the carry too.
fn doubling(board: &Board, line: &Line, deduction: &Deduction) -> Option<String> {
    let (carry, _) = odd_one_out(board, line)?;
    let (weight, var) = line.terms[0];
    let tells = deduction.facts.iter().any(|(told, _)| Some(*told) == carry);
    tells.then(|| format!("{} is even", multiple(weight.abs(), name(board, var))))
}

/// A variable as the line has it.
pub fn term_name(board: &Board, var: Var) -> String {
    if var.is_carry() { "the carry".to_owned() } else { name(board, var) }
}

fn parity(board: &Board, line: &Line, deduction: &Deduction) -> String {
    let evens = line.terms.iter().filter(|(weight, _)| weight % 2 == 0);
    let evens: Vec<_> =
        evens.map(|&(weight, var)| multiple(weight.abs(), name(board, var))).collect();
    let start = format!("{} {} even", listed(&evens), if evens.len() == 1 { "is" } else { "are" });
    let Some((Some(var), is_odd)) = odd_one_out(board, line) else {
        return format!("{start}, which makes one side odd and the other even");
    };
    let must = format!(
        "{start}, so {} must be {}",
        term_name(board, var),
        if is_odd { "odd" } else { "even" }
    );
    match deduction.is_dead_end() {
        true => format!("{must}, but it is {}:", alternatives(board.values(var))),
        false => format!("{must}:"),
    }
}

fn different(board: &Board, line: &Line) -> String {
    let letters = listed(opposites(board, line).into_iter().flatten().map(|var| name(board, var)));
    match equalising(board, line) {
        Some((Some(var), alike)) => {
            let values = either(board.values(var).iter().filter(|&value| alike(value)));
            format!("if {} were {values}, {letters} would be the same digit", term_name(board, var))
        }
        _ => format!("{letters} would be the same digit"),
    }
}

fn list(board: &Board, source: Source, line: &Line) -> String {
    let ways = line.ways(board, MOST_LISTED).expect("the move applies");
    let spelled = ways.list.iter().map(|way| {
        let filled = ways.filled(board, way);
        match source {
            Source::Column(place) if sum_added(&filled, place).is_some() => {
                format!(
                    "{} = {}",
                    added(&filled, place),
                    sum_added(&filled, place).unwrap_or_default()
                )
            }
            _ => {
                let digits = line.unknowns().map(|var| super::fact(board, var, filled.values(var)));
                digits.collect::<Vec<_>>().join(" with ")
            }
        }
    });
    let spelled: indexmap::IndexSet<_> = spelled.collect();
    only_fitting(board, line.unknowns(), spelled.into_iter().collect())
}
