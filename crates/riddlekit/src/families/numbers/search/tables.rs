//! Forwards: every value that each small part of a hand can make.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::domain::{Domain, Role, for_each_role};
use super::hand::{Hand, Part};
use super::pairs;
use super::sketch::Sketch;
use super::table::{Table, Values};
use super::value::{Halt, Value};
use crate::base::budget::Meter;
use crate::numbers::rules::Op;

/// Storing a value costs about as much as this many look-ups.
const STORE_COST: f64 = 8.0;

/// For less than this share of a search, it is not worth working out whether a table would pay.
const LEAST_SEARCHES: f64 = 0.01;

/// The most that one level of tables may take when it is built only to save time.
const MOST_SPARE_BYTES: f64 = 200e6;

/// For one search of a hand of these sizes, sketches serve better than any more tables.
const SKETCHED: RangeInclusive<usize> = 5..=6;

/// A set of values that may grow larger starts with room for this many.
pub const MOST_ROOM_AT_FIRST: usize = 1024;

/// Work of this many steps is worth spreading over threads.
pub const HEAVY_STEPS: f64 = 3e4;

pub struct Tables<'a, V> {
    pub hand: &'a Hand,
    pub domain: Domain,
    pub meter: &'a Meter<'a>,
    /// The hand's distinct numbers.
    pub leaves: Vec<V>,
    tables: Vec<OnceLock<Table<V>>>,
    /// For each part, or for none: a sketch, if the part is one number larger than the tables.
    sketches: Vec<Option<Sketch>>,
    depth: usize,
}

impl<'a, V: Value> Tables<'a, V> {
    /// Builds the tables for parts of up to half the hand, so that every split has one.
    pub fn new(hand: &'a Hand, domain: Domain, meter: &'a Meter<'a>) -> Result<Self, Halt> {
        meter.claim(hand.part_count() * size_of::<OnceLock<Table<V>>>())?;
        let leaves = hand.numbers.iter().map(V::from_number).collect::<Result<_, _>>()?;
        let tables = std::iter::repeat_with(OnceLock::new).take(hand.part_count()).collect();
        let mut tables =
            Self { hand, domain, meter, leaves, tables, sketches: Vec::new(), depth: 0 };
        while tables.depth < (hand.len() / 2).max(1) {
            tables.add_level()?;
        }
        Ok(tables)
    }

    /// Builds larger tables for as long as that is cheaper than doing without them in `searches`
    /// backward searches of the whole hand.
    pub fn deepen(&mut self, searches: f64) -> Result<(), Halt> {
        if SKETCHED.contains(&self.hand.len()) && searches == 1.0 {
            self.sketches = self.sketch_next_level().unwrap_or_default();
            if !self.sketches.is_empty() {
                return Ok(());
            }
        }
        while searches >= LEAST_SEARCHES && self.depth < self.hand.len() {
            let steps = self.steps_to_next_level()?;
            // About half of all steps give a new value.
            let bytes = steps / 2.0 * (self.leaves[0].bytes() + Table::<V>::ENTRY_BYTES) as f64;
            if steps * STORE_COST >= searches * self.steps_to_search()?
                || bytes > MOST_SPARE_BYTES
                || self.meter.claim(2 * bytes as usize).is_err()
            {
                break;
            }
            self.meter.release(2 * bytes as usize);
            self.add_level()?;
        }
        Ok(())
    }

    fn sketch_next_level(&self) -> Option<Vec<Option<Sketch>>> {
        let mut sketches: Vec<_> = self.tables.iter().map(|_| None).collect();
        for &part in self.hand.parts_of_size(self.depth + 1) {
            sketches[part as usize] = Some(self.sketch(part)?);
        }
        Some(sketches)
    }

    /// A sketch of all values of a part one number larger than the tables, if doubles can hold them
    /// and there is memory for it.
    pub fn sketch(&self, part: Part) -> Option<Sketch> {
        // Each pair has five results, and about half of all results are new.
        let room = (2.5 * self.pairs_within(part)) as usize;
        self.meter.claim(room.saturating_mul(Sketch::MOST_BYTES_A_VALUE)).ok()?;
        let mut sketch = Sketch::new(room);
        for &few in self.hand.splits(part).iter() {
            self.meter.check().ok()?;
            pairs::mark_steps(self.get(few)?, self.get(part - few)?, &mut sketch)?;
        }
        Some(sketch)
    }

    /// Whether a part's sketch shows that it cannot make a value.
    #[inline(always)]
    pub fn rules_out(&self, part: Part, value: &V) -> bool {
        matches!(self.sketches.get(part as usize), Some(Some(sketch)) if !sketch.may_have(value))
    }

