//! The last steps by which a part of a hand makes some values.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::backward::Way;
use super::domain::{Domain, Need, Role, for_each_role};
use super::hand::{Hand, Part};
use super::pairs;
use super::table::Table;
use super::value::{Halt, Value};
use crate::base::budget::Meter;
use crate::numbers::Ops;
use crate::numbers::rules::Op;

/// How many new ways are claimed at once.
const CLAIM_EVERY: usize = 1024;

/// So few ways are sorted in place sooner than they are counted and copied.
const SHORT_SORT: usize = 20;

/// A sort of this many ways is shared out, and checks the budget first.
const LONG_SORT: usize = 1024;

/// Fewer parts of one size than this are too few to keep the threads busy, so each is shared out.
const FEW_PARTS: usize = 16;

/// How the ways to one result are arranged.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// Those that a person would write last come first.
    AsWritten,
    /// As they are found, which is enough for counting.
    AsFound,
}

/// A value, by its index in the table of its part.
#[derive(Clone, Copy)]
pub struct Place {
    pub part: Part,
    pub index: u32,
}

/// A way, and the index of the result that it gives.
#[derive(Clone, Copy)]
pub struct Found {
    pub result: u32,
    pub way: Way<Place>,
}

/// What is known of the smaller parts.
pub struct Operands<'a, V> {
    pub hand: &'a Hand,
    pub domain: Domain,
    pub order: Order,
    pub meter: &'a Meter<'a>,
    /// For each part, values that it makes. All that a solution can use are among them.
    pub tables: &'a [Option<&'a Table<V>>],
}

impl<V: Value> Operands<'_, V> {
    /// Every way for a part to make one of `results`, result by result. Their memory stays claimed.
    pub fn ways(&self, part: Part, results: &Table<V>) -> Result<Vec<Found>, Halt> {
        let hand = self.hand;
        let is_shared = hand.is_heavy() && hand.parts_of_size(hand.size(part)).len() < FEW_PARTS;
        let search = |splits: &[Part]| {
            self.meter.check()?;
            let mut found = Vec::new();
            for &few in splits {
                self.search_split(few, part - few, results, &mut found)?;
            }
            self.meter.claim(found.len() % CLAIM_EVERY * size_of::<Found>())?;
            Ok::<_, Halt>(found)
        };
        let splits = hand.splits(part);
        let mut found = if is_shared {
            let lists = splits.par_chunks(4).with_max_len(1).map(search);
            self.group_by_result(&lists.collect::<Result<Vec<_>, _>>()?, results.len())?
        } else {
            let mut found = search(&splits)?;
            if found.len() <= SHORT_SORT {
                found.sort_unstable_by_key(|found| found.result);
                found
            } else {
                self.group_by_result(&[found], results.len())?
            }
        };
        if self.order == Order::AsWritten {
            // People add before they subtract, and go from large numbers to small ones. Only the
            // ways to multiply by 0 differ in nothing but their left operand.
            let rank = |&Found { way: Way { left, op, right }, .. }: &Found| {
                (op.commutes(), self.bulk(right), Reverse(op as u8), left.index)
            };
            for ways in found.chunk_by_mut(|a, b| a.result == b.result) {
                if ways.len() < LONG_SORT {
                    ways.sort_unstable_by_key(rank);
                } else {
                    self.meter.check()?;
                    ways.par_sort_unstable_by_key(rank);
                }
            }
        }
        Ok(found)
    }

    /// A counting sort.
    fn group_by_result(&self, lists: &[Vec<Found>], results: usize) -> Result<Vec<Found>, Halt> {
        let all = || lists.iter().flatten();
        let Some(&first) = all().next() else { return Ok(Vec::new()) };
        let mut starts = vec![0; results + 1];
        all().for_each(|found| starts[found.result as usize + 1] += 1);
        (0..results).for_each(|result| starts[result + 1] += starts[result]);
        self.meter.claim(starts[results] * size_of::<Found>())?;
        let mut grouped = vec![first; starts[results]];
        for &found in all() {
            let start = &mut starts[found.result as usize];
            grouped[*start] = found;
            *start += 1;
        }
        // The lists are about to be freed.
        self.meter.release(size_of_val(&grouped[..]));
        Ok(grouped)
    }

    #[inline(always)]
    fn bulk(&self, Place { part, index }: Place) -> (usize, &V, Part) {
        let table = self.tables[part as usize].expect("an operand is in a table");
        (self.hand.size(part), &table[index as usize], part)
    }

    /// Of a step's result and its operands, any two give the third. So this goes through the two
    /// smaller tables, and looks the third value up in the largest.
    fn search_split(
        &self,
        few: Part,
        many: Part,
        results: &Table<V>,
        found: &mut Vec<Found>,
    ) -> Result<(), Halt> {
        let (Some(knowns), Some(others)) = (self.tables[few as usize], self.tables[many as usize])
        else {
            return Ok(());
        };
        let mut keep = |role: Role, known: usize, other: usize, result: usize| {
            // Between equal halves, each step turns up once from either side.
            let is_repeat = !role.known_first || role.op.commutes() && known < other;
            if few == many && is_repeat {
                return Ok(());
            }
            let known = Place { part: few, index: known as u32 };
            let other = Place { part: many, index: other as u32 };
            let (mut left, mut right) = role.arrange(known, other);
            if role.op.commutes() && self.bulk(left) < self.bulk(right) {
                std::mem::swap(&mut left, &mut right);
            }
            found.push(Found { result: result as u32, way: Way { left, op: role.op, right } });
            match found.len() % CLAIM_EVERY {
                0 => self.meter.claim(CLAIM_EVERY * size_of::<Found>()),
                _ => Ok(()),
            }
        };
        let (ops, meter) = (self.domain.ops, self.meter);
        // Every value in a table fits, so one that overflows is not there.
        if others.len() < results.len() {
            let mut forwards = |known: usize, other: usize, ops: Ops| {
                for_each_role!(role, ops, {
                    let (left, right) = role.arrange(&knowns[known], &others[other]);
                    if (role.op != Op::Div || right.sign().is_ne())
                        && let Ok(value) = V::apply(role.op, left, right)
                        && let Some(result) = results.position(&value)
                    {
                        keep(role, known, other, result)?;
                    }
                });
                Ok(())
            };
            return pairs::sift([knowns, others], ops, Some(&results.sketch), meter, &mut forwards);
        }
        let mut backwards = |known: usize, result: usize, ops: Ops| {
            for_each_role!(role, ops, {
                match role.need(&knowns[known], &results[result]) {
                    Ok(Need::Exactly(value)) => {
                        if let Some(other) = others.position(&value) {
                            keep(role, known, other, result)?;
                        }
                    }
                    Ok(Need::Anything) => {
                        for (other, value) in others.iter().enumerate() {
                            if role.op != Op::Div || value.sign().is_ne() {
                                keep(role, known, other, result)?;
                            }
                        }
                    }
                    Ok(Need::Nothing) | Err(_) => {}
                }
            });
            Ok(())
        };
        pairs::sift([knowns, results], ops, Some(&others.sketch), meter, &mut backwards)
    }
}
