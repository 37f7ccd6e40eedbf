//! The rules under which a puzzle is read.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::InputError;
use crate::base::text::quoted;
use crate::base::words::counted;

pub(super) const CLASSIC_LENGTHS: RangeInclusive<usize> = 2..=6;
const CLASSIC_LETTERS: usize = 10;

/// The most letters of a puzzle in which they may share digits.
const MOST_REPEATING: usize = 60;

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
    /// The digits that a letter may stand for, or `None` for all.
    pub digits: Option<Digits>,
    /// Let a word start with 0.
    pub leading_zeros: bool,
    /// Let letters share a digit.
    pub repeats: bool,
    /// Count each code point as a letter, so that a vowel sign has a digit of its own.
    pub code_points: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            base: 10,
            classic: false,
            hidden_digits: None,
            digits: None,
            leading_zeros: false,
            repeats: false,
            code_points: false,
        }
    }
}

impl Rules {
    pub(super) fn validate(&self) -> Result<(), InputError> {
        let base = self.base;
        if !(2..=36).contains(&base) {
            return Err(InputError::new(format!("the base must be from 2 to 36, not {base}")));
        }
        let sets = [("hidden digit", self.hidden_digits), ("digit", self.digits)];
        for (name, digits) in sets {
            if let Some(top) = digits.map(|digits| digits.0.ilog2()).filter(|&top| top >= base) {
                let (symbol, mut worth) = (digit_symbol(top as u8), String::new());
                if top > 9 {
                    worth = format!(" ({top})");
                }
                let message = format!("the {name} `{symbol}`{worth} is not a digit in base {base}");
                return Err(InputError::new(message));
            }
        }
        Ok(())
    }

    /// Every digit of the base, as bits.
    pub(super) fn digits(&self) -> u64 {
        (1 << self.base) - 1
    }

    /// The digits that a letter may stand for, as bits.
    pub(super) fn letter_digits(&self) -> u64 {
        self.digits.map_or(self.digits(), |digits| digits.0)
    }

    pub(super) fn most_letters(&self) -> usize {
        let digits = self.letter_digits().count_ones() as usize;
        let most = if self.repeats { MOST_REPEATING } else { digits };
        most.min(if self.classic { CLASSIC_LETTERS } else { usize::MAX })
    }

    /// Why a puzzle cannot have more than [`Self::most_letters`].
    pub(super) fn letter_limit(&self) -> String {
        let (most, unlimited) = (self.most_letters(), Self { classic: false, ..*self });
        match self.digits {
            _ if most < unlimited.most_letters() => format!("a classic puzzle has at most {most}"),
            _ if self.repeats => format!("a puzzle has at most {most}"),
            Some(_) => format!("only {} for them", counted(most, "digit")),
            None => format!("base {most} has only {most} digits"),
        }
    }
}

/// A set of digits that is not empty. It is read from text such as `2357`, `1,3,5` or `1..9`,
/// with `a` to `z` for the digits past 9. In a list or a range they may be numbers, as in `1..15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits(pub(super) u64);

impl Digits {
    /// Whether the set has this digit.
    pub fn contains(self, digit: u32) -> bool {
        digit < u64::BITS && self.0 >> digit & 1 == 1
    }
}

impl FromStr for Digits {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let dashed = text.replace("..=", "-").replace("..", "-").replace('–', "-");
        let dashed = dashed.split('-').map(str::trim).collect::<Vec<_>>().join("-");
        let is_gap = |symbol: char| symbol == ',' || symbol.is_whitespace();
        let items = || dashed.split(is_gap).filter(|item| !item.is_empty());
        let number = |item: &str| match item.len() {
            1 => u32::from_str_radix(item, 36).ok(),
            _ => item.parse().ok().filter(|number| (10..36).contains(number)),
        };
        // Among other items, `12` is twelve. Alone, it is 1 and 2.
        let has_numbers = dashed.contains(is_gap)
            && items().all(|item| item.contains('-') || number(item).is_some());
        let item = |item: &str| match item.split_once('-') {
            Some((first, last)) => {
                let (first, last) = (number(first)?, number(last)?);
                (first <= last).then(|| (2u64 << last) - (1 << first))
            }
            None if has_numbers => Some(1 << number(item)?),
            None => item.chars().try_fold(0, |set, symbol| Some(set | 1 << symbol.to_digit(36)?)),
        };
        let set = items().try_fold(0, |set, text| Some(set | item(text)?));
        set.filter(|&set| set != 0).map(Self).ok_or_else(|| {
            InputError::new(format!(
                "{} is not a list of digits, such as 2357, 1,3,5 or 1..9",
                quoted(text)
            ))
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
