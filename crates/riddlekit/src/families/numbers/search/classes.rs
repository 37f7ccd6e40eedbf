//! From the graph to a list: the simplest tree of each class of like solutions.
//!
//! Likeness carries upwards: like operands give like results. So each goal keeps one tree for each
//! of its classes, and larger goals combine only those.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::backward::Way;
use super::choice::{Choice, LastStep, Record};
use super::cost;
use super::form::Form;
use super::graph::Graph;
use super::hand::Hand;
use super::shards::Shards;
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::cpu::prefetch;
use crate::numbers::expression::{Node, Tree};

/// Which trees of a goal are kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Every,
    /// All but those with brackets that change nothing, as in `a + (b - c)`.
    Leaning,
    /// The simplest of each formula.
    Formulas,
    /// The simplest sum and the simplest product.
    Simplest,
}

/// A goal with this many candidates is shared out over the threads.
const HEAVY: usize = 4096;

/// Candidates that are made between checks of the budget.
const BATCH: usize = 512;

/// A level of a large graph is shared out in this many blocks of goals.
const BLOCKS: usize = 128;

/// A map and the list that it becomes take about this many times the room of the list.
const MAP_ROOM: usize = 3;

/// A goal and one of its classes.
#[derive(Clone, Copy)]
pub struct Pick(u32, u32);

pub struct Classes<'a, F, R = Choice> {
    hand: &'a Hand,
    graph: &'a Graph,
    keep: Keep,
    meter: &'a Meter<'a>,
    /// The classes of some goals in a row. Those of each goal go from the simplest on.
    blocks: Vec<Vec<(F, R)>>,
    /// For each goal, its block and its place there.
    spans: Vec<(u32, Range<u32>)>,
}

impl<'a, F: Form, R: Record> Classes<'a, F, R> {
    pub fn new(
        hand: &'a Hand,
        graph: &'a Graph,
        keep: Keep,
        meter: &'a Meter<'a>,
    ) -> Result<Self, Limit> {
        let spans = Vec::with_capacity(graph.goals.len());
        let mut all = Self { hand, graph, keep, meter, blocks: Vec::new(), spans };
        for level in graph.levels.iter().filter(|level| !level.is_empty()) {
            let heavy = hand.is_heavy() && level.len() > 1;
            let length = if heavy { level.len().div_ceil(BLOCKS) } else { level.len() };
            let starts: Vec<usize> = level.clone().step_by(length).collect();
            let blocks = meter.map("writing solutions", heavy, &starts, |&start| {
                all.block(start..level.end.min(start + length))
            })?;
            for (classes, spans) in blocks {
                let block = all.blocks.len() as u32;
                all.spans.extend(spans.into_iter().map(|span| (block, span)));
                all.blocks.push(classes);
            }
        }
        Ok(all)
    }

    #[inline(always)]
    fn of(&self, goal: usize) -> &[(F, R)] {
        let (block, span) = &self.spans[goal];
        &self.blocks[*block as usize][span.start as usize..span.end as usize]
    }

    /// How many pairs of classes a way joins.
    #[inline(always)]
    fn pairs(&self, way: &Way<u32>) -> usize {
        let count = |goal: u32| self.spans[goal as usize].1.len();
        count(way.left).saturating_mul(count(way.right))
    }

    /// The classes of a way's operands are far apart, so those of a later way are fetched early.
    #[inline(always)]
    fn prefetch_after(&self, ways: &[Way<u32>], index: usize) {
        if let Some(way) = ways.get(index + 4) {
            for operand in [way.left, way.right] {
                self.of(operand as usize).first().inspect(|&class| prefetch(class));
            }
        }
    }

    fn claim(&self, classes: usize) -> Result<(), Limit> {
        self.meter.claim(classes.saturating_mul(size_of::<(F, R)>()))
    }

    #[expect(clippy::type_complexity)]
    fn block(&self, goals: Range<usize>) -> Result<(Vec<(F, R)>, Vec<Range<u32>>), Limit> {
        let (mut classes, mut spans) = (Vec::new(), Vec::with_capacity(goals.len()));
        let mut claimed = 0;
        for goal in goals {
            let start = classes.len();
            let ways = self.graph.ways(goal);
            let pairs = ways.iter().map(|way| self.pairs(way)).fold(0, usize::saturating_add);
            // Threads would contend to claim a little at a time.
            if pairs >= BATCH || start - claimed >= BATCH {
                self.meter.check()?;
                self.claim(start - std::mem::replace(&mut claimed, start))?;
            }
            self.add_classes(goal, pairs, &mut classes)?;
            let new = &mut classes[start..];
            if new.len() >= HEAVY {
                new.par_sort_unstable_by_key(|class| class.1);
            } else {
                new.sort_unstable_by_key(|class| class.1);
            }
            spans.push(start as u32..classes.len().try_into().map_err(|_| Limit::Size)?);
        }
        self.meter.check()?;
        self.claim(classes.len() - claimed)?;
        classes.shrink_to_fit();
        Ok((classes, spans))
    }

