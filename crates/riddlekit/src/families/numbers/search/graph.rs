//! All solutions at once, as a graph of goals and the ways to meet them. Expressions are built
//! from it afterwards, and so only for hits.
//!
//! The large parts are settled from the smallest up: each keeps those of its wanted values that it
//! can make. Each of these is in some solution, as it was wanted for one. The parts with tables are
//! then settled from the largest down, for just the values that larger parts have used.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};

use super::backward::Way;
use super::hand::Part;
use super::table::Table;
use super::tables::Tables;
use super::value::{Halt, Outline, Value};
use super::wanted::{self, Wanted};
use super::ways::{Found, Operands, Order, Place};
use crate::numbers::Usage;

/// A value that some solution makes with all of a part.
pub struct Vertex {
    pub part: Part,
    pub value: Outline,
    list: u32,
    ways: Range<u32>,
}

pub struct Graph {
    /// From the smallest parts to the largest.
    pub goals: Vec<Vertex>,
    /// The goals that are the target, one for each part that makes it, in rising order.
    pub roots: Vec<usize>,
    /// The goals, by the size of their parts.
    pub levels: Vec<Range<usize>>,
    /// The ways of each part that has goals.
    lists: Vec<Vec<Way<u32>>>,
}

impl Graph {
    pub fn new<V: Value>(
        tables: &mut Tables<V>,
        target: &V,
        usage: Usage,
        order: Order,
    ) -> Result<Self, Halt> {
        let wanted = wanted::find(tables, target, usage)?;
        let mut draft = Draft::new(tables, wanted, order)?;
        draft.settle_large_parts()?;
        let root = |part| {
            let index = draft.table(part)?.position(target)? as u32;
            Some(draft.use_value(Place { part, index }))
        };
        let roots = tables.hand.usable(usage).filter_map(root).collect();
        draft.settle_small_parts()?;
        Ok(draft.finish(roots))
    }

    /// The ways to meet a goal, in the order that was asked for.
    #[inline]
    pub fn ways(&self, goal: usize) -> &[Way<u32>] {
        let Vertex { list, ways, .. } = &self.goals[goal];
        &self.lists[*list as usize][ways.start as usize..ways.end as usize]
    }

    pub fn bytes(&self) -> usize {
        let ways: usize = self.lists.iter().map(|ways| size_of_val(&ways[..])).sum();
        size_of_val(&self.goals[..]) + ways
    }
}

/// The goals of one part, and their ways.
#[derive(Default)]
struct Settled {
    goals: SmallVec<[SettledGoal; 1]>,
    /// Their operands are serial numbers.
    ways: Vec<Way<u32>>,
}

struct SettledGoal {
    /// In the part's table.
    index: u32,
    value: Outline,
    ways: Range<u32>,
}

/// A graph whose goals have no numbers yet. Meanwhile each value of each table has a serial number.
struct Draft<'a, V> {
    tables: &'a Tables<'a, V>,
    order: Order,
    /// For a large part, what is wanted of it; and once it is settled, only what it also makes.
    large: Wanted<V>,
    first_serials: Vec<u32>,
    serials: u32,
    /// For each value of the small parts, which come first, whether a way or the target uses it.
    used: Vec<AtomicBool>,
    settled: Vec<Settled>,
}

impl<'a, V: Value> Draft<'a, V> {
    fn new(tables: &'a Tables<'a, V>, large: Wanted<V>, order: Order) -> Result<Self, Halt> {
        let (mut first_serials, mut serials) = (Vec::with_capacity(large.len()), 0);
        for part in 0..=tables.hand.whole() {
            first_serials.push(serials);
            serials += tables.get(part).map_or(0, |table| table.len() as u32);
        }
        tables.meter.claim(large.len() * size_of::<Settled>() + 5 * serials as usize)?;
        let used = (0..serials).map(|_| AtomicBool::new(false)).collect();
        let settled = large.iter().map(|_| Settled::default()).collect();
        Ok(Self { tables, order, large, first_serials, serials, used, settled })
    }

    fn table(&self, part: Part) -> Option<&Table<V>> {
        self.tables.get(part).or(self.large[part as usize].as_ref())
    }

    /// Notes that a value is used, and gives its serial number.
    #[inline]
    fn use_value(&self, Place { part, index }: Place) -> u32 {
        let serial = self.first_serials[part as usize] + index;
        // Reading first lets threads share the cache line.
        if let Some(used) = self.used.get(serial as usize).filter(|used| !used.load(Relaxed)) {
            used.store(true, Relaxed);
        }
        serial
    }

    /// Does some work for each part of one size, given the tables as they stand.
    fn map_level<R: Send>(
        &self,
        size: usize,
        work: impl Fn(Part, &Operands<V>) -> Result<Option<R>, Halt> + Sync,
    ) -> Result<Vec<Option<R>>, Halt> {
        let Tables { hand, domain, meter, .. } = *self.tables;
        let tables: SmallVec<[_; 16]> = (0..=hand.whole()).map(|part| self.table(part)).collect();
        let operands = Operands { hand, domain, order: self.order, meter, tables: &tables };
        let heavy = hand.is_heavy() && size > 2;
        meter.map("searching", heavy, hand.parts_of_size(size), |&part| work(part, &operands))
    }

