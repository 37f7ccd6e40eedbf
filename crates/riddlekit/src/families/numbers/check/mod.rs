//! Marking an answer. Nothing here is shared with the solver's search, and nothing is run as code.
//!
//! An answer passes through [`crate::base::answer`], which finds it in the text around it; [`lex`], which turns
//! it into tokens; [`line`], which splits it into steps; and [`marker`], which follows the steps.
//! It takes each step's numbers from a [`supply`], and has [`evaluate`] work the step out.
//! The usual answer takes a short cut through [`plain`].

mod choices;
mod evaluate;
mod findings;
mod labels;
mod lex;
mod line;
mod marker;
mod mixed;
mod operands;
mod plain;
pub(super) mod plain_step;
mod prefix;
mod row;
mod running;
mod supply;
mod value;

use self::lex::Reading;
use super::Puzzle;
use super::puzzle::Held;
use super::solve::is_solvable;
use crate::base::answer::{self, Checker, Judged, Response, Unfit};
use crate::base::named::named;
use crate::{Budget, Number, Status};

/// How many more steps than numbers a player may make in a digit puzzle, where a step may take one.
const SPARE_STEPS: usize = 200;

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
    /// Read only ASCII digits, spaces, `+ - * /` and round brackets; and `.4`, `^`, `!` and `sqrt(`
    /// where the rules allow them.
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
    /// Whether it works on two or more of the dealt numbers, and uses them as the rules require.
    works_the_hand: bool,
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

    /// Whether the answer is right, or is arithmetic on the dealt numbers that uses them as the rules
    /// require. A lone number is no attempt.
    pub fn is_attempt(&self) -> bool {
        self.is_correct() || self.works_the_hand
    }

    /// The message without the number of its step, for a player who makes one step at a time.
    pub fn detail(&self) -> &str {
        let opening = self.step.map(step_opening).unwrap_or_default();
        self.message.strip_prefix(&opening).unwrap_or(&self.message)
    }

    /// How far from the target an attempt lands that keeps all the rules.
    pub(crate) fn distance(&self, puzzle: &Puzzle) -> Option<f64> {
        let value = self.value.as_ref()?;
        match self.reason {
            None => Some(0.0),
            Some(Reason::WrongValue) if self.works_the_hand => {
                Some(match value.to_i64().zip(puzzle.target().to_i64()) {
                    Some((value, target)) => value.abs_diff(target) as f64,
                    None => value.minus(puzzle.target()).to_f64().abs().min(f64::MAX),
                })
            }
            Some(_) => None,
        }
    }

    /// The verdict on an answer that keeps all the rules.
    fn on_value(value: Number, target: &Number, works_the_hand: bool) -> Self {
        // Every reward comes here, and `format!` would take a twentieth of its time.
        let mut message = String::with_capacity(32) + "it makes ";
        let (status, reason) = if value == *target {
            (Status::Solved, None)
        } else {
            match value.to_i64() {
                Some(_) => value.write_fraction(&mut message),
                None => message += &shown(&value),
            }
            message += ", not ";
            (Status::Impossible, Some(Reason::WrongValue))
        };
        match target.to_i64() {
            Some(_) => target.write_fraction(&mut message),
            None => message += &target.to_string(),
        }
        Self { status, reason, message, step: None, value: Some(value), works_the_hand }
    }
}

/// A value for a message, which a power or a factorial could otherwise fill with digits.
fn shown(value: &Number) -> String {
    const MOST_BITS: usize = 8192;
    match value.bits() {
        0..=MOST_BITS => value.to_string(),
        _ => "a number with thousands of digits".to_owned(),
    }
}

