//! Exact values for searching: machine words first, big numbers once those overflow.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};

use dashu_base::Gcd;
use rustc_hash::FxBuildHasher;

use crate::numbers::rules::Op;
use crate::{Limit, Number};

/// A value did not fit, even in lowest terms.
pub struct Overflow;

/// Why a search over one kind of value ended early.
pub enum Halt {
    Limit(Limit),
    Overflow,
}

impl Halt {
    /// The limit, for a search that has no larger values to turn to.
    pub fn into_limit(self) -> Limit {
        match self {
            Self::Limit(limit) => limit,
            Self::Overflow => Limit::Size,
        }
    }
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Overflow> for Halt {
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}

/// Runs a search on [`Word`]s, and runs it again on [`Number`]s if it overflows.
pub fn promoting<T>(
    on_words: impl FnOnce() -> Result<T, Halt>,
    on_numbers: impl FnOnce() -> Result<T, Halt>,
) -> Result<T, Limit> {
    let result = match on_words() {
        Err(Halt::Overflow) => on_numbers(),
        result => result,
    };
    result.map_err(Halt::into_limit)
}

/// An exact rational.
pub trait Value: Clone + Ord + Hash + Send + Sync {
    fn from_number(number: &Number) -> Result<Self, Overflow>;

    fn to_number(&self) -> Number;

    /// The caller never divides by zero.
    fn apply(op: Op, left: &Self, right: &Self) -> Result<Self, Overflow>;

    fn sign(&self) -> Ordering;

    /// The same value with a denominator of 1, if it is an integer.
    fn as_integer(&self) -> Option<Self>;

    /// A double within a few units of the last place.
    fn approx(&self) -> f64;

    /// A numerator and a positive denominator, if it is held in machine words.
    fn to_words(&self) -> Option<(i64, i64)> {
        None
    }

    /// What a sketch knows it by. For machine words, that is the [`size_key`] of its double.
    fn sketch_key(&self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
    }

    /// The bytes that it holds, on the heap too.
    fn bytes(&self) -> usize;
}

/// A double without its sign, folded into 32 bits.
#[inline(always)]
pub fn size_key(value: f64) -> u32 {
    let bits = value.abs().to_bits();
    (bits ^ bits >> 32) as u32
}

/// As much of a value as its cost and its ease depend on.
#[derive(Clone, Copy)]
pub struct Outline {
    /// About its distance from 0.
    pub size: f64,
    pub is_negative: bool,
    pub is_integer: bool,
}

impl Outline {
    #[inline(always)]
    pub fn of<V: Value>(value: &V) -> Self {
        Self {
            size: value.approx().abs(),
            is_negative: value.sign().is_lt(),
            is_integer: value.as_integer().is_some(),
        }
    }
}

/// A fraction of two machine words, which is not reduced until it grows large.
///
/// Invariant: the denominator is positive, and either both parts are below 2^53 or the fraction is
/// in lowest terms. Equal fractions therefore give the same double: in the first case it is the
/// correctly rounded quotient, and in the second there is only one way to write them. That double
/// is the hash, so no gcd is needed; equality is still decided exactly.
#[derive(Clone, Copy)]
pub struct Word {
    top: i64,
    bottom: i64,
}

impl Word {
    /// An integer below 2^53 in size.
    pub fn small(integer: i64) -> Self {
        debug_assert_eq!(integer.unsigned_abs() >> f64::MANTISSA_DIGITS, 0);
        Self { top: integer, bottom: 1 }
    }

    /// A step without branches, where no operand is negative and the result's parts are below 2^53.
    #[inline(always)]
    pub fn apply_small(op: Op, left: &Self, right: &Self) -> Self {
        let (a, b) = (left.top * right.bottom, right.top * left.bottom);
        let top = [a + b, a - b, left.top * right.top, a][op as usize];
        let common = left.bottom * right.bottom;
        Self { top, bottom: [common, common, common, b][op as usize] }
    }

