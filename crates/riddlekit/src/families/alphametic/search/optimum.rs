//! The greatest or least value of an expression, by branch and bound.
//!
//! One search finds the value. Its threads share their bound, so which solution it ends on may
//! vary, but the value cannot. A second search then lists the solutions that have that value, in
//! an order that depends on nothing else.
//!
//! For a quotient `a / b`, Dinkelbach's method repeats the first search: given a solution of value
//! `p / q`, it maximises `q × a − p × b`, until that cannot be made positive.

use std::ops::ControlFlow;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::clause::{self, Clause, Target, Written};
use super::driver::{self, Goal, Halt, Outcome, Pace, Visit};
use super::general::General;
use super::int::{Int, by_size};
use super::modelling::model;
use super::polynomial::{Fraction, Polynomial};
use super::{bits_needed, halted};
use crate::alphametic::equation::{Equation, Expr, Word};
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value;
use crate::base::budget::Meter;

/// Visits the solutions at which an expression is greatest, or least, and gives that value. If a
/// limit stops the search for the value, the best solution so far is visited.
///
/// `None`, with nothing visited, if the expression cannot be bounded or a value cannot be decided.
pub fn optimum(
    problem: &Problem,
    expr: &Expr,
    maximise: bool,
    goal: Goal,
    meter: &Meter,
    visit: &mut Visit,
) -> Option<(Outcome, Option<RBig>)> {
    let Fraction { top, bottom } = Fraction::of(problem, expr).filter(Fraction::has_sign_of_top)?;
    // This holds just where the expression has a value.
    let has_value = bottom.as_ref().map(|_| Equation::new(expr.clone(), expr.clone()));
    let mut clauses = clause::clauses(problem);
    clauses.extend(
        has_value.as_ref().map(|equation| Clause::Confirmation(Written::Equation(equation))),
    );
    let sign = if maximise { IBig::ONE } else { IBig::NEG_ONE };
    let bottom = bottom.unwrap_or_else(|| Polynomial::constant(IBig::ONE));
    let lead_over = |value: &RBig| {
        let lead = top.clone().scaled(&value.denominator().clone().into());
        lead.minus(bottom.clone().scaled(value.numerator())).scaled(&sign)
    };
    let job = |objective: Polynomial, target: Target<IBig, Word>| {
        let mut clauses = clauses.clone();
        clauses.push(Clause::Polynomial(objective, target));
        Job { problem, bits: bits_needed(problem, &clauses), clauses, meter }
    };

    // With no solution yet, the bar is below every value.
    let depth = UBig::ONE << top.bits_needed(problem.rules.base).saturating_sub(2);
    let mut objective = top.clone().scaled(&sign).less(-IBig::from(depth));
    let mut best: Option<(RBig, Vec<u8>)> = None;
    loop {
        let job = job(objective, Target::NotNegative);
        let (outcome, record) = by_size!(job.bits, T => job.record::<T>());
        if outcome.undecided {
            return None;
        }
        let has_improved = record.is_some();
        if let Some(digits) = record {
            best = Some((value::evaluate(problem, expr, &digits).ok()?, digits));
        }
        let Some((value, digits)) = &best else { return Some((outcome, None)) };
        if outcome.halt.is_some() {
            if goal.list {
                let _ = visit(digits);
            }
            return Some((Outcome { found: 1, ..outcome }, Some(value.clone())));
        }
        if !has_improved || has_value.is_none() {
            break;
        }
        objective = lead_over(value).less(IBig::ONE);
    }
    let (value, _) = best?;
    let job = job(lead_over(&value), Target::Zero);
    Some((by_size!(job.bits, T => job.list::<T>(goal, visit)), Some(value)))
}

/// A search whose last clause is the objective.
struct Job<'a> {
    problem: &'a Problem,
    clauses: Vec<Clause<'a>>,
    bits: usize,
    meter: &'a Meter<'a>,
}

impl<'a> Job<'a> {
    fn search<T: Int>(self) -> Result<Option<General<'a, T>>, Halt> {
        let Some(mut model) = model::<T>(self.problem, self.clauses) else { return Ok(None) };
        model.optimise();
        General::new(model, None, &mut Pace::new(self.meter)).map(Some)
    }

    fn record<T: Int>(self) -> (Outcome, Option<Vec<u8>>) {
        let (meter, goal) = (self.meter, Goal { list: false, most: u64::MAX });
        match self.search::<T>() {
            Ok(Some(mut search)) => {
                search.seek_record();
                let outcome =
                    driver::run(&mut search, goal, meter, &mut |_| ControlFlow::Continue(()));
                (outcome, search.into_record())
            }
            other => (halted(other.err()), None),
        }
    }

    fn list<T: Int>(self, goal: Goal, visit: &mut Visit) -> Outcome {
        let meter = self.meter;
        match self.search::<T>() {
            Ok(Some(mut search)) => driver::run(&mut search, goal, meter, visit),
            other => halted(other.err()),
        }
    }
}
