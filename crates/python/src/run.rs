//! Running a search with the GIL released, under its limits, and obeying Ctrl-C.
//!
//! Rayon's global pool does not survive a fork, so every search has a pool of its own that ends
//! with it. Nor can one call then wait behind another, past its own deadline.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use riddlekit::{Budget, Limit};

use crate::limits::Limits;

/// Most searches end within this time, and would spend much of it on starting threads.
const FIRST_TRY: Duration = Duration::from_millis(1);
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 8 << 20;

/// A shorter text is marked in less time than it may take to get the GIL back.
pub const LONG_TEXT_BYTES: usize = 16 << 10;

/// Gives the result of `search`, or the exception of a signal's handler.
///
/// The search is first tried briefly on this thread, and if that was too brief it starts again on
/// others. So it must have no effect but its result.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    limits: &Limits,
    search: impl Fn(&Budget) -> T + Send + Sync + 'static,
) -> PyResult<T> {
    let search = Arc::new(search);
    py.detach(|| match try_here(limits, search.clone())? {
        Some(result) => Ok(result),
        None => watch_threads(limits, search.clone()),
    })
}

/// As [`run`], with no first try: for a search that is surely long, or slow to wind down.
pub fn run_long<T: Send + 'static>(
    py: Python<'_>,
    limits: &Limits,
    search: impl Fn(&Budget) -> T + Send + Sync + 'static,
) -> PyResult<T> {
    py.detach(|| watch_threads(limits, Arc::new(search)))
}

fn try_here<T: Send + 'static>(
    limits: &Limits,
    search: Arc<impl Fn(&Budget) -> T + Send + Sync + 'static>,
) -> PyResult<Option<T>> {
    let (overran, end) = (Arc::new(AtomicBool::new(false)), Instant::now() + FIRST_TRY);
    let flag = overran.clone();
    let budget = budget(limits, move || {
        flag.fetch_or(Instant::now() >= end, Relaxed);
        flag.load(Relaxed)
    });
    // This thread is the pool's only worker, so that no parallel step reaches the global pool.
    let mut worker = None;
    let pool = ThreadPoolBuilder::new().num_threads(1).spawn_handler(|thread| {
        worker = Some(thread);
        Ok(())
    });
    let result = start(pool.build(), move || search(&budget))?;
    worker.expect("the pool has one thread").run();
    let result = unwound(result.recv().expect("the worker has done its one job"));
    Ok((!overran.load(Relaxed)).then_some(result))
}

fn watch_threads<T: Send + 'static>(
    limits: &Limits,
    search: Arc<impl Fn(&Budget) -> T + Send + Sync + 'static>,
) -> PyResult<T> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = interrupted.clone();
    let budget = budget(limits, move || flag.load(Relaxed));
    let pool = ThreadPoolBuilder::new().num_threads(limits.threads.map_or(0, usize::from));
    let result = start(pool.stack_size(STACK_BYTES).build(), move || search(&budget))?;
    loop {
        if let Ok(result) = result.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
            return Ok(unwound(result));
        }
        // An interrupted search winds down by itself, and nothing waits for that.
        if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
            interrupted.store(true, Relaxed);
            return Err(exception);
        }
    }
}

fn budget(limits: &Limits, is_called_off: impl Fn() -> bool + Send + Sync + 'static) -> Budget {
    let deadline = limits.deadline;
    Budget::default().with_memory(limits.max_memory).with_stop(move || {
        let late = deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| Limit::Time);
        late.or_else(|| is_called_off().then_some(Limit::Cancelled))
    })
}

/// Gives a pool its only job. Its workers end when that is done.
fn start<T: Send + 'static>(
    pool: Result<ThreadPool, ThreadPoolBuildError>,
    job: impl FnOnce() -> T + Send + 'static,
) -> PyResult<Receiver<thread::Result<T>>> {
    let pool = pool
        .map_err(|error| PyRuntimeError::new_err(format!("cannot start the threads: {error}")))?;
    let (sender, receiver) = sync_channel(1);
    // A panic that reached rayon would abort the interpreter.
    pool.spawn(move || _ = sender.send(catch_unwind(AssertUnwindSafe(job))));
    Ok(receiver)
}

fn unwound<T>(result: thread::Result<T>) -> T {
    result.unwrap_or_else(|panic| resume_unwind(panic))
}
