//! The rules under which a puzzle is read.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::InputError;
use crate::base::text::quoted;

pub(super) const CLASSIC_LENGTHS: RangeInclusive<usize> = 2..=6;
const CLASSIC_LETTERS: usize = 10;

/// What holds for a puzzle besides its text. The default is base 10 with no further rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// From 2 to 36.
    pub base: u32,
    /// Take only a sum of words of 2 to 6 letters, with at most 10 different letters.
    pub classic: bool,
    /// The digits that a `?` may hide, or `None` for all.
    pub hidden_digits: Option<Digits>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { base: 10, classic: false, hidden_digits: None }
    }
}

impl Rules {
    pub(super) fn validate(&self) -> Result<(), InputError> {
        let base = self.base;
        if !(2..=36).contains(&base) {
            return Err(InputError::new(format!("the base must be from 2 to 36, not {base}")));
        }
        match self.hidden_digits.map(|digits| digits.0.ilog2()).filter(|&top| top >= base) {
            Some(top) => Err(InputError::new(format!(
                "the hidden digit `{}` is not a digit in base {base}",
                digit_symbol(top as u8)
            ))),
            None => Ok(()),
        }
    }

    /// Every digit of the base, as bits.
    pub(super) fn digits(&self) -> u64 {
        (1 << self.base) - 1
    }

    pub(super) fn most_letters(&self) -> usize {
        (self.base as usize).min(if self.classic { CLASSIC_LETTERS } else { usize::MAX })
    }

    /// Why a puzzle cannot have more than [`Self::most_letters`].
    pub(super) fn letter_limit(&self) -> String {
        match self.most_letters() {
            most if most < self.base as usize => format!("a classic puzzle has at most {most}"),
            most => format!("base {most} has only {most} digits"),
        }
    }
}

/// A set of digits that is not empty. It is read from text such as `2357`, with `a` to `z` for the
/// digits past 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits(pub(super) u64);

impl FromStr for Digits {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut symbols = text.chars().filter(|&symbol| symbol != ',' && !symbol.is_whitespace());
        let set = symbols.try_fold(0, |set, symbol| Some(set | 1 << symbol.to_digit(36)?));
        set.filter(|&set| set != 0).map(Self).ok_or_else(|| {
            InputError::new(format!("{} is not a list of digits, such as 2357", quoted(text)))
        })
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..36)
            .filter(|digit| self.0 >> digit & 1 == 1)
            .try_for_each(|digit| digit_symbol(digit).fmt(f))
    }
}

/// Digits past 9 are in lower case, which sets them apart from a puzzle's letters.
pub(super) fn digit_symbol(digit: u8) -> char {
    char::from_digit(digit.into(), 36).expect("no base is above 36")
}
