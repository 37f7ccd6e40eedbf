//! The greatest or least value of an expression, by branch and bound.
//!
//! One search finds the value. Its threads share their bound, so which solution it ends on may
//! vary, but the value cannot. A second search then lists the solutions that have that value, in
//! an order that depends on nothing else.
//!
//! For a quotient `a / b`, Dinkelbach's method repeats the first search: given a solution of value
//! `p / q`, it maximises `q × a − p × b`, until that cannot be made positive.

use std::ops::ControlFlow;

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::clause::{self, Clause, Target, Written};
use super::driver::{self, Goal, Halt, Outcome, Pace, Visit};
use super::general::General;
use super::int::{Int, by_size};
use super::modelling::model;
use super::polynomial::{Fraction, Polynomial};
use super::{bits_needed, halted};
use crate::alphametic::condition::{Asked, Question};
use crate::alphametic::equation::{Equation, Expr, Word};
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value;
use crate::base::budget::Meter;

/// An expression as a quotient, whose bottom is not negative.
pub struct Objective<'a> {
    problem: &'a Problem,
    expr: &'a Expr,
    /// 1 to maximise, and −1 to minimise.
    sign: IBig,
    top: Polynomial,
    bottom: Polynomial,
    /// If it divides, an equation that holds just where it has a value.
    has_value: Option<Equation>,
}

impl<'a> Objective<'a> {
    /// `None` if the expression is no such quotient, and so cannot be bounded.
    pub fn new(problem: &'a Problem, question: &'a Question) -> Option<Self> {
        let expr = &question.expr;
        let Fraction { top, bottom } =
            Fraction::of(problem, expr).filter(Fraction::has_sign_of_top)?;
        Some(Self {
            problem,
            expr,
            sign: if question.asked == Asked::Minimize { IBig::NEG_ONE } else { IBig::ONE },
            top,
            has_value: bottom.as_ref().map(|_| Equation::new(expr.clone(), expr.clone())),
            bottom: bottom.unwrap_or_else(|| Polynomial::constant(IBig::ONE)),
        })
    }

    /// The best value that was met, which is the best of all if the search ran to its end. `None`
    /// if it met values that are too large to decide.
    pub fn best(&self, meter: &Meter) -> Option<(Outcome, Option<RBig>)> {
        // With no solution yet, the bar is below every value.
        let depth = IBig::ONE << (self.top.bits_needed(self.problem.rules.base) - 2);
        let (mut lead, mut best) = (self.top.clone().scaled(&self.sign).less(-depth), None);
        loop {
            let job = self.job(lead, Target::NotNegative, meter);
            let (outcome, record) = by_size!(job.bits, T => job.record::<T>());
            if outcome.undecided {
                return None;
            }
            let Some(digits) = record else { return Some((outcome, best)) };
            let value = value::evaluate(self.problem, self.expr, &digits).ok()?;
            if outcome.halt.is_some() || self.has_value.is_none() {
                return Some((outcome, Some(value)));
            }
            lead = self.lead_over(&value).less(IBig::ONE);
            best = Some(value);
        }
    }

    /// Visits the solutions that have a value. It is quick for one at or near the best.
    pub fn reaching(&self, value: &RBig, goal: Goal, meter: &Meter, visit: &mut Visit) -> Outcome {
        let job = self.job(self.lead_over(value), Target::Zero, meter);
        by_size!(job.bits, T => job.list::<T>(goal, visit))
    }

    /// A polynomial that is positive just where the expression is better than a value.
    fn lead_over(&self, value: &RBig) -> Polynomial {
        let lead = self.top.clone().scaled(&value.denominator().clone().into());
        lead.minus(self.bottom.clone().scaled(value.numerator())).scaled(&self.sign)
    }

    fn job<'b>(
        &'b self,
        lead: Polynomial,
        target: Target<IBig, Word>,
        meter: &'b Meter,
    ) -> Job<'b> {
        let mut clauses = clause::clauses(self.problem);
        clauses.extend(self.has_value.iter().map(Written::Equation).map(Clause::Confirmation));
        clauses.push(Clause::Polynomial(lead, target));
        Job { problem: self.problem, bits: bits_needed(self.problem, &clauses), clauses, meter }
    }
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
