//! Settling a sum by a count alone, where the order of its solutions cannot matter:
//! they are not listed, or there is at most one.

use super::count::count;
use super::driver::{Goal, Halt, Outcome, Pace, Visit, deliver};
use super::weights::WeightedSum;
use crate::alphametic::puzzle::Problem;
use crate::base::budget::Meter;

/// A search of more nodes is left to the driver, which has threads and reports its progress.
const MOST_WORK: u64 = 200_000;

/// `None`, with nothing visited, if the sum needs the ordered search. Its values must fit in `i64`.
pub fn settle(problem: &Problem, goal: Goal, meter: &Meter, visit: &mut Visit) -> Option<Outcome> {
    let (sum, mut pace) = (WeightedSum::of(problem), Pace::allowing(MOST_WORK, meter));
    let mut example = goal.list.then(|| vec![0; problem.unknowns.len()]);
    let most = if goal.list { 2 } else { goal.most };
    let found = match count(&sum, most, example.as_deref_mut(), &mut pace) {
        Ok(found) => found?,
        Err(Halt::Spent) => return None,
        Err(halt) => return Some(Outcome { halt: Some(halt), ..Outcome::default() }),
    };
    let stop = match (found, example) {
        (2.., Some(_)) => return None,
        (1, Some(digits)) => deliver(&digits, visit).err(),
        _ => None,
    };
    let halt = stop.or((found >= goal.most).then_some(Halt::Enough));
    Some(Outcome { found, halt, ..Outcome::default() })
}
