//! The options that every command has: the form of the output, and what a search may take.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use riddlekit::midend::options::{Given, Options, Setting, Settings, Shape};
use riddlekit::{Budget, InputError, Limit, options};

use crate::terminal::failure::Failure;
use crate::terminal::interrupt;

const USUAL_MEMORY: u64 = 2 << 30;
const MOST_THREADS: usize = 1024;

options! {
    pub struct Limits {
        /// Stop after this long; in a batch, for each puzzle
        timeout: Option<Seconds>,
        /// Stop before a search needs more memory than this, such as 512M [default: 2G]
        max_memory: Option<Bytes>,
    }

    pub struct CommonOptions {
        /// Print the result as JSON
        json: bool,
        /// Use this many threads [default: one for each core]
        threads: Option<usize>,
        ..limits: Limits,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Seconds(Duration);

impl Setting for Seconds {
    const SHAPE: Shape = Shape::Signed;
    const VALUE_NAME: &str = "SECONDS";

    fn read(given: &Given) -> Result<Self, InputError> {
        let seconds = given.text()?.trim_end_matches('s').parse().ok();
        let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        duration
            .map(Self)
            .ok_or_else(|| InputError::new("give a number of seconds, such as 10 or 0.5"))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Bytes(u64);

impl Setting for Bytes {
    const VALUE_NAME: &str = "SIZE";

    fn read(given: &Given) -> Result<Self, InputError> {
        let bytes = riddlekit::words::bytes_in(&given.text()?);
        bytes.map(Self).ok_or_else(|| InputError::new("give a size, such as 512M or 2G"))
    }
}

impl Limits {
    /// These limits, with `usual` for those that are not given.
    pub fn over(&self, usual: &Self) -> Self {
        Self {
            timeout: self.timeout.or(usual.timeout),
            max_memory: self.max_memory.or(usual.max_memory),
        }
    }

    /// A budget whose time starts now, and which Ctrl-C ends. So many searches share the memory.
    pub fn budget(&self, sharers: usize) -> Budget {
        let budget = Budget::default().with_memory(self.memory() / sharers as u64);
        budget.with_stop(self.stop_from(Instant::now()))
    }

    fn memory(&self) -> u64 {
        self.max_memory.map_or(USUAL_MEMORY, |Bytes(bytes)| bytes)
    }

    fn stop_from(&self, start: Instant) -> impl Fn() -> Option<Limit> + use<> {
        let deadline = self.timeout.and_then(|Seconds(timeout)| start.checked_add(timeout));
        move || {
            if interrupt::was_pressed() {
                return Some(Limit::Cancelled);
            }
            deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| Limit::Time)
        }
    }
}

/// One run of the command.
pub struct Common {
    pub json: bool,
    pub limits: Limits,
    started: Instant,
}

impl Common {
    /// Starts the clock and the threads.
    pub fn start(settings: &Settings) -> Result<Self, Failure> {
        let CommonOptions { json, threads, limits } = CommonOptions::read(settings)?;
        if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
            return Err(InputError::new(format!("give from 1 to {MOST_THREADS}"))
                .about("threads")
                .into());
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
        let started = pool.stack_size(8 << 20).use_current_thread().build_global();
        started.map_err(|error| Failure::new(format!("cannot start the threads: {error}")))?;
        Ok(Self { json, limits, started: Instant::now() })
    }

    /// A budget whose time started with the command, so that reading counts too.
    pub fn whole_run_budget(&self) -> Budget {
        Budget::default().with_memory(self.limits.memory()).with_stop(self.whole_run_stop())
    }

    pub fn whole_run_stop(&self) -> impl Fn() -> Option<Limit> + use<> {
        self.limits.stop_from(self.started)
    }
}

/// A seed for a run that was given none, short enough to copy from paper.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
