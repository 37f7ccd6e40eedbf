//! Marking an answer. Nothing here is shared with the solver's search, and nothing is run as code.
//!
//! An answer passes through [`crate::answer`], which finds it in the text around it; [`lex`], which turns
//! it into tokens; [`line`], which parts it into steps; and [`marker`], which follows the steps.
//! The usual answer takes a short cut through [`plain`].

mod labels;
mod lex;
mod line;
mod marker;
mod mixed;
mod operands;
mod plain;

use self::lex::Commas;
use super::Puzzle;
use super::solve::is_solvable;
use crate::base::answer::{self, Unfit};
use crate::base::named::named;
use crate::{Budget, InputError, Number, Status};

/// Why an answer is wrong. When several apply, the first in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It is past the limits on length.
    TooLong,
    /// It is no arithmetic.
    Unreadable,
    /// It uses an operation outside the rules.
    ForbiddenOperation,
    /// It has a number that was not dealt, reuses one, or leaves one out against the rules.
    WrongNumbers,
    /// It divides by zero.
    DivisionByZero,
    /// It states an equation that is false.
    FalseStep,
    /// It passes through a value that the rules forbid.
    ForbiddenStep,
    /// It misses the target.
    WrongValue,
}

named!(
    Reason,
    "a reason",
    TooLong = "too_long",
    Unreadable = "unreadable",
    ForbiddenOperation = "forbidden_operation",
    WrongNumbers = "wrong_numbers",
    DivisionByZero = "division_by_zero",
    FalseStep = "false_step",
    ForbiddenStep = "forbidden_step",
    WrongValue = "wrong_value",
);

/// How to read an answer.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Read only ASCII digits, spaces, `+ - * /` and round brackets.
    pub strict: bool,
}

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
    /// In a list of steps, the one at fault, counted from 1.
    pub step: Option<usize>,
    /// What the answer comes to, if it could be worked out.
    pub value: Option<Number>,
}

impl Verdict {
    /// Whether the answer solves the puzzle.
    pub fn is_correct(&self) -> bool {
        self.status == Status::Solved
    }

    /// The verdict on an answer that keeps all the rules.
    fn on_value(value: Number, target: &Number) -> Self {
        let (status, reason, message) = match value == *target {
            true => (Status::Solved, None, format!("it makes {target}")),
            false => (
                Status::Impossible,
                Some(Reason::WrongValue),
                format!("it makes {value}, not {target}"),
            ),
        };
        Self { status, reason, message, step: None, value: Some(value) }
    }
}

/// Something wrong with an answer.
struct Fault {
    reason: Reason,
    message: String,
}

impl Reason {
    fn because(self, message: impl Into<String>) -> Fault {
        Fault { reason: self, message: message.into() }
    }
}

impl From<Unfit> for Fault {
    fn from(unfit: Unfit) -> Self {
        let reason = if unfit == Unfit::TooLong { Reason::TooLong } else { Reason::Unreadable };
        reason.because(unfit.to_string())
    }
}

impl From<Fault> for Verdict {
    fn from(Fault { reason, message }: Fault) -> Self {
        Self { status: Status::Impossible, reason: Some(reason), message, step: None, value: None }
    }
}

/// Marks one expression, or a list of steps, in time linear in its length. The answer "no solution"
/// is right if there is none; only that takes a search, and so the budget.
///
/// ```
/// use riddlekit::numbers::{CheckOptions, Puzzle, Reason, Rules, check, parse_hand};
///
/// let puzzle = Puzzle::new(parse_hand("1 5 7 9")?, 24.into(), Rules::default())?;
/// let mark = |answer| check(&puzzle, answer, &CheckOptions::default(), &Default::default());
/// assert!(mark("(7 − 1)(9 − 5) = 24").is_correct());
///
/// let verdict = mark("7-1=8, 9-5=3, 8*3=24");
/// assert_eq!((verdict.reason, verdict.step), (Some(Reason::FalseStep), Some(1)));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn check(puzzle: &Puzzle, answer: &str, options: &CheckOptions, budget: &Budget) -> Verdict {
    if let Some(value) = answer::within_limit(answer)
        .ok()
        .filter(|_| !options.strict)
        .and_then(|text| plain::value(puzzle, text))
    {
        return Verdict::on_value(value, puzzle.target());
    }
    let found = if options.strict { answer::within_limit(answer) } else { answer::unwrap(answer) };
    let text = match found {
        Ok(text) => text,
        Err(unfit) => return Fault::from(unfit).into(),
    };
    let verdict = mark(puzzle, text, options);
    if options.strict {
        return verdict;
    }
    if verdict.reason == Some(Reason::Unreadable) && answer::denies(text) {
        let (status, message) = answer::mark_denial(is_solvable(puzzle, budget));
        let reason = verdict.reason.filter(|_| status == Status::Impossible);
        return Verdict { status, reason, message, ..verdict };
    }
    // A closing `Answer: 24` only sums up the working, which is then the answer.
    let sums_up =
        || answer::bare(text).parse::<Number>().is_ok_and(|stated| stated == *puzzle.target());
    if verdict.reason == Some(Reason::WrongNumbers)
        && sums_up()
        && let Some(Ok(working)) = answer::working(answer).map(answer::unwrap)
    {
        let worked = mark(puzzle, working, options);
        if worked.is_correct() || worked.reason > verdict.reason {
            return worked;
        }
    }
    verdict
}

/// The numbers at hand at the start, and after each of the steps that a player has made.
pub(super) fn numbers_left(puzzle: &Puzzle, text: &str) -> Result<Vec<Vec<Number>>, InputError> {
    let follow = |commas| {
        let tokens = lex::tokens(answer::within_limit(text)?, false, commas)?;
        let lines = if tokens.is_empty() { Vec::new() } else { line::lines(tokens)? };
        // Each step that does anything leaves one number fewer.
        if lines.len() > puzzle.numbers().len() {
            return Err(Reason::TooLong.because("there are more steps than numbers"));
        }
        marker::piles(puzzle, text, &lines)
    };
    let piles =
        follow(Commas::PartSteps).or_else(|fault| follow(Commas::GroupThousands).or(Err(fault)));
    piles
        .map_err(|fault| InputError::new(format!("the given steps do not hold: {}", fault.message)))
}

fn mark(puzzle: &Puzzle, text: &str, options: &CheckOptions) -> Verdict {
    let read = |text: &str, commas| {
        let lines = lex::tokens(text, options.strict, commas).and_then(line::lines);
        lines.and_then(|lines| marker::mark(puzzle, text, &lines)).unwrap_or_else(Verdict::from)
    };
    let parted = read(text, Commas::PartSteps);
    if parted.is_correct() || !text.contains(',') {
        return parted;
    }
    // `=2,500` may be one number, or the end of one step and the start of the next. The reading
    // that gets further is the one that was meant.
    let grouped = read(text, Commas::GroupThousands);
    if grouped.is_correct() || grouped.reason > parted.reason { grouped } else { parted }
}
