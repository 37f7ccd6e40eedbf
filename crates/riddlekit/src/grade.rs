//! How hard a puzzle is for a person.

use crate::named::named;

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
