//! What a puzzle says and asks besides its equations.

use std::sync::Arc;

use super::equation::{Equation, Expr, Token, Word};
use super::puzzle::Problem;
use crate::base::named::named;

/// A property of a whole number. No fraction has any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Prime,
    Square,
    /// The cube of an integer, so −8 is one.
    Cube,
    Triangular,
    Even,
    Odd,
}

named!(
    Test,
    "a test",
    Prime = "prime",
    Square = "square",
    Cube = "cube",
    Triangular = "triangular",
    Even = "even",
    Odd = "odd",
);

#[derive(Clone, Debug)]
pub enum Condition {
    /// A comparison, a clue such as `S=9`, or an equation under a long multiplication or division.
    Compare(Equation),
    Test(Test, Expr),
}

impl Condition {
    pub fn tokens(&self) -> Vec<Token> {
        match self {
            Self::Compare(comparison) => comparison.tokens(),
            Self::Test(test, subject) => {
                let opening = vec![Token::Test(*test), Token::Sign('(')];
                [opening, subject.tokens(), vec![Token::Sign(')')]].concat()
            }
        }
    }

    pub fn sides(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(comparison) => vec![&comparison.left, &comparison.right],
            Self::Test(_, subject) => vec![subject],
        }
    }

    pub fn words(&self) -> impl Iterator<Item = Word> {
        self.sides().into_iter().flat_map(Expr::words)
    }
}

/// What a puzzle asks about an expression in its letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Asked {
    /// The values that it has in the solutions.
    Value,
    /// Its greatest value. Only the solutions that reach it count.
    Maximize,
    /// Its least value. Only the solutions that reach it count.
    Minimize,
}

named!(Asked, "a question", Value = "value", Maximize = "maximize", Minimize = "minimize");

/// The words of a question are not among the puzzle's, so they may start with 0. An assignment in
/// which it has no value is no solution.
#[derive(Clone, Debug)]
pub struct Question {
    pub asked: Asked,
    pub expr: Expr,
    /// In a puzzle that has been narrowed to some digits, the whole one, which decides what is best.
    pub among: Option<Arc<Problem>>,
}
