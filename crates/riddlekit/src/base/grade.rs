//! How hard a puzzle is for a person.

use crate::Status;
use crate::base::named::named;

/// The four grades that every family shares, from the easiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// For a beginner.
    Easy,
    /// Needs some practice.
    Medium,
    /// Needs some trial and error.
    Hard,
    /// Needs much trial and error.
    Expert,
}

named!(Grade, "a grade", Easy = "easy", Medium = "medium", Hard = "hard", Expert = "expert");

impl Grade {
    /// Every grade, from the easiest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The grade of a score, given the least scores of medium, hard and expert.
    pub(crate) fn by_score(score: f64, thresholds: [f64; 3]) -> Self {
        let passed = thresholds.iter().filter(|&&least| score >= least).count();
        Self::ALL[passed]
    }
}

/// A puzzle's grade, and the grounds for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grading {
    /// Whether the puzzle has a solution, or else the limit that was met.
    pub status: Status,
    /// `None` for a puzzle with no solution, and for an alphametic with several.
    pub grade: Option<Grade>,
    /// Higher is harder. Each family has its own scale.
    pub score: Option<f64>,
    /// The grounds, each as the rest of a sentence that starts with "It".
    pub reasons: Vec<String>,
}

impl Grading {
    pub(crate) fn new(grade: Grade, score: f64, reasons: Vec<String>) -> Self {
        Self { status: Status::Solved, grade: Some(grade), score: Some(score), reasons }
    }

    pub(crate) fn ungraded(status: Status, reason: Option<&str>) -> Self {
        Self {
            status,
            grade: None,
            score: None,
            reasons: reason.into_iter().map(str::to_owned).collect(),
        }
    }
}
