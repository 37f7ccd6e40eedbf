//! A quick proof that a formula has no neutral step, which is so for most.
//!
//! It works the formula out as a numerator and a denominator modulo 2^64. Operands that come to 0, 1
//! or −1 exactly do so here too, so it never misses a neutral step.

use super::form::{Kind, Term};
use super::value::Value;

/// The subsets of more operands than this are not tried.
const MOST_OPERANDS: usize = 6;

#[derive(Clone, Copy)]
pub struct Residue {
    top: i64,
    bottom: i64,
}

impl Residue {
    #[inline(always)]
    pub fn of<V: Value>(value: &V) -> Option<Self> {
        let (top, bottom) = value.to_words()?;
        Some(Self { top, bottom })
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let (left, right) =
            (self.top.wrapping_mul(other.bottom), other.top.wrapping_mul(self.bottom));
        Self { top: left.wrapping_add(right), bottom: self.bottom.wrapping_mul(other.bottom) }
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let top = self.top.wrapping_mul(other.top);
        Self { top, bottom: self.bottom.wrapping_mul(other.bottom) }
    }
}

/// Whether a formula surely has no neutral step. `leaf` gives the residue of each number.
pub fn rule_out_neutral_steps(
    formula: impl Term,
    leaf: &impl Fn(usize) -> Option<Residue>,
) -> bool {
    work_out(formula, leaf).is_some()
}

/// A term without its flip, unless it may have a neutral step.
#[inline(always)]
fn work_out(term: impl Term, leaf: &impl Fn(usize) -> Option<Residue>) -> Option<Residue> {
    match term.kind() {
        Kind::Leaf(index) => leaf(index),
        Kind::Sum => work_out_operands::<true>(term, leaf),
        Kind::Product => work_out_operands::<false>(term, leaf),
    }
}

fn work_out_operands<const IS_SUM: bool>(
    term: impl Term,
    leaf: &impl Fn(usize) -> Option<Residue>,
) -> Option<Residue> {
    let combine = |a: Residue, b| if IS_SUM { a.plus(b) } else { a.times(b) };
    let is_neutral = |Residue { top, bottom }| match IS_SUM {
        true => top == 0,
        false => top.wrapping_abs() == bottom.wrapping_abs(),
    };
    let (mut values, mut count) = ([Residue { top: 0, bottom: 0 }; MOST_OPERANDS], 0);
    for operand in term.operands() {
        let Residue { top, bottom } = work_out(operand, leaf)?;
        *values.get_mut(count)? = match (operand.is_flipped(), IS_SUM) {
            (false, _) => Residue { top, bottom },
            (true, true) => Residue { top: top.wrapping_neg(), bottom },
            (true, false) => Residue { top: bottom, bottom: top },
        };
        count += 1;
    }
    if let [a, b] = values[..count] {
        return (!is_neutral(a) && !is_neutral(b)).then(|| combine(a, b));
    }
    if let [a, b, c] = values[..count] {
        let subsets = [a, b, c, combine(a, b), combine(a, c), combine(b, c)];
        return (!subsets.into_iter().any(is_neutral)).then(|| combine(subsets[3], c));
    }
    // The bits of an index tell the operands of a subset. The first is empty, and the last has all.
    let mut subsets = [Residue { top: (!IS_SUM).into(), bottom: 1 }; 1 << MOST_OPERANDS];
    let all = (1usize << count) - 1;
    for subset in 1..=all {
        let lowest = subset.trailing_zeros() as usize;
        subsets[subset] = combine(subsets[subset & (subset - 1)], values[lowest]);
    }
    (!subsets[1..all].iter().copied().any(is_neutral)).then(|| subsets[all])
}
