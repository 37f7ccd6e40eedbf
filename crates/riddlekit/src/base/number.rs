//! Exact numbers: reading, writing and arithmetic.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::InputError;
use crate::base::text::{plain, quoted};

/// The most digits that a number may have, written out in full.
pub(crate) const MOST_DIGITS: usize = 1000;

/// Whether a number with so many digits before and after its point is within the limit once it is
/// written out in full, which is how it prints and must read back.
pub(crate) fn fits(whole: usize, fraction: usize, exponent: i32) -> bool {
    let [whole, fraction, shift] = [whole as i64, fraction as i64, exponent.into()];
    (whole + shift).max(1) + (fraction - shift).max(0) <= MOST_DIGITS as i64
}

/// An exact rational number of any size.
///
/// It prints as an integer or a fraction in lowest terms. A number that was typed with a decimal
/// point prints that way, and so does what is made from it, where its decimals end.
///
/// ```
/// use riddlekit::Number;
///
/// assert_eq!("0.50".parse::<Number>()?, "2/4".parse()?);
/// assert_eq!("-16/6".parse::<Number>()?.to_string(), "-8/3");
/// # Ok::<(), riddlekit::InputError>(())
/// ```
#[derive(Clone)]
pub struct Number {
    value: RBig,
    decimal: bool,
}

impl Number {
    /// Whether it has no fractional part.
    pub fn is_integer(&self) -> bool {
        self.value.is_int()
    }

    /// The number, if it is an integer that fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.is_integer().then(|| i64::try_from(self.value.numerator()).ok()).flatten()
    }

    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        self.value.to_f64().value()
    }

    pub(crate) fn exactly(value: RBig) -> Self {
        Self { value, decimal: false }
    }

    pub(crate) fn ratio(numerator: i64, denominator: u64) -> Self {
        Self { value: RBig::from_parts(numerator.into(), denominator.into()), decimal: false }
    }

    /// The numerator and the positive denominator in lowest terms, if they fit.
    pub(crate) fn to_ratio(&self) -> Option<(i64, i64)> {
        Some((self.value.numerator().try_into().ok()?, self.value.denominator().try_into().ok()?))
    }

    /// The numerator and the positive denominator, in lowest terms.
    pub(crate) fn parts(&self) -> (&IBig, &UBig) {
        (self.value.numerator(), self.value.denominator())
    }

    /// Another number, which prints with a decimal point where this one would.
    pub(crate) fn written_alike(&self, numerator: IBig, denominator: UBig) -> Self {
        Self { value: RBig::from_parts(numerator, denominator), decimal: self.decimal }
    }

    /// The larger of its numerator and its denominator, whatever its sign.
    pub(crate) fn height(&self) -> UBig {
        self.value.numerator().unsigned_abs().max(self.value.denominator().clone())
    }

    /// Whether it is an integer, 0 or more.
    pub(crate) fn is_whole(&self) -> bool {
        self.is_integer() && self.sign().is_ge()
    }

    /// How it compares with zero.
    pub(crate) fn sign(&self) -> Ordering {
        self.value.numerator().cmp(&IBig::ZERO)
    }

    /// The bits in its numerator and denominator, not counting a denominator of 1.
    pub(crate) fn bits(&self) -> usize {
        self.value.numerator().unsigned_abs().bit_len() + self.value.denominator().bit_len() - 1
    }

    /// Writes it as an integer or a fraction, however it was typed.
    pub(crate) fn write_fraction(&self, text: &mut String) {
        match self.to_i64() {
            Some(integer) => text.push_str(itoa::Buffer::new().format(integer)),
            None => text.push_str(&self.value.to_string()),
        }
    }

    pub(crate) fn negated(&self) -> Self {
        Self { value: -&self.value, decimal: self.decimal }
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        self.made_with(other, &self.value + &other.value)
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        self.made_with(other, &self.value - &other.value)
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        self.made_with(other, &self.value * &other.value)
    }

    pub(crate) fn over(&self, other: &Self) -> Option<Self> {
        other.sign().is_ne().then(|| self.made_with(other, &self.value / &other.value))
    }

    fn made_with(&self, other: &Self, value: RBig) -> Self {
        Self { value, decimal: self.decimal || other.decimal }
    }

    /// The decimal places that it is written with, if it is written with any.
    fn places(&self) -> Option<usize> {
        if !self.decimal || self.is_integer() {
            return None;
        }
        let mut rest = self.value.denominator().clone();
        let twos = rest.remove(&UBig::from(2u8))?;
        let fives = rest.remove(&UBig::from(5u8))?;
        rest.is_one().then_some(twos.max(fives))
    }
}

