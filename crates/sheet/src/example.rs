//! The worked example: one more easy puzzle, which gives no question away.

use std::collections::BTreeSet;

use riddlekit::{Budget, Grade, InputError};

use crate::deal::Order;
use crate::entry::Entry;
use crate::progress::Stage;
use crate::{Error, Puzzles, Request, numbers};

/// How many puzzles an example is chosen from, besides those that may be questions.
const CANDIDATES: usize = 6;

pub fn choose(
    request: &Request,
    seed: u64,
    versions: &[Vec<Entry>],
    budget: &Budget,
) -> Result<Entry, Error> {
    let questions = || versions.iter().flatten();
    let asked: BTreeSet<_> = questions().map(|question| &question.reveals[0]).collect();
    let passed: BTreeSet<_> = questions().flat_map(|question| &question.reveals).collect();
    let is_safe = |entry: &Entry| !entry.reveals.iter().any(|name| asked.contains(name));
    // Where it can be helped, the example is not even the end of a question's solution.
    let is_ending = |entry: &Entry| passed.contains(&entry.reveals[0]);
    let (easy, many) = (Some(Grade::Easy), asked.len() + CANDIDATES);
    for (grade, count) in [(easy, CANDIDATES), (easy, many), (None, many)] {
        let stage = Stage::start("finding an example", count, budget);
        let order = Order { count, grade, seed: !seed, on_found: &|found| stage.reach(found) };
        let budget = &stage.budget;
        let pool = request.examples(&versions[0][0], order, budget)?;
        let mut ranked = Vec::new();
        for entry in pool.into_iter().filter(is_safe) {
            let is_roundabout = matches!(request.puzzles, Puzzles::Numbers(_))
                && numbers::is_roundabout(&entry.id, budget)?;
            ranked.push(((is_ending(&entry), is_roundabout), entry));
        }
        let best = ranked.into_iter().min_by(|(one_flaws, one), (other_flaws, other)| {
            one_flaws.cmp(other_flaws).then(one.by_difficulty(other))
        });
        if let Some((_, example)) = best {
            return Ok(example);
        }
    }
    let message = "each puzzle that is left would give a question away: ask for fewer questions";
    Err(InputError::new(message).about("example").into())
}
