//! About how many microseconds the solver takes over a game. These are estimates from the size and
//! the rules alone, so that where a set gives up depends on no machine.

use crate::numbers::rules::Op;
use crate::numbers::solve::SMALL;
use crate::numbers::{Puzzle, Rules, Steps};

/// To deal a game and pass it over unsolved.
pub const GLANCE: u64 = 1;

/// To find any one solution.
pub fn to_solve(size: usize, rules: Rules) -> u64 {
    match size {
        _ if !rules.allow.is_empty() => to_grade(size, rules) / 4,
        ..=SMALL => to_refute(size, rules) / 4,
        _ => 600 + 60 * size as u64,
    }
}

/// To grade a game that can be solved.
pub fn to_grade(size: usize, rules: Rules) -> u64 {
    match rules.allow.is_empty() {
        true => to_refute(size, rules),
        false => to_refute(size, rules).min(3000),
    }
}

/// To prove that there is no solution.
pub fn to_refute(size: usize, rules: Rules) -> u64 {
    // The work for four numbers, and how many times as much each further one takes.
    let (four, growth): (u64, u64) = match rules.allow.iter().count() as u32 {
        0 if rules.in_order => (15, 3),
        0 if rules.steps == Steps::Rational && rules.ops.has(Op::Div) => (15, 8),
        0 if multiplies(rules) => (15, 6),
        0 => (15, 3),
        extras => (60 * 5u64.pow(extras.div_ceil(2)), 6 + 8 * u64::from(extras)),
    };
    match size.checked_sub(4) {
        Some(more) => four.saturating_mul(growth.saturating_pow(more as u32)),
        None => (four / growth.pow(4 - size as u32)).max(8),
    }
}

fn multiplies(rules: Rules) -> bool {
    rules.ops.has(Op::Mul) || rules.ops.has(Op::Div)
}

/// Whether the target is larger than anything that a hand of integers could make.
pub fn is_out_of_reach(puzzle: &Puzzle) -> bool {
    let sizes = puzzle.numbers().iter().map(|number| number.to_f64().abs());
    // Call the sum of a fraction's two parts its weight. No step outweighs the product of its operands.
    let most: f64 = match multiplies(puzzle.rules()) {
        true => sizes.map(|size| size + 1.0).product(),
        false => sizes.sum(),
    };
    // The margin is for rounding.
    puzzle.rules().allow.is_empty() && puzzle.target().to_f64().abs() > most * 1.000_001
}
