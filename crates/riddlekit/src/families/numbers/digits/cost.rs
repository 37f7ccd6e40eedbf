//! How late a class would come upon an expression. The simplest has the least cost.

use super::rational::Rational;
use super::search::Purpose;
use crate::numbers::expression::{Node, NodeKind, binding, step_count};
use crate::numbers::operation::{Binary, Binding, Unary};
use crate::numbers::{Extra, Extras};

/// The operations beyond + − × ÷, in the order in which a class turns to them.
pub const CLASSES: [Extras; 3] = [
    Extras::of(&[Extra::Join]),
    Extras::of(&[Extra::Point, Extra::Power, Extra::Negate]),
    Extras::of(&[Extra::Root, Extra::Factorial]),
];

// Each of these outweighs any count of those after it. The first three follow `CLASSES`.
const ROOT_OR_FACTORIAL: u64 = 1 << 54;
const POINT_POWER_OR_MINUS: u64 = 1 << 46;
const JOIN: u64 = 1 << 40;
const NUMBER: u64 = 1 << 34;
const NEGATIVE_STEP: u64 = 1 << 27;
const FRACTIONAL_STEP: u64 = 1 << 20;

const ARITHMETIC: [u64; 4] = [2, 3, 3, 5];
const OTHER_STEP: u64 = 4;
const BRACKETS: u64 = 1;
/// `a - (b + c)` reads worse than `a - b - c`, although it has one subtraction less.
const NESTED_BRACKETS: u64 = 3;
/// For each power of ten that a result passes, from 100 on.
const DIGIT: u64 = 2;

/// The cost of an expression, with what a step on it needs to know.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub total: u64,
    binding: Binding,
    /// Whether every step costs 1, whatever it is.
    counts_steps: bool,
}

impl Cost {
    /// Of a number or a numeral.
    pub fn of_numeral(tree: &[Node], purpose: Purpose) -> Self {
        let weight = |node: &Node| match node.kind() {
            NodeKind::Join => JOIN,
            NodeKind::Point => POINT_POWER_OR_MINUS,
            _ => NUMBER,
        };
        let counts_steps = purpose == Purpose::Shortest;
        let total =
            if counts_steps { step_count(tree) as u64 } else { tree.iter().map(weight).sum() };
        Self { total, binding: binding(tree), counts_steps }
    }

    pub fn of_unary(op: Unary, operand: Self, result: &impl Rational) -> Self {
        let class = if op == Unary::Negate { POINT_POWER_OR_MINUS } else { ROOT_OR_FACTORIAL };
        let brackets = BRACKETS * u64::from(operand.binding < op.bare_operand());
        let step =
            if operand.counts_steps { 1 } else { class + OTHER_STEP + brackets + of_value(result) };
        Self { total: operand.total + step, binding: op.binding(), ..operand }
    }

    pub fn of_binary(left: Self, op: Binary, right: Self, result: &impl Rational) -> Self {
        let (bare_left, bare_right) = op.bare_operands();
        let operation = match op {
            Binary::Arithmetic(op) => ARITHMETIC[op as usize],
            Binary::Power => POINT_POWER_OR_MINUS + OTHER_STEP,
        };
        let brackets = BRACKETS
            * (u64::from(left.binding < bare_left) + u64::from(right.binding < bare_right));
        let nesting = NESTED_BRACKETS * u64::from(right.binding == op.binding());
        let step =
            if left.counts_steps { 1 } else { operation + brackets + nesting + of_value(result) };
        Self { total: left.total + right.total + step, binding: op.binding(), ..left }
    }
}

fn of_value(result: &impl Rational) -> u64 {
    let size = result.approx().abs();
    let digits =
        [1e2, 1e3, 1e4, 1e5, 1e6, 1e9, 1e12].iter().take_while(|&&power| size > power).count();
    NEGATIVE_STEP * u64::from(result.sign().is_lt())
        + FRACTIONAL_STEP * u64::from(!result.is_integer())
        + DIGIT * digits as u64
}
