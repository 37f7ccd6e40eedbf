//! Breadth-first search from both ends, the smaller first, or from the start alone if many positions
//! meet the goal.

use rustc_hash::FxHashSet;

use super::{Frontier, Halt, Seen, Side, Successors};
use crate::base::budget::Meter;

/// Up to this many positions, the search from the start takes no short cut to "impossible", since
/// having seen them all is the easiest ground to follow.
const MOST_FOR_A_PLAINER_GROUND: u64 = 20_000;

/// A test for lost positions is slow, and is given up once it leaves a layer this large.
const MOST_SIFTED: usize = 50_000;

pub struct Ends<'a, Key, IsGoal> {
    pub start: Key,
    /// The one position that meets the goal, if only one does.
    pub goal: Option<Key>,
    pub is_goal: IsGoal,
    /// Picks out some of the positions from which the goal cannot be reached.
    pub is_lost: Option<&'a dyn Fn(&Key) -> bool>,
}

/// Where the two ends met.
pub struct Meeting<Key> {
    /// Every position at `depth` that a shortest solution passes.
    pub keys: FxHashSet<Key>,
    pub depth: usize,
    /// The length of a shortest solution.
    pub length: usize,
}

pub enum Outcome<Key> {
    Met(Meeting<Key>),
    /// All this many positions that the start leads to were seen.
    Reachable(u64),
    /// All this many positions that lead to the goal were seen.
    Leading(u64),
    /// All that the start leads to were seen or lost.
    Lost,
}

/// Raises `ruled_out` as it goes: no solution has that many moves or fewer.
pub fn search<S: Successors>(
    source: &S,
    ends: Ends<S::Key, impl Fn(&S::Key) -> bool>,
    seen: &mut dyn Seen<S>,
    meter: &Meter,
    ruled_out: &mut usize,
) -> Result<Outcome<S::Key>, Halt> {
    let Ends { start, goal, is_goal, mut is_lost } = ends;
    let mut has_met = is_goal(&start);
    let mut has_sifted = false;
    let mut ahead = Frontier::new(Side::Start, vec![start], seen);
    let mut back = goal.map(|goal| Frontier::new(Side::Goal, vec![goal], seen));
    loop {
        let behind = back.as_ref().map_or(0, |back| back.depth);
        let is_meeting = |key: &&S::Key| match back {
            Some(_) => seen.is_at(key, Side::Goal, behind),
            None => is_goal(key),
        };
        if has_met || back.is_none() {
            let keys: FxHashSet<_> = ahead.layer.iter().filter(is_meeting).cloned().collect();
            if !keys.is_empty() {
                let depth = ahead.depth;
                return Ok(Outcome::Met(Meeting { keys, depth, length: depth + behind }));
            }
        }
        *ruled_out = (ahead.depth + behind).max(*ruled_out);
        if let Some(test) = is_lost.filter(|_| ahead.seen > MOST_FOR_A_PLAINER_GROUND) {
            let before = ahead.layer.len();
            ahead.layer.retain(|key| !test(key));
            has_sifted |= ahead.layer.len() < before;
            is_lost = is_lost.filter(|_| ahead.layer.len() < MOST_SIFTED);
        }
        if ahead.layer.is_empty() {
            return Ok(if has_sifted { Outcome::Lost } else { Outcome::Reachable(ahead.seen) });
        }
        has_met = match back.as_mut().filter(|back| back.layer.len() < ahead.layer.len()) {
            Some(back) if back.layer.is_empty() => {
                let proof = Outcome::Leading(back.seen);
                if ahead.seen > MOST_FOR_A_PLAINER_GROUND {
                    return Ok(proof);
                }
                match ahead.advance(source, seen, meter) {
                    Err(Halt::Limit(_)) => return Ok(proof),
                    advanced => advanced?,
                }
            }
            Some(back) => back.advance(source, seen, meter)?,
            None => ahead.advance(source, seen, meter)?,
        };
    }
}
