//! Marking an answer. [`tokens`], [`pairs`] and [`numbers`] read it into a [`grid`] of digits, and
//! [`marker`] judges those. No search is run, so any true solution passes.

pub(super) mod grid;
pub(super) mod marker;
mod numbers;
mod pairs;
mod tokens;

use self::grid::Grid;
use super::Puzzle;
use crate::named::named;

/// Why an answer is not accepted. When several apply, the first in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It is past the limit on length.
    TooLong,
    /// It is neither pairs such as `S=9` nor the puzzle in digits.
    Unreadable,
    /// It gives a digit to a letter that the puzzle does not have.
    UnknownLetter,
    /// Its numbers, signs or given digits are not those of the puzzle.
    WrongShape,
    /// It gives a value that is not a digit of the base, or not one that a `?` may hide.
    BadDigit,
    /// It gives one letter two digits.
    ConflictingDigits,
    /// It leaves a letter or a `?` without a digit.
    MissingLetter,
    /// It gives two letters one digit.
    SharedDigit,
    /// It starts a word with 0.
    LeadingZero,
    /// It divides by zero.
    DivisionByZero,
    /// An equation is false.
    WrongValue,
    /// Both sides are too large to compare, so the answer is neither right nor wrong.
    Undecided,
}

named!(
    Reason,
    "a reason",
    TooLong = "too_long",
    Unreadable = "unreadable",
    UnknownLetter = "unknown_letter",
    WrongShape = "wrong_shape",
    BadDigit = "bad_digit",
    ConflictingDigits = "conflicting_digits",
    MissingLetter = "missing_letter",
    SharedDigit = "shared_digit",
    LeadingZero = "leading_zero",
    DivisionByZero = "division_by_zero",
    WrongValue = "wrong_value",
    Undecided = "undecided",
);

/// The mark for an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Why the answer is not accepted, or `None` if it is correct.
    pub reason: Option<Reason>,
    /// The verdict in words, for whoever wrote the answer.
    pub message: String,
    /// In a sum, the first column that does not add up, counted from 1 at the units.
    pub column: Option<usize>,
}

impl Verdict {
    /// Whether the answer solves the puzzle.
    pub fn is_correct(&self) -> bool {
        self.reason.is_none()
    }
}

impl Reason {
    fn because<T>(self, message: impl Into<String>) -> Result<T, Verdict> {
        Err(Verdict { reason: Some(self), message: message.into(), column: None })
    }
}

/// Marks an answer that is the puzzle in digits, or pairs such as `S=9` or `s: 9`.
///
/// ```
/// use riddlekit::alphametic::check;
///
/// let puzzle = "TO+GO=OUT".parse()?;
/// assert!(check(&puzzle, "21 + 81 = 102").is_correct());
/// assert_eq!(check(&puzzle, "T=2, O=1, G=7, U=0").column, Some(2));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn check(puzzle: &Puzzle, answer: &str) -> Verdict {
    let marked = Grid::read(&puzzle.0, answer).and_then(marker::mark);
    marked.map_or_else(|verdict| verdict, |message| Verdict { reason: None, message, column: None })
}
