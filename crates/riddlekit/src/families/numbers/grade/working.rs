//! How hard the arithmetic of a puzzle is for a young class. It is not fitted to people.
//!
//! The fitted model goes by how many ways there are, and so finds 5 + 2 + 1 harder than 8 + 7 − 6.
//! The points of a digit puzzle are nearly all for operations that these puzzles do not have.

use crate::numbers::explain::spare::{Parted, Spare};
use crate::numbers::expression::{Node, Root, root};
use crate::numbers::rules::Op;
use crate::numbers::{Puzzle, gentlest};
use crate::{Budget, Limit};

/// The points for a step of + − × ÷. Each doubling of the largest value adds 1.
const STEP: [f64; 4] = [0.5, 1.2, 2.0, 3.0];
const NEGATIVE_STEP: f64 = 2.0;
const FRACTIONAL_STEP: f64 = 3.0;

/// For each number that cancels at sight, as the fives do in 9 + 5 − 5.
const CANCELLED: f64 = 0.4;

/// For numbers in a fixed order that cannot be worked from left to right.
const OUT_OF_TURN: f64 = 8.0;

/// A score for the working of a solvable puzzle that only adds and subtracts, or that is about the
/// order of + − × ÷. Other puzzles have none.
pub(crate) fn working_score(puzzle: &Puzzle, budget: &Budget) -> Result<Option<f64>, Limit> {
    let rules = puzzle.rules();
    let only_adds = !rules.ops.has(Op::Mul) && !rules.ops.has(Op::Div);
    if !rules.allow.is_empty() || !(only_adds || rules.are_for_digits()) {
        return Ok(None);
    }
    let Some(solution) = gentlest(puzzle, budget)? else { return Ok(None) };
    let Parted { core, spares } = Parted::of(&solution);
    let worked = if spares.iter().all(cancels_at_sight) { &core } else { &solution };
    let mut points = CANCELLED * (solution.len() - worked.len()) as f64
        + OUT_OF_TURN * f64::from(rules.in_order && is_out_of_turn(&solution.tree));
    let mut largest = puzzle.target().to_f64().abs().max(1.0);
    worked.work_out(&mut |step| {
        points += STEP[step.op as usize]
            + NEGATIVE_STEP * f64::from(step.result.sign().is_lt())
            + FRACTIONAL_STEP * f64::from(!step.result.is_integer());
        let sizes = [&step.left, &step.right, &step.result].map(|value| value.to_f64().abs());
        largest = sizes.into_iter().fold(largest, f64::max);
    });
    Ok(Some(points + libm::log2(largest)))
}

fn cancels_at_sight(spare: &Spare) -> bool {
    matches!(spare, Spare::Neutral(terms)
        if terms.len() <= 2 && terms.iter().all(|term| term.part.is_dealt()))
}

fn is_out_of_turn(tree: &[Node]) -> bool {
    matches!(root(tree), Root::Binary(left, _, right) if right.len() > 1 || is_out_of_turn(left))
}
