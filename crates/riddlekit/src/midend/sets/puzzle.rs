//! A puzzle of either family that sets are made of.

use super::Response;
use crate::base::selection::Fingerprint;
use crate::base::text::quoted;
use crate::numbers::CheckOptions;
use crate::{Budget, InputError, Number, Status, alphametic, numbers};

/// A number puzzle or an alphametic.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Puzzle {
    /// A number puzzle.
    Numbers(numbers::Puzzle),
    /// An alphametic.
    Alphametic(alphametic::Puzzle),
}

/// The mark for a model's response.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Whether its final answer is right.
    pub correct: bool,
    /// Why not: the name of the checker's reason, or `no_answer`, `several_answers`, `gave_up` for
    /// a false "no solution", or `undecided` if the budget ended before that could be settled.
    pub reason: Option<&'static str>,
    /// Whether it has one final answer that is marked as such and can be read.
    pub well_formed: bool,
    /// For a number puzzle, how far from the target an answer lands that keeps all the rules.
    pub distance: Option<f64>,
}

impl Puzzle {
    /// The puzzle that an id spells out.
    pub fn from_id(id: &str) -> Result<Self, InputError> {
        match id.trim().split_once(':') {
            Some(("numbers", _)) => numbers::Puzzle::from_id(id).map(Self::Numbers),
            Some(("alphametic", _)) => alphametic::Puzzle::from_id(id).map(Self::Alphametic),
            _ => Err(InputError::new(format!(
                "{} is not the id of a number puzzle or an alphametic",
                quoted(id)
            ))),
        }
    }

    /// Text that spells out the puzzle and its rules.
    pub fn id(&self) -> String {
        match self {
            Self::Numbers(puzzle) => puzzle.id(),
            Self::Alphametic(puzzle) => puzzle.id(),
        }
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        match self {
            Self::Numbers(puzzle) => puzzle.fingerprint(),
            Self::Alphametic(puzzle) => puzzle.fingerprint(),
        }
    }

    /// Marks a response. Only "no solution" takes a search, and so the budget.
    pub fn mark(&self, response: &Response, budget: &Budget) -> Mark {
        let text = match &response.answer {
            Ok(text) => text,
            Err(reason) => {
                return Mark {
                    correct: false,
                    reason: Some(reason),
                    well_formed: false,
                    distance: None,
                };
            }
        };
        let (status, reason, distance) = match self {
            Self::Numbers(puzzle) => {
                let verdict = numbers::check(puzzle, text, &CheckOptions::default(), budget);
                let is_lawful = verdict.reason.is_none_or(|it| it == numbers::Reason::WrongValue);
                let miss = |value: Number| {
                    if value == *puzzle.target() {
                        0.0
                    } else {
                        value.minus(puzzle.target()).to_f64().abs()
                    }
                };
                (
                    verdict.status,
                    verdict.reason.map(|it| it.name()),
                    verdict.value.filter(|_| is_lawful).map(miss),
                )
            }
            Self::Alphametic(puzzle) => {
                let verdict = alphametic::check(puzzle, text, budget);
                (verdict.status, verdict.reason.map(|it| it.name()), None)
            }
        };
        let reason = match (status, reason) {
            (Status::Incomplete(_), _) => Some("undecided"),
            (_, Some("unreadable")) if response.gives_up() => Some("gave_up"),
            _ => reason,
        };
        let well_formed = response.is_marked && !matches!(reason, Some("too_long" | "unreadable"));
        Mark { correct: status == Status::Solved, reason, well_formed, distance }
    }
}

impl From<numbers::Puzzle> for Puzzle {
    fn from(puzzle: numbers::Puzzle) -> Self {
        Self::Numbers(puzzle)
    }
}

impl From<alphametic::Puzzle> for Puzzle {
    fn from(puzzle: alphametic::Puzzle) -> Self {
        Self::Alphametic(puzzle)
    }
}
