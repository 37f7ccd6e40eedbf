//! How hard the arithmetic of a puzzle is for a young class. It is not fitted to people.
//!
//! The fitted model goes by how many ways there are, and so finds 5 + 2 + 1 harder than 8 + 7 − 6.
//! The points of a digit puzzle are nearly all for operations that these puzzles do not have.

use crate::numbers::rules::Op;
use crate::numbers::{Puzzle, gentlest};
use crate::{Budget, Limit};

/// The points for a step of + − × ÷. Each doubling of the largest value adds 1.
const STEP: [f64; 4] = [0.5, 1.5, 2.0, 3.0];
const NEGATIVE_STEP: f64 = 2.0;
const FRACTIONAL_STEP: f64 = 3.0;

/// A score for the working of a solvable puzzle that only adds and subtracts, or that is about the
/// order of + − × ÷. Other puzzles have none.
pub(crate) fn working_score(puzzle: &Puzzle, budget: &Budget) -> Result<Option<f64>, Limit> {
    let rules = puzzle.rules();
    let only_adds = !rules.ops.has(Op::Mul) && !rules.ops.has(Op::Div);
    if !rules.allow.is_empty() || !(only_adds || rules.are_for_digits()) {
        return Ok(None);
    }
    let Some(solution) = gentlest(puzzle, budget)? else { return Ok(None) };
    let (mut points, mut largest) = (0.0, 1f64);
    solution.work_out(&mut |step| {
        points += STEP[step.op as usize]
            + NEGATIVE_STEP * f64::from(step.result.sign().is_lt())
            + FRACTIONAL_STEP * f64::from(!step.result.is_integer());
        let sizes = [&step.left, &step.right, &step.result].map(|value| value.to_f64().abs());
        largest = sizes.into_iter().fold(largest, f64::max);
    });
    Ok(Some(points + libm::log2(largest)))
}
