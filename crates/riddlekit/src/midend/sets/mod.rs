//! Sets of number puzzles and alphametics: marking responses to them, and auditing the sets of others.
//!
//! ```
//! use riddlekit::{Budget, Split};
//! use riddlekit::numbers::{self, GenerateOptions};
//! use riddlekit::sets::{Puzzle, Response};
//!
//! let mut options = GenerateOptions::default();
//! (options.selection.sample, options.selection.split) = (Some(10), Some(Split::Test));
//! let mut set = numbers::generate(&options)?;
//! while let Ok(Some(row)) = set.next(&Budget::default()) {
//!     let response = format!("<think>Hmm.</think> <answer>{}</answer>", row.solution.unwrap());
//!     let puzzle = Puzzle::from_id(&row.puzzle.id())?;
//!     assert!(puzzle.mark(&Response::read(&response), &Budget::default()).correct);
//! }
//! assert_eq!(set.made(), 10);
//! # Ok::<(), riddlekit::InputError>(())
//! ```

mod audit;
mod puzzle;
mod row;

pub use crate::base::answer::Response;
pub use audit::{Audit, Entry, Finding, Findings};
pub use puzzle::{Mark, Puzzle};
pub use row::RowDefaults;
