//! Breadth-first search of a puzzle whose goal looks like its start, in a quarter of the work.
//!
//! A position is as far from the goal as its image under the reversal is from the start, so one
//! frontier serves for both ends. A position and its image under the fold are as far from each end,
//! so the search keeps only the lesser of the two.

use rayon::prelude::*;

use super::space::Space;
use super::symmetry::Symmetries;
use crate::base::budget::Meter;
use crate::board::Move;
use crate::board::search::bidirectional::{Meeting, Outcome};
use crate::board::search::{Frontier, Halt, Seen, Side, Successors};

type Key = [u64; 1];

/// Fewer positions than this stay on one thread.
const LEAST_SHARED: usize = 8192;

/// A space in which a position and its image under the fold are one. Every move must be reversible.
pub struct Folded<'a> {
    pub space: &'a Space<Key>,
    pub symmetries: Symmetries,
}

impl Folded<'_> {
    #[inline(always)]
    fn twin(&self, key: Key) -> Key {
        match &self.symmetries.fold {
            Some(fold) => fold.image(key),
            None => key,
        }
    }

    #[inline(always)]
    fn lesser(&self, key: Key) -> Key {
        [key[0].min(self.twin(key)[0])]
    }

    /// The key whose mark holds a position's distance from a side.
    #[inline(always)]
    fn marked(&self, key: Key, side: Side) -> Key {
        match side {
            Side::Start => self.lesser(key),
            Side::Goal => self.lesser(self.symmetries.reversal.image(key)),
        }
    }

    /// As [`Seen::is_at`], for any position of the space and either side.
    pub fn is_at(&self, seen: &dyn Seen<Self>, key: &Key, side: Side, depth: usize) -> bool {
        seen.is_at(&self.marked(*key, side), Side::Start, depth)
    }

    /// Raises `ruled_out` as it goes: no solution has that many moves or fewer.
    pub fn search(
        &self,
        start: Key,
        seen: &mut dyn Seen<Self>,
        meter: &Meter,
        ruled_out: &mut usize,
    ) -> Result<Outcome<Key>, Halt> {
        let mut frontier = Frontier::new(Side::Start, vec![start], seen);
        let mut reachable = 0;
        while !frontier.layer.is_empty() {
            let marks = &*seen;
            let look_at = |keys: &[Key]| {
                let reversed: Vec<Key> =
                    keys.iter().map(|&key| self.marked(key, Side::Goal)).collect();
                let twins = keys.iter().filter(|&&key| self.twin(key) != key).count();
                (marks.has_any(&reversed, Side::Start), (keys.len() + twins) as u64)
            };
            let (has_met, positions) = frontier
                .layer
                .par_chunks(LEAST_SHARED)
                .map(look_at)
                .reduce(|| (false, 0), |left, right| (left.0 | right.0, left.1 + right.1));
            if has_met {
                return Ok(Outcome::Met(self.meeting(&frontier, seen)));
            }
            reachable += positions;
            *ruled_out = (2 * frontier.depth).max(*ruled_out);
            frontier.advance(self, seen, meter)?;
        }
        Ok(Outcome::Reachable(reachable))
    }

    /// The ends had not met a layer before, so the goal is as far from this layer as the start is, or
    /// one move nearer.
    fn meeting(&self, frontier: &Frontier<Self>, seen: &dyn Seen<Self>) -> Meeting<Key> {
        let depth = frontier.depth;
        let meeting_at = |behind: usize| {
            let met = frontier.layer.iter().filter(|key| self.is_at(seen, key, Side::Goal, behind));
            let keys = met.flat_map(|&key| [key, self.twin(key)]).collect();
            Meeting { keys, depth, length: depth + behind }
        };
        let mut meetings = (depth.saturating_sub(1)..=depth).map(meeting_at);
        meetings.find(|meeting| !meeting.keys.is_empty()).expect("the ends have met")
    }
}

impl Successors for Folded<'_> {
    type Key = Key;
    type Move = Move;

    #[inline(always)]
    fn neighbours(&self, key: &Key, side: Side, mut each: impl FnMut(Key)) {
        self.space.neighbours(
            key,
            side,
            #[inline(always)]
            |next| each(self.lesser(next)),
        );
    }

    fn moves(&self, key: &Key) -> Vec<(Move, Key)> {
        self.space.moves(key).into_iter().map(|(step, next)| (step, self.lesser(next))).collect()
    }

    fn most_moves(&self) -> usize {
        self.space.most_moves()
    }
}