    /// Adds a goal's classes to a block, in no fixed order. Their memory is left to be claimed.
    fn add_classes(&self, goal: usize, pairs: usize, block: &mut Vec<(F, R)>) -> Result<(), Limit> {
        let part = self.graph.goals[goal].part;
        match self.keep {
            _ if self.hand.size(part) == 1 => {
                let leaf = if self.keep == Keep::Formulas { self.hand.leaf(part) } else { 0 };
                block.push((F::leaf(leaf), R::default()));
            }
            Keep::Formulas if pairs >= HEAVY => {
                self.add_formulas_in_parallel(goal, pairs, block)?
            }
            Keep::Formulas if pairs > 1 => {
                let mut best = FxHashMap::with_capacity_and_hasher(pairs, FxBuildHasher);
                self.each_candidate(goal, |form, record| _ = keep_best(best.entry(form), record))?;
                block.extend(best);
            }
            Keep::Simplest => {
                let start = block.len();
                self.each_candidate(goal, |kind, record| {
                    match block[start..].iter_mut().find(|class| class.0 == kind) {
                        Some((_, best)) => *best = record.min(*best),
                        None => block.push((kind, record)),
                    }
                })?;
            }
            _ => {
                let most = if pairs < BATCH { 0 } else { pairs.saturating_mul(2) };
                self.claim(most)?;
                self.each_candidate(goal, |form, record| block.push((form, record)))?;
                self.meter.release(most.saturating_mul(size_of::<(F, R)>()));
            }
        }
        Ok(())
    }

    fn each_candidate(&self, goal: usize, mut offer: impl FnMut(F, R)) -> Result<(), Limit> {
        let cost = cost::of_outline(self.graph.goals[goal].value);
        let ways = self.graph.ways(goal);
        for (index, way) in ways.iter().enumerate() {
            self.prefetch_after(ways, index);
            let pairs = self.pairs(way);
            for first in (0..pairs).step_by(BATCH) {
                if first + BATCH < pairs {
                    self.meter.check()?;
                }
                self.combine(cost, index, way, first..pairs.min(first + BATCH), &mut offer);
            }
        }
        Ok(())
    }

    /// The best of a formula's trees is the same in whatever order the threads offer them.
    fn add_formulas_in_parallel(
        &self,
        goal: usize,
        pairs: usize,
        block: &mut Vec<(F, R)>,
    ) -> Result<(), Limit> {
        let (meter, ways) = (self.meter, self.graph.ways(goal));
        let cost = cost::of_outline(self.graph.goals[goal].value);
        // The pairs of all ways are numbered in a row, and a batch is a run of those numbers.
        let mut starts = vec![0usize];
        for way in ways {
            starts.push(starts[starts.len() - 1].checked_add(self.pairs(way)).ok_or(Limit::Size)?);
        }
        let length = (pairs / 64).clamp(BATCH, 16 * BATCH);
        meter.claim(pairs / length * size_of::<usize>())?;
        let batches: Vec<usize> = (0..pairs).step_by(length).collect();
        let best = Shards::new(pairs);
        meter.map("writing solutions", true, &batches, |&first| {
            let (end, mut batch) = (pairs.min(first + length), Vec::with_capacity(length));
            let first_way = starts.partition_point(|&start| start <= first) - 1;
            for index in (first_way..ways.len()).take_while(|&index| starts[index] < end) {
                self.prefetch_after(ways, index);
                let start = starts[index];
                let run = first.max(start) - start..end.min(starts[index + 1]) - start;
                self.combine(cost, index, &ways[index], run, &mut |form, record| {
                    batch.push((form, record));
                });
            }
            let mut new = 0;
            best.visit(&mut batch, |entry, record| new += usize::from(keep_best(entry, record)));
            meter.check()?;
            self.claim(MAP_ROOM * new)
        })?;
        let maps = best.into_maps();
        let (start, count) = (block.len(), maps.iter().map(FxHashMap::len).sum());
        block.par_extend(rayon::iter::repeat_n(Default::default(), count));
        let mut rest = &mut block[start..];
        let room = |map: FxHashMap<F, R>| (rest.split_off_mut(..map.len()), map);
        maps.into_iter().map(room).collect::<Vec<_>>().into_par_iter().for_each(|(room, map)| {
            room.into_iter().flatten().zip(map).for_each(|(slot, class)| *slot = class);
        });
        meter.release(MAP_ROOM * count * size_of::<(F, R)>());
        meter.check()
    }

