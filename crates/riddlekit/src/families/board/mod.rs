//! Board puzzles: pieces that slide and jump, solved in the fewest moves.
//!
//! A [`Position`] knows its board and rules, and a [`Puzzle`] adds a goal.
//!
//! ```
//! use riddlekit::Budget;
//! use riddlekit::board::{self, Position, Puzzle, Rules, SolveOptions};
//!
//! let start = Position::parse("1 1 0 10 10", Rules::Row)?;
//! let puzzle = Puzzle::new(start, "10 10 0 1 1")?;
//! let report = board::solve(&puzzle, &SolveOptions::default(), &Budget::default());
//! assert_eq!(report.solutions[0].to_string(), "2-3 4-2 5-4 3-5 1-3 2-1 4-2 3-4");
//! # Ok::<(), riddlekit::InputError>(())
//! ```

mod blocks;
pub(crate) mod check;
mod directions;
mod distances;
mod draw;
mod explain;
mod file;
mod fingerprint;
mod generate;
mod grade;
mod grid;
mod ground;
mod id;
mod links;
mod parse;
mod pegs;
mod position;
mod presets;
mod prompt;
mod puzzle;
mod rigid;
mod rules;
mod search;
mod slips;
mod solution;
mod solve;
mod survey;
mod svg;
mod tiles;

pub use check::{CheckOptions, Reason, Verdict, check, replay};
pub(crate) use distances::Distances;
pub(crate) use explain::hints;
pub use explain::{Choice, Explanation, Step, explain};
pub use generate::{GenerateOptions, Generated, generate};
pub use grade::grade;
pub use ground::Ground;
pub(crate) use id::PIECE_DIRECTIONS;
pub use position::{Move, Position};
pub use presets::Preset;
pub use puzzle::Puzzle;
pub use rigid::Metric;
pub use rules::Rules;
pub use solution::Solution;
pub use solve::{Report, SolveOptions, solve, solve_each};
pub use survey::{Survey, survey};
