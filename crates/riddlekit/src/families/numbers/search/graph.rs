//! All solutions at once, as a graph of goals and the ways to meet them. Expressions are built
//! from it afterwards, and so only for hits.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::backward::{Goal, Scan, Search, Way};
use super::hand::{Hand, Part};
use super::value::{Halt, Value};
use crate::numbers::Usage;

/// The most solutions that are kept in case the search is stopped.
const MOST_SIGHTINGS: usize = 1000;

/// Splits that are searched before their ways join the graph.
const BATCH: usize = 1 << 13;

/// The last steps of some solutions.
pub type Sightings<V> = Mutex<Vec<Way<Goal<V>>>>;

pub struct Graph<V> {
    /// The first `roots` goals are the target, one for each part that may make it.
    pub goals: IndexSet<Goal<V>, FxBuildHasher>,
    pub roots: usize,
    /// The goals, by the size of their parts.
    pub levels: Vec<Vec<usize>>,
    ways: Vec<Way<u32>>,
    spans: Vec<Range<usize>>,
}

impl<V: Value> Graph<V> {
    pub fn new(
        search: &Search<V>,
        target: &V,
        usage: Usage,
        sightings: Option<&Sightings<V>>,
    ) -> Result<Self, Halt> {
        let tables = &search.tables;
        let mut graph = Self {
            goals: IndexSet::with_capacity_and_hasher(28, FxBuildHasher),
            roots: 0,
            levels: vec![Vec::new(); tables.hand.len() + 1],
            ways: Vec::with_capacity(28),
            spans: Vec::with_capacity(28),
        };
        for part in tables.hand.usable(usage) {
            let possible = match tables.get(part) {
                Some(table) => table.find(target).is_some(),
                None => tables.domain.admit(target.clone()).is_some(),
            };
            if possible {
                graph.add(search, Goal { part, value: target.clone() });
            }
        }
        graph.roots = graph.goals.len();
        let mut batch = Vec::new();
        for size in (2..=tables.hand.len()).rev() {
            for index in 0..graph.levels[size].len() {
                let goal = graph.levels[size][index];
                let splits = tables.hand.splits(graph.goals[goal].part);
                batch.extend(splits.iter().map(|&few| (goal, few)));
                if batch.len() >= BATCH || index + 1 == graph.levels[size].len() {
                    graph.expand(search, &batch, sightings)?;
                    batch.clear();
                }
            }
        }
        Ok(graph)
    }

    /// The ways to meet a goal, with those first that a person would write last.
    pub fn ways(&self, goal: usize) -> &[Way<u32>] {
        &self.ways[self.spans[goal].clone()]
    }

    fn add(&mut self, search: &Search<V>, goal: Goal<V>) -> u32 {
        let size = search.tables.hand.size(goal.part);
        let (index, new) = self.goals.insert_full(goal);
        if new {
            self.levels[size].push(index);
            self.spans.push(0..0);
        }
        index as u32
    }

    /// Finds the ways for some goals. The batch holds every split of each, goal by goal.
    fn expand(
        &mut self,
        search: &Search<V>,
        batch: &[(usize, Part)],
        sightings: Option<&Sightings<V>>,
    ) -> Result<(), Halt> {
        let (hand, meter) = (search.tables.hand, search.tables.meter);
        let found = meter.map("searching", search.tables.is_heavy(), batch, |&(goal, few)| {
            let mut ways = Vec::new();
            let sightings = sightings.filter(|_| goal < self.roots);
            meter.check()?;
            let _ = search.scan(&self.goals[goal], few, Scan::Every, meter, &mut |way| {
                if let Some(sightings) = sightings {
                    let mut seen = sightings.lock().unwrap_or_else(PoisonError::into_inner);
                    let room = seen.len() < MOST_SIGHTINGS;
                    seen.extend(room.then(|| way.clone()));
                }
                ways.push(way);
                ControlFlow::<()>::Continue(())
            })?;
            meter
                .claim(ways.first().map_or(0, |way| ways.len() * (way.left.value.bytes() + 100)))?;
            Ok::<_, Halt>(ways)
        })?;
        let (mut rest, mut by_goal) = (&found[..], Vec::new());
        for splits in batch.chunk_by(|a, b| a.0 == b.0) {
            by_goal.push((splits[0].0, rest.split_off(..splits.len()).unwrap_or_default()));
        }
        let heavy = search.tables.is_heavy() && by_goal.len() > 16;
        let ordered = meter.map("searching", heavy, &by_goal, |(_, ways)| {
            meter.check().map(|()| self.ordered(hand, ways))
        })?;
        for (&(goal, _), ways) in by_goal.iter().zip(ordered) {
            let start = self.ways.len();
            for Way { left, op, right } in ways {
                let [left, right] = [left, right]
                    .map(|operand| operand.unwrap_or_else(|new| self.add(search, new.clone())));
                self.ways.push(Way { left, op, right });
            }
            self.spans[goal] = start..self.ways.len();
        }
        Ok(())
    }

    /// A goal's ways in order, each operand as its index or else as a goal that is still to be added.
    fn ordered<'w>(
        &self,
        hand: &Hand,
        ways: &'w [Vec<Way<Goal<V>>>],
    ) -> Vec<Way<Result<u32, &'w Goal<V>>>> {
        let bulk = |goal: &'w Goal<V>| (hand.size(goal.part), &goal.value, goal.part);
        let turned = |Way { left, op, right }: &'w Way<Goal<V>>| {
            if op.commutes() && bulk(left) < bulk(right) {
                (right, *op, left)
            } else {
                (left, *op, right)
            }
        };
        let mut ways: Vec<_> = ways.iter().flatten().map(turned).collect();
        // People add before they subtract, and go from large numbers to small ones.
        ways.sort_by_key(|&(_, op, right)| (op.commutes(), bulk(right), Reverse(op as u8)));
        let index = |goal| self.goals.get_index_of(goal).map(|index| index as u32).ok_or(goal);
        ways.into_iter()
            .map(|(left, op, right)| Way { left: index(left), op, right: index(right) })
            .collect()
    }
}
