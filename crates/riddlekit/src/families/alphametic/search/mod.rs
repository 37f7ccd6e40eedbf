//! The searches. Each gives digits to the unknowns in a fixed order, and differs in how soon it
//! sees that a start leads nowhere.

mod brute_force;
mod checks;
mod clause;
#[cfg_attr(not(target_arch = "x86_64"), path = "count/elsewhere.rs")]
mod count;
mod driver;
mod general;
mod int;
mod linear;
mod memo;
mod model;
mod modelling;
mod optimum;
mod order;
mod plan;
mod planner;
mod polynomial;
mod sets;
mod sifted;
mod small_sum;
mod state;
mod table;
mod tail;
mod weights;

use self::clause::Clause;
pub use self::count::count;
pub use self::driver::{Engine, Goal, Halt, Outcome, Pace, Stretch, Visit};
use self::general::General;
pub use self::int::bits_of_word;
use self::int::by_size;
pub use self::linear::{Linear, Stack};
pub use self::optimum::Objective;
use self::sifted::Sifted;
pub use self::weights::{Weighted, WeightedSum};
use super::puzzle::Problem;
use crate::base::budget::Meter;

pub fn brute_force(problem: &Problem, goal: Goal, meter: &Meter, visit: &mut Visit) -> Outcome {
    driver::run(&mut brute_force::BruteForce(problem), goal, meter, visit)
}

/// Runs the best search for the puzzle, on the smallest integers that cannot overflow in it.
pub fn fast(problem: &Problem, goal: Goal, meter: &Meter, visit: &mut Visit) -> Outcome {
    if let Some(bits) = weights::bits_needed(problem).filter(|_| !problem.has_side_conditions()) {
        if bits < 64
            && let Some(outcome) = small_sum::settle(problem, goal, meter, visit)
        {
            return outcome;
        }
        return by_size!(bits, T => {
            driver::run(&mut Linear::<T>::of(&WeightedSum::of(problem)), goal, meter, visit)
        });
    }
    let sum = Sifted::of(problem);
    if let Some(outcome) =
        sum.as_ref().and_then(|sum| driver::run_if_small(sum, goal, meter, visit))
    {
        return outcome;
    }
    let clauses = clause::clauses(problem);
    by_size!(bits_needed(problem, &clauses), T => {
        let model = modelling::model::<T>(problem, clauses);
        match model.map(|model| General::new(model, sum, &mut Pace::new(meter))).transpose() {
            Ok(Some(mut search)) => driver::run(&mut search, goal, meter, visit),
            other => halted(other.err()),
        }
    })
}

fn bits_needed(problem: &Problem, clauses: &[Clause]) -> usize {
    let base = problem.rules.base;
    let longest = problem.words.iter().map(|word| word.len()).max().unwrap_or(1);
    let bits = clauses.iter().map(|clause| clause.bits_needed(base));
    bits.fold(bits_of_word(longest + 1, base), usize::max)
}

/// The outcome of a search that never began: it was stopped, or some unknown has no digit.
fn halted(halt: Option<Halt>) -> Outcome {
    Outcome { halt, ..Outcome::default() }
}
