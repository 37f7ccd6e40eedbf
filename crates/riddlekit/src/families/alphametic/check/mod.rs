//! Marking an answer. [`tokens`], [`pairs`] and [`numbers`] read it into a [`grid`] of digits, and
//! [`marker`] judges those. Any true solution passes, and only a puzzle's [`question`] takes a search.

mod clashes;
mod conditions;
pub(super) mod grid;
mod grouping;
pub(super) mod marker;
mod numbers;
mod pairs;
mod question;
mod statements;
mod swaps;
mod tokens;

pub use self::clashes::{Clashes, clashes};
use self::grid::Grid;
use self::question::Asker;
use self::statements::Stated;
use super::{Puzzle, SolveOptions, solve};
use crate::base::answer::{self, Checker, Judged, Response, Unfit};
use crate::base::named::named;
use crate::{Budget, Limit, Number, Status};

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
    /// It gives a value that is not a digit of the base, or not one that a letter or a `?` may be.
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
    /// An equation or a condition is false, or the value is not the one that is asked for.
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
    /// Whether it has a digit for every letter, and most of them are different.
    is_filled_in: bool,
    /// What a right answer makes of the expression that the puzzle asks about.
    value: Option<Number>,
}

impl Judged for Verdict {
    fn status(&self) -> Status {
        self.status
    }

    fn reason_name(&self) -> Option<&'static str> {
        self.reason.map(Reason::name)
    }

    fn is_attempt(&self) -> bool {
        self.is_attempt()
    }

    fn is_unread(&self) -> bool {
        matches!(self.reason, Some(Reason::TooLong | Reason::Unreadable))
    }
}

impl Verdict {
    /// Whether the answer solves the puzzle.
    pub fn is_correct(&self) -> bool {
        self.status == Status::Solved
    }

    /// Whether the answer is right, or gives every letter a digit, and more than half as many
    /// different digits as there are letters.
    pub fn is_attempt(&self) -> bool {
        self.is_correct() || self.is_filled_in
    }

    fn new(status: Status, reason: Option<Reason>, message: impl Into<String>) -> Self {
        Self {
            status,
            reason,
            message: message.into(),
            column: None,
            is_filled_in: false,
            value: None,
        }
    }
}

impl Reason {
    fn because<T>(self, message: impl Into<String>) -> Result<T, Verdict> {
        Err(Verdict::new(Status::Impossible, Some(self), message))
    }
}

/// The verdict on a step that a player may not make.
pub(super) fn refusal(reason: Reason, message: impl Into<String>) -> Verdict {
    Verdict::new(Status::Impossible, Some(reason), message)
}

/// Marks an answer that is the puzzle in digits, or pairs such as `S=9` or `s: 9`. The answer
/// "no solution" is right if there is none, which takes a search, and so the budget.
///
/// So does a question. Where the greatest or least value is asked for, only a solution that reaches
/// it is right. Where the value is asked for, so is that number alone, if every solution has it.
/// An answer may state the value too, as in `S+E = 9+5 = 14`, and all that it states must be true.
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
    check_response(puzzle, &Response::read(answer), budget).unwrap_or_else(|unfit| {
        Verdict::new(Status::Impossible, Some(Reason::Unreadable), unfit.to_string())
    })
}

/// Marks the final answer of a response, if it has one.
pub(crate) fn check_response(
    puzzle: &Puzzle,
    response: &Response,
    budget: &Budget,
) -> Result<Verdict, Unfit> {
    response.judge(&Examiner { puzzle, budget, asker: Asker::of(&puzzle.0, budget) })
}

struct Examiner<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    asker: Option<Asker<'a>>,
}

