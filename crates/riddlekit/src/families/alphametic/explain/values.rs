//! What a letter or a carry may still be.

use std::ops::RangeInclusive;

use crate::base::bits::ones;

/// Carries can be large, and are kept as ranges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    Digits(u64),
    Range(i32, i32),
}

impl Values {
    pub fn count(self) -> usize {
        match self {
            Self::Digits(digits) => digits.count_ones() as usize,
            Self::Range(least, most) => (most - least + 1).max(0) as usize,
        }
    }

    /// The least and the greatest, of values that are not empty.
    pub fn extremes(self) -> (i32, i32) {
        match self {
            Self::Digits(digits) => (digits.trailing_zeros() as i32, digits.max(1).ilog2() as i32),
            Self::Range(least, most) => (least, most),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = i32> {
        let (digits, range) = match self {
            Self::Digits(digits) => (digits, 0..0),
            Self::Range(least, most) => (0, least..most + 1),
        };
        ones(digits).map(|digit| digit as i32).chain(range)
    }

    pub fn contains(self, value: i32) -> bool {
        match self {
            Self::Digits(digits) => (0..64).contains(&value) && digits >> value & 1 == 1,
            Self::Range(least, most) => (least..=most).contains(&value),
        }
    }

    pub fn within(self, range: RangeInclusive<i32>) -> Self {
        let (low, high) = range.into_inner();
        match self {
            Self::Digits(digits) => {
                let below = |end: i32| (1u64 << end.clamp(0, 63)) - 1;
                Self::Digits(digits & below(high.saturating_add(1)) & !below(low))
            }
            Self::Range(least, most) => Self::Range(least.max(low), most.min(high)),
        }
    }

    /// The values that pass a test. A range can only lose its ends.
    pub fn filter(self, keep: impl Fn(i32) -> bool) -> Self {
        self.iter().filter(|&value| keep(value)).fold(self.none(), Self::with)
    }

    /// No values, of the same kind.
    pub fn none(self) -> Self {
        match self {
            Self::Digits(_) => Self::Digits(0),
            Self::Range(..) => Self::Range(1, 0),
        }
    }

    /// These values and one more.
    pub fn with(self, value: i32) -> Self {
        match self {
            Self::Digits(digits) => Self::Digits(digits | 1 << value),
            Self::Range(least, most) if least > most => Self::Range(value, value),
            Self::Range(least, most) => Self::Range(least.min(value), most.max(value)),
        }
    }
}
