//! One solution of a puzzle whose solutions are all equally long. The first that a depth-first search
//! finds is then the first of the shortest.

use rustc_hash::FxHashSet;

use super::Successors;
use crate::Limit;
use crate::base::budget::Meter;

/// How many positions are seen between two looks at the budget.
const STRIDE: usize = 4096;

pub enum Outcome<Move> {
    Solution(Vec<Move>),
    /// All this many positions that the start leads to were seen.
    Reachable(u64),
}

/// Looks for a solution of this length, which is not 0. It gives up past `most` positions.
pub fn search<S: Successors>(
    source: &S,
    start: S::Key,
    is_goal: impl Fn(&S::Key) -> bool,
    length: usize,
    most: usize,
    meter: &Meter,
) -> Result<Outcome<S::Move>, Limit> {
    let mut moves = Vec::new();
    let mut choices = vec![source.moves(&start).into_iter()];
    let mut seen = FxHashSet::from_iter([start]);
    while let Some(open) = choices.last_mut() {
        let Some((step, key)) = open.find(|(_, key)| !seen.contains(key)) else {
            choices.pop();
            continue;
        };
        moves.truncate(choices.len() - 1);
        moves.push(step);
        if moves.len() == length && is_goal(&key) {
            return Ok(Outcome::Solution(moves));
        }
        choices.push(source.moves(&key).into_iter());
        seen.insert(key);
        if seen.len() % STRIDE == 0 {
            meter.check().and_then(|()| meter.claim(STRIDE * 3 * source.key_bytes()))?;
            (seen.len() < most).then_some(()).ok_or(Limit::Size)?;
        }
    }
    Ok(Outcome::Reachable(seen.len() as u64))
}
