//! The pieces that an answer is read into.

use std::ops::Range;

use crate::Number;
use crate::numbers::operation::Unary;
use crate::numbers::rules::Op;

#[derive(Clone, PartialEq)]
pub enum Kind {
    Number(Number),
    Op(Op),
    /// `^` or `**`.
    Power,
    /// A power whose exponent is set above the line, so that it ends where it is seen to: `4²!`.
    Raised,
    /// A root sign, which takes in a factorial after its operand.
    Root,
    /// A function, which takes in its next operand and no more: `sqrt(4)!`.
    Call(Unary),
    Factorial,
    /// An operation that is none of the game's, and where it stands among its operands.
    Forbidden(Fixity),
    /// A bracket, named by the ASCII one that closes it.
    Open(char),
    Close(char),
    Equals,
    /// A note of the numbers that a step leaves, as in `(left: 4 6)`.
    Left(Vec<Number>),
    /// The end of a step.
    Break,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fixity {
    Before,
    Between,
    After,
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

impl Kind {
    /// Whether it stands between expressions.
    pub fn is_boundary(&self) -> bool {
        matches!(self, Self::Equals | Self::Break | Self::Left(_))
    }

    /// Whether it multiplies an operand that comes straight before it.
    pub fn starts_operand(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Open(_) | Self::Root | Self::Call(_))
    }

    pub fn ends_operand(&self) -> bool {
        matches!(
            self,
            Self::Number(_) | Self::Close(_) | Self::Factorial | Self::Forbidden(Fixity::After)
        )
    }
}
