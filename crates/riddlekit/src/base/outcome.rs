//! How a search ends.

use std::fmt;

use dashu_int::UBig;

use crate::Limit;

/// The three ways in which a search can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The search did all that was asked, and there is a solution.
    Solved,
    /// A finished search proved that there is no solution.
    Impossible,
    /// The search stopped at a limit. What it found is true; nothing is claimed about the rest.
    Incomplete(Limit),
}

impl Status {
    /// The status as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Impossible => "impossible",
            Self::Incomplete(_) => "incomplete",
        }
    }

    /// Whether a finished search found a solution, or else the limit that stopped it.
    pub fn is_solved(self) -> Result<bool, Limit> {
        match self {
            Self::Solved => Ok(true),
            Self::Impossible => Ok(false),
            Self::Incomplete(limit) => Err(limit),
        }
    }
}

/// An exact count of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) UBig);

impl Count {
    /// The count, if it fits in 64 bits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
