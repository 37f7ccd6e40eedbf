//! Every step between two parts, on whole numbers, but for those that only repeat another.
//!
//! Most steps between two parts of several cards can be put in another order: `(x − c) + y` is
//! `(x + y) − c`, `(x × c) × y` is `(x × y) × c`, and `y ÷ (x × c)` is `(y ÷ x) ÷ c`, where `c` is
//! a card. Each such rewriting stays in whole numbers, and ends with a single card or with a
//! divisor of fewer cards. So those parts need only try their [`Picked`] operands.

use std::hint::select_unpredictable;

use super::divisor::Divisor;
use super::table::{Operands, Picked, Table};
use crate::numbers::rules::Op;
use crate::numbers::{Ops, Rules, Steps};

/// Whether a difference of 0 is kept as a value.
///
/// Where steps must be positive it is kept as a term only, since `(x − x) + y` stands for
/// `(x + y) − x`. The rewriting of sums relies on that.
pub fn keeps_zero(rules: Rules) -> bool {
    rules.steps != Steps::Positive || rules.ops.has(Op::Add)
}

/// Shows `made` every value of a part, given its splits. For a quotient that is not whole, it shows
/// a number above any value.
#[inline(always)]
pub fn each_value(rules: Rules, splits: &[(&Table, &Table)], mut made: impl FnMut(u64)) {
    for (few, many) in splits {
        let (few, many) = match few.cards {
            1 => (few.all(), many.all()),
            _ => (few.picked(), many.picked()),
        };
        each_step(rules.ops, few, many, &mut made);
        let scales_zero = scales_zero(rules.ops, few, many) || scales_zero(rules.ops, many, few);
        if scales_zero && rules.steps != Steps::Positive {
            made(0);
        }
    }
}

/// Of a part's values, those that no step with a single card gives at the same level. Each split
/// is a card and the rest of the part.
pub fn pick_operands(ops: Ops, all: Operands, splits: &[(&Table, &Table)]) -> Picked {
    let without_results = |values: &[u64], op: Op| {
        let mut is_needed = vec![true; values.len()];
        // Without + or ×, a chain of − or ÷ cannot be put in another order.
        for (card, rest) in splits.iter().filter(|_| ops.has(op)) {
            each_step(ops.at_level_of(op), card.all(), rest.all(), &mut |result| {
                if let Ok(index) = values.binary_search(&result) {
                    is_needed[index] = false;
                }
            });
        }
        values
            .iter()
            .zip(is_needed)
            .filter(|&(_, needed)| needed)
            .map(|(&value, _)| value)
            .collect()
    };
    Picked {
        terms: without_results(all.terms, Op::Add),
        factors: without_results(all.factors, Op::Mul),
    }
}

/// Whether the first part has a 0 that the second can multiply or divide.
#[inline(always)]
fn scales_zero(ops: Ops, first: Operands, second: Operands) -> bool {
    let has_divisor = !second.dividends.is_empty();
    first.has_zero
        && (ops.has(Op::Mul) && (has_divisor || second.has_zero) || ops.has(Op::Div) && has_divisor)
}

#[inline(always)]
fn each_step(ops: Ops, few: Operands, many: Operands, made: &mut impl FnMut(u64)) {
    for &known in few.terms {
        if ops.has(Op::Add) && ops.has(Op::Sub) {
            for &term in many.terms {
                made(term + known);
                made(term.abs_diff(known));
            }
        } else if ops.has(Op::Add) {
            many.terms.iter().for_each(|&term| made(term + known));
        } else if ops.has(Op::Sub) {
            many.terms.iter().for_each(|&term| made(term.abs_diff(known)));
        }
    }
    for &known in few.factors {
        if ops.has(Op::Mul) {
            many.factors.iter().for_each(|&factor| made(factor * known));
        }
        if ops.has(Op::Div) {
            let divisor = Divisor::new(known);
            many.dividends.iter().for_each(|&dividend| made(divisor.divide(dividend)));
        }
    }
    if ops.has(Op::Div) {
        for &known in few.dividends {
            for &factor in many.factors.iter().take_while(|&&factor| factor <= known) {
                made(select_unpredictable(known.is_multiple_of(factor), known / factor, u64::MAX));
            }
        }
    }
}
