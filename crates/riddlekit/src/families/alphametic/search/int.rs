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
    + Into<IBig>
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

    fn power(base: u32, exponent: u32) -> Self;

    /// How many zeros a value other than 0 ends in.
    fn zeros(&self, base: u32) -> u32 {
        let (mut rest, mut zeros) = (self.clone(), 0);
        while rest.pop_digit(base) == 0 {
            zeros += 1;
        }
        zeros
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

impl Int for i64 {
    fn power(base: u32, exponent: u32) -> Self {
        Self::from(base).pow(exponent)
    }
}

impl Int for i128 {
    fn power(base: u32, exponent: u32) -> Self {
        Self::from(base).pow(exponent)
    }
}

impl Int for IBig {
    const COST: u64 = 32;

    fn power(base: u32, exponent: u32) -> Self {
        Self::from(base).pow(exponent as usize)
    }

    fn zeros(&self, base: u32) -> u32 {
        self.clone().into_parts().1.remove(&base.into()).unwrap_or(0) as u32
    }
}

/// Evaluates an expression with a name for the smallest [`Int`] that has enough bits.
macro_rules! by_size {
    ($bits:expr, $int:ident => $body:expr) => {
        match $bits {
            ..64 => {
                type $int = i64;
                $body
            }
            64..128 => {
                type $int = i128;
                $body
            }
            _ => {
                type $int = dashu_int::IBig;
                $body
            }
        }
    };
}
pub(super) use by_size;

/// Enough bits for `base` to the power `places`.
pub fn bits_of_word(places: usize, base: u32) -> usize {
    // The ceiling of eight times the logarithm, in integers so that it is the same everywhere.
    let eighths = (u64::from(base).pow(8) - 1).ilog2() as usize + 1;
    (places * eighths).div_ceil(8) + 1
}
