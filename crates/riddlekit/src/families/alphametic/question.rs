//! Answering a question about an expression: its values over the solutions, or the best of them.

use std::ops::ControlFlow;

use dashu_base::{BitTest, Sign};
use dashu_int::UBig;
use dashu_ratio::RBig;
use rustc_hash::FxHashSet;

use super::condition::{Asked, Question};
use super::equation::{Cell, Equation, Expr, Word};
use super::puzzle::Problem;
use super::search::{Goal, Halt, Objective, Outcome, Visit};
use super::solve::Method;
use super::value::evaluate;
use super::value::exact::NoValue;
use crate::base::budget::Meter;
use crate::{Budget, Limit};

/// About what a small value takes in a set, and then as text in a host.
const VALUE_BYTES: usize = 200;

/// Visits every solution with its value of the expression. One with no value is no solution.
pub fn each_value(
    problem: &Problem,
    expr: &Expr,
    method: Method,
    meter: &Meter,
    mut each: impl FnMut(&[u8], RBig) -> ControlFlow<()>,
) -> Outcome {
    let (mut found, mut is_too_large) = (0, false);
    let mut visit = |digits: &[u8]| match evaluate(problem, expr, digits) {
        Ok(value) => {
            found += 1;
            each(digits, value)
        }
        Err(fault) => {
            is_too_large |= fault == NoValue::TooLarge;
            ControlFlow::Continue(())
        }
    };
    let outcome = method.search(problem, Goal { list: true, most: u64::MAX }, meter, &mut visit);
    Outcome { found, undecided: outcome.undecided || is_too_large, ..outcome }
}

/// Visits every solution, and gives the different values of the expression in rising order.
pub fn values(
    problem: &Problem,
    expr: &Expr,
    method: Method,
    meter: &Meter,
    visit: &mut Visit,
) -> (Outcome, Vec<RBig>) {
    let (mut values, mut limit) = (FxHashSet::default(), None);
    let outcome = each_value(problem, expr, method, meter, |digits, value| {
        let bits = value.numerator().bit_len() + value.denominator().bit_len();
        if values.insert(value) {
            limit = meter.claim(VALUE_BYTES + bits).err();
        }
        if limit.is_some() { ControlFlow::Break(()) } else { visit(digits) }
    });
    let mut values: Vec<RBig> = values.into_iter().collect();
    values.sort_unstable();
    (Outcome { halt: limit.map(Halt::Limit).or(outcome.halt), ..outcome }, values)
}

/// Up to `most` different values of the expression. It searches no further than that needs.
pub fn some_values(
    problem: &Problem,
    expr: &Expr,
    most: usize,
    budget: &Budget,
) -> Result<Vec<RBig>, Limit> {
    let mut values = Vec::new();
    let outcome = each_value(problem, expr, Method::Fast, &Meter::new(budget), |_, value| {
        if !values.contains(&value) {
            values.push(value);
        }
        if values.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    limit_of(&outcome).filter(|_| values.len() < most).map_or(Ok(values), Err)
}

/// The best value that was met. It is the best of all only if the search ran to its end.
pub fn optimum(
    problem: &Problem,
    question: &Question,
    method: Method,
    meter: &Meter,
) -> (Outcome, Option<RBig>) {
    let problem = question.among.as_deref().unwrap_or(problem);
    let objective = Objective::new(problem, question).filter(|_| method == Method::Fast);
    if let Some(result) = objective.and_then(|objective| objective.best(meter)) {
        return result;
    }
    let mut best: Option<RBig> = None;
    let outcome = each_value(problem, &question.expr, method, meter, |_, value| {
        let is_better = |best: &RBig| match question.asked {
            Asked::Minimize => value < *best,
            _ => value > *best,
        };
        if best.as_ref().is_none_or(is_better) {
            best = Some(value);
        }
        ControlFlow::Continue(())
    });
    (outcome, best)
}

/// The limit that kept a search from settling every assignment.
pub fn limit_of(outcome: &Outcome) -> Option<Limit> {
    match outcome.halt {
        Some(Halt::Limit(limit)) => Some(limit),
        Some(_) => None,
        None => outcome.undecided.then_some(Limit::Size),
    }
}

impl Problem {
    /// The puzzle with no question, and with one more equation: the expression has this value.
    pub fn reaching(&self, expr: &Expr, value: &RBig) -> Self {
        let mut problem = Self { question: None, ..self.clone() };
        let ((sign, top), bottom) = (value.numerator().clone().into_parts(), value.denominator());
        let mut constant = Expr::from(problem.add_number(&top));
        if !bottom.is_one() {
            let bottom = problem.add_number(bottom);
            constant = Expr::Product(vec![(false, constant), (true, bottom.into())]);
        }
        if sign == Sign::Negative {
            constant = Expr::Sum(vec![(true, constant)]);
        }
        problem.words.extend(expr.words());
        problem.equations.push(Equation::new(expr.clone(), constant));
        problem
    }

    fn add_number(&mut self, number: &UBig) -> Word {
        let (start, base) = (self.cells.len(), self.rules.base);
        let text = number.in_radix(base as u8).to_string();
        let digits = text.chars().filter_map(|symbol| symbol.to_digit(base));
        self.cells.extend(digits.map(|digit| Cell::Digit(digit as u8)));
        let word = Word::new(start..self.cells.len());
        self.words.push(word);
        word
    }
}
