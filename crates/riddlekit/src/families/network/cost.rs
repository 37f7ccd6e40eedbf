//! Costs. Inside a network each is one `i64` that orders as the cost does, and a [`Scale`] says what
//! it stands for.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

use dashu_int::IBig;

use super::measure::rounded_distance;
use crate::Number;

/// `digits` ÷ 10 to the power `places`.
#[derive(Clone, Debug, Default)]
pub(super) struct Decimal {
    pub digits: IBig,
    pub places: u32,
}

impl Decimal {
    fn digits_at(&self, places: u32) -> IBig {
        &self.digits * IBig::from(10).pow((places - self.places) as usize)
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        let places = self.places.max(other.places);
        self.digits_at(places).cmp(&other.digits_at(places))
    }

    fn plus(&self, sign: i8, other: &Self) -> Self {
        let places = self.places.max(other.places);
        Self { digits: self.digits_at(places) + other.digits_at(places) * sign, places }
    }
}

#[derive(Clone, Debug)]
enum Value {
    Exact(Decimal),
    Rational(Number),
    /// It stands for the decimal that it prints as, which is exact.
    Printed(f64),
    Double(f64),
}

/// A cost or a total: an exact number, or a double for a distance between points. `Display` writes it
/// in full, with no exponent and no trailing zeros, and as `1/3` only if it was given fractions.
#[derive(Clone, Debug)]
pub struct Cost(Value);

impl Cost {
    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            &Value::Double(value) | &Value::Printed(value) => value,
            Value::Rational(number) => number.to_f64(),
            Value::Exact(Decimal { digits, places: 0 }) => digits.to_f64().value(),
            _ => self.to_string().parse().expect("a cost is written as a plain decimal"),
        }
    }

    /// Whether it is exact, as all are but the distances between points.
    pub fn is_exact(&self) -> bool {
        !matches!(self.0, Value::Double(_))
    }

    /// The cost for people. An exact one is in full. A distance has two decimal places, or more if it
    /// needs them for three digits.
    pub fn rounded(&self) -> String {
        match self.0 {
            Value::Double(distance) => rounded_distance(distance),
            _ => self.to_string(),
        }
    }

    /// How far apart two costs of one network are.
    pub(super) fn gap(&self, other: &Self) -> Self {
        Self(match (&self.0, &other.0) {
            (Value::Exact(a), Value::Exact(b)) => {
                Value::Exact(if a.compare(b).is_lt() { b.plus(-1, a) } else { a.plus(-1, b) })
            }
            (Value::Rational(a), Value::Rational(b)) => Value::Rational(a.max(b).minus(a.min(b))),
            (&Value::Printed(a), &Value::Printed(b)) => {
                Value::Rational(shortest_decimal(a.max(b)).minus(&shortest_decimal(a.min(b))))
            }
            _ => Value::Double((self.to_f64() - other.to_f64()).abs()),
        })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, places) = match &self.0 {
            Value::Double(value) | Value::Printed(value) => return write!(f, "{value}"),
            Value::Rational(number) => return write!(f, "{number}"),
            Value::Exact(Decimal { digits, places }) => (digits, *places as usize),
        };
        match i64::try_from(digits) {
            Ok(whole) if places == 0 => f.write_str(itoa::Buffer::new().format(whole)),
            Ok(digits) if places < 19 => write_small(f, digits, places),
            _ => {
                let text = digits.to_string();
                let (sign, size) = text.split_at(usize::from(text.starts_with('-')));
                let padded = "0".repeat((places + 1).saturating_sub(size.len())) + size;
                let (whole, fraction) = padded.split_at(padded.len() - places);
                let fraction = fraction.trim_end_matches('0');
                write!(f, "{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." })
            }
        }
    }
}

/// Writes a decimal of up to 18 places, and allocates nothing.
fn write_small(f: &mut fmt::Formatter<'_>, digits: i64, places: usize) -> fmt::Result {
    let (size, unit) = (digits.unsigned_abs(), 10u64.pow(places as u32));
    let mut buffer = itoa::Buffer::new();
    f.write_str(if digits < 0 { "-" } else { "" })?;
    f.write_str(buffer.format(size / unit))?;
    // The unit's 1 keeps the zeros at the start of the fraction.
    match buffer.format(unit + size % unit)[1..].trim_end_matches('0') {
        "" => Ok(()),
        fraction => f.write_str(".").and_then(|()| f.write_str(fraction)),
    }
}

