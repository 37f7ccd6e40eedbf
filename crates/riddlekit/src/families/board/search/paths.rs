//! The shortest solutions, once the two ends of a search have met.

use std::ops::ControlFlow;

use dashu_int::UBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::bidirectional::Meeting;
use super::{Seen, Side, Successors};
use crate::Limit;
use crate::base::budget::Meter;

/// How many positions are handled between two looks at the budget.
const STRIDE: usize = 1024;

/// [`Seen::is_at`], however the marks are kept.
pub type IsAt<'a, Key> = &'a dyn Fn(&Key, Side, usize) -> bool;

pub struct Paths<'a, S: Successors> {
    source: &'a S,
    is_at: IsAt<'a, S::Key>,
    meter: &'a Meter<'a>,
    /// The positions of shortest solutions, by depth, as far as the meeting. Past it, the marks
    /// from the goal say which moves lead there.
    early: Vec<FxHashSet<S::Key>>,
    length: usize,
}

impl<'a, S: Successors> Paths<'a, S> {
    pub fn new(
        source: &'a S,
        is_at: IsAt<'a, S::Key>,
        meter: &'a Meter<'a>,
        Meeting { keys, depth, length }: Meeting<S::Key>,
    ) -> Result<Self, Limit> {
        let mut early = vec![keys];
        for depth in (0..depth).rev() {
            let mut layer = FxHashSet::default();
            for (index, key) in early[early.len() - 1].iter().enumerate() {
                if index % STRIDE == 0 {
                    meter.check()?;
                }
                source.neighbours(key, Side::Goal, |earlier| {
                    layer.extend(is_at(&earlier, Side::Start, depth).then_some(earlier))
                });
            }
            meter.claim(size_of_val(&layer) + 2 * layer.len() * source.key_bytes())?;
            early.push(layer);
        }
        early.reverse();
        Ok(Self { source, is_at, meter, early, length })
    }

    /// The moves from a position at a depth that keep to a shortest solution, in order.
    fn onward(
        &self,
        key: &S::Key,
        depth: usize,
    ) -> impl Iterator<Item = (S::Move, S::Key)> + use<'_, 'a, S> {
        self.source.moves(key).into_iter().filter(move |(_, next)| {
            match self.early.get(depth + 1) {
                Some(layer) => layer.contains(next),
                None => (self.is_at)(next, Side::Goal, self.length - depth - 1),
            }
        })
    }

    pub fn count(&self) -> Result<UBig, Limit> {
        let mut ways: FxHashMap<S::Key, UBig> =
            self.early[0].iter().map(|start| (start.clone(), UBig::ONE)).collect();
        let (entry_bytes, mut claimed) = (4 * (self.source.key_bytes() + size_of::<UBig>()), 0);
        for depth in 0..self.length {
            let mut next_ways = FxHashMap::<S::Key, UBig>::default();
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
        start: &S::Key,
        mut each: impl FnMut(&[S::Move]) -> ControlFlow<()>,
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

/// The first shortest solution from a position that a search from the goal saw at this depth.
pub fn descend<S: Successors>(
    source: &S,
    seen: &dyn Seen<S>,
    mut key: S::Key,
    depth: usize,
) -> Vec<S::Move> {
    let mut moves = Vec::with_capacity(depth);
    for depth in (0..depth).rev() {
        let mut choices = source.moves(&key).into_iter();
        let nearer = choices.find(|(_, next)| seen.is_at(next, Side::Goal, depth));
        let (step, next) = nearer.expect("the position was reached from the layer before");
        moves.push(step);
        key = next;
    }
    moves
}
