//! The options that state an alphametic.

use crate::alphametic::{Digits, Puzzle, Rules};
use crate::midend::options::{Decoding, FileName, Given, Setting, Typed};
use crate::midend::verb::{differs, require_agreement};
use crate::midend::{Context, Error, Family, Spec};
use crate::{InputError, options};

const MOST_FILE_BYTES: usize = 2 << 20;

options! {
    /// What holds for a puzzle besides its text.
    pub struct RuleSpec {
        /// The base of the numbers, from 2 to 36 [default: 10]
        #[option(value = "B")]
        base: Option<u32>,
        /// Take only a sum of words of 2 to 6 letters, with at most 10 different letters
        classic: bool,
        /// Count each code point as a letter, so that a vowel sign has a digit of its own
        code_points: bool,
    }

    pub struct PuzzleSpec {
        /// Equations in words, such as SEND+MORE=MONEY; `;` joins several. Or a puzzle's id
        #[option(place = Place::Positional, value = "PUZZLE")]
        puzzle: Option<Typed>,
        /// Read the puzzle from a file, where it may be stacked as on paper
        #[option(place = Place::Command)]
        file: Option<FileName>,
        /// The digits that a ? may hide, such as 2357
        #[option(value = "DIGITS")]
        hidden_digits: Option<Digits>,
        /// The digits that letters may stand for, such as 1..9 or 1,3,5
        #[option(value = "DIGITS")]
        digits: Option<Digits>,
        /// Let a word start with 0
        leading_zeros: bool,
        /// Let letters share a digit
        repeats: bool,
        /// It has what the other columns leave out
        #[option(place = Place::Row)]
        id: Option<String>,
        ..rules: RuleSpec,
        ..decoding: Decoding,
    }
    only one of ["puzzle", "file"];

}

impl Setting for Digits {
    fn read(given: &Given) -> Result<Self, InputError> {
        given.joined("")?.parse()
    }
}

impl RuleSpec {
    /// The rules, with `usual` for what is not given.
    pub fn over(&self, usual: Rules) -> Rules {
        Rules {
            base: self.base.unwrap_or(usual.base),
            classic: self.classic,
            code_points: self.code_points || usual.code_points,
            ..usual
        }
    }
}

impl Spec for PuzzleSpec {
    type Value = Puzzle;

    fn resolve(self, context: &mut Context) -> Result<Puzzle, Error> {
        Ok(match (&self.puzzle, &self.file) {
            (Some(Typed(text)), _) => self.written(text).map_err(|error| error.within(text))?,
            (_, Some(FileName(name))) => {
                let file = context.read(name, &self.decoding.options(), MOST_FILE_BYTES)?;
                self.written(&file.text).map_err(|error| file.locate(error))?
            }
            _ => return Err(InputError::new("there is no puzzle: give its text, or a file").into()),
        })
    }
}

impl PuzzleSpec {
    fn written(&self, text: &str) -> Result<Puzzle, InputError> {
        if Puzzle::is_id(text) {
            let puzzle = Puzzle::from_id(text)?;
            let own = puzzle.rules();
            require_agreement([
                ("base", differs(&self.rules.base, &own.base)),
                (
                    "hidden_digits",
                    self.hidden_digits.is_some_and(|given| Some(given) != own.hidden_digits),
                ),
            ])?;
            // Being classic changes no solution, so it only tests the puzzle.
            return match self.rules.classic {
                true => Puzzle::parse(&puzzle.stacked(), &self.rules.over(own)),
                false => Ok(puzzle),
            };
        }
        let spelled = self.id.as_deref().map(Puzzle::from_id).transpose()?;
        let usual = spelled.map_or_else(Rules::default, |puzzle| puzzle.rules());
        let hidden_digits = self.hidden_digits.or(usual.hidden_digits);
        Puzzle::parse(
            text,
            &Rules {
                hidden_digits,
                digits: self.digits.or(usual.digits),
                leading_zeros: self.leading_zeros || usual.leading_zeros,
                repeats: self.repeats || usual.repeats,
                ..self.rules.over(usual)
            },
        )
    }
}
