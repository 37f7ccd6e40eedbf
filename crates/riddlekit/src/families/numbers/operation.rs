//! What each operation gives, and how tightly it binds. The solver and the checker both keep to it.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::rules::Op;
use super::{Extra, Rules};
use crate::Number;

/// How tightly an expression holds together with no brackets around it, from the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Binding {
    Sum,
    Product,
    Negation,
    Power,
    Root,
    Factorial,
    /// Dealt numbers that are joined, or have a decimal point.
    Numeral,
    /// A number as it was dealt. No other may be joined or take a point.
    Dealt,
}

/// Why an operation gives no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undefined {
    DivisionByZero,
    /// A root or a power that is not rational, or a negative base under a fraction.
    Irrational,
    /// The factorial of what is not a whole number.
    NotWhole,
    /// The result has more bits than the caller has room for, and was not worked out.
    TooLarge,
}

/// An operation on two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Arithmetic(Op),
    Power,
}

impl Binary {
    pub fn binding(self) -> Binding {
        match self {
            Self::Arithmetic(op) if op.binds_tightly() => Binding::Product,
            Self::Arithmetic(_) => Binding::Sum,
            Self::Power => Binding::Power,
        }
    }

    /// The loosest left and right operands that need no brackets.
    pub fn bare_operands(self) -> (Binding, Binding) {
        match self.binding() {
            Binding::Sum => (Binding::Sum, Binding::Product),
            Binding::Product => (Binding::Product, Binding::Negation),
            _ => (Binding::Root, Binding::Negation),
        }
    }

    pub fn commutes(self) -> bool {
        matches!(self, Self::Arithmetic(op) if op.commutes())
    }

    pub fn is_allowed(self, rules: Rules) -> bool {
        match self {
            Self::Arithmetic(op) => rules.ops.has(op),
            Self::Power => rules.allow.has(Extra::Power),
        }
    }

    /// A power is refused unseen if it is sure to have more than `most_bits`. What is worked out
    /// has at most a few times as many.
    pub fn apply(
        self,
        left: &Number,
        right: &Number,
        most_bits: usize,
    ) -> Result<Number, Undefined> {
        match self {
            Self::Arithmetic(op) => op.apply(left, right).ok_or(Undefined::DivisionByZero),
            Self::Power => power(left, right, most_bits),
        }
    }
}

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Root,
    Factorial,
    Negate,
}

impl Unary {
    pub const ALL: [Self; 3] = [Self::Negate, Self::Root, Self::Factorial];

    pub fn extra(self) -> Extra {
        match self {
            Self::Root => Extra::Root,
            Self::Factorial => Extra::Factorial,
            Self::Negate => Extra::Negate,
        }
    }

    pub fn binding(self) -> Binding {
        match self {
            Self::Root => Binding::Root,
            Self::Factorial => Binding::Factorial,
            Self::Negate => Binding::Negation,
        }
    }

    /// The loosest operand that needs no brackets. `3!!` is a double factorial, and not `(3!)!`.
    pub fn bare_operand(self) -> Binding {
        match self {
            Self::Factorial => Binding::Numeral,
            _ => self.binding(),
        }
    }

    /// A factorial is given up as soon as it has more than `most_bits`.
    pub fn apply(self, operand: &Number, most_bits: usize) -> Result<Number, Undefined> {
        match self {
            Self::Root => power(operand, &Number::ratio(1, 2), usize::MAX),
            Self::Factorial => factorial(operand, most_bits),
            Self::Negate => Ok(operand.negated()),
        }
    }
}

/// The value of dealt whole numbers written side by side, with a decimal point after the first
/// `whole` of them if one is given. It is `None` if the whole part starts with a needless 0.
pub(crate) fn numeral(digits: &[impl AsRef<str>], whole: Option<usize>) -> Option<Number> {
    let text = spelled(digits, whole);
    let has_needless_zero = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    text.parse().ok().filter(|_| !has_needless_zero)
}

pub(super) fn spelled(digits: &[impl AsRef<str>], whole: Option<usize>) -> String {
    let mut text = String::new();
    for (place, number) in digits.iter().enumerate() {
        text.extend((whole == Some(place)).then_some('.'));
        text.push_str(number.as_ref());
    }
    text
}

fn power(base: &Number, exponent: &Number, most_bits: usize) -> Result<Number, Undefined> {
    let ((top, bottom), (times, degree)) = (base.parts(), exponent.parts());
    if base.sign().is_eq() {
        return match exponent.sign().is_lt() {
            true => Err(Undefined::DivisionByZero),
            false => Ok(i64::from(exponent.sign().is_eq()).into()),
        };
    }
    if base.sign().is_lt() && !exponent.is_integer() {
        return Err(Undefined::Irrational);
    }
    let top = exact_root(&top.unsigned_abs(), degree).ok_or(Undefined::Irrational)?;
    let bottom = exact_root(bottom, degree).ok_or(Undefined::Irrational)?;
    let times = times.unsigned_abs();
    // The result has more bits than this for each time that the root is a factor.
    let bits_a_factor = top.bit_len() + bottom.bit_len() - 2;
    let factors = match usize::try_from(&times) {
        _ if bits_a_factor == 0 => 1,
        Ok(factors) if factors.saturating_mul(bits_a_factor) <= most_bits => factors,
        _ => return Err(Undefined::TooLarge),
    };
    let (mut top, mut bottom) = (top.pow(factors), bottom.pow(factors));
    if exponent.sign().is_lt() {
        std::mem::swap(&mut top, &mut bottom);
    }
    let is_negative = base.sign().is_lt() && times.bit(0);
    Ok(base.written_alike(if is_negative { -IBig::from(top) } else { top.into() }, bottom))
}

fn exact_root(number: &UBig, degree: &UBig) -> Option<UBig> {
    if number.is_one() || degree.is_one() {
        return Some(number.clone());
    }
    let degree = usize::try_from(degree).ok().filter(|&degree| degree < number.bit_len())?;
    Some(number.nth_root(degree)).filter(|root| root.pow(degree) == *number)
}

fn factorial(number: &Number, most_bits: usize) -> Result<Number, Undefined> {
    if !number.is_whole() {
        return Err(Undefined::NotWhole);
    }
    // From 4 on, n! has more than n bits.
    let last = number.to_i64().and_then(|last| usize::try_from(last).ok());
    let last = last.filter(|&last| last <= most_bits.max(3)).ok_or(Undefined::TooLarge)?;
    let mut product = UBig::ONE;
    for factor in 2..=last {
        product *= factor;
        if product.bit_len() > most_bits {
            return Err(Undefined::TooLarge);
        }
    }
    Ok(number.written_alike(product.into(), UBig::ONE))
}
