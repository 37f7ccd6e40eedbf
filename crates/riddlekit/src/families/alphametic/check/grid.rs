//! The digits that an answer, or a partly filled puzzle, gives to the unknowns.

use super::tokens::{Token, tokens};
use super::{Reason, Verdict, conditions, grouping, numbers, pairs};
use crate::InputError;
use crate::alphametic::equation::{Cell, Equation, Word};
use crate::alphametic::letters::{Spelling, drawn, with_dotted_capitals};
use crate::alphametic::parse::written_out;
use crate::alphametic::puzzle::Problem;
use crate::base::answer::within_limit;
use crate::base::text::quoted;

#[derive(Clone)]
pub struct Grid<'a> {
    pub problem: &'a Problem,
    pub digits: Vec<Option<u8>>,
    /// The first fault of the gravest kind.
    fault: Option<Verdict>,
}

impl<'a> Grid<'a> {
    pub fn read(problem: &'a Problem, text: &str) -> Result<Self, Verdict> {
        Self::from_tokens(problem, Self::tokens(problem, text, has_conditions(problem))?)
    }

    pub fn tokens(
        problem: &Problem,
        text: &str,
        has_more_signs: bool,
    ) -> Result<Vec<Token>, Verdict> {
        let text = within_limit(text).or_else(|message| Reason::TooLong.because(message))?;
        let unreadable = |stray: char| {
            Reason::Unreadable
                .because(format!("{} has no meaning here", quoted(&stray.to_string())))
        };
        let grid_written_out = written_out(text);
        let text = with_dotted_capitals(grid_written_out.as_deref().unwrap_or(text), problem);
        tokens(&text, Spelling::of(&problem.rules), has_more_signs).or_else(unreadable)
    }

    pub fn from_tokens(problem: &'a Problem, mut tokens: Vec<Token>) -> Result<Self, Verdict> {
        let written = match has_conditions(problem) || problem.stated().len() > 1 {
            true => conditions::take(&Self::blank(problem), &mut tokens),
            false => Vec::new(),
        };
        let is_all_read = !written.is_empty() && tokens.iter().all(|token| token.word().is_none());
        let mut grid = if is_all_read { Self::blank(problem) } else { Self::of(problem, tokens)? };
        written.iter().for_each(|condition| condition.fill(&mut grid));
        grid.finish()
    }

    /// The digits that pairs, or the equations in digits, give.
    fn of(problem: &'a Problem, mut tokens: Vec<Token>) -> Result<Self, Verdict> {
        let is_regrouped = grouping::differs(problem, &tokens);
        tokens.retain(|token| !matches!(token, Token::Bracket(_)));
        if !tokens.iter().any(|token| token.word().is_some()) {
            return Reason::Unreadable.because("there are no digits in it");
        }
        // Spaced digits past 9 could be taken for pairs, so a stack is first tried as a whole.
        if tokens.contains(&Token::Rule) {
            let mut grid = Self::blank(problem);
            numbers::read(&mut grid, &tokens);
            if grid.fault.as_ref().is_none_or(|fault| fault.reason > Some(Reason::WrongShape)) {
                return grid.finish();
            }
        }
        let mut grid = Self::blank(problem);
        let rest = pairs::read(&mut grid, &tokens);
        if rest.iter().any(|token| token.word().is_some()) {
            numbers::read(&mut grid, &rest);
        }
        if is_regrouped {
            grid.note(Reason::WrongShape, || {
                let puzzle = quoted(&problem.spell(&problem.headline(), None));
                format!("its brackets are not those of {puzzle}")
            });
        }
        grid.finish()
    }

    /// The digits that a player has filled in so far, which may be none.
    pub fn given(problem: &'a Problem, text: &str) -> Result<Self, InputError> {
        match text.trim() {
            "" => Ok(Self::blank(problem)),
            _ => Self::read(problem, text).map_err(in_given),
        }
    }

    pub fn blank(problem: &'a Problem) -> Self {
        Self { problem, digits: vec![None; problem.unknowns.len()], fault: None }
    }

