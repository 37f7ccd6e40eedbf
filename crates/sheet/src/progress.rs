//! How far a sheet has come, counted in its puzzles.

use std::cell::Cell;

use riddlekit::{Budget, Meter};

/// One stage of the work on a sheet.
pub struct Stage<'a> {
    meter: Meter<'a>,
    name: &'static str,
    total: usize,
    done: Cell<usize>,
    /// For the searches inside the stage, whose own counts would hide that of the puzzles.
    pub budget: Budget,
}

impl<'a> Stage<'a> {
    pub fn start(name: &'static str, total: usize, budget: &'a Budget) -> Self {
        let meter = Meter::new(budget);
        meter.report(name, 0, total as u64);
        let budget = budget.clone().with_progress(|_| {});
        Self { meter, name, total, done: Cell::new(0), budget }
    }

    /// Reports that so many puzzles are done. The count never falls.
    pub fn reach(&self, done: usize) {
        let done = done.min(self.total);
        if done > self.done.get() {
            self.done.set(done);
            self.meter.report(self.name, done as u64, self.total as u64);
        }
    }

    pub fn advance(&self) {
        self.reach(self.done.get() + 1);
    }
}
