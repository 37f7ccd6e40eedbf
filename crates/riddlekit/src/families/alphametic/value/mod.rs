//! Whether an equation or a condition holds for given digits. These are the rules of arithmetic for solver and
//! checker alike.
//!
//! The cheapest way that settles it is used: machine integers, then remainders and [`enclosure`],
//! which can only refute, then the exact values of [`exact`].

pub mod enclosure;
pub mod exact;
mod huge;
pub mod properties;

use dashu_ratio::RBig;

use self::exact::{Exact, NoValue};
use super::condition::Condition;
use super::equation::{Cell, Equation, Expr, Relation};
use super::puzzle::Problem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Truth {
    True,
    /// It fails, or a side has no value.
    False,
    /// The values are too large to tell.
    Undecided,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

/// Whether every equation and condition holds.
pub fn all_hold(problem: &Problem, digits: &[u8]) -> Truth {
    let equations = problem.equations.iter().map(|equation| holds(problem, equation, digits));
    let conditions = problem.conditions.iter().map(|condition| meets(problem, condition, digits));
    let mut all = Truth::True;
    for truth in equations.chain(conditions) {
        match truth {
            Truth::False => return Truth::False,
            Truth::Undecided => all = Truth::Undecided,
            Truth::True => {}
        }
    }
    all
}

pub fn meets(problem: &Problem, condition: &Condition, digits: &[u8]) -> Truth {
    let (test, subject) = match condition {
        Condition::Compare(comparison) => return holds(problem, comparison, digits),
        Condition::Test(test, subject) => (*test, subject),
    };
    if let Some(value) = small(problem, subject, digits) {
        return properties::small_passes(test, value).into();
    }
    match Exact::of(problem, subject, digits) {
        Ok(value) => value.passes(test),
        Err(NoValue::TooLarge) => Truth::Undecided,
        Err(_) => Truth::False,
    }
}

/// The value as a fraction. One with a huge power counts as too large.
pub fn evaluate(problem: &Problem, expr: &Expr, digits: &[u8]) -> Result<RBig, NoValue> {
    match small(problem, expr, digits) {
        Some(value) => Ok(value.into()),
        None => Exact::of(problem, expr, digits)?.ratio().ok_or(NoValue::TooLarge),
    }
}

pub fn holds(problem: &Problem, equation: &Equation, digits: &[u8]) -> Truth {
    let Equation { left, right, relation } = equation;
    if let (Some(left), Some(right)) = (small(problem, left, digits), small(problem, right, digits))
    {
        return relation.admits(left.cmp(&right)).into();
    }
    let remainders = || remainder(problem, left, digits).zip(remainder(problem, right, digits));
    if *relation == Relation::Equal && remainders().is_some_and(|(left, right)| left != right) {
        return Truth::False;
    }
    if !enclosure::may_hold(problem, equation, &|unknown| (digits[unknown], digits[unknown])) {
        return Truth::False;
    }
    match (Exact::of(problem, left, digits), Exact::of(problem, right, digits)) {
        (Ok(left), Ok(right)) => is_so(&left.minus(right), *relation),
        (Err(NoValue::TooLarge), Ok(_) | Err(NoValue::TooLarge))
        | (Ok(_), Err(NoValue::TooLarge)) => Truth::Undecided,
        _ => Truth::False,
    }
}

/// Whether a difference stands in the relation to 0.
fn is_so(difference: &Exact, relation: Relation) -> Truth {
    if let Some(order) = difference.sign() {
        return relation.admits(order).into();
    }
    match (relation, difference.is_zero()) {
        (Relation::Equal, Truth::False) => Truth::False,
        (Relation::NotEqual, Truth::False) => Truth::True,
        _ => Truth::Undecided,
    }
}

/// The value, if every step of it is an integer that fits.
pub fn small(problem: &Problem, expr: &Expr, digits: &[u8]) -> Option<i64> {
    let value = |expr| small(problem, expr, digits);
    match expr {
        Expr::Word(word) => problem.cells(*word).iter().try_fold(0i64, |high, cell| {
            high.checked_mul(problem.rules.base.into())?.checked_add(cell.digit(digits).into())
        }),
        Expr::Sum(terms) => terms.iter().try_fold(0i64, |sum, (minus, term)| {
            if *minus { sum.checked_sub(value(term)?) } else { sum.checked_add(value(term)?) }
        }),
        Expr::Product(factors) => factors.iter().try_fold(1i64, |product, (divides, factor)| {
            let factor = value(factor)?;
            match divides {
                true => (product.checked_rem(factor)? == 0).then(|| product / factor),
                false => product.checked_mul(factor),
            }
        }),
        Expr::Power(base, exponent) => value(base)?.checked_pow(value(exponent)?.try_into().ok()?),
        Expr::Remainder(dividend, divisor) => {
            let divisor = value(divisor)?;
            let rest = value(dividend)?.checked_rem(divisor)?;
            Some(if rest != 0 && (rest < 0) != (divisor < 0) { rest + divisor } else { rest })
        }
    }
}

/// The value modulo a prime, if it has no division and only small exponents of 0 or more.
fn remainder(problem: &Problem, expr: &Expr, digits: &[u8]) -> Option<u64> {
    // The square of this still fits in 64 bits.
    const PRIME: u64 = (1 << 32) - 5;
    let value = |expr| remainder(problem, expr, digits);
    match expr {
        Expr::Word(word) => {
            let append = |high, cell: &Cell| {
                (high * u64::from(problem.rules.base) + u64::from(cell.digit(digits))) % PRIME
            };
            Some(problem.cells(*word).iter().fold(0, append))
        }
        Expr::Sum(terms) => terms.iter().try_fold(0, |sum, (minus, term)| {
            value(term).map(|term| (sum + if *minus { PRIME - term } else { term }) % PRIME)
        }),
        Expr::Product(factors) => factors.iter().try_fold(1, |product, (divides, factor)| {
            value(factor).filter(|_| !divides).map(|factor| product * factor % PRIME)
        }),
        Expr::Power(base, exponent) => {
            let (base, exponent) =
                (value(base)?, u64::try_from(small(problem, exponent, digits)?).ok()?);
            let bits =
                (0..u64::BITS - exponent.leading_zeros()).rev().map(|bit| exponent >> bit & 1 == 1);
            Some(bits.fold(1, |power, is_set| {
                power * power % PRIME * if is_set { base } else { 1 } % PRIME
            }))
        }
        Expr::Remainder(..) => None,
    }
}
