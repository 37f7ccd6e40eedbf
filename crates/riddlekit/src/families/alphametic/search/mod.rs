//! The searches. Each gives digits to the unknowns in a fixed order, and differs in how soon it
//! sees that a start leads nowhere.

mod brute_force;
mod driver;
mod general;
mod int;
mod linear;
mod model;
mod order;
mod plan;
mod polynomial;
mod state;
mod tail;

use dashu_int::IBig;

pub use self::driver::{Engine, Goal, Halt, Outcome, Pace, Stretch, Visit};
use self::int::Int;
pub use self::int::bits_of_word;
pub use self::linear::{Linear, Stack, Weighted};
use self::polynomial::Polynomial;
use super::puzzle::Problem;
use crate::base::budget::Meter;

pub fn brute_force(problem: &Problem, goal: Goal, meter: &Meter, visit: &mut Visit) -> Outcome {
    driver::run(&mut brute_force::BruteForce(problem), goal, meter, visit)
}

/// Runs the best search for the puzzle, on the smallest integers that cannot overflow in it.
pub fn fast(problem: &Problem, goal: Goal, meter: &Meter, visit: &mut Visit) -> Outcome {
    if !problem.is_plain() {
        return brute_force(problem, goal, meter, visit);
    }
    let base = problem.rules.base;
    if let Some(bits) = linear::bits_needed(problem) {
        fn run<T: Int>(problem: &Problem, goal: Goal, meter: &Meter, visit: &mut Visit) -> Outcome {
            driver::run(&mut Linear::<T>::of(problem), goal, meter, visit)
        }
        return match bits {
            ..64 => run::<i64>(problem, goal, meter, visit),
            64..128 => run::<i128>(problem, goal, meter, visit),
            _ => run::<IBig>(problem, goal, meter, visit),
        };
    }
    let polynomials: Vec<_> =
        problem.equations.iter().map(|it| Polynomial::of(problem, it)).collect();
    let longest = problem.words.iter().map(|word| word.len()).max().unwrap_or(1);
    let bits = polynomials.iter().flatten().map(|polynomial| polynomial.bits_needed(base));
    match bits.fold(int::bits_of_word(longest + 1, base), usize::max) {
        ..64 => general::run::<i64>(problem, polynomials, goal, meter, visit),
        64..128 => general::run::<i128>(problem, polynomials, goal, meter, visit),
        _ => general::run::<IBig>(problem, polynomials, goal, meter, visit),
    }
}
