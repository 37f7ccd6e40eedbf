//! Writing expressions down.

use std::fmt::Write;

use super::Expression;
use super::expression::{Node, Root, Worked, binding, last_op, root, spelling};
use super::operation::{Binary, Binding, Unary};
use super::rules::Op;
use crate::Number;
use crate::base::named::named;

/// A way to write an expression. A negative or fractional operand is always in brackets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `8 / (3 - 8 / 3)`
    #[default]
    Infix,
    /// `/(8,-(3,/(8,3)))`
    Prefix,
    /// `8 / 3 = 8/3, 3 - (8/3) = 1/3, 8 / (1/3) = 24`
    Steps,
    /// `\frac{8}{3 - \frac{8}{3}}`
    Latex,
    /// `8 ÷ (3 − 8 ÷ 3)`
    Print,
}

named!(
    Notation,
    "a notation",
    Infix = "infix",
    Prefix = "prefix",
    Steps = "steps",
    Latex = "latex",
    Print = "print"
);

impl Notation {
    pub(super) fn write(self, expression: &Expression, text: &mut String) {
        let mut writer =
            Writer { numbers: &expression.numbers, text, is_for_print: self == Self::Print };
        match self {
            Self::Steps if binding(&expression.tree) < Binding::Numeral => writer.steps(expression),
            Self::Infix | Self::Steps | Self::Print => writer.infix(&expression.tree),
            Self::Prefix => writer.prefix(&expression.tree),
            Self::Latex => writer.latex(&expression.tree),
        }
    }
}

impl Worked<'_> {
    /// The step without its result, in the signs that people read.
    pub(super) fn in_print(&self, numbers: &[Number]) -> String {
        let mut text = String::new();
        Writer { numbers, text: &mut text, is_for_print: true }.step(self);
        text
    }
}

struct Writer<'a> {
    numbers: &'a [Number],
    text: &'a mut String,
    is_for_print: bool,
}

const ROUND: [&str; 2] = ["(", ")"];
const LATEX_ROUND: [&str; 2] = [r"\left(", r"\right)"];
const BRACES: [&str; 2] = ["{", "}"];

