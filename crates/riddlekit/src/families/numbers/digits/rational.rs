//! Exact values in lowest terms, with every result held under a ceiling.
//!
//! The height of a value is the larger of its numerator and its denominator. A search knows the
//! greatest height that it can meet before it starts, and picks its kind of value by that. So a
//! result that does not fit is one that the search has no use for, and never an overflow.

use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::{Div, Rem};

use dashu_base::{BitTest, Gcd};
use dashu_int::UBig;

use crate::Number;
use crate::numbers::operation::{Binary, Unary};
use crate::numbers::rules::Op;

pub trait Rational: Clone + Eq + Hash + Send + Sync {
    type Height: Send + Sync;

    fn height_from(height: &UBig) -> Self::Height;

    fn is_within(&self, ceiling: &Self::Height) -> bool;

    fn from_number(number: &Number) -> Option<Self>;

    fn to_number(&self) -> Number;

    fn integer(integer: i64) -> Self;

    fn to_i64(&self) -> Option<i64>;

    fn is_integer(&self) -> bool;

    fn sign(&self) -> Ordering;

    /// A double within a few units of the last place, unless the value is beyond the range of doubles.
    fn approx(&self) -> f64;

    fn negated(&self) -> Self;

    fn reciprocal(&self) -> Option<Self>;

    /// The result, if there is one and it is within the ceiling.
    fn binary(op: Binary, left: &Self, right: &Self, ceiling: &Self::Height) -> Option<Self>;

    fn unary(op: Unary, operand: &Self, ceiling: &Self::Height) -> Option<Self>;

    /// The rational power of one height that gives another. Both are above 1.
    fn logarithm_of_heights(base: &Self, power: &Self) -> Option<Self>;

    /// The bytes that it holds, on the heap too.
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

/// A fraction of two machine words. Invariant: it is in lowest terms, its denominator is positive,
/// and its height is at most `i64::MAX`. So two products of its parts always add up in an `i128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    top: i64,
    bottom: i64,
}

impl Fraction {
    #[inline(always)]
    fn within(top: i128, bottom: i128, ceiling: u64) -> Option<Self> {
        let fits = top.unsigned_abs() <= ceiling.into() && bottom <= ceiling.into();
        fits.then_some(Self { top: top as i64, bottom: bottom as i64 })
    }

    fn height(self) -> u64 {
        self.top.unsigned_abs().max(self.bottom as u64)
    }

    /// Only a factor that the denominators share can cancel, so most sums take no second gcd.
    #[inline(always)]
    fn plus(self, other: Self, ceiling: u64) -> Option<Self> {
        let shared = gcd(self.bottom, other.bottom);
        if shared == 1 {
            let top = wide(self.top, other.bottom) + wide(other.top, self.bottom);
            return Self::within(top, wide(self.bottom, other.bottom), ceiling);
        }
        let ours = self.bottom / shared;
        let top = wide(self.top, other.bottom / shared) + wide(other.top, ours);
        let cancelled = gcd((top % i128::from(shared)) as i64, shared);
        let top = if cancelled == 1 { top } else { top / i128::from(cancelled) };
        Self::within(top, wide(ours, other.bottom / cancelled), ceiling)
    }

    #[inline(always)]
    fn times(self, other: Self, ceiling: u64) -> Option<Self> {
        let cancel = |top: i64, bottom: i64| match gcd(top, bottom) {
            1 => (top, bottom),
            shared => (top / shared, bottom / shared),
        };
        let (our_top, their_bottom) = cancel(self.top, other.bottom);
        let (their_top, our_bottom) = cancel(other.top, self.bottom);
        Self::within(wide(our_top, their_top), wide(our_bottom, their_bottom), ceiling)
    }

    fn power(self, exponent: Self, ceiling: u64) -> Option<Self> {
        if self.top < 0 && exponent.bottom != 1 {
            return None;
        }
        let base = if exponent.top < 0 { self.reciprocal()? } else { self };
        let times = exponent.top.unsigned_abs();
        let times = match base.height() {
            _ if times == 0 => return Some(Self::integer(1)),
            // The powers of 0, 1 and −1 repeat.
            1 => 2 - (times & 1) as u32,
            _ if exponent.height() >= i64::BITS.into() => return None,
            _ => times as u32,
        };
        let bottom = exact_root(base.bottom, exponent.bottom)?.checked_pow(times)?;
        let top = exact_root(base.top, exponent.bottom)?.checked_pow(times)?;
        Self::within(top.into(), bottom.into(), ceiling)
    }
}

#[inline(always)]
fn wide(left: i64, right: i64) -> i128 {
    i128::from(left) * i128::from(right)
}

/// `positive` is above 0. One side is often 1, or far smaller than the other.
#[inline(always)]
fn gcd(any: i64, positive: i64) -> i64 {
    let (mut small, mut large) = (any.unsigned_abs(), positive as u64);
    if small > large {
        std::mem::swap(&mut small, &mut large);
    }
    match small {
        0 => large as i64,
        1 => 1,
        _ => small.gcd(large % small) as i64,
    }
}

