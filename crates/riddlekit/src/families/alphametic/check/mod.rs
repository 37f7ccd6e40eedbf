//! Marking an answer. [`tokens`], [`pairs`] and [`numbers`] read it into a [`grid`] of digits, and
//! [`marker`] judges those. No search is run on digits, so any true solution passes.

mod clashes;
pub(super) mod grid;
pub(super) mod marker;
mod numbers;
mod pairs;
mod tokens;

pub use self::clashes::{Clashes, clashes};
use self::grid::Grid;
use super::{Puzzle, SolveOptions, solve};
use crate::base::answer;
use crate::base::named::named;
use crate::{Budget, Status};

/// Why an answer is wrong. When several apply, the first in this order is given.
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
);

/// The mark for an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// `Solved` if it is correct, `Impossible` if it is wrong, and `Incomplete` if that could not
    /// be settled.
    pub status: Status,
    /// Why the answer is wrong.
    pub reason: Option<Reason>,
    /// The verdict in words, for whoever wrote the answer.
    pub message: String,
    /// In a sum, the first column that does not add up, counted from 1 at the units.
    pub column: Option<usize>,
}

impl Verdict {
    /// Whether the answer solves the puzzle.
    pub fn is_correct(&self) -> bool {
        self.status == Status::Solved
    }
}

impl Reason {
    fn because<T>(self, message: impl Into<String>) -> Result<T, Verdict> {
        Err(Verdict {
            status: Status::Impossible,
            reason: Some(self),
            message: message.into(),
            column: None,
        })
    }
}

/// Marks an answer that is the puzzle in digits, or pairs such as `S=9` or `s: 9`. The answer
/// "no solution" is right if there is none; only that takes a search, and so the budget.
///
/// ```
/// use riddlekit::alphametic::check;
///
/// let (puzzle, budget) = ("TO+GO=OUT".parse()?, Default::default());
/// assert!(check(&puzzle, "21 + 81 = 102", &budget).is_correct());
/// assert_eq!(check(&puzzle, "T=2, O=1, G=7, U=0", &budget).column, Some(2));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn check(puzzle: &Puzzle, answer: &str, budget: &Budget) -> Verdict {
    if answer::denies(answer) {
        let report = solve(puzzle, &SolveOptions { limit: Some(0), ..Default::default() }, budget);
        let (status, message) = answer::mark_denial(match report.status {
            Status::Incomplete(limit) if report.found == 0 => Err(limit),
            _ => Ok(report.found > 0),
        });
        let reason = (status == Status::Impossible).then_some(Reason::Unreadable);
        return Verdict { status, reason, message, column: None };
    }
    match Grid::read(&puzzle.0, answer).and_then(marker::mark) {
        Ok(message) => Verdict { status: Status::Solved, reason: None, message, column: None },
        Err(verdict) => verdict,
    }
}
