//! Telling with doubles, and so with no gcd, that a step gives no integer.

use super::rational::Rational;
use crate::numbers::operation::Binary;
use crate::numbers::rules::Op;

/// A step on doubles is off by under 10^-15 of the size of its operands or its result. So a result
/// that is at least this share of that size is off by under 10^-12 of its own.
const LEAST_SHARE: f64 = 1e-3;

/// Well over the error of a step on such a result.
const TOLERANCE: f64 = 1e-11;

/// Adding this and taking it away again rounds a double below 2^51 to an integer. A larger one is
/// moved by less than the tolerance.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// A value as a double. It is NaN where a step on it could overflow or lose precision.
#[derive(Clone, Copy)]
pub struct Estimate(f64);

impl Estimate {
    #[inline(always)]
    pub fn of(value: &impl Rational) -> Self {
        let double = value.approx();
        let is_safe = (1e-90..1e90).contains(&double.abs()) || value.sign().is_eq();
        Self(if is_safe { double } else { f64::NAN })
    }

    /// The result of a step on two values, for one further step.
    #[inline(always)]
    pub fn of_step(op: Binary, operands: (Self, Self)) -> Self {
        let (result, size) = result_and_size(op, operands);
        Self(if result.abs() >= LEAST_SHARE * size { result } else { f64::NAN })
    }

    /// It holds for every step with an integer result, and for few others.
    #[inline(always)]
    pub fn could_give_integer(op: Binary, operands: (Self, Self)) -> bool {
        let (result, size) = result_and_size(op, operands);
        let is_fraction = (result + ROUNDER - ROUNDER - result).abs() > TOLERANCE * size;
        !is_fraction
    }
}

#[inline(always)]
fn result_and_size(
    op: Binary,
    (Estimate(left), Estimate(right)): (Estimate, Estimate),
) -> (f64, f64) {
    match op {
        Binary::Arithmetic(Op::Add) => (left + right, left.abs() + right.abs()),
        Binary::Arithmetic(Op::Sub) => (left - right, left.abs() + right.abs()),
        Binary::Arithmetic(Op::Mul) => (left * right, (left * right).abs()),
        Binary::Arithmetic(Op::Div) => (left / right, (left / right).abs()),
        Binary::Power => (f64::NAN, f64::NAN),
    }
}
