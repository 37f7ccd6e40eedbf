//! The source for pieces that each fill one cell, and the choice of keys and marks for it.
//!
//! A [`space`] packs positions into words and makes their moves, and [`rank`] numbers them. A
//! puzzle with a [`symmetry`] that takes its goal to its start is searched [`folded`].

mod folded;
mod goals;
mod rank;
mod space;
mod stranded;
mod symmetry;

pub use self::folded::Folded;
pub use self::goals::Goals;
use self::rank::Ranking;
pub use self::space::{Key, Space, words_needed};
pub use self::stranded::Stranded;
pub use self::symmetry::Symmetries;
use super::dense::Dense;
use super::hashed::Hashed;
use super::{Halt, Seen, Successors};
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
        start: &Position,
        search: &mut impl Search,
        budget: &Budget,
    ) -> Result<(), Halt> {
        search.run(&Space::<K>::new(start), &mut Hashed::new(u64::MAX), &Meter::new(budget))
    }
    let ended = match words_needed(start) {
        1 => {
            let space = Space::<[u64; 1]>::new(start);
            with_marks(start, budget, |seen, meter| search.run(&space, seen, meter))
        }
        2 => hashed::<[u64; 2]>(start, search, budget),
        _ => hashed::<Box<[u64]>>(start, search, budget),
    };
    ended.map_err(Halt::into_limit)
}

/// Runs a search of one-word keys with hashed marks, and again with dense ones if it gets crowded.
pub fn with_marks<S: Successors<Key = [u64; 1]>>(
    start: &Position,
    budget: &Budget,
    mut search: impl FnMut(&mut dyn Seen<S>, &Meter) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let arrangements = rank::arrangements(start)
        .filter(|&count| count <= MOST_DENSE && start.board.links.are_reversible());
    let most = arrangements.map_or(u64::MAX, |count| LEAST_HASHED.max(count / DENSE_SHARE));
    let ended = search(&mut Hashed::new(most), &Meter::new(budget));
    if !matches!(ended, Err(Halt::Crowded)) {
        return ended;
    }
    let meter = Meter::new(budget);
    match Ranking::new(start).and_then(|ranking| Dense::new(ranking, &meter).ok()) {
        Some(mut dense) => search(&mut dense, &meter),
        None => search(&mut Hashed::new(u64::MAX), &Meter::new(budget)),
    }
}

/// Whether a search of every arrangement of the start's pieces fits in a modest dense table.
pub fn is_compact(start: &Position) -> bool {
    let is_small = rank::arrangements(start).is_some_and(|count| count <= 1 << 28);
    is_small && words_needed(start) == 1 && start.board.links.are_reversible()
}
