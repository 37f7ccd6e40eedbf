//! All that a search needs to know of a puzzle.

use std::hash::Hash;

/// The end that a search works from. From the goal it takes moves back.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Start = 0,
    Goal = 1,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Start { Self::Goal } else { Self::Start }
    }
}

/// Positions, and the moves between them.
pub trait Successors: Sync {
    /// A position, packed as tightly as it can be.
    type Key: Clone + Ord + Hash + Send + Sync;
    type Move: Copy;

    /// Hands over each position that is one move further from a side: the successors from the start,
    /// and the predecessors from the goal. They may come in any order, and more than once.
    fn neighbours(&self, key: &Self::Key, side: Side, each: impl FnMut(Self::Key));

    /// The different moves from a position with their results, in the order that settles which
    /// solution is the first.
    fn moves(&self, key: &Self::Key) -> Vec<(Self::Move, Self::Key)>;

    /// The most neighbours that a position can have, and at least 1.
    fn most_moves(&self) -> usize;

    /// What a key takes, with any words that it keeps on the heap.
    fn key_bytes(&self) -> usize {
        size_of::<Self::Key>()
    }
}

/// A numbering of positions from 0 with few gaps, which lets a table take the place of hashing.
pub trait Rank<Key>: Sync {
    /// Every rank is below this.
    fn size(&self) -> u64;

    fn rank(&self, key: &Key) -> usize;
}
