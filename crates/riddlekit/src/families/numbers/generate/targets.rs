//! The targets of a set, numbered from 0.
//!
//! Where numbers may be left out, one solution solves every hand that holds its numbers. The two
//! splits must then share no target: of each five in a row, a hash picks one for testing.

use std::ops::RangeInclusive;

use super::order::mixed;
use crate::base::selection::TEST_ONE_IN;
use crate::{InputError, Split};

const BLOCK: i128 = TEST_ONE_IN as i128;

/// A test set of one target would measure that target alone.
const FEWEST_TEST_TARGETS: i128 = 2;

pub struct Targets {
    split: Option<Split>,
    /// The rank of the first target among all integers of the split.
    first: i128,
    pub len: u128,
}

impl Targets {
    /// The targets of a range that belong to a split, or all of them.
    pub fn new(range: &RangeInclusive<i64>, split: Option<Split>) -> Result<Self, InputError> {
        if range.is_empty() {
            return Err(InputError::new("there are no targets").about("targets"));
        }
        let (start, end) = (i128::from(*range.start()), i128::from(*range.end()) + 1);
        if split.is_some() && tests_before(end) - tests_before(start) < FEWEST_TEST_TARGETS {
            let message = format!(
                "where numbers may be left out, train and test must have different targets, and \
                 these are too few to divide ({} are always enough)",
                (FEWEST_TEST_TARGETS + 1) * BLOCK
            );
            return Err(InputError::new(message)
                .about("split")
                .give("targets")
                .give_as("use", "all"));
        }
        let rank = |target| match split {
            None => target,
            Some(Split::Test) => tests_before(target),
            Some(Split::Train) => target - tests_before(target),
        };
        Ok(Self { split, first: rank(start), len: (rank(end) - rank(start)) as u128 })
    }

    pub fn nth(&self, index: u128) -> i64 {
        let rank = self.first + index as i128;
        let target = match self.split {
            None => rank,
            Some(Split::Test) => rank * BLOCK + test_place(rank),
            Some(Split::Train) => {
                let (block, place) = (rank.div_euclid(BLOCK - 1), rank.rem_euclid(BLOCK - 1));
                block * BLOCK + place + i128::from(place >= test_place(block))
            }
        };
        target as i64
    }
}

/// Which target of a block is for testing. Splits rest on it, so it must never change.
fn test_place(block: i128) -> i128 {
    (mixed((block as u64).wrapping_add(0x9E37_79B9_7F4A_7C15)) % TEST_ONE_IN).into()
}

/// How many test targets are below this one, counted from 0.
fn tests_before(target: i128) -> i128 {
    let block = target.div_euclid(BLOCK);
    block + i128::from(test_place(block) < target.rem_euclid(BLOCK))
}
