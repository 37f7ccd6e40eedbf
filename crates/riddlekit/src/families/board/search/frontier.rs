//! One end of a breadth-first search.

use super::{Side, Successors};
use crate::Limit;
use crate::base::budget::Meter;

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

impl Halt {
    /// The limit, for a search that has no other marks to turn to.
    pub fn into_limit(self) -> Limit {
        if let Self::Limit(limit) = self { limit } else { Limit::Size }
    }
}

/// One layer being made from another.
pub struct Step<'a, S> {
    pub source: &'a S,
    pub side: Side,
    /// The depth of the new layer.
    pub depth: usize,
    pub meter: &'a Meter<'a>,
}

/// The positions that each side has seen, with their depths.
pub trait Seen<S: Successors>: Sync {
    /// Marks a position at depth 0.
    fn begin(&mut self, key: &S::Key, side: Side);

    /// Marks the neighbours of `parents` that the side has not seen, and appends them to `layer` in
    /// any order. It tells whether the other side has seen any of them.
    fn expand(
        &mut self,
        step: &Step<S>,
        parents: &[S::Key],
        layer: &mut Vec<S::Key>,
    ) -> Result<bool, Halt>;

    /// Whether a side saw a position at a depth. The position must be known to be no more than a
    /// move from that depth, if the side saw it at all.
    fn is_at(&self, key: &S::Key, side: Side, depth: usize) -> bool;

    /// Whether a side saw any of these positions.
    fn has_any(&self, keys: &[S::Key], side: Side) -> bool;
}

/// About how many bytes of neighbours are made between two looks at the budget.
const BLOCK_BYTES: usize = 2 << 20;

pub struct Frontier<S: Successors> {
    side: Side,
    pub depth: usize,
    /// The positions at that depth, in no fixed order.
    pub layer: Vec<S::Key>,
    /// The layer before, whose room is used again.
    pub previous: Vec<S::Key>,
    /// The positions at every depth so far.
    pub seen: u64,
    claimed: usize,
}

impl<S: Successors> Frontier<S> {
    pub fn new(side: Side, layer: Vec<S::Key>, seen: &mut dyn Seen<S>) -> Self {
        layer.iter().for_each(|key| seen.begin(key, side));
        Self { side, depth: 0, seen: layer.len() as u64, layer, previous: Vec::new(), claimed: 0 }
    }

    /// Goes one move deeper, and tells whether it met the other side.
    pub fn advance(
        &mut self,
        source: &S,
        seen: &mut dyn Seen<S>,
        meter: &Meter,
    ) -> Result<bool, Halt> {
        let step = Step { source, side: self.side, depth: self.depth + 1, meter };
        let block = BLOCK_BYTES.div_ceil(source.most_moves() * source.key_bytes());
        let mut next = std::mem::take(&mut self.previous);
        let mut has_met = false;
        next.clear();
        for (index, parents) in self.layer.chunks(block).enumerate() {
            meter.check()?;
            has_met |= seen.expand(&step, parents, &mut next)?;
            // Room that a list has reserved and never filled takes no memory.
            let held = (self.layer.len() + next.len()) * source.key_bytes();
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
