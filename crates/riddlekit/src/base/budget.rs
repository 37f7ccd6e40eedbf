//! What a search may spend, and the meter that holds it to that.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

/// Why a search stopped before it was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the search stopped at a limit: {}", self.name())]
#[non_exhaustive]
pub enum Limit {
    /// The host's deadline passed.
    Time,
    /// The search needed more memory than the budget gives.
    Memory,
    /// The host called the search off.
    Cancelled,
    /// The puzzle is too large for any exhaustive search.
    Size,
}

impl Limit {
    /// The limit's name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
            Self::Size => "size",
        }
    }
}

/// How far one stage of a long search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What the search is doing, in a few words.
    pub stage: &'static str,
    /// Pieces of work done in this stage.
    pub done: u64,
    /// Pieces of work in this stage.
    pub total: u64,
}

/// The host's limits on a search. The default has none.
#[derive(Clone, Default)]
pub struct Budget {
    memory: Option<u64>,
    stop: Option<Arc<dyn Fn() -> Option<Limit> + Send + Sync>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Budget {
    /// Stops a search before its tables and results pass about this many bytes.
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops a search once `stop` names a limit. It is asked very often, from any thread.
    pub fn with_stop(mut self, stop: impl Fn() -> Option<Limit> + Send + Sync + 'static) -> Self {
        self.stop = Some(Arc::new(stop));
        self
    }

    /// Reports the progress of large searches, from any thread.
    pub fn with_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// The limit on memory, in bytes, for a host that reads input within it.
    pub fn memory(&self) -> Option<u64> {
        self.memory
    }

    /// The same limit on memory, and a fixed number of checks in place of the host's stop. It
    /// bounds the little work that is worth doing after a search has been stopped.
    pub(crate) fn grace(&self, checks: u64) -> Self {
        Self { memory: self.memory, ..Self::default() }.capped(checks)
    }

    /// The same limits, and at most this many checks.
    pub(crate) fn capped(&self, checks: u64) -> Self {
        let (made, stop) = (AtomicU64::new(0), self.stop.clone());
        self.silent().with_stop(move || {
            let is_spent = made.fetch_add(1, Relaxed) >= checks;
            stop.as_ref().and_then(|stop| stop()).or(is_spent.then_some(Limit::Time))
        })
    }

    /// The same limits, for a small search inside a larger one that reports its own progress.
    pub(crate) fn silent(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// One search's spending against a budget.
#[doc(hidden)]
pub struct Meter<'a> {
    budget: &'a Budget,
    claimed: AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, claimed: AtomicU64::new(0) }
    }

    /// A meter on the same budget, for work whose memory is all given back before more is claimed.
    pub fn fresh(&self) -> Self {
        Self::new(self.budget)
    }

    #[inline]
    pub fn check(&self) -> Result<(), Limit> {
        self.budget.stop.as_ref().and_then(|stop| stop()).map_or(Ok(()), Err)
    }

    /// Counts memory that the search is about to hold.
    pub fn claim(&self, bytes: usize) -> Result<(), Limit> {
        let Some(most) = self.budget.memory else { return Ok(()) };
        let bytes = bytes as u64;
        if bytes > most {
            return Err(Limit::Memory);
        }
        if self.claimed.fetch_add(bytes, Relaxed) + bytes > most {
            self.claimed.fetch_sub(bytes, Relaxed);
            return Err(Limit::Memory);
        }
        Ok(())
    }

    /// Gives back memory that was claimed.
    pub fn release(&self, bytes: usize) {
        if self.budget.memory.is_some() {
            self.claimed.fetch_sub(bytes as u64, Relaxed);
        }
    }

    pub fn report(&self, stage: &'static str, done: u64, total: u64) {
        if let Some(report) = &self.budget.progress {
            report(Progress { stage, done, total });
        }
    }

    /// Maps `items` in order, until one fails. Heavy work is spread over the threads and reports
    /// its progress; light work stays on this thread, where it costs nothing extra.
    pub fn map<T: Sync, R: Send, E: Send>(
        &self,
        stage: &'static str,
        heavy: bool,
        items: &[T],
        work: impl Fn(&T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        if !heavy {
            // Collecting results would grow the list step by step.
            let mut results = Vec::with_capacity(items.len());
            for item in items {
                results.push(work(item)?);
            }
            return Ok(results);
        }
        let tally = self.tally(stage, items.len());
        // Items differ widely in cost, so the pieces are kept small enough to share out evenly.
        let piece = items.len().div_ceil(1024).max(1);
        let counted =
            |(index, item)| tally.count(usize::from(index % piece == 0) * piece, work(item));
        items.par_iter().enumerate().with_max_len(piece).map(counted).collect()
    }

    /// Starts a stage whose pieces are done by several threads.
    pub(crate) fn tally(&self, stage: &'static str, total: usize) -> Tally<'_> {
        self.report(stage, 0, total as u64);
        Tally { meter: self, stage, done: AtomicU64::new(0), total: total as u64 }
    }
}

/// Keeps what a search hands over, and stops it when that outgrows the budget's memory. It gives the
/// search's result, the items, and the limit if that was met.
pub(crate) fn collect<T, R>(
    budget: &Budget,
    heap_bytes: impl Fn(&T) -> usize,
    search: impl FnOnce(&mut dyn FnMut(T) -> ControlFlow<()>) -> R,
) -> (R, Vec<T>, Option<Limit>) {
    let (meter, mut items, mut limit) = (Meter::new(budget), Vec::new(), None);
    let result = search(&mut |item| {
        // The list may have doubled its room.
        limit = meter.claim(2 * size_of::<T>() + heap_bytes(&item)).err();
        if limit.is_some() {
            return ControlFlow::Break(());
        }
        items.push(item);
        ControlFlow::Continue(())
    });
    (result, items, limit)
}

pub(crate) struct Tally<'a> {
    meter: &'a Meter<'a>,
    stage: &'static str,
    done: AtomicU64,
    total: u64,
}

impl Tally<'_> {
    /// Reports that some pieces are done, and passes their result on.
    pub fn count<R>(&self, pieces: usize, result: R) -> R {
        if pieces > 0 {
            let done = self.done.fetch_add(pieces as u64, Relaxed) + pieces as u64;
            self.meter.report(self.stage, done.min(self.total), self.total);
        }
        result
    }
}