    /// Each unknown that has a digit, with that digit.
    pub fn filled(&self) -> Vec<(usize, u8)> {
        self.digits.iter().enumerate().filter_map(|(unknown, it)| Some((unknown, (*it)?))).collect()
    }

    /// Whether the letters have more than half as many different digits as there are letters.
    pub fn is_filled_in(&self) -> bool {
        let (letters, hidden): (Vec<_>, Vec<_>) =
            self.filled().into_iter().partition(|&(unknown, _)| self.problem.is_letter(unknown));
        let variety = |digits: &[(usize, u8)]| {
            digits.iter().fold(0u64, |seen, (_, digit)| seen | 1 << digit).count_ones() as usize
        };
        2 * variety(&letters) > letters.len() || letters.is_empty() && variety(&hidden) > 1
    }

    pub fn spelling(&self) -> Spelling {
        Spelling::of(&self.problem.rules)
    }

    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    pub fn finish(mut self) -> Result<Self, Verdict> {
        self.fault.take().map_or(Ok(self), Err)
    }

    pub fn note(&mut self, reason: Reason, message: impl FnOnce() -> String) {
        if self.fault.as_ref().is_none_or(|fault| Some(reason) < fault.reason) {
            self.fault = reason.because::<()>(message()).err();
        }
    }

    pub fn set(&mut self, unknown: usize, digit: u8) {
        let name = self.problem.name(unknown);
        if let Some(earlier) =
            self.digits[unknown].replace(digit).filter(|&earlier| earlier != digit)
        {
            self.note(Reason::ConflictingDigits, || {
                format!("{} is both {earlier} and {digit}", drawn(name))
            });
        }
    }

    /// Whether a word could be a number, even if one of its digits is too high for the base.
    pub fn is_number(&self, word: &str) -> bool {
        word.chars().all(|symbol| symbol.is_digit(self.problem.rules.base.max(10)))
    }

    /// Whether each place is a digit, a blank or one of the puzzle's letters.
    pub fn could_fill(&self, number: &str) -> bool {
        self.spelling().places(number).all(|place| {
            is_blank(place) || self.is_number(place) || self.problem.unknown_named(place).is_some()
        })
    }

    /// Gives a word the digits of a number. A blank, or the letter itself, leaves a place open.
    pub fn fill(&mut self, word: Word, number: &str) {
        let (problem, base) = (self.problem, self.problem.rules.base);
        let misfit = || {
            format!("{} does not fit {}", quoted(number), quoted(&problem.spell_word(word, None)))
        };
        if self.spelling().places(number).count() != word.len() {
            let plural = if word.len() == 1 { "" } else { "s" };
            return self.note(Reason::WrongShape, || {
                format!("{}, which has {} place{plural}", misfit(), word.len())
            });
        }
        for (&cell, place) in problem.cells(word).iter().zip(self.spelling().places(number)) {
            match (cell, u8::from_str_radix(place, base).ok()) {
                (Cell::Unknown(unknown), Some(digit)) => self.set(unknown as usize, digit),
                (Cell::Digit(given), Some(digit)) if given == digit => {}
                (Cell::Digit(given), Some(_)) => {
                    self.note(Reason::WrongShape, || {
                        format!("{}, where the {given} is given", misfit())
                    });
                }
                _ if is_blank(place)
                    || cell.unknown().is_some_and(|unknown| problem.name(unknown) == place) => {}
                _ if self.is_number(place) => {
                    self.note(Reason::BadDigit, || format!("{place} is not a digit in base {base}"))
                }
                _ => self.note(Reason::WrongShape, misfit),
            }
        }
    }
}

/// A fault of the given digits, which unlike that of an answer is bad input.
pub fn in_given(fault: Verdict) -> InputError {
    InputError::new(format!("in the given digits, {}", fault.message))
}

fn has_conditions(problem: &Problem) -> bool {
    !problem.conditions.is_empty() || problem.stated().iter().any(Equation::has_remainder)
}

fn is_blank(place: &str) -> bool {
    matches!(place, "?" | "□" | "_")
}
