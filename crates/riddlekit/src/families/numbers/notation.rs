//! Writing expressions down.

use std::fmt::Write;

use super::Expression;
use super::expression::{Node, Root, last_op, root};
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
            Self::Steps if expression.tree.len() > 1 => writer.steps(expression),
            Self::Infix | Self::Steps | Self::Print => writer.infix(&expression.tree),
            Self::Prefix => writer.prefix(&expression.tree),
            Self::Latex => writer.latex(&expression.tree),
        }
    }
}

struct Writer<'a> {
    numbers: &'a [Number],
    text: &'a mut String,
    is_for_print: bool,
}

/// Whether an operand needs brackets for the text to be read back as the same tree.
fn needs_brackets(operand: &[Node], under: Op, on_the_right: bool) -> bool {
    last_op(operand).is_some_and(|op| match (op.binds_tightly(), under.binds_tightly()) {
        (false, true) => true,
        (true, false) => false,
        _ => on_the_right,
    })
}

fn is_natural(number: &Number) -> bool {
    number.is_integer() && number.sign().is_ge()
}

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
        self.bracketed(!is_natural(number), ["(", ")"], |writer| writer.number(number));
    }

    fn operator(&mut self, op: Op) {
        if self.is_for_print {
            return self.text.push_str(op.spaced());
        }
        self.text.push(' ');
        self.text.push(op.symbol());
        self.text.push(' ');
    }

    fn infix(&mut self, tree: &[Node]) {
        match root(tree) {
            Root::Leaf(index) => self.operand(&self.numbers[index]),
            Root::Step(left, op, right) => {
                self.bracketed(needs_brackets(left, op, false), ["(", ")"], |w| w.infix(left));
                self.operator(op);
                self.bracketed(needs_brackets(right, op, true), ["(", ")"], |w| w.infix(right));
            }
        }
    }

    fn prefix(&mut self, tree: &[Node]) {
        match root(tree) {
            Root::Leaf(index) => self.operand(&self.numbers[index]),
            Root::Step(left, op, right) => {
                self.text.extend([op.symbol(), '(']);
                self.prefix(left);
                self.text.push(',');
                self.prefix(right);
                self.text.push(')');
            }
        }
    }

    fn steps(&mut self, expression: &Expression) {
        let mut separator = "";
        expression.work_out(&mut |step| {
            self.text.push_str(std::mem::replace(&mut separator, ", "));
            self.operand(&step.left);
            self.operator(step.op);
            self.operand(&step.right);
            self.text.push_str(" = ");
            self.number(&step.result);
        });
    }

    fn latex(&mut self, tree: &[Node]) {
        const BRACKETS: [&str; 2] = [r"\left(", r"\right)"];
        match root(tree) {
            Root::Leaf(index) => {
                let number = &self.numbers[index];
                self.bracketed(!is_natural(number), BRACKETS, |writer| writer.number(number));
            }
            Root::Step(top, Op::Div, bottom) => {
                self.text.push_str(r"\frac");
                self.bracketed(true, ["{", "}"], |writer| writer.latex(top));
                self.bracketed(true, ["{", "}"], |writer| writer.latex(bottom));
            }
            Root::Step(left, op, right) => {
                // A fraction's bar already holds it together.
                let loose = |operand, on_the_right| {
                    last_op(operand) != Some(Op::Div) && needs_brackets(operand, op, on_the_right)
                };
                self.bracketed(loose(left, false), BRACKETS, |writer| writer.latex(left));
                match op {
                    Op::Mul => self.text.push_str(r" \times "),
                    _ => self.operator(op),
                }
                self.bracketed(loose(right, true), BRACKETS, |writer| writer.latex(right));
            }
        }
    }
}
