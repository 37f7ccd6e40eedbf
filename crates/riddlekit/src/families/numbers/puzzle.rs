//! A hand, a target and the rules.

use super::Rules;
use super::operation::Binding;
use crate::{InputError, Number};

/// The most numbers that a hand may hold.
pub(super) const MOST_NUMBERS: usize = 1000;

/// A number puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    numbers: Vec<Number>,
    target: Number,
    rules: Rules,
    /// How each number was made, once a player has made steps. Until then it is empty.
    bindings: Vec<Binding>,
    /// Whether it is from a set whose prompts ask for the answer in a block of code.
    pub(crate) wants_code_block: bool,
}

/// A number that a player has at hand. Digit puzzles care how it was made.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Held {
    pub value: Number,
    pub binding: Binding,
}

impl Puzzle {
    /// A puzzle of 1 to 1,000 numbers; any other count is an error.
    pub fn new(numbers: Vec<Number>, target: Number, rules: Rules) -> Result<Self, InputError> {
        check_size(numbers.len())?;
        Ok(Self { numbers, target, rules, bindings: Vec::new(), wants_code_block: false })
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

    /// The numbers, with how each was made.
    pub(super) fn held(&self) -> impl Iterator<Item = Held> {
        let bindings = self.bindings.iter().copied().chain(std::iter::repeat(Binding::Dealt));
        self.numbers
            .iter()
            .zip(bindings)
            .map(|(value, binding)| Held { value: value.clone(), binding })
    }

    /// Whether its numbers are what some steps have left, and not a deal.
    pub(super) fn is_under_way(&self) -> bool {
        !self.bindings.is_empty()
    }

    /// The same target and rules, for other dealt numbers.
    pub(super) fn with_numbers(&self, numbers: Vec<Number>) -> Self {
        Self { numbers, target: self.target.clone(), bindings: Vec::new(), ..*self }
    }

    /// The same target and rules, for what some steps have left.
    pub(super) fn with_held(&self, held: Vec<Held>) -> Self {
        let (numbers, bindings) = held.into_iter().map(|held| (held.value, held.binding)).unzip();
        Self { bindings, ..self.with_numbers(numbers) }
    }

    /// The same hand, for another target or under other rules.
    pub(super) fn varied(&self, target: Number, rules: Rules) -> Self {
        Self { target, rules, ..self.clone() }
    }
}

pub(super) fn check_size(size: usize) -> Result<(), InputError> {
    match size {
        0 => Err(InputError::new("a hand needs at least one number")),
        1..=MOST_NUMBERS => Ok(()),
        _ => Err(InputError::new(format!("a hand holds at most {MOST_NUMBERS} numbers"))),
    }
}
