//! Making puzzles with exactly one solution from a list of words, or from [`random`] letters.
//!
//! A [`cursor`] walks through the sets of words that go with one total, and a [`judge`] tests each,
//! with a quick look at its [`carries`] first. [`schedule`] orders that work, for a full list or for a
//! seeded sample. [`decoys`] makes the unsolvable puzzles of a set.

mod carries;
mod cursor;
mod decoys;
mod judge;
mod pool;
mod random;
mod schedule;
mod word_file;
mod words;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::decoys::Decoys;
use self::pool::Pool;
use self::schedule::{FullList, Sample};
pub use self::words::{Theme, WordList};
use super::{Puzzle, Rules, Solution};
use crate::base::named::named;
use crate::base::patience::blind_advice;
use crate::base::selection::{Fingerprint, Selection};
use crate::base::stream::{Kind, Stream};
use crate::{Grade, InputError};

const MOST_ADDENDS: usize = 100;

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
    /// The rules under which each puzzle has one solution.
    pub rules: Rules,
    /// Words that every puzzle has. They need not be in the list.
    pub include: Vec<String>,
    /// In place of the list, use English numbers that make the puzzle true as it reads too. These
    /// may repeat.
    pub doubly_true: bool,
    /// In place of the list, use strings of random consonants. There are billions of such puzzles.
    pub random_letters: bool,
    /// How many different random letters a puzzle has, or `None` for any number.
    pub letters: Option<RangeInclusive<usize>>,
    /// How long the random words before the `=` are. `None` means 4 to 6, or 2 to 4 in a product.
    pub lengths: Option<RangeInclusive<usize>>,
    /// Keep only puzzles of this grade.
    pub grade: Option<Grade>,
    /// Leave the grades out, unless one is asked for. Grading a sum takes many times as long as finding it.
    pub ungraded: bool,
    /// How many to make, and from which split and shard.
    pub selection: Selection,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            addends: 2..=2,
            operation: Operation::Sum,
            rules: Rules::default(),
            include: Vec::new(),
            doubly_true: false,
            random_letters: false,
            letters: None,
            lengths: None,
            grade: None,
            ungraded: false,
            selection: Selection::default(),
        }
    }
}

impl GenerateOptions {
    /// Every doubly true sum of up to seven addends.
    pub fn doubly_true() -> Self {
        Self { doubly_true: true, addends: 2..=7, ..Self::default() }
    }

    fn validate(&self) -> Result<(), InputError> {
        self.rules.validate()?;
        let (least, most) = self.addends.clone().into_inner();
        let only_random = |option| {
            let error = InputError::new("this is only for random letters").about(option);
            error.give_as("random_letters", true)
        };
        Err(if least > most || least < 2 || most > MOST_ADDENDS {
            InputError::new(format!("a puzzle has from 2 to {MOST_ADDENDS} addends"))
        } else if self.operation == Operation::Product && self.rules.classic {
            InputError::new("a classic puzzle is a sum")
        } else if self.random_letters && !self.include.is_empty() {
            InputError::new("random letters have no words").about("include")
        } else if self.random_letters && self.doubly_true {
            InputError::new("random letters have no words").about("doubly_true")
        } else if !self.random_letters && self.letters.is_some() {
            only_random("letters")
        } else if !self.random_letters && self.lengths.is_some() {
            only_random("lengths")
        } else {
            return Ok(());
        })
    }

    /// Whether letters are different digits, any of the base, and no word starts with 0.
    fn has_usual_digits(&self) -> bool {
        self.rules.digits.is_none() && !self.rules.leading_zeros && !self.rules.repeats
    }

    /// What to change, to have more puzzles.
    fn advice(&self) -> String {
        let change = match self.random_letters {
            true => "allow other lengths, letters or addends",
            false => "allow more words, or other numbers of addends",
        };
        blind_advice(self.grade, &self.selection, change)
    }

    /// Whether it asks for a set, and not for the plain list of all puzzles.
    fn is_set(&self) -> bool {
        self.selection != Selection { seed: self.selection.seed, ..Selection::default() }
    }
}

/// A puzzle, and what the solver says of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its only solution, or `None` if there is proved to be none.
    pub solution: Option<Solution>,
    /// The grade of a puzzle that can be solved. The plain list of sums from more than 100 words has
    /// it only if a grade was asked for.
    pub grade: Option<Grade>,
    fingerprint: Option<Fingerprint>,
    /// Its words among the pool's entries, with the total last.
    entries: Vec<usize>,
    pub(crate) may_be_unsolvable: bool,
}

impl Generated {
    /// The task in words, for a language model. It speaks of "no solution" if the set mixes in
    /// puzzles that have none.
    pub fn prompt(&self) -> String {
        self.puzzle.prompt(self.may_be_unsolvable)
    }
}

/// Starts a stream of puzzles, none of which comes twice, even with its words in another order.
///
/// With the default selection it is the plain list of all of them. Any other makes a graded set in
/// a seeded order, in which no puzzle is an earlier one with its letters renamed. Random letters
/// always make such a set, and take nothing from `words`.
///
/// ```
/// use riddlekit::alphametic::{GenerateOptions, WordList, generate};
///
/// let mut sums = generate(&WordList::parse("send more money"), &GenerateOptions::default())?;
/// let first = sums.next(&Default::default()).unwrap().unwrap();
/// assert_eq!(first.puzzle.to_string(), "SEND+MORE=MONEY");
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn generate(
    words: &WordList,
    options: &GenerateOptions,
) -> Result<Stream<Generated>, InputError> {
    options.validate()?;
    if options.random_letters {
        return random::stream(options);
    }
    let pool = Arc::new(Pool::new(words, options)?);
    Stream::new(&options.selection, |kind, seed| match options.is_set() {
        // A doubly true puzzle is not true with another word in it.
        true if kind == Kind::Unsolvable && !options.doubly_true => {
            Box::new(Decoys::new(pool.clone(), seed))
        }
        true => Box::new(Sample::new(pool.clone(), kind, seed)),
        false => Box::new(FullList::new(pool.clone())),
    })
}
