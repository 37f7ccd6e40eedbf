//! How far a position is from its goal.

use crate::Limit;

/// Whether the goal can be reached from a position, and in how few steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook {
    /// `None` if the search was not finished.
    pub reachable: Option<bool>,
    /// The fewest steps to the goal, if it can be reached and the search for them was finished.
    pub distance: Option<usize>,
    /// What stopped a search that left either of those unknown.
    pub limit: Option<Limit>,
}

impl Outlook {
    pub(crate) const GOAL: Self = Self::at(0);
    pub(crate) const LOST: Self = Self { reachable: Some(false), distance: None, limit: None };

    pub(crate) const fn at(distance: usize) -> Self {
        Self { reachable: Some(true), distance: Some(distance), limit: None }
    }

    /// The goal can be reached, but the search for the fewest steps was stopped.
    pub(crate) fn far(limit: Limit) -> Self {
        Self { reachable: Some(true), distance: None, limit: Some(limit) }
    }

    /// The outlook of a player who may go on from either of two positions.
    pub(crate) fn or(self, other: Self) -> Self {
        let is_reachable = self.reachable == Some(true) || other.reachable == Some(true);
        let nearest = self.distance.into_iter().chain(other.distance).min();
        match self.limit.or(other.limit).filter(|_| nearest != Some(0)) {
            None => Ok(nearest).into(),
            Some(limit) if is_reachable => Self::far(limit),
            Some(limit) => Err(limit).into(),
        }
    }
}

/// From the end of a search for the fewest steps.
impl From<Result<Option<usize>, Limit>> for Outlook {
    fn from(fewest: Result<Option<usize>, Limit>) -> Self {
        match fewest {
            Ok(distance) => distance.map_or(Self::LOST, Self::at),
            Err(limit) => Self { reachable: None, distance: None, limit: Some(limit) },
        }
    }
}