impl Examiner<'_> {
    fn mark(&self, grid: Grid) -> Result<Verdict, Verdict> {
        let (problem, digits) = (grid.problem, marker::mark(grid)?);
        let value = self.asker.as_ref().map(|asker| asker.mark_digits(&digits)).transpose()?;
        let message = problem.spell(&problem.headline(), Some(&digits));
        Ok(Verdict { value, ..Verdict::new(Status::Solved, None, message) })
    }

    /// The verdict on a grid, whose digits must give the expression each of the stated values.
    fn judge(&self, grid: Grid, stated: &[Number]) -> Verdict {
        let is_filled_in = grid.is_filled_in();
        let marked = self.mark(grid).and_then(|verdict| match (&self.asker, &verdict.value) {
            (Some(asker), Some(value)) => asker.mark_stated(value, stated).map(|()| verdict),
            _ => Ok(verdict),
        });
        match marked {
            Ok(verdict) => verdict,
            Err(verdict) if verdict.reason == Some(Reason::MissingLetter) => verdict,
            Err(verdict) => Verdict { is_filled_in, ..verdict },
        }
    }

    /// Where the value alone would do, it may come with only some digits of a solution.
    fn judge_stated(&self, asker: &Asker, stated: Stated) -> Result<Verdict, Verdict> {
        let (digits, values) = (stated.grid.filled(), &stated.values);
        let verdict = self.judge(stated.grid, values);
        let Some(value) = values.first().filter(|_| verdict.reason == Some(Reason::MissingLetter))
        else {
            return Ok(verdict);
        };
        if !asker.wants_value() && digits.is_empty() {
            return Reason::MissingLetter.because("a value is not enough: give the digits too");
        } else if !asker.wants_value() {
            return Ok(verdict);
        }
        let message = asker.mark_value(value)?;
        asker.mark_stated(value, values)?;
        asker.mark_part(self.puzzle, &digits)?;
        Ok(Verdict { value: Some(value.clone()), ..Verdict::new(Status::Solved, None, message) })
    }

    fn is_solvable(&self) -> Result<bool, Limit> {
        if let Some(asker) = &self.asker {
            return asker.is_solvable();
        }
        let options = SolveOptions { limit: Some(0), ..Default::default() };
        let report = solve(self.puzzle, &options, self.budget);
        match report.status {
            Status::Incomplete(limit) if report.found == 0 => Err(limit),
            _ => Ok(report.found > 0),
        }
    }
}

impl Checker for Examiner<'_> {
    type Verdict = Verdict;

    fn reads(&self, line: &str) -> bool {
        self.asker.as_ref().is_some_and(|asker| asker.value_in(line).is_some())
            || !Grid::read(&self.puzzle.0, line).is_err_and(|verdict| verdict.is_unread())
            || statements::read(&self.puzzle.0, line).is_some_and(|stated| stated.is_ok())
    }

    fn check(&self, answer: &str) -> Verdict {
        if let Some(asker) = &self.asker
            && let Some(value) = asker.value_in(answer)
        {
            let right = |message| Verdict::new(Status::Solved, None, message);
            return asker.mark_value(&value).map_or_else(|wrong| wrong, right);
        }
        let problem = &*self.puzzle.0;
        let grid = Grid::read(problem, answer);
        let verdict = grid.map_or_else(|wrong| wrong, |grid| self.judge(grid, &[]));
        // An answer that gives every letter one digit is judged on those, and gets no other reading.
        let is_open = verdict.reason.is_some_and(|reason| reason <= Reason::MissingLetter);
        let Some(asker) = self.asker.as_ref().filter(|_| is_open) else { return verdict };
        let Some(stated) = statements::read(problem, answer) else { return verdict };
        let stated = stated.and_then(|stated| self.judge_stated(asker, stated));
        let stated = stated.unwrap_or_else(|wrong| wrong);
        // `MONEY=10652` is a pair too, and a fault that was found in it as one is the plainer.
        let was_read = verdict.reason > Some(Reason::WrongShape) && asker.is_about_a_word();
        if was_read && stated.reason.is_some() { verdict } else { stated }
    }

    fn check_denial(&self) -> Verdict {
        let (status, message) = answer::mark_denial(self.is_solvable());
        Verdict::new(status, (status == Status::Impossible).then_some(Reason::Unreadable), message)
    }

    /// The message for a right answer is the puzzle in digits, whose result may be given again.
    /// Where there is a question, the result is what that asks for.
    fn summed_up(&self, verdict: Verdict, number: &str) -> Option<Verdict> {
        let is_value = verdict.value.is_some() && verdict.value == number.parse().ok();
        let is_side = verdict.message.split(['=', ';']).any(|side| side.trim() == number);
        let is_result = is_value || is_side && self.asker.is_none();
        (is_result || !verdict.is_correct()).then_some(verdict)
    }
}