/// `number` is not negative unless the degree is 1, and the degree is below 64 unless `number` is 0 or 1.
fn exact_root(number: i64, degree: i64) -> Option<i64> {
    if degree == 1 || number <= 1 {
        return Some(number);
    }
    let degree = degree as u32;
    if !number.trailing_zeros().is_multiple_of(degree) {
        return None;
    }
    // A root has at most 32 bits, so a double's error is far too small to round to another integer.
    let guess = match degree {
        2 => (number as f64).sqrt(),
        _ => (number as f64).powf(1.0 / f64::from(degree)),
    };
    Some((guess + 0.5) as i64).filter(|root| root.checked_pow(degree) == Some(number))
}

/// The rational `times / degree` for which `base` to that power is `power`, where both are above 1.
/// This is Euclid's algorithm on their logarithms.
fn logarithm<T>(base: T, mut power: T) -> Option<(i64, i64)>
where
    T: PartialOrd + From<u8>,
    for<'a> &'a T: Div<Output = T> + Rem<Output = T>,
{
    let mut whole = 0;
    while power >= base {
        if &power % &base != T::from(0) {
            return None;
        }
        power = &power / &base;
        whole += 1;
    }
    if power == T::from(1) {
        return Some((whole, 1));
    }
    let (times, degree) = logarithm(power, base)?;
    Some((whole * times + degree, times))
}

impl Rational for Fraction {
    type Height = u64;

    fn height_from(height: &UBig) -> u64 {
        i64::try_from(height).expect("the search chose values that fit") as u64
    }

    #[inline(always)]
    fn is_within(&self, ceiling: &u64) -> bool {
        self.height() <= *ceiling
    }

    fn from_number(number: &Number) -> Option<Self> {
        number
            .to_ratio()
            .filter(|&(top, _)| top != i64::MIN)
            .map(|(top, bottom)| Self { top, bottom })
    }

    fn to_number(&self) -> Number {
        Number::ratio(self.top, self.bottom as u64)
    }

    fn integer(integer: i64) -> Self {
        Self { top: integer, bottom: 1 }
    }

    fn to_i64(&self) -> Option<i64> {
        self.is_integer().then_some(self.top)
    }

    fn is_integer(&self) -> bool {
        self.bottom == 1
    }

    fn sign(&self) -> Ordering {
        self.top.cmp(&0)
    }

    fn approx(&self) -> f64 {
        self.top as f64 / self.bottom as f64
    }

    fn negated(&self) -> Self {
        Self { top: -self.top, ..*self }
    }

    #[inline(always)]
    fn reciprocal(&self) -> Option<Self> {
        (self.top != 0)
            .then(|| Self { top: self.bottom * self.top.signum(), bottom: self.top.abs() })
    }

    #[inline(always)]
    fn binary(op: Binary, left: &Self, right: &Self, &ceiling: &u64) -> Option<Self> {
        match op {
            Binary::Arithmetic(Op::Add) => left.plus(*right, ceiling),
            Binary::Arithmetic(Op::Sub) => left.plus(right.negated(), ceiling),
            Binary::Arithmetic(Op::Mul) => left.times(*right, ceiling),
            Binary::Arithmetic(Op::Div) => left.times(right.reciprocal()?, ceiling),
            Binary::Power => left.power(*right, ceiling),
        }
    }

    #[inline]
    fn unary(op: Unary, operand: &Self, ceiling: &u64) -> Option<Self> {
        let result = match op {
            Unary::Negate => operand.negated(),
            _ if operand.top < 0 => return None,
            Unary::Root => {
                Self { bottom: exact_root(operand.bottom, 2)?, top: exact_root(operand.top, 2)? }
            }
            Unary::Factorial => {
                Self::integer((2..=operand.to_i64()?).try_fold(1, i64::checked_mul)?)
            }
        };
        result.is_within(ceiling).then_some(result)
    }

    fn logarithm_of_heights(base: &Self, power: &Self) -> Option<Self> {
        logarithm::<u64>(base.height(), power.height()).map(|(top, bottom)| Self { top, bottom })
    }
}

impl Rational for Number {
    type Height = UBig;

    fn height_from(height: &UBig) -> UBig {
        height.clone()
    }

    fn is_within(&self, ceiling: &UBig) -> bool {
        self.height() <= *ceiling
    }

    fn from_number(number: &Number) -> Option<Self> {
        Some(number.clone())
    }

    fn to_number(&self) -> Number {
        self.clone()
    }

    fn integer(integer: i64) -> Self {
        integer.into()
    }

    fn to_i64(&self) -> Option<i64> {
        self.to_i64()
    }

    fn is_integer(&self) -> bool {
        self.is_integer()
    }

    fn sign(&self) -> Ordering {
        self.sign()
    }

    fn approx(&self) -> f64 {
        self.to_f64()
    }

    fn negated(&self) -> Self {
        self.negated()
    }

    fn reciprocal(&self) -> Option<Self> {
        Self::from(1).over(self)
    }

    fn binary(op: Binary, left: &Self, right: &Self, ceiling: &UBig) -> Option<Self> {
        op.apply(left, right, 2 * ceiling.bit_len()).ok().filter(|result| result.is_within(ceiling))
    }

    fn unary(op: Unary, operand: &Self, ceiling: &UBig) -> Option<Self> {
        op.apply(operand, ceiling.bit_len()).ok().filter(|result| result.is_within(ceiling))
    }

    fn logarithm_of_heights(base: &Self, power: &Self) -> Option<Self> {
        logarithm::<UBig>(base.height(), power.height())
            .map(|(top, bottom)| Self::ratio(top, bottom as u64))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.bits() / 8
    }
}
