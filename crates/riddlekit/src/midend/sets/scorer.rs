//! Another scorer's rewards, and where they are wrong.

use serde::Serialize;

use super::Mark;
use crate::InputError;
use crate::midend::options::Given;

/// A reward may have been stored as a 32-bit float, or summed from weighted parts.
const ROUNDING: f64 = 1e-6;

/// The reward from which another scorer counts as having paid in full. The default is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FullReward(Option<f64>);

impl FullReward {
    /// Any finite number, or `None` for the default.
    pub fn new(amount: Option<f64>) -> Result<Self, InputError> {
        match amount.is_none_or(f64::is_finite) {
            true => Ok(Self(amount)),
            false => Err(InputError::new("it must be a finite number").about("full_reward")),
        }
    }

    /// The reward itself.
    pub fn amount(self) -> f64 {
        self.0.unwrap_or(1.0)
    }

    fn margin(self) -> f64 {
        ROUNDING * self.amount().abs()
    }

    /// The reward in a cell, if that has a number, true or false. One above the default shows that
    /// the scorer has another scale, which must be given.
    #[doc(hidden)]
    pub fn read(self, cell: &Given) -> Result<Option<f64>, InputError> {
        let text = cell.text().unwrap_or_default().trim().to_lowercase();
        let reward = match text.as_str() {
            "true" | "yes" => Some(self.amount()),
            "false" | "no" => Some(f64::min(0.0, self.amount() - 1.0)),
            number => number.parse().ok().filter(|reward: &f64| reward.is_finite()),
        };
        match reward {
            Some(reward) if self.0.is_none() && reward > self.amount() + self.margin() => {
                let message = format!("a reward is {reward}, so a full one is not 1");
                Err(InputError::new(message).give("full_reward"))
            }
            _ => Ok(reward),
        }
    }

    /// How a reward compares with our own mark.
    pub(super) fn compare(self, reward: Option<f64>, mark: &Mark) -> Comparison {
        let Some(reward) = reward.filter(|reward| reward.is_finite()) else {
            return Comparison::Unscored;
        };
        let is_paid = reward >= self.amount() - self.margin();
        match mark.reason {
            // An answer past our limits may be right for all we know.
            Some("undecided" | "too_long") => Comparison::Undecided,
            _ if is_paid == mark.correct => Comparison::Agreed,
            _ => Comparison::Wrong(reward),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Comparison {
    Agreed,
    Wrong(f64),
    Unscored,
    Undecided,
}

/// A row on which another scorer was wrong.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WrongReward {
    /// The row.
    pub row: u64,
    /// What that scorer paid.
    pub reward: f64,
    /// Why the answer is wrong, as in [`Mark::reason`], or `None` if it is right.
    pub reason: Option<&'static str>,
    /// The checker's verdict in words.
    pub message: String,
}
