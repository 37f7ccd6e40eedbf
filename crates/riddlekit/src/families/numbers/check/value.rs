//! Values that may be too large to work out, and the limits on working them out.

use crate::Number;
use crate::numbers::operation::{Binary, Unary, Undefined};
use crate::numbers::rules::Op;

/// How many bits a power or a factorial may have: nearly 20,000 digits.
const MOST_BITS: usize = 1 << 16;

/// The effort that one reading of an answer may spend on large values. A unit is about as much as
/// an operation on small ones.
const MOST_EFFORT: usize = 500_000;

/// Values of so many bits are worked out however much has been spent. Any bound lies within them.
const SMALL_BITS: usize = 512;

#[derive(Clone, PartialEq)]
pub enum Value {
    Exact(Number),
    /// An integer above 1 that was not worked out.
    LargeWhole,
    /// Some rational number that was not worked out.
    Large,
    /// It may be no number at all.
    Unknown,
}

impl Value {
    pub fn exact(&self) -> Option<&Number> {
        match self {
            Self::Exact(number) => Some(number),
            _ => None,
        }
    }

    fn is(&self, integer: i64) -> bool {
        self.exact().is_some_and(|number| number.to_i64() == Some(integer))
    }

    fn is_nonzero(&self) -> bool {
        *self == Self::LargeWhole || self.exact().is_some_and(|number| number.sign().is_ne())
    }

    fn is_integer(&self) -> bool {
        *self == Self::LargeWhole || self.exact().is_some_and(Number::is_integer)
    }

    /// Whether it is an integer above 0.
    fn counts(&self) -> bool {
        self.is_integer() && self.exact().is_none_or(|number| number.sign().is_gt())
    }
}

/// What is plain about an operation that is not worked out.
fn outline(left: &Value, op: Binary, right: &Value) -> Result<Value, Undefined> {
    use Binary::{Arithmetic, Power};
    let both_count = left.counts() && right.counts();
    Ok(match op {
        _ if *left == Value::Unknown || *right == Value::Unknown => Value::Unknown,
        Arithmetic(Op::Div) if right.is(0) => return Err(Undefined::DivisionByZero),
        Arithmetic(Op::Div) if !right.is_nonzero() => Value::Unknown,
        Arithmetic(Op::Mul | Op::Div) if left.is(0) || right.is(0) => Value::Exact(0.into()),
        Arithmetic(Op::Add | Op::Mul) if both_count => Value::LargeWhole,
        Arithmetic(_) => Value::Large,
        Power if left.is(1) || right.is(0) => Value::Exact(1.into()),
        Power if left.is(0) && right.counts() => Value::Exact(0.into()),
        Power if both_count => Value::LargeWhole,
        Power if right.counts() || right.is_integer() && left.is_nonzero() => Value::Large,
        Power => Value::Unknown,
    })
}

/// Works out values while they are not too large, and not too many of them are large.
#[derive(Default)]
pub struct Calculator {
    effort: usize,
}

/// The effort of an operation on values of so many bits.
fn cost(bits: usize) -> usize {
    (bits / SMALL_BITS).saturating_pow(2)
}

impl Calculator {
    pub fn effort(&self) -> usize {
        self.effort
    }

    fn room(&self) -> usize {
        if self.effort < MOST_EFFORT { MOST_BITS } else { SMALL_BITS }
    }

    /// Spends some effort, if that much is left.
    fn affords(&mut self, cost: usize) -> bool {
        let affords = cost <= MOST_EFFORT.saturating_sub(self.effort);
        self.effort += if affords { cost } else { 0 };
        affords
    }

    pub fn binary(&mut self, left: &Value, op: Binary, right: &Value) -> Result<Value, Undefined> {
        let Some((first, second)) = left.exact().zip(right.exact()) else {
            return outline(left, op, right);
        };
        if !self.affords(cost(first.bits() + second.bits())) {
            return outline(left, op, right);
        }
        match op.apply(first, second, self.room()) {
            Ok(result) => {
                self.effort += if op == Binary::Power { cost(result.bits()) } else { 0 };
                Ok(Value::Exact(result))
            }
            Err(Undefined::TooLarge) if left.counts() && second.sign().is_gt() => {
                Ok(Value::LargeWhole)
            }
            Err(Undefined::TooLarge) => Ok(Value::Large),
            Err(undefined) => Err(undefined),
        }
    }

    pub fn unary(&mut self, op: Unary, operand: &Value) -> Result<Value, Undefined> {
        let Some(number) = operand.exact().filter(|number| self.affords(cost(number.bits())))
        else {
            return Ok(match op {
                Unary::Factorial if operand.counts() => Value::LargeWhole,
                Unary::Negate if *operand != Value::Unknown => Value::Large,
                _ => Value::Unknown,
            });
        };
        let room = self.room();
        let (value, bits) = match op.apply(number, room) {
            Ok(result) => (Value::Exact(result.clone()), result.bits()),
            // So large a factorial is refused at sight.
            Err(Undefined::TooLarge) if number.bits() > 20 => (Value::LargeWhole, 0),
            Err(Undefined::TooLarge) => (Value::LargeWhole, room),
            Err(undefined) => return Err(undefined),
        };
        self.effort += if op == Unary::Factorial { cost(bits) } else { 0 };
        Ok(value)
    }
}