fn step_opening(step: usize) -> String {
    format!("in step {step}, ")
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

impl Fault {
    fn in_step(self, step: Option<usize>) -> Verdict {
        Verdict {
            status: Status::Impossible,
            reason: Some(self.reason),
            message: step.map(step_opening).unwrap_or_default() + &self.message,
            step,
            value: None,
            works_the_hand: false,
        }
    }
}

/// The verdict on a step that a player may not make.
pub(super) fn refusal(reason: Reason, message: &str) -> Verdict {
    reason.because(message).into()
}

impl From<Fault> for Verdict {
    fn from(fault: Fault) -> Self {
        fault.in_step(None)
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
    if options.strict {
        return mark(puzzle, answer, true);
    }
    plain::verdict(puzzle, answer).unwrap_or_else(|| {
        check_response(puzzle, &Response::read(answer), budget)
            .unwrap_or_else(|unfit| Reason::Unreadable.because(unfit.to_string()).into())
    })
}

/// Marks the final answer of a response, if it has one.
pub(crate) fn check_response(
    puzzle: &Puzzle,
    response: &Response,
    budget: &Budget,
) -> Result<Verdict, Unfit> {
    response.judge(&Examiner { puzzle, budget })
}

struct Examiner<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
}

impl Checker for Examiner<'_> {
    type Verdict = Verdict;

    fn reads(&self, line: &str) -> bool {
        let is_number = |token: &lex::Token| matches!(token.kind, lex::Kind::Number(_));
        let tokens = lex::tokens(self.puzzle, line, Reading::default());
        tokens.is_ok_and(|tokens| tokens.iter().any(is_number))
    }

    fn check(&self, answer: &str) -> Verdict {
        plain::verdict(self.puzzle, answer).unwrap_or_else(|| mark(self.puzzle, answer, false))
    }

    fn check_denial(&self) -> Verdict {
        let (status, mut message) = answer::mark_denial(is_solvable(self.puzzle, self.budget));
        if let Some(proviso) = self.puzzle.rules().proviso().filter(|_| status == Status::Solved) {
            message += &format!(" where {proviso}");
        }
        let reason = (status == Status::Impossible).then_some(Reason::Unreadable);
        Verdict { status, reason, message, step: None, value: None, works_the_hand: false }
    }

    fn summed_up(&self, verdict: Verdict, number: &str) -> Option<Verdict> {
        number
            .parse()
            .is_ok_and(|number: Number| number == *self.puzzle.target())
            .then_some(verdict)
    }
}

/// The numbers at hand at the start, and after each of the steps that a player has made; or the
/// verdict on the first step that does not hold.
pub(crate) fn follow(puzzle: &Puzzle, text: &str) -> Result<Vec<Vec<Held>>, Verdict> {
    follow_towards(puzzle, text, &mut |_| true)
}

/// As [`follow`]. Steps may leave any of several positions, as `4 + 4 = 8` does among four fours in
/// order. They are taken to leave one that `is_wanted`, if there is one.
pub(crate) fn follow_towards(
    puzzle: &Puzzle,
    text: &str,
    is_wanted: &mut dyn FnMut(&[Held]) -> bool,
) -> Result<Vec<Vec<Held>>, Verdict> {
    let mut read = |reading| {
        let tokens = lex::tokens(puzzle, text, reading)?;
        let lines = if tokens.is_empty() { Vec::new() } else { line::lines(tokens)? };
        // With + − × ÷ alone, each step that does anything leaves one number fewer.
        let surplus = lines.len().saturating_sub(puzzle.numbers().len());
        if surplus > 0 && puzzle.rules().allow.is_empty() {
            return Err(Reason::TooLong.because("there are more steps than numbers").into());
        }
        if surplus > SPARE_STEPS {
            let message = format!("there are over {SPARE_STEPS} more steps than numbers");
            return Err(Reason::TooLong.because(message).into());
        }
        marker::piles(puzzle, text, &lines, is_wanted)
    };
    read(Reading::default()).or_else(|fault| {
        Reading::others(text, puzzle.rules()).find_map(|reading| read(reading).ok()).ok_or(fault)
    })
}

/// Of the ways to read an answer, the one that gets furthest is the one that was meant.
fn mark(puzzle: &Puzzle, text: &str, strict: bool) -> Verdict {
    let read = |reading| {
        let lines = lex::tokens(puzzle, text, reading).and_then(line::lines);
        lines.and_then(|lines| marker::mark(puzzle, text, &lines)).unwrap_or_else(Verdict::from)
    };
    let mut best = read(Reading { strict, ..Reading::default() });
    for reading in Reading::others(text, puzzle.rules()).filter(|_| !strict) {
        // Another reading would spend as much again on nearly the same numbers.
        if best.is_correct() || best.message == supply::TOO_MANY_WAYS {
            break;
        }
        let other = read(reading);
        // `√4!` is `(√4)!` only where that is right.
        if other.is_correct() || other.reason > best.reason && !reading.takes_roots_first {
            best = other;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_leave_the_position_that_is_wanted() {
        let puzzle = Puzzle::from_id("numbers:24,in-order:4,4,4,4=2").unwrap();
        for (wanted, place) in [(0, 0), (1, 1), (2, 2), (3, 0)] {
            let place_of_sum = |held: &[Held]| held.iter().position(|held| held.value == 8.into());
            let mut is_wanted = |held: &[Held]| place_of_sum(held) == Some(wanted);
            let piles = follow_towards(&puzzle, "4 + 4 = 8", &mut is_wanted).unwrap();
            assert_eq!(place_of_sum(&piles[1]), Some(place));
        }
    }
}
