//! A hand, a target and the rules.

use super::Rules;
use crate::{InputError, Number};

/// The most numbers that a hand may hold.
pub(super) const MOST_NUMBERS: usize = 1000;

/// A number puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    numbers: Vec<Number>,
    target: Number,
    rules: Rules,
}

impl Puzzle {
    /// A puzzle of 1 to 1,000 numbers; any other count is an error.
    pub fn new(numbers: Vec<Number>, target: Number, rules: Rules) -> Result<Self, InputError> {
        check_size(numbers.len())?;
        Ok(Self { numbers, target, rules })
    }

    /// The numbers, as they were dealt.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The number to make.
    pub fn target(&self) -> &Number {
        &self.target
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same target and rules, for the numbers that some steps have left.
    pub(super) fn with_numbers(&self, numbers: Vec<Number>) -> Self {
        Self { numbers, target: self.target.clone(), rules: self.rules }
    }

    /// The same hand, for another target or under other rules.
    pub(super) fn varied(&self, target: Number, rules: Rules) -> Self {
        Self { numbers: self.numbers.clone(), target, rules }
    }
}

pub(super) fn check_size(size: usize) -> Result<(), InputError> {
    match size {
        0 => Err(InputError::new("a hand needs at least one number")),
        1..=MOST_NUMBERS => Ok(()),
        _ => Err(InputError::new(format!("a hand holds at most {MOST_NUMBERS} numbers"))),
    }
}
