//! The options that state an alphametic.

use crate::alphametic::{Asked, Digits, Puzzle, Rules};
use crate::midend::options::{Decoding, FileName, Given, Lines, Setting, Typed};
use crate::midend::verb::require_agreement;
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
        /// Equations and conditions, such as 'TWO+TWO=FOUR; prime(WO); T>F'. Or a puzzle's id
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
        /// Give a letter's digit from the start, such as S=9; may be given again
        #[option(value = "PAIRS", place = Place::Command)]
        clue: Option<Vec<String>>,
        /// Ask for the values of an expression in the puzzle's letters, such as TEN-NET
        #[option(value = "E", place = Place::Command)]
        value: Option<Lines>,
        /// Keep only the solutions that make an expression as large as possible
        #[option(value = "E")]
        maximize: Option<Lines>,
        /// Keep only the solutions that make an expression as small as possible
        #[option(value = "E")]
        minimize: Option<Lines>,
        /// It has what the other columns leave out
        #[option(place = Place::Row)]
        id: Option<String>,
        ..rules: RuleSpec,
        ..decoding: Decoding,
    }
    only one of ["puzzle", "file"];
    only one of ["value", "maximize", "minimize"];

}

impl Setting for Digits {
    fn read(given: &Given) -> Result<Self, InputError> {
        match given {
            // With a comma, even a list of one has numbers for its items, as in [12].
            Given::List(items) if matches!(items[..], [Given::Integer(_)]) => {
                (given.joined(",")? + ",").parse()
            }
            _ => given.joined(",")?.parse(),
        }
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
        let (puzzle, is_id) = match (&self.puzzle, &self.file) {
            (Some(Typed(text)), _) => {
                (self.written(text).map_err(|error| error.within(text))?, Puzzle::is_id(text))
            }
            (_, Some(FileName(name))) => {
                let file = context.read(name, &self.decoding.options(), MOST_FILE_BYTES)?;
                (
                    self.written(&file.text).map_err(|error| file.locate(error))?,
                    Puzzle::is_id(&file.text),
                )
            }
            _ => return Err(InputError::new("there is no puzzle: give its text, or a file").into()),
        };
        let clued = match &self.clue {
            Some(clues) => {
                puzzle.with_clues(&clues.join(", ")).map_err(|error| error.about("clue"))?
            }
            None => puzzle.clone(),
        };
        let whole = match self.question() {
            Some((asked, text)) => {
                clued.asking(asked, text).map_err(|error| error.within(text).about(asked.name()))?
            }
            None => clued,
        };
        if is_id {
            let asked = self.question().map_or("value", |(asked, _)| asked.name());
            require_agreement([
                ("clue", whole.clues().count() != puzzle.clues().count()),
                (asked, whole.question() != puzzle.question()),
            ])?;
        }
        for letter in whole.stray_letters() {
            let warning = format!(
                "{letter} is set equal to something, and occurs nowhere else: is it mistyped?"
            );
            context.notes.warnings.push(warning);
        }
        Ok(whole)
    }
}

impl PuzzleSpec {
    fn question(&self) -> Option<(Asked, &str)> {
        let options = [
            (Asked::Value, &self.value),
            (Asked::Maximize, &self.maximize),
            (Asked::Minimize, &self.minimize),
        ];
        options.into_iter().find_map(|(asked, text)| Some((asked, text.as_ref()?.0.as_str())))
    }

    /// The rules, with `usual` for what is not given.
    fn over(&self, usual: Rules) -> Rules {
        Rules {
            hidden_digits: self.hidden_digits.or(usual.hidden_digits),
            digits: self.digits.or(usual.digits),
            leading_zeros: self.leading_zeros || usual.leading_zeros,
            repeats: self.repeats || usual.repeats,
            ..self.rules.over(usual)
        }
    }

    fn written(&self, text: &str) -> Result<Puzzle, InputError> {
        if Puzzle::is_id(text) {
            let puzzle = Puzzle::from_id(text)?;
            let own = puzzle.rules();
            let given = self.over(own);
            require_agreement([
                ("base", given.base != own.base),
                ("hidden_digits", given.hidden_digits != own.hidden_digits),
                ("digits", given.digits != own.digits),
                ("leading_zeros", given.leading_zeros != own.leading_zeros),
                ("repeats", given.repeats != own.repeats),
                ("code_points", given.code_points != own.code_points),
            ])?;
            // Being classic changes no solution, so it only tests the puzzle.
            if given.classic {
                Puzzle::parse(&puzzle.stacked(), &given)?;
            }
            return Ok(puzzle);
        }
        let spelled = self.id.as_deref().map(Puzzle::from_id).transpose()?;
        let usual = spelled.as_ref().map_or_else(Rules::default, Puzzle::rules);
        let puzzle = Puzzle::parse(text, &self.over(usual))?;
        match spelled.and_then(|spelled| spelled.question()) {
            Some((asked, expression)) => puzzle
                .asking(asked, &expression)
                .map_err(|error| InputError::new(error.message()).about("id")),
            None => Ok(puzzle),
        }
    }
}
