//! The steps that a search takes.

use std::cmp::Ordering;

use super::value::{Overflow, Value};
use crate::Number;
use crate::numbers::rules::Op;
use crate::numbers::{Ops, Rules, Steps};

/// The operations that a search tries, and the results that it keeps.
#[derive(Clone, Copy)]
pub struct Domain {
    pub ops: Ops,
    least_sign: Ordering,
    integers: bool,
}

impl Domain {
    /// Every step that the rules allow.
    pub fn full(rules: Rules) -> Self {
        let integers = rules.steps != Steps::Rational;
        Self { ops: rules.ops, least_sign: rules.steps.least_sign(), integers }
    }

    /// Enough steps to reach every formula for `target`, though not every tree.
    ///
    /// When no dealt number is negative and both + and − are allowed, a formula with a positive
    /// value can be written with no negative step: turn each negative difference round, and let
    /// the sum above it take the sign. That halves the tables.
    pub fn narrowed(rules: Rules, numbers: &[Number], target: &Number) -> Self {
        let mut domain = Self::full(rules);
        if target.sign().is_gt()
            && numbers.iter().all(|number| number.sign().is_ge())
            && rules.ops.has(Op::Add)
        {
            domain.least_sign = domain.least_sign.max(Ordering::Equal);
        }
        domain
    }

    /// The value, if a step may give it.
    #[inline(always)]
    pub fn admit<V: Value>(&self, value: V) -> Option<V> {
        if value.sign() < self.least_sign {
            return None;
        }
        if self.integers { value.as_integer() } else { Some(value) }
    }

    /// The result of a step, unless the step is a dead end.
    #[inline(always)]
    pub fn step<V: Value>(&self, op: Op, left: &V, right: &V) -> Result<Option<V>, Overflow> {
        if op == Op::Div && right.sign().is_eq() {
            return Ok(None);
        }
        Ok(self.admit(V::apply(op, left, right)?))
    }
}

/// An operation, and the side on which its known operand stands.
#[derive(Clone, Copy)]
pub struct Role {
    pub op: Op,
    pub known_first: bool,
}

/// What the other operand must be for a step to give a certain result.
pub enum Need<V> {
    Exactly(V),
    /// Anything that does not divide by zero: the known operand and the result are both 0.
    Anything,
    Nothing,
}

/// Runs `$body` with each of the six roles as a constant, so that each gets its own arithmetic.
macro_rules! for_each_role {
    ($role:ident, $ops:expr, $body:block) => {
        for_each_role!($role, $ops, $body,
            Add true, Sub true, Sub false, Mul true, Div true, Div false)
    };
    ($role:ident, $ops:expr, $body:block, $($op:ident $known_first:literal),+) => {
        $(if $ops.has(Op::$op) {
            let $role = Role { op: Op::$op, known_first: $known_first };
            $body
        })+
    };
}

pub(super) use for_each_role;

impl Role {
    /// The two operands, from left to right.
    #[inline(always)]
    pub fn arrange<T>(self, known: T, other: T) -> (T, T) {
        if self.known_first { (known, other) } else { (other, known) }
    }

    /// Works the step backwards.
    #[inline(always)]
    pub fn need<V: Value>(self, known: &V, result: &V) -> Result<Need<V>, Overflow> {
        let (known_zero, result_zero) = (known.sign().is_eq(), result.sign().is_eq());
        let other = match (self.op, self.known_first) {
            (Op::Add, _) => V::apply(Op::Sub, result, known),
            (Op::Sub, true) => V::apply(Op::Sub, known, result),
            (Op::Sub, false) => V::apply(Op::Add, result, known),
            (Op::Mul, _) | (Op::Div, true) if known_zero && result_zero => {
                return Ok(Need::Anything);
            }
            _ if known_zero => return Ok(Need::Nothing),
            (Op::Mul, _) => V::apply(Op::Div, result, known),
            (Op::Div, true) if result_zero => return Ok(Need::Nothing),
            (Op::Div, true) => V::apply(Op::Div, known, result),
            (Op::Div, false) => V::apply(Op::Mul, result, known),
        };
        other.map(Need::Exactly)
    }
}
