//! The integers that a search runs on.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

use dashu_int::IBig;

/// `i64`, `i128` or [`IBig`]. A search picks one by a bound on its values, and then needs no checks
/// for overflow.
pub trait Int:
    Clone
    + Default
    + Ord
    + Send
    + Sync
    + From<i64>
    + TryFrom<IBig>
    + TryInto<i64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
{
    /// What one operation costs beside a machine word's, so that the budget is checked in time.
    const COST: u64 = 1;

    fn of(value: impl Into<i64>) -> Self {
        Self::from(value.into())
    }

    fn is_zero(&self) -> bool {
        *self == Self::default()
    }

    fn is_negative(&self) -> bool {
        *self < Self::default()
    }

    /// The value modulo 2¹⁶.
    #[inline]
    fn low_bits(&self) -> u16 {
        self.clone().pop_digit(1 << 16) as u16
    }

    /// Divides by a base, and gives the remainder from 0 up.
    #[inline(always)]
    fn pop_digit(&mut self, base: u32) -> usize {
        // Division by a constant is a multiplication, and several times faster.
        let quotient =
            if base == 10 { self.clone() / Self::of(10) } else { self.clone() / Self::of(base) };
        let remainder = std::mem::replace(self, quotient.clone()) - quotient * Self::of(base);
        let remainder: i64 = remainder.try_into().ok().expect("a remainder is small");
        (remainder + if remainder < 0 { base.into() } else { 0 }) as usize
    }
}

impl Int for i64 {}

impl Int for i128 {}

impl Int for IBig {
    const COST: u64 = 32;
}

/// Enough bits for `base` to the power `places`.
pub fn bits_of_word(places: usize, base: u32) -> usize {
    // The ceiling of eight times the logarithm, in integers so that it is the same everywhere.
    let eighths = (u64::from(base).pow(8) - 1).ilog2() as usize + 1;
    (places * eighths).div_ceil(8) + 1
}
