//! A puzzle of either family that sets are made of.

use super::Response;
use crate::base::answer::{Judged, Unfit};
use crate::base::selection::Fingerprint;
use crate::base::text::quoted;
use crate::{Budget, InputError, Status, alphametic, numbers};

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
    /// Whether that answer is right, or is wrong but really works the puzzle.
    pub attempted: bool,
    /// Whether it is such an attempt, and is marked as the answer by tags, a box or a label.
    pub well_formed: bool,
    /// For a number puzzle, how far from the target an attempt lands that keeps all the rules.
    pub distance: Option<f64>,
}

impl Mark {
    /// The mark for a response, given what any family's checker made of it.
    pub(crate) fn of(response: &Response, verdict: &Result<impl Judged, Unfit>) -> Self {
        let reason = match verdict {
            Err(unfit) => Some(unfit.name()),
            Ok(verdict) => match verdict.status() {
                Status::Solved => None,
                Status::Incomplete(_) => Some("undecided"),
                Status::Impossible if response.gives_up() => Some("gave_up"),
                Status::Impossible => verdict.reason_name(),
            },
        };
        let correct = verdict.as_ref().is_ok_and(|verdict| verdict.status() == Status::Solved);
        let attempted = verdict.as_ref().is_ok_and(Judged::is_attempt);
        let well_formed = attempted && response.is_marked();
        Self { correct, reason, attempted, well_formed, distance: None }
    }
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
        match self {
            Self::Numbers(puzzle) => {
                let verdict = numbers::check::check_response(puzzle, response, budget);
                let distance = verdict.as_ref().ok().and_then(|verdict| verdict.distance(puzzle));
                Mark { distance, ..Mark::of(response, &verdict) }
            }
            Self::Alphametic(puzzle) => {
                Mark::of(response, &alphametic::check::check_response(puzzle, response, budget))
            }
        }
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
