//! Board puzzles, through the public API.

mod block_search;
mod blocks;
mod check;
mod grade;
mod hints;
mod identity;
mod input;
mod lost;
mod oracle;
mod pegs;
mod properties;
mod published;
mod slips;
mod tiles;

use riddlekit::Budget;
use riddlekit::Want;
use riddlekit::board::{self, GenerateOptions, Position, Puzzle, Report, Rules, SolveOptions};

#[track_caller]
fn puzzle(start: &str, goal: &str, rules: Rules) -> Puzzle {
    Puzzle::new(Position::parse(start, rules).unwrap(), goal).unwrap()
}

fn solve(puzzle: &Puzzle, want: Want) -> Report {
    let mut options = SolveOptions::default();
    (options.want, options.limit) = (Some(want), Some(20));
    board::solve(puzzle, &options, &Budget::default().with_memory(1 << 28))
}

fn generate(puzzle: &Puzzle, moves: usize, sample: Option<u64>, seed: u64) -> Vec<String> {
    let mut options = GenerateOptions::default();
    options.moves = Some(moves);
    options.selection.sample = sample;
    options.selection.seed = seed;
    let mut starts = board::generate(puzzle, &options).unwrap();
    starts.iter(&Budget::default()).map(|row| row.unwrap().puzzle.start().to_string()).collect()
}

fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
