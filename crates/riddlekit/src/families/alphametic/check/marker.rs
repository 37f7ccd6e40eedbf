//! Judging the digits of an answer.

use super::grid::Grid;
use super::{Reason, Verdict};
use crate::alphametic::Rules;
use crate::alphametic::columns::{Sum, column_name};
use crate::alphametic::condition::Condition;
use crate::alphametic::equation::{Cell, Equation, Expr, Relation};
use crate::alphametic::letters::drawn;
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value::exact::{Exact, NoValue};
use crate::alphametic::value::{Truth, holds, meets};
use crate::base::text::{listed, quoted};
use crate::{Limit, Status};

/// The digit of each unknown, if they keep the equations and the conditions.
pub fn mark(mut grid: Grid) -> Result<Vec<u8>, Verdict> {
    let problem = grid.problem;
    digits_fit(&grid)?;
    // An answer need not repeat what is given.
    problem.clues().for_each(|(letter, digit)| _ = grid.digits[letter].get_or_insert(digit));
    let open = |grid: &Grid, unknown: &usize| grid.digits[*unknown].is_none();
    let letters = (0..problem.unknowns.len()).filter(|&unknown| problem.is_letter(unknown));
    // A letter may stand only in the working, which an answer need not give.
    work_out_rows(&mut grid);
    let grid = grid.finish()?;
    let missing: Vec<_> = letters
        .filter(|letter| open(&grid, letter))
        .map(|letter| drawn(problem.name(letter)))
        .collect();
    if !missing.is_empty() {
        let verb = if missing.len() == 1 { "has" } else { "have" };
        return Reason::MissingLetter.because(format!("{} {verb} no digit", listed(missing)));
    }
    let Some(digits) = grid.digits.iter().copied().collect::<Option<Vec<u8>>>() else {
        return Reason::MissingLetter.because("a `?` has no digit: give the puzzle in digits");
    };
    no_clashes(&grid)?;
    let equations = problem.equations.iter().map(|equation| judge(problem, equation, &digits));
    let conditions =
        problem.conditions.iter().map(|condition| judge_condition(problem, condition, &digits));
    // One that is false settles it, even if another cannot be decided.
    let faults = equations.chain(conditions).filter_map(Result::err);
    faults.min_by_key(|verdict| (verdict.reason.is_none(), verdict.reason)).map_or(Ok(digits), Err)
}

fn digits_fit(grid: &Grid) -> Result<(), Verdict> {
    let problem = grid.problem;
    let Rules { digits, hidden_digits, .. } = problem.rules;
    if digits.is_none() && hidden_digits.is_none() {
        return Ok(());
    }
    for (unknown, digit) in grid.filled() {
        let is_letter = problem.is_letter(unknown);
        let allowed = if is_letter { digits } else { hidden_digits };
        if allowed.is_some_and(|allowed| !allowed.contains(digit.into())) {
            return Reason::BadDigit.because(match is_letter {
                true => {
                    format!("{} is {digit}, which no letter may be", drawn(problem.name(unknown)))
                }
                false => format!("a `?` may not hide {digit}"),
            });
        }
    }
    Ok(())
}

/// Holds the digits so far to the rules that need no arithmetic.
pub fn no_clashes(grid: &Grid) -> Result<(), Verdict> {
    let problem = grid.problem;
    digits_fit(grid)?;
    for digit in 0..problem.rules.base as u8 {
        let has_it =
            |&unknown: &usize| problem.is_exclusive(unknown) && grid.digits[unknown] == Some(digit);
        let sharers: Vec<_> = (0..grid.digits.len())
            .filter(has_it)
            .map(|letter| drawn(problem.name(letter)))
            .collect();
        if sharers.len() > 1 {
            return Reason::SharedDigit
                .because(format!("{} share the digit {digit}", listed(sharers)));
        }
    }
    for &word in problem.words.iter().filter(|_| !problem.rules.leading_zeros) {
        if let [Cell::Unknown(first), _, ..] = *problem.cells(word)
            && grid.digits[first as usize] == Some(0)
        {
            let (name, word) =
                (drawn(problem.name(first as usize)), quoted(&problem.spell_word(word, None)));
            return Reason::LeadingZero.because(format!("{name} starts {word}, and cannot be 0"));
        }
    }
    Ok(())
}

/// Fills in the rows of a long multiplication or division from the numbers above them.
fn work_out_rows(grid: &mut Grid) {
    let problem = grid.problem;
    for equation in &problem.equations[problem.stated().len()..] {
        let is_filled = |grid: &Grid, side: &Expr| {
            let mut unknowns =
                side.words().flat_map(|word| problem.cells(word)).filter_map(|cell| cell.unknown());
            unknowns.all(|unknown| grid.digits[unknown].is_some())
        };
        let Some(row) = equation.left.as_word().filter(|_| equation.relation == Relation::Equal)
        else {
            continue;
        };
        if is_filled(grid, &equation.left) || !is_filled(grid, &equation.right) {
            continue;
        }
        let digits: Vec<u8> = grid.digits.iter().map(|digit| digit.unwrap_or(0)).collect();
        let value = in_digits(problem, &equation.right, &digits).unwrap_or_default();
        // Only a row that is printed with zeros in front may be longer than its value.
        let may_be_zero = |cell: &&Cell| **cell == Cell::Digit(0) || problem.rules.leading_zeros;
        let zeros = problem.cells(row).iter().take_while(may_be_zero).count();
        let padding = "0".repeat(zeros.min(row.len().saturating_sub(value.len())));
        grid.fill(row, &(padding + &value));
    }
}