    /// Every part up to this size has its table.
    pub fn depth(&self) -> usize {
        self.depth
    }

    #[inline]
    pub fn get(&self, part: Part) -> Option<&Table<V>> {
        self.tables[part as usize].get()
    }

    /// A part's table, which is built now if it is missing.
    #[inline]
    pub fn of(&self, part: Part) -> Result<&Table<V>, Halt> {
        if let Some(table) = self.get(part) {
            return Ok(table);
        }
        let table = self.build(part)?;
        Ok(self.tables[part as usize].get_or_init(|| table))
    }

    /// Any one value of a part, for a step in which it is multiplied by 0 or divides 0.
    pub fn any_value(&self, part: Part, divisor: bool) -> Result<Option<V>, Halt> {
        let fits = |value: &V| !divisor || value.sign().is_ne();
        let mut members = self.hand.members(part).map(|index| self.leaves[index].clone());
        let chain = members.next().and_then(|first| {
            members.try_fold(first, |so_far, next| {
                let step = |op| self.domain.step(op, &next, &so_far).ok().flatten();
                self.domain.ops.iter().filter_map(step).find(fits)
            })
        });
        match chain.filter(fits) {
            Some(value) => Ok(Some(value)),
            None => Ok(self.of(part)?.iter().find(|value| fits(value)).cloned()),
        }
    }

    pub fn add_level(&mut self) -> Result<(), Halt> {
        let heavy = self.hand.is_heavy() && self.steps_to_next_level()? > HEAVY_STEPS;
        let parts = self.hand.parts_of_size(self.depth + 1);
        self.meter.map("listing values", heavy, parts, |&part| self.of(part).map(|_| ()))?;
        self.depth += 1;
        Ok(())
    }

    fn build(&self, part: Part) -> Result<Table<V>, Halt> {
        let room = (3.0 * self.pairs_within(part)) as usize;
        let mut table = Values::with_capacity(MOST_ROOM_AT_FIRST.min(room.saturating_add(3)));
        if self.hand.size(part) == 1 {
            table.insert(self.leaves[self.hand.leaf(part)].clone());
        }
        let mut claimed = 0;
        for &few in self.hand.splits(part).iter() {
            let (few, many) = (self.of(few)?, self.of(part - few)?);
            for known in few.iter() {
                for (index, other) in many.iter().enumerate() {
                    for_each_role!(role, self.domain.ops, {
                        let (left, right) = role.arrange(known, other);
                        if let Some(value) = self.domain.step(role.op, left, right)? {
                            table.insert(value);
                        }
                    });
                    if index % 256 == 0 && table.len() > 32 {
                        self.meter.check()?;
                        let bytes = table.last().map_or(0, V::bytes) + Table::<V>::ENTRY_BYTES;
                        self.meter.claim((table.len() - claimed) * bytes)?;
                        claimed = table.len();
                    }
                }
            }
        }
        Ok(Table::new(table))
    }

    fn len_of(&self, part: Part) -> f64 {
        self.get(part).map_or(0, |table| table.len()) as f64
    }

    /// How many steps there are on two values.
    pub fn roles(&self) -> f64 {
        self.domain.ops.iter().map(|op| if op.commutes() { 1.0 } else { 2.0 }).sum()
    }

    /// How many pairs of values can be the operands of a part's last step, as far as they have tables.
    pub fn pairs_within(&self, part: Part) -> f64 {
        let split = |&few: &Part| self.len_of(few) * self.len_of(part - few);
        self.hand.splits(part).iter().map(split).sum()
    }

    pub fn steps_to_next_level(&self) -> Result<f64, Halt> {
        let mut pairs = 0.0;
        for &part in self.hand.parts_of_size(self.depth + 1) {
            self.meter.check()?;
            pairs += self.pairs_within(part);
        }
        Ok(pairs * self.roles())
    }

    /// The look-ups in a backward search of the whole hand that finds and remembers nothing.
    fn steps_to_search(&self) -> Result<f64, Halt> {
        let (mut steps, roles) = (vec![1.0; self.hand.part_count()], self.roles());
        for size in self.depth + 1..=self.hand.len() {
            for &part in self.hand.parts_of_size(size) {
                self.meter.check()?;
                let split = |&few: &Part| self.len_of(few) * steps[(part - few) as usize];
                steps[part as usize] =
                    roles * self.hand.splits(part).iter().map(split).sum::<f64>();
            }
        }
        Ok(steps[self.hand.whole() as usize])
    }
}
