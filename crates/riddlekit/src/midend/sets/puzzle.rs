//! A puzzle of any family, for sets that may mix them.

use super::foreign::enigmata;
use super::{Column, Mark, Record, Response};
use crate::base::selection::Fingerprint;
use crate::base::text::quoted;
use crate::midend::options::Settings;
use crate::midend::views::Marking;
use crate::midend::{self, Context, Error, Family, NoFiles, Soundness, Subject, Verb};
use crate::{Budget, Grading, InputError, Limit, Status, alphametic, board, network, numbers};

/// A puzzle of any family.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Puzzle {
    /// A number puzzle.
    Numbers(numbers::Puzzle),
    /// An alphametic.
    Alphametic(alphametic::Puzzle),
    /// A board.
    Board(board::Puzzle),
    /// A network.
    Network(network::Puzzle),
}

/// Calls a function of [`Family`] on the puzzle within.
macro_rules! delegate {
    ($puzzle:ident.$function:ident($($argument:expr),*)) => {
        match $puzzle {
            Puzzle::Numbers(puzzle) => Family::$function(puzzle, $($argument),*),
            Puzzle::Alphametic(puzzle) => Family::$function(puzzle, $($argument),*),
            Puzzle::Board(puzzle) => Family::$function(puzzle, $($argument),*),
            Puzzle::Network(puzzle) => Family::$function(puzzle, $($argument),*),
        }
    };
}

impl Puzzle {
    /// The puzzle that an id spells out.
    pub fn from_id(id: &str) -> Result<Self, InputError> {
        match id.trim().split_once(':').map(|(family, _)| family) {
            Some(numbers::Puzzle::NAME) => Family::from_id(id).map(Self::Numbers),
            Some(alphametic::Puzzle::NAME) => Family::from_id(id).map(Self::Alphametic),
            Some(board::Puzzle::NAME) => Family::from_id(id).map(Self::Board),
            Some(network::Puzzle::NAME) => Family::from_id(id).map(Self::Network),
            _ => Err(Self::no_id(id)),
        }
    }

    /// The puzzle that a row of anyone's set states, given as headings with their cells. A row of
    /// reasoning-gym or Enigmata has the rules of its own prompt; its `metadata` or `meta` is JSON.
    pub fn from_row<'a>(
        cells: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, InputError> {
        let (mut record, mut nests) = (Record::default(), Vec::new());
        for (heading, cell) in cells {
            match Column::of(heading) {
                column if column.is_nest() => nests.extend(Record::nest_in(column, cell)),
                column => record.add(heading, column, cell.into()),
            }
        }
        record.fill_from(nests);
        record.lone_puzzle(&Budget::default())
    }

    /// Text that spells out the puzzle and its rules.
    pub fn id(&self) -> String {
        delegate!(self.id())
    }

    /// The task in words, for a language model. A set with unsolvable rows says so in every prompt.
    pub fn prompt(&self, may_be_unsolvable: bool) -> String {
        delegate!(self.prompt(may_be_unsolvable))
    }

    /// How hard it is.
    pub fn grade(&self, budget: &Budget) -> Result<Grading, InputError> {
        delegate!(self.grade(budget))
    }

    /// Marks a response. Only "no solution", or an alphametic with a question, takes a search, and
    /// so the budget.
    pub fn mark(&self, response: &Response, budget: &Budget) -> Mark {
        if let Some(fault) = response.fault() {
            return Mark::refused(fault);
        }
        self.in_own_form(response, |response| delegate!(self.mark(response, budget)))
    }

    /// The checker's verdict on a response, in words.
    pub(super) fn verdict_in_words(&self, response: &Response, budget: &Budget) -> String {
        self.in_own_form(response, |response| {
            let message = match self {
                Self::Numbers(puzzle) => numbers::check::check_response(puzzle, response, budget)
                    .map(|verdict| verdict.message),
                Self::Alphametic(puzzle) => {
                    alphametic::check::check_response(puzzle, response, budget)
                        .map(|verdict| verdict.message)
                }
                Self::Board(puzzle) => {
                    let options = board::CheckOptions { compare: false, ..Default::default() };
                    board::check::check_response(puzzle, response, &options, budget)
                        .map(|verdict| verdict.message)
                }
                Self::Network(_) => Ok(self.check(response.spoken(), budget).0.message),
            };
            let message = message.unwrap_or_else(|unfit| unfit.to_string());
            match enigmata::remark(response, self, budget) {
                Some(remark) => format!("{message}; {remark}"),
                None => message,
            }
        })
    }

