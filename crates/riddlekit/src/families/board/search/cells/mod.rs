//! The source for pieces that each fill one cell, and the choice of keys and marks for it.
//!
//! A [`space`] packs positions into words and makes their moves, and [`rank`] numbers them.

mod goals;
mod rank;
mod space;
mod stranded;

pub use self::goals::Goals;
use self::rank::Ranking;
pub use self::space::{Key, Space};
pub use self::stranded::Stranded;
use super::dense::Dense;
use super::hashed::Hashed;
use super::{Halt, Seen};
use crate::base::budget::Meter;
use crate::board::Position;
use crate::{Budget, Limit};

/// The largest dense table, in positions, of which two fit in a byte.
const MOST_DENSE: u64 = 1 << 32;

/// A search turns to a dense table once it has seen this share of all arrangements, or this many.
const DENSE_SHARE: u64 = 512;
const LEAST_HASHED: u64 = 2000;

/// Work that can be done on any kind of key and of marks.
pub trait Search {
    /// It may be called again with other marks, after it has passed on [`Halt::Crowded`].
    fn run<K: Key>(
        &mut self,
        space: &Space<K>,
        seen: &mut dyn Seen<Space<K>>,
        meter: &Meter,
    ) -> Result<(), Halt>;
}

/// Runs a search among the arrangements of a start's pieces, with the smallest keys that hold them.
pub fn run(start: &Position, search: &mut impl Search, budget: &Budget) -> Result<(), Limit> {
    fn hashed<K: Key>(
        space: &Space<K>,
        most: u64,
        search: &mut impl Search,
        budget: &Budget,
    ) -> Result<(), Halt> {
        search.run(space, &mut Hashed::new(most), &Meter::new(budget))
    }
    let ended = match space::words_needed(start) {
        1 => {
            let space = Space::<[u64; 1]>::new(start);
            let arrangements = rank::arrangements(start)
                .filter(|&count| count <= MOST_DENSE && start.board.links.are_reversible());
            let most = arrangements.map_or(u64::MAX, |count| LEAST_HASHED.max(count / DENSE_SHARE));
            match hashed(&space, most, search, budget) {
                Err(Halt::Crowded) => {
                    let meter = Meter::new(budget);
                    match Ranking::new(start, space.bits)
                        .and_then(|ranking| Dense::new(ranking, &meter).ok())
                    {
                        Some(mut dense) => search.run(&space, &mut dense, &meter),
                        None => hashed(&space, u64::MAX, search, budget),
                    }
                }
                ended => ended,
            }
        }
        2 => hashed(&Space::<[u64; 2]>::new(start), u64::MAX, search, budget),
        _ => hashed(&Space::<Box<[u64]>>::new(start), u64::MAX, search, budget),
    };
    ended.map_err(Halt::into_limit)
}

/// Whether a search of every arrangement of the start's pieces fits in a modest dense table.
pub fn is_compact(start: &Position) -> bool {
    let is_small = rank::arrangements(start).is_some_and(|count| count <= 1 << 28);
    is_small && space::words_needed(start) == 1 && start.board.links.are_reversible()
}