    /// Offers the trees of some pairs of classes, one from each operand of a way.
    #[inline(always)]
    fn combine(
        &self,
        cost: cost::Cost,
        index: usize,
        way: &Way<u32>,
        pairs: Range<usize>,
        offer: &mut impl FnMut(F, R),
    ) {
        let (op, lefts, rights) = (way.op, self.of(way.left as usize), self.of(way.right as usize));
        let turns = op.commutes() && way.left != way.right;
        let step = LastStep { cost, way: index as u32, op, turns };
        let (mut left, mut right) = match pairs.start {
            0 => (0, 0),
            start => (start / rights.len(), start % rights.len()),
        };
        for _ in pairs {
            let ((left_form, a), (right_form, b)) = (&lefts[left], &rights[right]);
            let (straight, turned) = R::of_step(step, (left as u32, a), (right as u32, b));
            let best = turned.map_or(straight, |turned| turned.min(straight));
            match self.keep {
                Keep::Formulas => offer(F::step(left_form, op, right_form), best),
                Keep::Simplest => offer(F::leaf(op.binds_tightly().into()), best),
                Keep::Every | Keep::Leaning => std::iter::once(straight)
                    .chain(turned)
                    .filter(|record| self.keep == Keep::Every || record.leans())
                    .for_each(|record| offer(F::default(), record)),
            }
            right += 1;
            if right == rights.len() {
                (left, right) = (left + 1, 0);
            }
        }
    }
}

/// Returns whether the form is new.
#[inline(always)]
fn keep_best<F, R: Record>(entry: Entry<F, R>, record: R) -> bool {
    let is_new = matches!(entry, Entry::Vacant(_));
    entry.and_modify(|kept| *kept = record.min(*kept)).or_insert(record);
    is_new
}

impl<F: Form> Classes<'_, F, ()> {
    /// How many classes a goal has.
    pub fn count(&self, goal: usize) -> usize {
        self.of(goal).len()
    }

    /// The formulas of the solutions, root by root. The other classes are freed first.
    pub fn into_formulas(mut self) -> Vec<F> {
        let roots = &self.graph.roots;
        let mut is_needed = vec![false; self.blocks.len()];
        roots.iter().for_each(|&root| is_needed[self.spans[root].0 as usize] = true);
        for (block, _) in self.blocks.iter_mut().zip(is_needed).filter(|(_, needed)| !needed) {
            *block = Vec::new();
        }
        let mut forms = Vec::with_capacity(roots.iter().map(|&root| self.of(root).len()).sum());
        for &root in roots {
            forms.extend(self.of(root).iter().map(|class| class.0.clone()));
        }
        forms
    }
}

impl<F: Form> Classes<'_, F> {
    /// The solutions: those with the fewest numbers first, and then the simplest.
    pub fn solutions(&self) -> Vec<Pick> {
        let picks =
            |&root: &usize| (0..self.of(root).len() as u32).map(move |n| Pick(root as u32, n));
        let mut picks: Vec<Pick> = self.graph.roots.iter().flat_map(picks).collect();
        let rank = |&pick: &Pick| (self.size(pick), self.class(pick).1.cost);
        match self.graph.roots.len() {
            ..=1 => {}
            _ if picks.len() >= HEAVY => picks.par_sort_by_key(rank),
            _ => picks.sort_by_key(rank),
        }
        picks
    }

    /// How many numbers a tree uses.
    pub fn size(&self, Pick(goal, _): Pick) -> usize {
        self.hand.size(self.graph.goals[goal as usize].part)
    }

    pub fn form(&self, pick: Pick) -> &F {
        &self.class(pick).0
    }

    pub fn tree(&self, pick: Pick) -> Tree {
        let mut tree = Tree::new();
        self.write(pick, &mut tree);
        tree
    }

    fn class(&self, Pick(goal, class): Pick) -> &(F, Choice) {
        &self.of(goal as usize)[class as usize]
    }

    fn write(&self, pick: Pick, tree: &mut Tree) {
        let (goal, choice) = (pick.0 as usize, self.class(pick).1);
        let Some(way) = self.graph.ways(goal).get(choice.way as usize) else {
            return tree.push(Node::leaf(self.hand.leaf(self.graph.goals[goal].part)));
        };
        let (left, right) = (Pick(way.left, choice.left), Pick(way.right, choice.right));
        self.write(if choice.swapped { right } else { left }, tree);
        self.write(if choice.swapped { left } else { right }, tree);
        tree.push(Node::step(way.op));
    }
}