#[derive(Clone, Debug)]
pub(super) enum Scale {
    /// The digits of a decimal with this many places.
    Places(u32),
    /// An index into these rising decimals, which no one scale can hold in 64 bits.
    Ranked(Vec<Decimal>),
    /// The bits of a double that is not negative.
    Double,
    /// A double that stands for the decimal that it prints as; see [`Scale::printed_key`].
    Printed,
    /// An index into these rising numbers.
    Rationals(Vec<Number>),
}

/// The shortest decimal that reads back as this finite double.
pub(super) fn shortest_decimal(double: f64) -> Number {
    format!("{double:e}").parse().expect("a finite double has few digits")
}

fn printed(key: i64) -> f64 {
    f64::from_bits(key.unsigned_abs()).copysign(key as f64)
}

/// The sum of the decimals that doubles print as. Those with the same power of ten are added as
/// machine words, which hold 2^64 of them, and only those sums as big numbers.
fn printed_sum(doubles: impl Iterator<Item = f64>) -> Decimal {
    let (mut sums, mut text) = (BTreeMap::<i32, i128>::new(), String::new());
    for double in doubles {
        text.clear();
        write!(text, "{:e}", double.abs()).expect("a string takes any text");
        let (digits, power) = text.split_once('e').expect("it is written with an exponent");
        let digits = digits.bytes().filter(u8::is_ascii_digit);
        let power = power.parse::<i32>().expect("an exponent") + 1 - digits.clone().count() as i32;
        let size = digits.fold(0, |size, digit| 10 * size + i64::from(digit - b'0'));
        *sums.entry(power).or_default() += i128::from(if double < 0.0 { -size } else { size });
    }
    sums.into_iter().fold(Decimal::default(), |sum, (power, digits)| {
        let digits = IBig::from(digits) * IBig::from(10).pow(power.max(0) as usize);
        sum.plus(1, &Decimal { digits, places: power.min(0).unsigned_abs() })
    })
}

impl Scale {
    /// The bits of a double's size, with its sign. These order as the doubles do.
    pub fn printed_key(double: f64) -> i64 {
        let size = double.abs().to_bits() as i64;
        if double < 0.0 { -size } else { size }
    }

    pub fn cost(&self, key: i64) -> Cost {
        Cost(match self {
            Self::Places(places) => Value::Exact(Decimal { digits: key.into(), places: *places }),
            Self::Ranked(values) => Value::Exact(values[key as usize].clone()),
            Self::Double => Value::Double(f64::from_bits(key as u64)),
            Self::Printed => Value::Printed(printed(key)),
            Self::Rationals(values) => Value::Rational(values[key as usize].clone()),
        })
    }

    pub fn total(&self, keys: impl Iterator<Item = i64>) -> Cost {
        Cost(match self {
            Self::Places(places) => Value::Exact(Decimal {
                digits: keys.map(i128::from).sum::<i128>().into(),
                places: *places,
            }),
            Self::Ranked(values) => Value::Exact(
                keys.fold(Decimal::default(), |sum, key| sum.plus(1, &values[key as usize])),
            ),
            Self::Printed => Value::Exact(printed_sum(keys.map(printed))),
            Self::Rationals(values) => Value::Rational(
                keys.fold(0.into(), |sum: Number, key| sum.plus(&values[key as usize])),
            ),
            Self::Double => {
                // What each addition rounds away is kept, and added at the end.
                let add = |(sum, lost): (f64, f64), value: f64| {
                    (sum + value, lost + (sum.max(value) - (sum + value)) + sum.min(value))
                };
                let (sum, lost) = keys.map(|key| f64::from_bits(key as u64)).fold((0.0, 0.0), add);
                Value::Double(sum + lost)
            }
        })
    }
}
