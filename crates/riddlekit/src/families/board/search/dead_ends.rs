//! Telling, with a bounded amount of work, from which positions the goal can still be reached.

use rustc_hash::FxHashMap;

use super::{Side, Successors};

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// It is on the path that is being followed.
    Open,
    Alive,
    Dead,
}

/// Depth-first searches that share what they learn, and one allowance.
pub struct DeadEnds<'a, S: Successors, IsGoal> {
    source: &'a S,
    is_goal: IsGoal,
    fates: FxHashMap<S::Key, Fate>,
    /// How many more moves may be made.
    allowance: usize,
}

impl<'a, S: Successors, IsGoal: Fn(&S::Key) -> bool> DeadEnds<'a, S, IsGoal> {
    pub fn new(source: &'a S, is_goal: IsGoal, allowance: usize) -> Self {
        Self { source, is_goal, fates: FxHashMap::default(), allowance }
    }

    /// Notes a position that is known to lead to the goal.
    pub fn note_alive(&mut self, key: &S::Key) {
        if self.allowance > 0 {
            self.fates.insert(key.clone(), Fate::Alive);
        }
    }

    /// Whether the goal cannot be reached from a position. `None` once the allowance is spent.
    pub fn is_dead(&mut self, key: &S::Key) -> Option<bool> {
        self.allowance = self.allowance.checked_sub(1)?;
        let mut pending = vec![key.clone()];
        // Each position of the path, with how many were pending before its successors.
        let mut path: Vec<(S::Key, usize)> = Vec::new();
        let mut closed = Vec::new();
        let mut has_cycle = false;
        loop {
            while let Some((key, _)) = path.pop_if(|(_, before)| *before == pending.len()) {
                self.fates.insert(key.clone(), Fate::Dead);
                closed.push(key);
            }
            let Some(key) = pending.pop() else { return Some(true) };
            match self.fates.get(&key) {
                Some(Fate::Dead) => {}
                Some(Fate::Open) => has_cycle = true,
                Some(Fate::Alive) => break,
                None if (self.is_goal)(&key) => break,
                None => {
                    let before = pending.len();
                    self.source.neighbours(&key, Side::Start, |next| pending.push(next));
                    self.allowance = self.allowance.saturating_sub(pending.len() - before);
                    if self.allowance == 0 {
                        return None;
                    }
                    self.fates.insert(key.clone(), Fate::Open);
                    path.push((key, before));
                }
            }
        }
        // A position that led back to the path only seemed to be dead.
        if has_cycle {
            closed.iter().for_each(|key| _ = self.fates.remove(key));
        }
        self.fates.extend(path.into_iter().map(|(key, _)| (key, Fate::Alive)));
        Some(false)
    }
}