impl From<i64> for Number {
    fn from(integer: i64) -> Self {
        Self { value: integer.into(), decimal: false }
    }
}

impl FromStr for Number {
    type Err = InputError;

    /// Reads an integer, a decimal (also as `1.5e3`) or a fraction.
    fn from_str(text: &str) -> Result<Self, InputError> {
        if let Ok(integer) = text.parse::<i64>() {
            return Ok(integer.into());
        }
        let typed: String = text.trim().chars().map(plain).collect();
        let read = || match typed.split_once('/') {
            None => decimal(&typed),
            Some((top, bottom)) => quotient(decimal(top)?, decimal(bottom)?),
        };
        read().map_err(|fault| {
            let text = quoted(text);
            InputError::new(match fault {
                Fault::NoNumber => format!("{text} is not a number"),
                Fault::ZeroBelow => format!("{text} divides by zero"),
                Fault::TooLong => format!("{text} has more than {MOST_DIGITS} digits"),
            })
        })
    }
}

enum Fault {
    NoNumber,
    ZeroBelow,
    TooLong,
}

/// It may have more digits than its parts, and must still read back as it prints.
fn quotient(top: Number, bottom: Number) -> Result<Number, Fault> {
    let number = top.over(&bottom).ok_or(Fault::ZeroBelow)?;
    let is_read = |text: String| text.split('/').all(|part| decimal(part).is_ok());
    let is_short = number.bits() < MOST_DIGITS / 2;
    let reads_back = is_short || is_read(number.to_string()) && is_read(number.value.to_string());
    if reads_back { Ok(number) } else { Err(Fault::TooLong) }
}

fn decimal(text: &str) -> Result<Number, Fault> {
    let unsigned = |text: &str| usize::from(text.starts_with(['-', '+']));
    let all_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [&whole[unsigned(whole)..], fraction].concat();
    if !all_digits(&digits) || !all_digits(&exponent[unsigned(exponent)..]) {
        return Err(Fault::NoNumber);
    }
    let exponent = exponent.parse::<i16>().map_err(|_| Fault::TooLong)?;
    if !fits(digits.len() - fraction.len(), fraction.len(), exponent.into()) {
        return Err(Fault::TooLong);
    }
    let magnitude: IBig = digits.parse().map_err(|_| Fault::NoNumber)?;
    let signed = if text.starts_with('-') { -magnitude } else { magnitude };
    let shift = isize::from(exponent) - fraction.len() as isize;
    let power = UBig::from(10u8).pow(shift.unsigned_abs());
    let value = if shift < 0 { RBig::from_parts(signed, power) } else { (signed * power).into() };
    Ok(Number { decimal: !value.is_int(), value })
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(integer) = self.to_i64() {
            return integer.fmt(f);
        }
        let Some(places) = self.places() else { return f.pad(&self.value.to_string()) };
        let scaled = self.value.numerator().unsigned_abs() * UBig::from(10u8).pow(places);
        let digits = format!("{:01$}", scaled / self.value.denominator(), places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        f.pad(&format!("{}{whole}.{fraction}", if self.sign().is_lt() { "-" } else { "" }))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Number {}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}
