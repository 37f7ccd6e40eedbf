//! Sets of puzzles, marks for responses, and audits.

mod alphametic;
mod audit;
mod class;
mod foreign;
mod giving_up;
mod grades;
mod leaks;
mod numbers;
mod requirements;
mod responses;

use riddlekit::Budget;
use riddlekit::Stream;

fn all<T>(stream: &mut Stream<T>) -> Vec<T> {
    std::iter::from_fn(|| stream.next(&Budget::default()).unwrap()).collect()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
