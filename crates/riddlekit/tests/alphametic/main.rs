//! Alphametics, through the public API.

mod check;
mod code_points;
mod conditions;
mod counting;
mod explain;
mod generate;
mod grids;
mod input;
mod properties;
mod published;
mod random;
mod random_letters;
mod typed;

use riddlekit::Budget;
use riddlekit::alphametic::{self, Puzzle, Report, Rules, SolveOptions};

const FEYNMAN: &str = "
         ??A?
    ---------
?A? ) ????A??
      ??AA
      ----
       ???A
        ??A
       ----
        ????
        ?A??
        ----
         ????
         ????
         ----
            0
";

fn base(base: u32) -> Rules {
    let mut rules = Rules::default();
    rules.base = base;
    rules
}

#[track_caller]
fn puzzle(text: &str) -> Puzzle {
    if text.starts_with("alphametic:") {
        return Puzzle::from_id(text).unwrap();
    }
    text.parse().unwrap()
}

fn solve(puzzle: &Puzzle) -> Report {
    alphametic::solve(puzzle, &SolveOptions::default(), &Budget::default())
}

/// Every solution in digits, sorted.
fn texts(puzzle: &Puzzle) -> Vec<String> {
    let report = solve(puzzle);
    assert!(report.count.is_some(), "{puzzle}: {:?}", report.status);
    let mut texts: Vec<_> = report.solutions.iter().map(ToString::to_string).collect();
    texts.sort();
    texts
}

fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn check(puzzle: &Puzzle, answer: &str) -> alphametic::Verdict {
    alphametic::check(puzzle, answer, &Budget::default())
}
