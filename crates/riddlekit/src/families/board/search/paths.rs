//! The shortest solutions, once the two ends of a search have met.

use std::ops::ControlFlow;

use dashu_int::UBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::frontier::{Seen, Side};
use super::space::{Key, Space};
use crate::Limit;
use crate::base::budget::Meter;
use crate::board::Move;

/// How many positions are handled between two looks at the budget.
const STRIDE: usize = 1024;

pub struct Paths<'a, K> {
    space: &'a Space<K>,
    seen: &'a dyn Seen<K>,
    meter: &'a Meter<'a>,
    /// The positions of shortest solutions, by depth, as far as the meeting. Past it, the marks
    /// from the goal say which moves lead there.
    early: Vec<FxHashSet<K>>,
    length: usize,
}

impl<'a, K: Key> Paths<'a, K> {
    /// `meeting` holds every position at `depth` that a solution of this length passes.
    pub fn new(
        space: &'a Space<K>,
        seen: &'a dyn Seen<K>,
        meter: &'a Meter<'a>,
        meeting: FxHashSet<K>,
        depth: usize,
        length: usize,
    ) -> Result<Self, Limit> {
        let mut early = vec![meeting];
        for depth in (0..depth).rev() {
            let mut layer = FxHashSet::default();
            for (index, key) in early[early.len() - 1].iter().enumerate() {
                if index % STRIDE == 0 {
                    meter.check()?;
                }
                space.neighbours(key, Side::Goal, |earlier, _| {
                    layer.extend(seen.is_at(&earlier, Side::Start, depth).then_some(earlier))
                });
            }
            meter.claim(size_of_val(&layer) + 2 * layer.len() * space.key_bytes())?;
            early.push(layer);
        }
        early.reverse();
        Ok(Self { space, seen, meter, early, length })
    }

    /// The moves from a position at a depth that keep to a shortest solution, in order.
    fn onward(&self, key: &K, depth: usize) -> impl Iterator<Item = (Move, K)> + use<'_, 'a, K> {
        self.space.moves(key).into_iter().filter(move |(_, next)| match self.early.get(depth + 1) {
            Some(layer) => layer.contains(next),
            None => self.seen.is_at(next, Side::Goal, self.length - depth - 1),
        })
    }

    pub fn count(&self) -> Result<UBig, Limit> {
        let mut ways: FxHashMap<K, UBig> =
            self.early[0].iter().map(|start| (start.clone(), UBig::ONE)).collect();
        let (entry_bytes, mut claimed) = (4 * (self.space.key_bytes() + size_of::<UBig>()), 0);
        for depth in 0..self.length {
            let mut next_ways = FxHashMap::<K, UBig>::default();
            for (index, (key, count)) in ways.iter().enumerate() {
                if index % STRIDE == 0 {
                    self.meter.check()?;
                    self.meter.claim((next_ways.len() * entry_bytes).saturating_sub(claimed))?;
                    claimed = claimed.max(next_ways.len() * entry_bytes);
                }
                self.onward(key, depth)
                    .for_each(|(_, next)| *next_ways.entry(next).or_default() += count);
            }
            self.meter.report("counting", depth as u64, self.length as u64);
            ways = next_ways;
        }
        Ok(ways.values().sum())
    }

    /// Hands over the solutions in order, until `each` breaks. No move that it tries is in vain.
    pub fn list(
        &self,
        start: &K,
        mut each: impl FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<(), Limit> {
        let (mut moves, mut choices) = (Vec::new(), vec![self.onward(start, 0)]);
        if self.length == 0 {
            let _ = each(&moves);
            return Ok(());
        }
        while let Some(open) = choices.last_mut() {
            let Some((step, key)) = open.next() else {
                choices.pop();
                continue;
            };
            moves.truncate(choices.len() - 1);
            moves.push(step);
            if moves.len() < self.length {
                choices.push(self.onward(&key, moves.len()));
            } else if each(&moves).is_break() {
                break;
            } else {
                self.meter.check()?;
            }
        }
        Ok(())
    }
}