    /// The same puzzle, from a set whose prompts ask for the answer in a block of code.
    pub(super) fn wanting_code_block(mut self) -> Self {
        match &mut self {
            Self::Numbers(puzzle) => puzzle.wants_code_block = true,
            Self::Board(puzzle) => puzzle.wants_code_block = true,
            Self::Alphametic(_) | Self::Network(_) => {}
        }
        self
    }

    /// Hands over a response as the checkers read it, whatever form the puzzle's prompt asked for.
    fn in_own_form<T>(&self, response: &Response, take: impl FnOnce(&Response) -> T) -> T {
        let wants_code_block = match self {
            Self::Numbers(puzzle) => puzzle.wants_code_block,
            Self::Board(puzzle) => puzzle.wants_code_block,
            Self::Alphametic(_) | Self::Network(_) => false,
        };
        match wants_code_block {
            true => take(&Response::read(&enigmata::restated(response, self))),
            false => take(response),
        }
    }

    /// What the family's verb `check` makes of an answer, and the kind of slip in a wrong working.
    pub(crate) fn check(&self, answer: &str, budget: &Budget) -> (Marking, Option<&'static str>) {
        fn run<V: Verb>(
            puzzle: &Subject<V>,
            answer: &str,
            budget: &Budget,
        ) -> Result<V::Outcome, Error> {
            let verb = V::read(&Settings::from_iter([("answer", answer)]))?;
            verb.run(puzzle, &mut Context::new(&NoFiles, budget))
        }
        macro_rules! check {
            ($family:ident, $puzzle:ident) => {
                run::<midend::$family::Check>($puzzle, answer, budget)
                    .map(|checked| (checked.marking, None))
            };
        }
        let checked = match self {
            Self::Numbers(puzzle) => check!(numbers, puzzle),
            Self::Alphametic(puzzle) => check!(alphametic, puzzle),
            Self::Board(puzzle) => check!(board, puzzle),
            Self::Network(puzzle) => run::<midend::network::Check>(puzzle, answer, budget)
                .map(|checked| (checked.marking, checked.slip)),
        };
        checked.unwrap_or_else(|error| (error.into(), None))
    }

    /// Whether marking this response may take a search.
    pub fn searches_to_mark(&self, response: &Response) -> bool {
        self.in_own_form(response, |response| response.gives_up())
            || matches!(self, Self::Alphametic(puzzle) if puzzle.question().is_some())
    }

    /// The family whose id a text is meant to be. A set's own label, such as `numbers:42`, is none.
    #[doc(hidden)]
    pub fn family_of(text: &str) -> Option<&'static str> {
        fn named<F: Family>(text: &str) -> Option<&'static str> {
            F::is_id(text).then_some(F::NAME)
        }
        let (_, rest) = text.split_once(':')?;
        if rest.trim().chars().all(|symbol| symbol.is_alphanumeric() || "_-".contains(symbol))
            && Self::from_id(text).is_err()
        {
            return None;
        }
        named::<numbers::Puzzle>(text)
            .or_else(|| named::<alphametic::Puzzle>(text))
            .or_else(|| named::<board::Puzzle>(text))
            .or_else(|| named::<network::Puzzle>(text))
    }

    pub(super) fn no_id(text: &str) -> InputError {
        InputError::new(format!("{} is not the id of a puzzle", quoted(text)))
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        delegate!(self.fingerprint())
    }

    pub(super) fn soundness(&self, budget: &Budget) -> Result<Soundness, Limit> {
        delegate!(self.soundness(budget))
    }
}

/// The marking of an answer whose check gave no verdict.
impl From<Error> for Marking {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Stopped(limit) => Self::new(Status::Incomplete(limit), None, message),
            Error::Invalid(_) => Self::new(Status::Impossible, Some("unreadable"), message),
        }
    }
}

macro_rules! conversions {
    ($($family:ident: $variant:ident),+) => {$(
        impl From<$family::Puzzle> for Puzzle {
            fn from(puzzle: $family::Puzzle) -> Self {
                Self::$variant(puzzle)
            }
        }
    )+};
}

conversions!(numbers: Numbers, alphametic: Alphametic, board: Board, network: Network);