    fn settle_large_parts(&mut self) -> Result<(), Halt> {
        let hand = self.tables.hand;
        for size in self.tables.depth() + 1..=hand.len() {
            let level = self.map_level(size, |part, operands| {
                let Some(wanted) = &self.large[part as usize] else { return Ok(None) };
                let mut settled = self.settle(wanted, operands.ways(part, wanted)?)?;
                let made = settled.goals.iter().map(|goal| wanted[goal.index as usize].clone());
                let made = (made.len() > 0).then(|| Table::of(made));
                settled.goals.iter_mut().zip(0..).for_each(|(goal, index)| goal.index = index);
                Ok(Some((settled, made)))
            })?;
            for (&part, outcome) in hand.parts_of_size(size).iter().zip(level) {
                let Some((settled, made)) = outcome else { continue };
                self.first_serials[part as usize] = self.serials;
                self.serials += settled.goals.len() as u32;
                self.settled[part as usize] = settled;
                self.large[part as usize] = made;
            }
        }
        Ok(())
    }

    fn settle_small_parts(&mut self) -> Result<(), Halt> {
        let hand = self.tables.hand;
        for size in (1..=hand.len()).rev() {
            if hand.parts_of_size(size).iter().any(|&part| self.tables.get(part).is_some()) {
                let level =
                    self.map_level(size, |part, operands| self.settle_used(part, operands))?;
                for (&part, settled) in hand.parts_of_size(size).iter().zip(level) {
                    if let Some(settled) = settled {
                        self.settled[part as usize] = settled;
                    }
                }
            }
        }
        Ok(())
    }

    fn settle_used(&self, part: Part, operands: &Operands<V>) -> Result<Option<Settled>, Halt> {
        let Some(table) = self.tables.get(part) else { return Ok(None) };
        let used = &self.used[self.first_serials[part as usize] as usize..][..table.len()];
        let indices: SmallVec<[_; 8]> =
            (0..used.len()).filter(|&index| used[index].load(Relaxed)).collect();
        if indices.is_empty() {
            return Ok(None);
        }
        if operands.hand.size(part) == 1 {
            let leaf = SettledGoal { index: 0, value: Outline::of(&table[0]), ways: 0..0 };
            return Ok(Some(Settled { goals: smallvec![leaf], ways: Vec::new() }));
        }
        let results = Table::of(indices.iter().map(|&index| table[index].clone()));
        let mut settled = self.settle(&results, operands.ways(part, &results)?)?;
        settled.goals.iter_mut().for_each(|goal| goal.index = indices[goal.index as usize] as u32);
        Ok(Some(settled))
    }

    /// A goal for each of `results` that has ways, under its index there.
    fn settle(&self, results: &Table<V>, found: Vec<Found>) -> Result<Settled, Halt> {
        let (mut goals, mut end) = (SmallVec::new(), 0);
        for ways in found.chunk_by(|a, b| a.result == b.result) {
            let (index, start) = (ways[0].result, end);
            end += ways.len() as u32;
            let value = Outline::of(&results[index as usize]);
            goals.push(SettledGoal { index, value, ways: start..end });
        }
        let way = |&Found { way: Way { left, op, right }, .. }| Way {
            left: self.use_value(left),
            op,
            right: self.use_value(right),
        };
        let ways: Vec<_> = found.iter().map(way).collect();
        self.tables.meter.release(size_of_val(&found[..]));
        self.tables.meter.claim(size_of_val(&ways[..]) + 2 * size_of_val(&goals[..]))?;
        Ok(Settled { goals, ways })
    }

    /// Numbers the goals, and puts those numbers in place of the serial ones.
    fn finish(mut self, roots: Vec<u32>) -> Graph {
        let hand = self.tables.hand;
        let mut numbers = vec![0; self.serials as usize];
        let mut goals = Vec::with_capacity(self.settled.iter().map(|part| part.goals.len()).sum());
        let (mut levels, mut lists) =
            (Vec::with_capacity(hand.len() + 1), Vec::with_capacity(hand.part_count()));
        for size in 0..=hand.len() {
            let start = goals.len();
            for &part in hand.parts_of_size(size) {
                let settled = std::mem::take(&mut self.settled[part as usize]);
                if settled.goals.is_empty() {
                    continue;
                }
                for SettledGoal { index, value, ways } in settled.goals {
                    let serial = self.first_serials[part as usize] + index;
                    numbers[serial as usize] = goals.len() as u32;
                    goals.push(Vertex { part, value, list: lists.len() as u32, ways });
                }
                lists.push(settled.ways);
            }
            levels.push(start..goals.len());
        }
        let renumber = |ways: &mut Vec<Way<u32>>| {
            for way in ways {
                way.left = numbers[way.left as usize];
                way.right = numbers[way.right as usize];
            }
        };
        if hand.is_heavy() {
            lists.par_iter_mut().for_each(renumber);
        } else {
            lists.iter_mut().for_each(renumber);
        }
        let roots = roots.iter().map(|&serial| numbers[serial as usize] as usize).collect();
        Graph { goals, roots, levels, lists }
    }
}
