//! The search for products, powers, systems and hidden digits. It follows a [`Plan`].

use super::driver::{self, Engine, Goal, Halt, Outcome, Pace, Stretch, Visit, deliver};
use super::int::Int;
use super::model::Model;
use super::order;
use super::plan::Plan;
use super::polynomial::Polynomial;
use super::state::State;
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value::{self, Truth};
use crate::base::bits::ones;
use crate::base::budget::Meter;

pub fn run<T: Int>(
    problem: &Problem,
    polynomials: Vec<Option<Polynomial>>,
    goal: Goal,
    meter: &Meter,
    visit: &mut Visit,
) -> Outcome {
    if problem.unknowns.iter().any(|unknown| unknown.allowed == 0) {
        return Outcome::default();
    }
    let model = Model::<T>::new(problem, polynomials);
    let plan = Plan::new(&model, &[]);
    driver::run(&mut General { model, plan }, goal, meter, visit)
}

struct General<'a, T> {
    model: Model<'a, T>,
    plan: Plan<T>,
}

impl<T: Int> Engine for General<'_, T> {
    const LARGE: u64 = 30_000;

    fn unknowns(&self) -> usize {
        self.plan.levels.len()
    }

    fn walk(&self, stretch: Stretch, pace: &mut Pace, visit: &mut Visit) -> Result<(), Halt> {
        let mut state = State::new(&self.model);
        if state.passes(&self.plan.checks) {
            self.descend(0, &mut state, &stretch, pace, visit)
        } else {
            Ok(())
        }
    }

    fn tune(&mut self, pace: &mut Pace) -> Result<(), Halt> {
        self.plan = order::best_plan(&self.model, pace)?;
        Ok(())
    }
}

impl<T: Int> General<'_, T> {
    fn descend(
        &self,
        depth: usize,
        state: &mut State<T>,
        stretch: &Stretch,
        pace: &mut Pace,
        visit: &mut Visit,
    ) -> Result<(), Halt> {
        if depth == stretch.to {
            // A confirmation lets through what it cannot decide, in case another rule refutes it.
            let in_doubt = depth == self.unknowns()
                && self.model.rules.iter().any(|rule| rule.terms.is_none());
            if in_doubt && value::all_hold(self.model.problem, &state.digits) != Truth::True {
                pace.undecided = true;
                return Ok(());
            }
            return deliver(&state.digits, visit);
        }
        let level = &self.plan.levels[depth];
        let candidates = state.candidates(level) & stretch.admits(depth, level.unknown);
        pace.spend(state.cost(level, candidates))?;
        if candidates == 0 {
            return Ok(());
        }
        state.place(level.unknown, candidates.trailing_zeros() as u8);
        for digit in ones(candidates) {
            state.slide(level.unknown, digit as u8);
            if state.passes(&level.checks) {
                self.descend(depth + 1, state, stretch, pace, visit)?;
            }
        }
        state.lift(level.unknown);
        Ok(())
    }
}
