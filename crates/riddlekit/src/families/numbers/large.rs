//! How many of Countdown's large tiles a hand holds.

use std::ops::RangeInclusive;

use super::Pool;
use crate::InputError;

const LARGE_TILES: [i64; 4] = [25, 50, 75, 100];
const SMALL_TILES: usize = 20;

/// How many a hand may hold, or `None` for any number.
pub(super) type Large = Option<RangeInclusive<usize>>;

/// Each tile in rising order, with its copies.
pub(super) fn tiles() -> impl Iterator<Item = (i64, usize)> {
    (1..=10).map(|small| (small, 2)).chain(LARGE_TILES.map(|large| (large, 1)))
}

pub(super) fn admits(large: &Large, hand: impl Iterator<Item = i64>) -> bool {
    let held = hand.filter(|tile| LARGE_TILES.contains(tile));
    large.as_ref().is_none_or(|wanted| wanted.contains(&held.count()))
}

/// Refuses a number of large tiles that some size of hand cannot have.
pub(super) fn check(
    large: &Large,
    pool: &Pool,
    sizes: &RangeInclusive<usize>,
) -> Result<(), InputError> {
    let Some(large) = large else { return Ok(()) };
    let (smallest, largest) = (*sizes.start(), *sizes.end());
    let error = if *pool != Pool::Tiles {
        InputError::new("only Countdown's tiles have large numbers").give_as("pool", "tiles")
    } else if large.is_empty() || *large.end() > LARGE_TILES.len() {
        InputError::new("a hand has from 0 to 4 of the large numbers 25, 50, 75 and 100")
    } else if *large.start() > smallest {
        InputError::new(format!("a hand of {smallest} cannot hold so many large numbers"))
    } else if largest > SMALL_TILES + large.end() {
        InputError::new(format!("there are too few small numbers to fill a hand of {largest}"))
    } else {
        return Ok(());
    };
    Err(error.about("large"))
}