impl Writer<'_> {
    fn number(&mut self, number: &Number) {
        match number.to_i64() {
            Some(integer) => self.text.push_str(itoa::Buffer::new().format(integer)),
            None => _ = write!(self.text, "{number}"),
        }
    }

    fn bracketed(&mut self, needed: bool, brackets: [&str; 2], inside: impl FnOnce(&mut Self)) {
        if !needed {
            return inside(self);
        }
        self.text.push_str(brackets[0]);
        inside(self);
        self.text.push_str(brackets[1]);
    }

    fn operand(&mut self, number: &Number) {
        self.bracketed(!number.is_whole(), ROUND, |writer| writer.number(number));
    }

    fn numeral(&mut self, numeral: &[Node]) {
        self.text.push_str(&spelling(numeral, self.numbers));
    }

    fn operator(&mut self, op: Binary) {
        match op {
            Binary::Power => self.text.push('^'),
            Binary::Arithmetic(op) if self.is_for_print => self.text.push_str(op.spaced()),
            Binary::Arithmetic(op) => {
                self.text.push(' ');
                self.text.push(op.symbol());
                self.text.push(' ');
            }
        }
    }

    /// The sign of an operation on one value, around that value.
    fn signed(&mut self, op: Unary, needs_brackets: bool, operand: impl FnOnce(&mut Self)) {
        let is_call = op == Unary::Root && !self.is_for_print;
        let signs = match (op, self.is_for_print) {
            (Unary::Root, false) => ["sqrt", ""],
            (Unary::Root, true) => ["√", ""],
            (Unary::Negate, false) => ["-", ""],
            (Unary::Negate, true) => ["−", ""],
            (Unary::Factorial, _) => ["", "!"],
        };
        self.bracketed(true, signs, |writer| {
            writer.bracketed(needs_brackets || is_call, ROUND, operand)
        });
    }

    /// With brackets wherever the text would else be read back as another tree.
    fn infix(&mut self, tree: &[Node]) {
        match root(tree) {
            Root::Leaf(index) => self.operand(&self.numbers[index]),
            Root::Numeral => self.numeral(tree),
            Root::Unary(op, operand) => {
                // `sqrt(4)!` is held together by the brackets of its root.
                let is_call = binding(operand) == Binding::Root && !self.is_for_print;
                let is_loose = binding(operand) < op.bare_operand() && !is_call;
                self.signed(op, is_loose, |writer| writer.infix(operand));
            }
            Root::Binary(left, op, right) => {
                let (bare_left, bare_right) = op.bare_operands();
                self.bracketed(binding(left) < bare_left, ROUND, |writer| writer.infix(left));
                self.operator(op);
                // `√4^−4!` is hard to read.
                let bare_right = if op == Binary::Power && self.is_for_print {
                    Binding::Power
                } else {
                    bare_right
                };
                self.bracketed(binding(right) < bare_right, ROUND, |writer| writer.infix(right));
            }
        }
    }

    fn prefix(&mut self, tree: &[Node]) {
        match root(tree) {
            Root::Leaf(index) => self.operand(&self.numbers[index]),
            Root::Numeral => self.numeral(tree),
            Root::Unary(op, operand) => {
                self.text.push_str(match op {
                    Unary::Root => "sqrt",
                    Unary::Factorial => "factorial",
                    Unary::Negate => "-",
                });
                self.bracketed(true, ROUND, |writer| writer.prefix(operand));
            }
            Root::Binary(left, op, right) => {
                self.text.push(if let Binary::Arithmetic(op) = op { op.symbol() } else { '^' });
                self.bracketed(true, ["(", ","], |writer| writer.prefix(left));
                self.bracketed(true, ["", ")"], |writer| writer.prefix(right));
            }
        }
    }

    fn steps(&mut self, expression: &Expression) {
        let mut separator = "";
        expression.walk(&mut |step| {
            self.text.push_str(std::mem::replace(&mut separator, ", "));
            self.step(&step);
            self.text.push_str(" = ");
            self.number(step.result);
        });
    }

    fn step(&mut self, step: &Worked) {
        let operand = |writer: &mut Self, tree: &[Node], value: &Number| match root(tree) {
            Root::Numeral => writer.numeral(tree),
            _ => writer.operand(value),
        };
        match (root(step.tree), step.operands) {
            (Root::Binary(left, op, right), [left_value, right_value]) => {
                operand(self, left, left_value);
                self.operator(op);
                operand(self, right, right_value);
            }
            (Root::Unary(op, tree), [value]) => {
                // `-4 = -4` would not read as a step.
                let is_bare = value.is_whole() || binding(tree) == Binding::Numeral;
                self.signed(op, op == Unary::Negate && is_bare, |writer| {
                    operand(writer, tree, value)
                });
            }
            _ => unreachable!("a step has a value for each operand"),
        }
    }

    fn latex(&mut self, tree: &[Node]) {
        match root(tree) {
            Root::Leaf(index) => {
                let number = &self.numbers[index];
                self.bracketed(!number.is_whole(), LATEX_ROUND, |writer| writer.number(number));
            }
            Root::Numeral => self.numeral(tree),
            Root::Unary(Unary::Root, operand) => {
                self.bracketed(true, [r"\sqrt{", "}"], |writer| writer.latex(operand));
            }
            Root::Unary(op, operand) => {
                self.signed(op, false, |writer| writer.latex_operand(operand, op.bare_operand()));
            }
            Root::Binary(base, Binary::Power, exponent) => {
                self.latex_operand(base, Binary::Power.bare_operands().0);
                self.bracketed(true, ["^{", "}"], |writer| writer.latex(exponent));
            }
            Root::Binary(top, Binary::Arithmetic(Op::Div), bottom) => {
                self.text.push_str(r"\frac");
                self.bracketed(true, BRACES, |writer| writer.latex(top));
                self.bracketed(true, BRACES, |writer| writer.latex(bottom));
            }
            Root::Binary(left, op, right) => {
                let (bare_left, bare_right) = op.bare_operands();
                self.latex_operand(left, bare_left);
                match op {
                    Binary::Arithmetic(Op::Mul) => self.text.push_str(r" \times "),
                    _ => self.operator(op),
                }
                self.latex_operand(right, bare_right);
            }
        }
    }

    fn latex_operand(&mut self, tree: &[Node], loosest_bare: Binding) {
        // A fraction's bar holds it together, except under a power or a factorial.
        let binding = if last_op(tree) == Some(Op::Div) { Binding::Power } else { binding(tree) };
        self.bracketed(binding < loosest_bare, LATEX_ROUND, |writer| writer.latex(tree));
    }
}
