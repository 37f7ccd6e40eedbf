//! One end of a breadth-first search.

use super::space::{Key, Space};
use crate::Limit;
use crate::base::budget::Meter;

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

pub enum Halt {
    Limit(Limit),
    /// A hashed set has grown to where a dense table is better.
    Crowded,
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// One layer being made from another.
pub struct Step<'a, K> {
    pub space: &'a Space<K>,
    pub side: Side,
    /// The depth of the new layer.
    pub depth: usize,
    pub meter: &'a Meter<'a>,
}

/// The positions that each side has seen, with their depths.
pub trait Seen<K> {
    /// Marks a position at depth 0.
    fn begin(&mut self, key: &K, side: Side);

    /// Marks the neighbours of `parents` that the side has not seen, and appends them to `layer` in
    /// any order. It tells whether the other side has seen any of them.
    fn expand(&mut self, step: &Step<K>, parents: &[K], layer: &mut Vec<K>) -> Result<bool, Halt>;

    /// Whether a side saw a position at a depth. The position must be known to be no more than a
    /// move from that depth, if the side saw it at all.
    fn is_at(&self, key: &K, side: Side, depth: usize) -> bool;
}

/// About how many bytes of neighbours are made between two looks at the budget.
const BLOCK_BYTES: usize = 2 << 20;

pub struct Frontier<K> {
    side: Side,
    pub depth: usize,
    /// The positions at that depth, in no fixed order.
    pub layer: Vec<K>,
    /// The layer before, whose room is used again.
    pub previous: Vec<K>,
    /// The positions at every depth so far.
    pub seen: u64,
    claimed: usize,
}

impl<K: Key> Frontier<K> {
    pub fn new(side: Side, layer: Vec<K>, seen: &mut dyn Seen<K>) -> Self {
        layer.iter().for_each(|key| seen.begin(key, side));
        Self { side, depth: 0, seen: layer.len() as u64, layer, previous: Vec::new(), claimed: 0 }
    }

    /// Goes one move deeper, and tells whether it met the other side.
    pub fn advance(
        &mut self,
        space: &Space<K>,
        seen: &mut dyn Seen<K>,
        meter: &Meter,
    ) -> Result<bool, Halt> {
        let (step, mut has_met) =
            (Step { space, side: self.side, depth: self.depth + 1, meter }, false);
        let (mut next, block) = (
            std::mem::take(&mut self.previous),
            BLOCK_BYTES.div_ceil(space.most_moves * space.key_bytes()),
        );
        next.clear();
        for (index, parents) in self.layer.chunks(block).enumerate() {
            meter.check()?;
            has_met |= seen.expand(&step, parents, &mut next)?;
            // Room that a list has reserved and never filled takes no memory.
            let held = (self.layer.len() + next.len()) * space.key_bytes();
            meter.claim(held.saturating_sub(self.claimed))?;
            self.claimed = self.claimed.max(held);
            meter.report("searching a layer", (index * block) as u64, self.layer.len() as u64);
        }
        self.seen += next.len() as u64;
        self.depth += 1;
        self.previous = std::mem::replace(&mut self.layer, next);
        Ok(has_met)
    }
}
