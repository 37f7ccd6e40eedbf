//! The mark for a model's response, and the reward that it earns.

use super::Response;
use crate::base::answer::{Judged, Unfit};
use crate::{InputError, Status};

/// No wrong answer earns more than this, where a right one earns 1.
const MOST_PARTIAL_CREDIT: f64 = 0.5;

/// The mark for a model's response.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Whether its final answer is right.
    pub correct: bool,
    /// Why not: the name of the checker's reason, or `no_answer`, `several_answers`, `gave_up` for
    /// a false "no solution", or `undecided` if the budget ended before that could be settled. A
    /// requirement that is not met is `untagged`, `unboxed` or `unclosed_reasoning`.
    pub reason: Option<&'static str>,
    /// Whether that answer is right, or is wrong but really works the puzzle.
    pub attempted: bool,
    /// Whether it is such an attempt, and is marked as the answer by tags, a box or a label.
    pub well_formed: bool,
    /// For a number puzzle, how far from the target an attempt lands that keeps all the rules.
    pub distance: Option<f64>,
}

/// What a wrong answer may earn. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartialCredit {
    format: f64,
    closeness: f64,
}

impl PartialCredit {
    /// `format` is for an attempt that is marked as the answer. `closeness` is for one that keeps
    /// the rules, and is divided by 1 + its distance. Each is from 0 to 1.
    pub fn new(format: f64, closeness: f64) -> Result<Self, InputError> {
        for (option, score) in [("format_score", format), ("closeness_score", closeness)] {
            if !(0.0..=1.0).contains(&score) {
                return Err(InputError::new("it must be from 0 to 1").about(option));
            }
        }
        Ok(Self { format, closeness })
    }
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

    /// The mark for a response that fails a requirement.
    pub(crate) fn refused(reason: &'static str) -> Self {
        Self {
            correct: false,
            reason: Some(reason),
            attempted: false,
            well_formed: false,
            distance: None,
        }
    }

    /// 1 for a right answer. A wrong one gets the larger part of the credit, and at most 0.5.
    pub fn reward(&self, credit: PartialCredit) -> f64 {
        if self.correct {
            return 1.0;
        }
        let for_format = if self.well_formed { credit.format } else { 0.0 };
        // Fractions come as close as one likes, and are no nearer to a solution for it.
        let closeness = |distance: f64| credit.closeness / (1.0 + distance.max(1.0));
        for_format.max(self.distance.map_or(0.0, closeness)).min(MOST_PARTIAL_CREDIT)
    }
}
