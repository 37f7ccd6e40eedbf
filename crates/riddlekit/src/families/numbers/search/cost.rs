//! How far a tree is from what a person would write. The simplest solution has the least cost.

use super::value::{Outline, Value};
use crate::numbers::rules::Op;

/// The sum of the weights below over a tree's steps. Each of the first three outweighs all after it.
pub type Cost = u64;

/// Brackets that change nothing, as in `a + (b - c)`.
pub const IDLE_BRACKETS: Cost = 1 << 52;
const NEGATIVE_STEP: Cost = 1 << 42;
const FRACTIONAL_STEP: Cost = 1 << 32;
const OPERATION: [Cost; 4] = [2, 3, 3, 5];
const BRACKETS: Cost = 1;
/// For each power of ten that a result passes, from 100 on.
const DIGIT: Cost = 2;

/// The cost of passing through a value.
#[inline(always)]
pub fn of_value<V: Value>(result: &V) -> Cost {
    of_outline(Outline::of(result))
}

#[inline(always)]
pub fn of_outline(Outline { size, is_negative, is_integer }: Outline) -> Cost {
    let digits = [1e2, 1e3, 1e4, 1e5, 1e6, 1e9].iter().take_while(|&&power| size > power).count();
    NEGATIVE_STEP * Cost::from(is_negative)
        + FRACTIONAL_STEP * Cost::from(!is_integer)
        + DIGIT * digits as Cost
}

/// The cost of writing a step, given whether the last step of each operand binds tightly.
#[inline(always)]
pub fn of_step(left_tight: Option<bool>, op: Op, right_tight: Option<bool>) -> Cost {
    let tight = op.binds_tightly();
    let loose = |operand| BRACKETS * Cost::from(tight & (operand == Some(false)));
    // `a - (b + c)` reads worse than `a - b - c`, although it has one subtraction less.
    let nesting = if op.commutes() { IDLE_BRACKETS } else { 3 * BRACKETS };
    let nested = nesting * Cost::from(right_tight == Some(tight));
    OPERATION[op as usize] + loose(left_tight) + loose(right_tight) + nested
}