/// The value of a side in the puzzle's base, if it is a fraction of a size to print.
fn in_digits(problem: &Problem, side: &Expr, digits: &[u8]) -> Option<String> {
    let (top, bottom) = Exact::of(problem, side, digits).ok()?.ratio()?.into_parts();
    let base = problem.rules.base as u8;
    let top = top.in_radix(base).to_string();
    Some(if bottom.is_one() { top } else { format!("{top}/{}", bottom.in_radix(base)) })
}

fn has_value(problem: &Problem, side: &Expr, digits: &[u8]) -> Result<(), Verdict> {
    let spelled = || quoted(&problem.spell(&side.tokens(), Some(digits)));
    match Exact::of(problem, side, digits) {
        Err(NoValue::DivisionByZero) => {
            Reason::DivisionByZero.because(format!("{} divides by zero", spelled()))
        }
        Err(NoValue::Irrational) => {
            Reason::WrongValue.because(format!("{} has a root that is not exact", spelled()))
        }
        _ => Ok(()),
    }
}

fn judge_condition(problem: &Problem, condition: &Condition, digits: &[u8]) -> Result<(), Verdict> {
    let spell = |digits| quoted(&problem.spell(&condition.tokens(), digits));
    match meets(problem, condition, digits) {
        Truth::True => return Ok(()),
        Truth::Undecided => {
            let message = format!("{} is too large to decide", spell(Some(digits)));
            return Err(Verdict::new(Status::Incomplete(Limit::Size), None, message));
        }
        Truth::False => {}
    }
    condition.sides().into_iter().try_for_each(|side| has_value(problem, side, digits))?;
    let value = |side: &Expr| {
        let value = in_digits(problem, side, digits).filter(|value| value.len() <= 60);
        value.unwrap_or_else(|| quoted(&problem.spell(&side.tokens(), Some(digits))))
    };
    let why = match condition {
        Condition::Test(test, subject) => format!("{} is not {}", value(subject), test.predicate()),
        Condition::Compare(Equation { left, right, relation }) => {
            let is = match relation {
                Relation::Equal => "is not",
                Relation::NotEqual => "equals",
                Relation::Less => "is not less than",
                Relation::AtMost => "is more than",
                Relation::Greater => "is not more than",
                Relation::AtLeast => "is less than",
            };
            format!("{} {is} {}", value(left), value(right))
        }
    };
    Reason::WrongValue.because(format!("{} does not hold: {why}", spell(None)))
}

fn judge(problem: &Problem, equation: &Equation, digits: &[u8]) -> Result<(), Verdict> {
    let spell = |side: &Expr| quoted(&problem.spell(&side.tokens(), Some(digits)));
    let Equation { left, right, relation } = equation;
    match holds(problem, equation, digits) {
        Truth::True => return Ok(()),
        Truth::Undecided => {
            let message = format!("{} and {} are too large to compare", spell(left), spell(right));
            return Err(Verdict::new(Status::Incomplete(Limit::Size), None, message));
        }
        Truth::False => {}
    }
    [left, right].into_iter().try_for_each(|side| has_value(problem, side, digits))?;
    if *relation == Relation::Less {
        return Reason::WrongValue
            .because(format!("the remainder {} is not less than the divisor", spell(left)));
    }
    let (worked, stated) = if left.as_word().is_some() { (right, left) } else { (left, right) };
    let value = |side: &Expr| {
        in_digits(problem, side, digits).filter(|value| {
            value.len() <= 60 && quoted(value) != spell(side) || side.as_word().is_some()
        })
    };
    let mut message = match (value(worked), value(stated)) {
        (Some(actual), Some(claim)) if stated.as_word().is_some() => {
            format!("{} is {actual}, not {claim}", spell(worked))
        }
        (Some(one), Some(other)) => {
            format!("{} is {one}, but {} is {other}", spell(worked), spell(stated))
        }
        _ => format!("{} does not equal {}", spell(worked), spell(stated)),
    };
    let column = Sum::of(equation).and_then(|sum| wrong_column(problem, &sum, digits));
    if let Some(place) = column {
        message += &format!(": {} does not add up", column_name(place, problem.rules.base));
    }
    let verdict = Verdict::new(Status::Impossible, Some(Reason::WrongValue), message);
    Err(Verdict { column: column.map(|place| place + 1), ..verdict })
}

/// The lowest column in which the sides differ, counted from 0.
fn wrong_column(problem: &Problem, sum: &Sum, digits: &[u8]) -> Option<usize> {
    let mut balances = vec![0i64; sum.width()];
    for (sign, words) in [(1, &sum.addends), (-1, &sum.totals)] {
        for &word in words {
            let cells = problem.cells(word).iter().rev();
            balances
                .iter_mut()
                .zip(cells)
                .for_each(|(balance, cell)| *balance += sign * i64::from(cell.digit(digits)));
        }
    }
    let (base, mut carry) = (i64::from(problem.rules.base), 0);
    for (place, balance) in balances.iter().enumerate() {
        if (balance + carry) % base != 0 {
            return Some(place);
        }
        carry = (balance + carry) / base;
    }
    (carry != 0).then(|| balances.len() - 1)
}
