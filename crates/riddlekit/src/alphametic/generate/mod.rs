//! Making puzzles with exactly one solution from a list of words.
//!
//! A [`cursor`] walks through the sets of words that go with one total, and a [`judge`] tests each.
//! [`schedule`] orders that work, for a full list or for a seeded sample.

mod cursor;
mod judge;
mod pool;
mod schedule;
mod words;

use std::ops::{ControlFlow, RangeInclusive};

use self::pool::Pool;
pub use self::words::{Theme, WordList};
use super::{Puzzle, Rules, Solution};
use crate::named::named;
use crate::{Budget, Grade, InputError, Status};

/// What joins the words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// They are added.
    #[default]
    Sum,
    /// They are multiplied.
    Product,
}

named!(Operation, "an operation", Sum = "sum", Product = "product");

/// Which puzzles to make. The default is every sum of two words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// How many words stand before the `=`.
    pub addends: RangeInclusive<usize>,
    /// What joins them.
    pub operation: Operation,
    /// The base, and whether the puzzles must be classic.
    pub rules: Rules,
    /// Words that every puzzle has. They need not be in the list.
    pub include: Vec<String>,
    /// In place of the list, use English numbers that make the puzzle true as it reads too. These
    /// may repeat.
    pub doubly_true: bool,
    /// Keep only sums of this grade.
    pub grade: Option<Grade>,
    /// Make only this many, chosen by the seed.
    pub sample: Option<u64>,
    /// The same seed gives the same sample, on any platform and with any number of threads.
    pub seed: u64,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            addends: 2..=2,
            operation: Operation::Sum,
            rules: Rules::default(),
            include: Vec::new(),
            doubly_true: false,
            grade: None,
            sample: None,
            seed: 0,
        }
    }
}

/// A puzzle with its only solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its solution.
    pub solution: Solution,
}

/// Hands over each puzzle as it is made, until `each` breaks. No puzzle comes twice, even with its
/// words in another order. The status is `Impossible` if there is none.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use riddlekit::Budget;
/// use riddlekit::alphametic::{GenerateOptions, WordList, generate};
///
/// let (words, mut made) = (WordList::parse("send more money"), Vec::new());
/// generate(&words, &GenerateOptions::default(), &Budget::default(), |found| {
///     made.push(found.puzzle.to_string());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(made, ["SEND+MORE=MONEY"]);
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn generate(
    words: &WordList,
    options: &GenerateOptions,
    budget: &Budget,
    mut each: impl FnMut(Generated) -> ControlFlow<()>,
) -> Result<Status, InputError> {
    let pool = Pool::new(words, options)?;
    let mut made = 0;
    let mut emit = |found| {
        made += 1;
        each(found)?;
        if Some(made) == options.sample {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let ended = match options.sample {
        Some(0) => return Ok(Status::Solved),
        Some(_) => schedule::sample(&pool, budget, &mut emit),
        None => schedule::every(&pool, budget, &mut emit),
    };
    Ok(match ended {
        Err(limit) => Status::Incomplete(limit),
        Ok(()) if made == 0 => Status::Impossible,
        Ok(()) => Status::Solved,
    })
}
