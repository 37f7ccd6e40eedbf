//! Giving up the search for a puzzle that may not exist, and what to advise then.

use crate::base::text::either;
use crate::{Grade, Selection};

/// Tells a source when to give up its search for the next puzzle. It counts work, of which a unit
/// is about a microsecond, so that a set ends at the same place on any machine.
#[derive(Clone, Copy, Default)]
pub(crate) struct Patience {
    /// The work and the tries since the last puzzle.
    work: u64,
    tries: u64,
    /// The puzzles so far, and the work that they took.
    found: u64,
    earlier_work: u64,
}

impl Patience {
    /// The work that may go into the first puzzle.
    pub const FIRST: u64 = 5_000_000;

    /// However dear a try is, one alone says nothing of the rest.
    const FEWEST_TRIES: u64 = 8;

    /// The work that may go into the next puzzle. Once some are known to exist it is so far above
    /// the usual wait that chance does not end a set.
    pub fn allowance(&self) -> u64 {
        match self.earlier_work.checked_div(self.found) {
            None => Self::FIRST,
            Some(usual) => (2 * Self::FIRST).max(usual.saturating_mul(30)),
        }
    }

    pub fn spend(&mut self, tries: u64, work: u64) {
        self.tries += tries;
        self.work = self.work.saturating_add(work);
    }

    /// Starts the wait for another puzzle.
    pub fn renew(&mut self) {
        let earlier_work = self.earlier_work.saturating_add(self.work);
        *self = Self { found: self.found + 1, earlier_work, ..Self::default() };
    }

    pub fn has_run_out(&self) -> bool {
        self.work > self.allowance() && self.tries >= Self::FEWEST_TRIES
    }

    pub fn vain_tries(&self) -> Option<u64> {
        self.has_run_out().then_some(self.tries)
    }
}

/// How to have more puzzles: by asking for one of these other grades, by fewer shards, or by this
/// change to the deal.
pub(crate) fn advice(
    other_grades: impl IntoIterator<Item = Grade>,
    selection: &Selection,
    change: &str,
) -> String {
    let grades = either(other_grades);
    let grades = (!grades.is_empty()).then(|| format!("ask for {grades} puzzles, or "));
    let shards = selection.shard.map_or("", |_| "use fewer shards, or ");
    format!("{}{shards}{change}", grades.unwrap_or_default())
}

/// The same, from a source that does not know which other grades it has.
pub(crate) fn blind_advice(grade: Option<Grade>, selection: &Selection, change: &str) -> String {
    let grades = grade.map_or("", |_| "ask for another grade, or ");
    format!("{grades}{}", advice([], selection, change))
}
