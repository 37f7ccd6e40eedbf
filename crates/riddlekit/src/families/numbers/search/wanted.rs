//! Backwards from the target: every value that a solution could want of each large part of a hand.
//!
//! Given a step's result and one operand, the other is forced. So what is wanted of a part follows
//! from what is wanted of the larger parts, and from the tables of the numbers that those add. It
//! mirrors the tables: they grow up from single numbers, and this grows down from the whole hand.

use super::domain::{Need, Role, for_each_role};
use super::hand::Part;
use super::pairs;
use super::table::{Table, Values};
use super::tables::{HEAVY_STEPS, MOST_ROOM_AT_FIRST, Tables};
use super::value::{Halt, Value};
use crate::numbers::Usage;
use crate::numbers::rules::Op;

/// Marking a step's result in a sketch is about this many times cheaper than storing it.
const SKETCH_GAIN: f64 = 4.0;

/// How many new values are claimed at once.
const CLAIM_EVERY: usize = 1024;

/// For each part that has no table, the values that are wanted of it, if there are any.
pub type Wanted<V> = Vec<Option<Table<V>>>;

/// Finds what is wanted, and deepens the tables where that is the cheaper way to meet in the middle.
pub fn find<V: Value>(tables: &mut Tables<V>, target: &V, usage: Usage) -> Result<Wanted<V>, Halt> {
    let (hand, meter) = (tables.hand, tables.meter);
    meter.claim(hand.part_count() * size_of::<Option<Table<V>>>())?;
    let mut wanted: Wanted<V> = (0..hand.part_count()).map(|_| None).collect();
    for size in (2..=hand.len()).rev() {
        let parts = hand.parts_of_size(size);
        let mut steps = 0.0;
        if hand.is_heavy() && tables.depth() < size {
            for &part in parts {
                meter.check()?;
                steps += pairs_above(tables, &wanted, part) * tables.roles();
            }
            while tables.depth() < size && tables.steps_to_next_level()? * 1.1 < steps {
                tables.add_level()?;
            }
        }
        if tables.depth() >= size {
            break;
        }
        let target = Some(target).filter(|_| usage == Usage::Any || size == hand.len());
        let level = meter.map("searching", steps > HEAVY_STEPS, parts, |&part| {
            of_part(tables, &wanted, part, target)
        })?;
        for (&part, values) in parts.iter().zip(level) {
            wanted[part as usize] = values;
        }
    }
    Ok(wanted)
}

/// Each way to add numbers to a part: their table, and what is wanted of the part with them.
///
/// A part with no table is more than half the hand, so whatever is added to it has one.
fn above<'a, V: Value>(
    tables: &'a Tables<V>,
    wanted: &'a Wanted<V>,
    part: Part,
) -> impl Iterator<Item = [&'a Table<V>; 2]> {
    let added = tables.hand.parts_within(tables.hand.whole() - part);
    added.filter_map(move |few| Some([tables.get(few)?, wanted[(part + few) as usize].as_ref()?]))
}

fn pairs_above<V: Value>(tables: &Tables<V>, wanted: &Wanted<V>, part: Part) -> f64 {
    above(tables, wanted, part).map(|[few, results]| few.len() as f64 * results.len() as f64).sum()
}

fn of_part<V: Value>(
    tables: &Tables<V>,
    wanted: &Wanted<V>,
    part: Part,
    target: Option<&V>,
) -> Result<Option<Table<V>>, Halt> {
    let (domain, meter) = (tables.domain, tables.meter);
    meter.check()?;
    if tables.get(part).is_some() {
        return Ok(None);
    }
    let pairs = pairs_above(tables, wanted, part);
    let is_worth_a_sketch = tables.hand.size(part) == tables.depth() + 1
        && tables.pairs_within(part) < SKETCH_GAIN * pairs;
    let sketch = is_worth_a_sketch.then(|| tables.sketch(part)).flatten();
    let room =
        if sketch.is_some() { 8 } else { MOST_ROOM_AT_FIRST.min((4.0 * pairs + 2.0) as usize) };
    let mut values = Values::with_capacity(room);
    if let Some(target) = target.and_then(|target| domain.admit(target.clone())) {
        values.insert(target);
    }
    let mut claimed = 0;
    let mut claim = |values: &Values<V>, least: usize| {
        if values.len() < claimed + least {
            return Ok(());
        }
        let new = values.len() - std::mem::replace(&mut claimed, values.len());
        meter.claim(new * (values[claimed - 1].bytes() + Table::<V>::ENTRY_BYTES))
    };
    for [few, results] in above(tables, wanted, part) {
        pairs::sift(
            [few, results],
            domain.ops,
            sketch.as_ref(),
            meter,
            &mut |known, result, ops| {
                for_each_role!(role, ops, {
                    if let Need::Exactly(value) = role.need(&few[known], &results[result])?
                        && sketch.as_ref().is_none_or(|sketch| sketch.may_have(&value))
                        && let Some(value) = domain.admit(value)
                    {
                        values.insert(value);
                    }
                });
                Ok(claim(&values, CLAIM_EVERY)?)
            },
        )?;
    }
    claim(&values, 1)?;
    let values = (!values.is_empty()).then(|| Table::new(values));
    if values.as_ref().is_some_and(Table::has_zero) {
        list_what_zero_absorbs(tables, part)?;
    }
    Ok(values)
}

/// Where 0 is wanted of a part and a few of its numbers make 0, any value of the rest will do. So
/// the rest gets a whole table.
fn list_what_zero_absorbs<V: Value>(tables: &Tables<V>, part: Part) -> Result<(), Halt> {
    if tables.domain.ops.iter().any(Op::binds_tightly) {
        for &few in tables.hand.splits(part).iter() {
            if tables.of(few)?.has_zero() {
                tables.of(part - few)?;
            }
        }
    }
    Ok(())
}
