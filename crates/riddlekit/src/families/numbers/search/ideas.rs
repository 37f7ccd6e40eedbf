//! Grouping formulas into ideas. Two solutions are one idea when taking out neutral steps can
//! shorten them to the same formula, or when they are linked by a chain of solutions that can.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::form::Form;
use super::neutral::Shortener;
use super::shards::Shards;
use super::value::{Halt, Overflow, Value};
use crate::Limit;
use crate::base::budget::Meter;

/// The fewest and the most solutions that are shortened before the results are linked. Long batches
/// take fewer locks, and short ones share out more evenly.
const BATCH: (usize, usize) = (128, 4096);

/// Marks the first formula of each idea. `is_short` tells those that leave a number out, as only
/// they can also be what another formula shortens to. `leaf` gives the value of each number.
pub fn first_of_each<V: Value, F: Form>(
    solutions: &[F],
    is_short: impl Fn(usize) -> bool + Sync,
    leaf: impl Fn(usize) -> Result<V, Overflow> + Sync,
    may_negate: bool,
    meter: &Meter,
) -> Result<Vec<bool>, Halt> {
    if solutions.len() < 2 {
        return Ok(vec![true; solutions.len()]);
    }
    meter.claim(solutions.len() * (size_of::<AtomicU32>() + 1))?;
    let shortener = Shortener::new(leaf, may_negate, meter)?;
    let groups = Groups::new(solutions.len().try_into().map_err(|_| Limit::Size)?);
    // For each short formula, the solution that reached it first. That one alone shortens it further,
    // and the others join its group. So the groups are the same whichever it is.
    let finders = Shards::<F, u32>::new(solutions.len());
    let link = |batch: Range<usize>| {
        let (mut reached, mut shorter) = (Vec::new(), Vec::new());
        let mut shorten = |form: &F, solution: u32, reached: &mut Vec<(F, u32)>| {
            shortener.shorten(form, &mut shorter)?;
            reached.extend(shorter.drain(..).map(|short| (short, solution)));
            Ok::<_, Halt>(())
        };
        for index in batch {
            match is_short(index) {
                true => reached.push((solutions[index].clone(), index as u32)),
                false => shorten(&solutions[index], index as u32, &mut reached)?,
            }
        }
        let (mut new, mut links) = (Vec::new(), Vec::new());
        meter.check()?;
        while !reached.is_empty() {
            finders.visit(&mut reached, |entry, solution| match entry {
                Entry::Occupied(finder) => links.push((solution, *finder.get())),
                Entry::Vacant(entry) => {
                    new.push((entry.key().clone(), solution));
                    entry.insert(solution);
                }
            });
            links.drain(..).for_each(|(a, b)| groups.unite(a, b));
            meter.check()?;
            meter.claim(new.len() * 2 * size_of::<(F, u32)>())?;
            for (form, solution) in new.drain(..) {
                shorten(&form, solution, &mut reached)?;
            }
        }
        Ok::<_, Halt>(())
    };
    let length = (solutions.len() / 64).clamp(BATCH.0, BATCH.1);
    let starts: Vec<usize> = (0..solutions.len()).step_by(length).collect();
    meter.map("grouping solutions", starts.len() > 4, &starts, |&start| {
        link(start..solutions.len().min(start + length))
    })?;
    Ok(groups.0.iter().zip(0..).map(|(parent, member)| parent.load(Relaxed) == member).collect())
}

/// A union-find that threads can share, in which the lowest member leads each group.
///
/// A parent is always a lower member of the same group, so even a stale one leads to the leader.
struct Groups(Vec<AtomicU32>);

impl Groups {
    fn new(members: u32) -> Self {
        Self((0..members).map(AtomicU32::new).collect())
    }

    fn leader(&self, mut member: u32) -> u32 {
        loop {
            let parent = self.0[member as usize].load(Relaxed);
            let grandparent = self.0[parent as usize].load(Relaxed);
            if parent == grandparent {
                return parent;
            }
            self.0[member as usize].store(grandparent, Relaxed);
            member = grandparent;
        }
    }

    fn unite(&self, mut a: u32, mut b: u32) {
        loop {
            (a, b) = (self.leader(a), self.leader(b));
            let (low, high) = (a.min(b), a.max(b));
            if a == b || self.0[high as usize].compare_exchange(high, low, Relaxed, Relaxed).is_ok()
            {
                return;
            }
        }
    }
}
