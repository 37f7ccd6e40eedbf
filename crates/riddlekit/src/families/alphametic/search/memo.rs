//! Remembering how many solutions lie below a node.
//!
//! That number depends only on the digits that are taken, and on what the digits so far mean for the
//! rules that are begun and not finished. Independent conditions leave no such rule between them,
//! and a sum whose letters may repeat leaves little more than a carry, so many nodes are alike.

use rustc_hash::FxHashMap;

use super::clause::Target;
use super::driver::Pace;
use super::int::Int;
use super::model::{LOW, Model};
use super::plan::Plan;
use super::state::State;

const MOST_FACTS: usize = 4;

/// What the memos of all threads may take together, and what an entry does while its table grows.
const MOST_BYTES: usize = 1 << 28;
const ENTRY_BYTES: usize = 160;

/// A plan counts on the memo at a depth with at most this many different nodes.
const MOST_STATES: f64 = 3e5;

/// A puzzle with more unknowns has no memo.
const MOST_UNKNOWNS: usize = 128;

/// A depth is given up when it has this many misses, beyond those that its hits have paid for.
const PATIENCE: i64 = 300;
const MISSES_A_HIT: i64 = 8;

/// A miss is not felt beside this much work.
const WORK_A_MISS: u64 = 200;

/// Something that the rest of the search depends on.
#[derive(Clone, Copy)]
enum Fact {
    Slot(usize),
    /// The slot of a rule without products, as far as its target can tell values apart.
    Sum(usize),
    Cursor(usize),
}

/// For each depth, the facts that sum a node up, if they are few.
#[derive(Default)]
pub struct Cuts(Vec<Option<Vec<Fact>>>);

impl Cuts {
    pub fn of<T: Int>(model: &Model<T>, plan: &Plan<T>) -> Self {
        if model.has_doubts || plan.levels.len() > MOST_UNKNOWNS {
            return Self::default();
        }
        let mut depth_of = vec![0; plan.levels.len()];
        plan.levels.iter().enumerate().for_each(|(depth, level)| depth_of[level.unknown] = depth);
        let cut = |depth: usize| {
            if plan.levels[depth].is_forced || !(2..plan.levels.len() - 1).contains(&depth) {
                return None;
            }
            let mut facts = Vec::new();
            for (index, rule) in model.rules.iter().enumerate() {
                let members = model.members(index);
                let placed =
                    members.iter().filter(|member| depth_of[member.unknown] < depth).count();
                let is_objective =
                    model.objective.as_ref().is_some_and(|objective| objective.rule == index);
                if !is_objective && (placed == 0 || placed == members.len()) {
                    continue;
                }
                rule.target()?;
                match (plan.roots.iter().find(|root| root.0 == index), &model.slots_of(index)[..]) {
                    (Some((_, root)), _) => facts.push(Fact::Cursor(root + placed)),
                    (None, [_]) => facts.push(Fact::Sum(index)),
                    (None, slots) => facts.extend(slots.iter().copied().map(Fact::Slot)),
                }
                if facts.len() > MOST_FACTS {
                    return None;
                }
            }
            Some(facts)
        };
        Self((0..plan.levels.len()).map(cut).collect())
    }

    /// At most how many different nodes there are at the depth of one, if they are few.
    pub fn states<T: Int>(
        &self,
        depth: usize,
        model: &Model<T>,
        plan: &Plan<T>,
        node: &State<T>,
    ) -> Option<f64> {
        let facts = self.0.get(depth)?.as_ref()?;
        let digits = f64::from(model.problem.rules.letter_digits().count_ones());
        let taken = (0..node.taken.count_ones()).map(f64::from);
        let mut states = taken.fold(1.0, |sets, chosen| sets * (digits - chosen) / (chosen + 1.0));
        let small = |value: T| value.try_into().ok().map(|value: i64| value as f64);
        for fact in facts {
            let Fact::Sum(rule) = *fact else { return None };
            let [low, high] = node.slots[rule].clone();
            states *= match model.rules[rule].target()? {
                Target::Multiple(modulus) => small(modulus.clone())?,
                Target::NotNegative => 2.0 + small(high - low)?,
                Target::Zero => {
                    let is_open =
                        |unknown| plan.levels[depth..].iter().any(|level| level.unknown == unknown);
                    let lowest =
                        model.members(rule).iter().find(|member| is_open(member.unknown))?;
                    1.0 + small((high - low) / T::power(model.base(), lowest.column))?
                }
                _ => return None,
            };
        }
        (states <= MOST_STATES).then_some(states)
    }

    #[inline(always)]
    pub fn has(&self, depth: usize) -> bool {
        self.0.get(depth).is_some_and(Option::is_some)
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    depth: usize,
    taken: u64,
    facts: [i64; MOST_FACTS],
}

pub struct Memo {
    /// At this size it starts afresh.
    most_entries: usize,
    counts: FxHashMap<Key, u64>,
    /// For each depth, its misses less what its hits have paid for.
    debts: Vec<i64>,
}

impl Memo {
    /// A memo for one thread.
    pub fn new(pace: &Pace) -> Self {
        let most_entries = pace.room(MOST_BYTES) / ENTRY_BYTES / rayon::current_num_threads();
        Self { most_entries, counts: FxHashMap::default(), debts: Vec::new() }
    }

    /// Forgives a miss that came with this much work.
    pub fn excuse(&mut self, depth: usize, work: u64) {
        self.debts[depth] -= i64::from(work >= WORK_A_MISS);
    }

    /// `None` where the node is not worth remembering.
    pub fn key<T: Int>(
        &mut self,
        cuts: &Cuts,
        depth: usize,
        model: &Model<T>,
        state: &State<T>,
    ) -> Option<Key> {
        self.debts.resize(cuts.0.len(), 0);
        let facts = cuts.0[depth].as_ref().filter(|_| self.debts[depth] < PATIENCE)?;
        let mut key = Key { depth, taken: state.taken, facts: [0; MOST_FACTS] };
        for (entry, fact) in key.facts.iter_mut().zip(facts) {
            let value = match *fact {
                Fact::Cursor(cursor) => T::of(state.cursors[cursor] as i64),
                Fact::Slot(slot) => state.slots[slot][LOW].clone(),
                Fact::Sum(rule) => {
                    match (model.rules[rule].target(), state.slots[rule][LOW].clone()) {
                        (Some(Target::Multiple(modulus)), low) => low % modulus.clone(),
                        (Some(Target::NotNegative), low) => low.min(T::default()),
                        (_, low) => low,
                    }
                }
            };
            *entry = value.try_into().ok()?;
        }
        Some(key)
    }

    /// The node's count, if it is known and spares the search. A list is spared only by a 0.
    pub fn recall(&mut self, key: &Key, counts_only: bool) -> Option<u64> {
        let count = self.counts.get(key).copied().filter(|&count| counts_only || count == 0);
        self.debts[key.depth] += if count.is_some() { -MISSES_A_HIT } else { 1 };
        count
    }

    pub fn keep(&mut self, key: Key, count: u64) {
        if self.counts.len() >= self.most_entries {
            self.counts.clear();
        }
        self.counts.insert(key, count);
    }
}
