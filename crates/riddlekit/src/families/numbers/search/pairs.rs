//! Going through the pairs of values from two tables, in vectors.

use super::sketch::{LANES, Lanes, Passed, Sketch};
use super::value::{Halt, Value};
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;
use crate::numbers::Ops;
use crate::numbers::rules::Op;

/// How many values of the shorter table go by between checks of the budget.
const CHECK_EVERY: usize = 256;

/// So few pairs are tried sooner than they are put in vectors.
const FEW_PAIRS: usize = 2;

/// It takes an index into each of two tables, and the operations that are worth trying on them.
pub type Visit<'a> = dyn FnMut(usize, usize, Ops) -> Result<(), Halt> + 'a;

/// Shows `visit` every pair on which a step, forwards or backwards, gives a value in `sketch`, and
/// few others. With no sketch, it shows every pair.
pub fn sift<V: Value>(
    [first, second]: [&[V]; 2],
    ops: Ops,
    sketch: Option<&Sketch>,
    meter: &Meter,
    visit: &mut Visit,
) -> Result<(), Halt> {
    if first.len() * second.len() <= FEW_PAIRS {
        let mut pairs = (0..first.len()).flat_map(|a| (0..second.len()).map(move |b| (a, b)));
        return pairs.try_for_each(|(a, b)| visit(a, b, ops));
    }
    let is_turned = first.len() > second.len();
    let (short, long) = if is_turned { (second, first) } else { (first, second) };
    let (sums, products) = (ops.at_level_of(Op::Add), ops.at_level_of(Op::Mul));
    let mut until_check = CHECK_EVERY;
    vectorised(
        #[inline(always)]
        || {
            for (block, others) in long.chunks(LANES).enumerate() {
                let (lanes, filled) = (Lanes::of(others), (1 << others.len()) - 1);
                for (index, value) in short.iter().enumerate() {
                    until_check -= 1;
                    if until_check == 0 {
                        until_check = CHECK_EVERY;
                        meter.check()?;
                    }
                    let mut passed = Passed { sums: filled, products: filled };
                    // Anything times 0 is 0, which no quotient of two zeros would show.
                    if let Some(sketch) = sketch.filter(|_| value.sign().is_ne())
                        && let Some(results) = lanes.steps_with(value)
                    {
                        passed = sketch.test_all(&results);
                    }
                    let mut left = (passed.sums | passed.products) & filled;
                    while left != 0 {
                        let lane = left.trailing_zeros();
                        left &= left - 1;
                        let ops = match (passed.sums >> lane & 1, passed.products >> lane & 1) {
                            (_, 0) => sums,
                            (0, _) => products,
                            _ => ops,
                        };
                        let other = block * LANES + lane as usize;
                        if is_turned {
                            visit(other, index, ops)
                        } else {
                            visit(index, other, ops)
                        }?;
                    }
                }
            }
            Ok(())
        },
    )
}

/// Marks the result of every step on one value of each table, whatever the rules allow. It gives up
/// on values that are too large for doubles.
pub fn mark_steps<V: Value>(few: &[V], many: &[V], sketch: &mut Sketch) -> Option<()> {
    vectorised(
        #[inline(always)]
        || {
            for others in many.chunks(LANES) {
                let lanes = Lanes::of(others);
                for value in few.iter() {
                    sketch.mark_all(&lanes.steps_with(value)?);
                }
            }
            Some(())
        },
    )
}
