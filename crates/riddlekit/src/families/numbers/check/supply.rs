//! The numbers at hand as an answer's steps are followed, and the search for the way to take them.

use super::choices::Choices;
use super::evaluate::Form;
use super::lex::Token;
use super::operands::Pile;
use super::row::Row;
use super::{Reason, Verdict};
use crate::Number;
use crate::base::text::listed;
use crate::numbers::puzzle::Held;
use crate::numbers::{Puzzle, Rules};

/// The message of a search that has spent all its effort.
pub const TOO_MANY_WAYS: &str =
    "there are too many ways to match its numbers to those that were dealt";

/// A side whose numbers have been taken from those at hand.
#[derive(Default)]
pub struct Matched {
    /// The side, with each signed or fractional number joined into one token.
    pub tokens: Vec<Token>,
    /// How each of its numbers was made, where the rules care.
    pub forms: Vec<Form>,
    /// The first number that was not at hand, and its digits as they were typed.
    pub missing: Option<Number>,
    pub spelled: Option<String>,
}

pub trait Supply {
    /// Hears of the gravest fault so far.
    fn begin_step(&mut self, _step: Option<usize>, _gravest: Option<Reason>) {}

    /// Takes a side's numbers. With `makes`, the side is a step towards another, so that a bare
    /// `8 / 3` makes that fraction.
    fn take(&mut self, side: &[Token], text: &str, makes: bool) -> Matched;

    /// Adds the result of the side that was taken last.
    fn put(&mut self, value: Number, form: Form);

    fn has(&self, number: &Number) -> bool;

    /// Whether a number is at hand, or ever was.
    fn had(&self, number: &Number) -> bool;

    /// The numbers left: in the order of the deal if that counts, and otherwise rising.
    fn held(&self) -> Vec<Held>;

    /// Why a number is missing, if there is more to say than that it is.
    fn advice(&self, _matched: &Matched) -> Option<String> {
        None
    }

    /// Hears of effort that another try would spend again.
    fn spend(&mut self, _effort: usize) {}
}

/// Follows an answer in each way that its numbers could be taken, until one has no fault. Failing
/// that, the one that gets furthest is the one that was meant.
pub fn best_try<T>(
    puzzle: &Puzzle,
    follow: &mut dyn FnMut(&mut dyn Supply) -> Result<T, Verdict>,
) -> Result<T, Verdict> {
    let rules = puzzle.rules();
    if !rules.are_for_digits() {
        return follow(&mut Pile::new(puzzle.numbers()));
    }
    let mut needs_brackets = None;
    let outcome = each_try(puzzle, &mut |supply| {
        follow(supply).inspect_err(|fault| {
            if fault.reason == Some(Reason::ForbiddenOperation) {
                needs_brackets.get_or_insert_with(|| fault.clone());
            }
        })
    });
    let fault = match outcome {
        Err(fault) if rules.in_order && fault.reason == Some(Reason::WrongNumbers) => fault,
        outcome => return outcome,
    };
    // An operation that only some tries refuse is one that needs brackets, with the numbers in order.
    if let Some(fault) = needs_brackets {
        return Err(fault);
    }
    // The order is to blame only if the numbers are right without it.
    let unordered = puzzle.varied(puzzle.target().clone(), Rules { in_order: false, ..rules });
    match each_try(&unordered, follow) {
        Err(other) if other.reason == fault.reason => Err(other),
        _ => {
            let order = listed(puzzle.numbers());
            let message = format!("the numbers must be used in the order of the deal: {order}");
            Err(Reason::WrongNumbers.because(message).in_step(fault.step))
        }
    }
}

fn each_try<T>(
    puzzle: &Puzzle,
    follow: &mut dyn FnMut(&mut dyn Supply) -> Result<T, Verdict>,
) -> Result<T, Verdict> {
    // A try that stops at the size of its values may have nothing else wrong with it.
    let progress = |fault: &Verdict| {
        (fault.reason == Some(Reason::TooLong), fault.reason, fault.step.unwrap_or(usize::MAX))
    };
    let mut choices = Choices::default();
    let mut best: Option<Verdict> = None;
    loop {
        let fault = match follow(&mut Row::new(puzzle, &mut choices)) {
            Ok(outcome) => return Ok(outcome),
            Err(fault) => fault,
        };
        let furthest = best.filter(|best| progress(best) >= progress(&fault)).unwrap_or(fault);
        let is_final = matches!(furthest.reason, Some(Reason::WrongValue | Reason::TooLong));
        if is_final || !choices.advance() {
            return Err(furthest);
        }
        if choices.is_spent() {
            let has_matched = furthest.reason > Some(Reason::WrongNumbers);
            return Err(if has_matched {
                furthest
            } else {
                Reason::TooLong.because(TOO_MANY_WAYS).into()
            });
        }
        best = Some(furthest);
    }
}