    /// The distance to another value, where neither is so large that it overflows.
    pub fn distance_to(&self, other: &Self) -> Option<Self> {
        let (a, b) = self.crossed(other);
        Self::new((a - b).abs(), wide(self.bottom, other.bottom)).ok()
    }

    #[inline(always)]
    fn new(top: i128, bottom: i128) -> Result<Self, Overflow> {
        if (top.unsigned_abs() | bottom as u128) >> f64::MANTISSA_DIGITS == 0 {
            return Ok(Self { top: top as i64, bottom: bottom as i64 });
        }
        Self::reduced(top, bottom)
    }

    #[cold]
    fn reduced(top: i128, bottom: i128) -> Result<Self, Overflow> {
        let divisor = top.unsigned_abs().gcd(bottom as u128) as i128;
        let fit = |part: i128| i64::try_from(part / divisor).ok().filter(|&n| n != i64::MIN);
        Ok(Self { top: fit(top).ok_or(Overflow)?, bottom: fit(bottom).ok_or(Overflow)? })
    }

    /// Both numerators over the common denominator.
    #[inline(always)]
    fn crossed(&self, other: &Self) -> (i128, i128) {
        (wide(self.top, other.bottom), wide(other.top, self.bottom))
    }
}

#[inline(always)]
fn wide(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

impl Value for Word {
    fn from_number(number: &Number) -> Result<Self, Overflow> {
        let (top, bottom) = number.to_ratio().ok_or(Overflow)?;
        Self::new(top.into(), bottom.into())
    }

    fn to_number(&self) -> Number {
        Number::ratio(self.top, self.bottom as u64)
    }

    #[inline(always)]
    fn apply(op: Op, left: &Self, right: &Self) -> Result<Self, Overflow> {
        let (a, b) = left.crossed(right);
        let common = wide(left.bottom, right.bottom);
        match op {
            Op::Add => Self::new(a + b, common),
            Op::Sub => Self::new(a - b, common),
            Op::Mul => Self::new(wide(left.top, right.top), common),
            Op::Div => Self::new(if b < 0 { -a } else { a }, b.abs()),
        }
    }

    #[inline(always)]
    fn sign(&self) -> Ordering {
        self.top.cmp(&0)
    }

    #[inline(always)]
    fn as_integer(&self) -> Option<Self> {
        if self.bottom == 1 {
            return Some(*self);
        }
        (self.top % self.bottom == 0).then(|| Self { top: self.top / self.bottom, bottom: 1 })
    }

    #[inline(always)]
    fn approx(&self) -> f64 {
        self.top as f64 / self.bottom as f64
    }

    #[inline(always)]
    fn to_words(&self) -> Option<(i64, i64)> {
        Some((self.top, self.bottom))
    }

    #[inline(always)]
    fn sketch_key(&self) -> u32 {
        size_key(self.approx())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

impl PartialEq for Word {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Word {}

impl PartialOrd for Word {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Word {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = self.crossed(other);
        a.cmp(&b)
    }
}

impl Hash for Word {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The low bits of an integer's double are all zero, which a multiplying hash mixes badly.
        let bits = self.approx().to_bits();
        state.write_u64(bits ^ bits >> 32);
    }
}

impl Value for Number {
    fn from_number(number: &Number) -> Result<Self, Overflow> {
        Ok(number.clone())
    }

    fn to_number(&self) -> Number {
        self.clone()
    }

    fn apply(op: Op, left: &Self, right: &Self) -> Result<Self, Overflow> {
        Ok(op.apply(left, right).expect("callers rule out division by zero"))
    }

    fn sign(&self) -> Ordering {
        Number::sign(self)
    }

    fn as_integer(&self) -> Option<Self> {
        self.is_integer().then(|| self.clone())
    }

    fn approx(&self) -> f64 {
        self.to_f64()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.bits() / 6
    }
}
