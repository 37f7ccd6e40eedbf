//! An exact puzzle engine.
//!
//! Each family of puzzle is a module with the same verbs. The library has no terminal, opens no
//! files and reads no clock: the host passes a [`Budget`], and every search ends in a [`Status`].
//! Large searches run on the current [rayon] thread pool, and a complete result never depends on
//! how many threads that has.
//!
//! ```
//! use riddlekit::Budget;
//! use riddlekit::numbers::{self, Puzzle, Rules, SolveOptions};
//!
//! let puzzle = Puzzle::new(numbers::parse_hand("3 3 8 8")?, 24.into(), Rules::default())?;
//! let report = numbers::solve(&puzzle, &SolveOptions::default(), &Budget::default());
//! assert_eq!(report.solutions[0].to_string(), "8 / (3 - 8 / 3)");
//! # Ok::<(), riddlekit::InputError>(())
//! ```

mod base;
mod families;
// The hosts in this repository share it. It is no part of the API, but for `sets`, `steps` and `marking`.
#[doc(hidden)]
#[allow(missing_docs)]
pub mod midend;

pub use base::budget::{Budget, Limit, Progress};
pub use base::encoding;
pub use base::error::{Excerpt, InputError, Mention};
pub use base::grade::{Grade, Grading};
pub use base::grades::Grades;
pub use base::number::Number;
pub use base::options::{ExplainOptions, Want};
pub use base::outcome::{Count, Status};
pub use base::selection::{GENERATOR, Selection, Shard, Split};
pub use base::stream::Stream;
// The hosts in this repository share these. They are no part of the API.
#[doc(hidden)]
pub use base::{budget::Meter, table, words};
pub use families::{alphametic, board, network, numbers};

/// Sets of puzzles of any family: marking responses to them, and auditing the sets of others.
///
/// ```
/// use riddlekit::{Budget, Split};
/// use riddlekit::numbers::{self, GenerateOptions};
/// use riddlekit::sets::{Puzzle, Response};
///
/// let mut options = GenerateOptions::default();
/// options.selection.sample = Some(10);
/// options.selection.split = Some(Split::Test);
/// let mut set = numbers::generate(&options)?;
/// while let Ok(Some(row)) = set.next(&Budget::default()) {
///     let response = format!("<think>Hmm.</think> <answer>{}</answer>", row.solution.unwrap());
///     let puzzle = Puzzle::from_id(&row.puzzle.id())?;
///     assert!(puzzle.mark(&Response::read(&response), &Budget::default()).correct);
/// }
/// assert_eq!(set.made(), 10);
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub mod sets {
    #[doc(inline)]
    pub use crate::midend::sets::{
        AnswerStyle, Audit, Entry, Finding, Findings, FullReward, Mark, PartialCredit, Puzzle,
        Requirements, Response, WrongReward,
    };
}

/// Exact labels for each step of a solution, in any family, and episodes that pay by them.
///
/// ```
/// use riddlekit::Budget;
/// use riddlekit::sets::Puzzle;
///
/// let puzzle = Puzzle::from_id("numbers:24:1,5,7,9=24")?;
/// let steps = ["7 - 1 = 6", "9 + 5 = 15", "6 + 9 = 15"];
/// let labels = riddlekit::steps::label(&puzzle, &steps, &Budget::default())?;
/// assert_eq!(labels.steps[0].outlook.distance, Some(2));
/// assert_eq!(labels.steps[1].reason, Some("false_step"));
/// assert_eq!(labels.first_losing, Some(3));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub mod steps {
    #[doc(inline)]
    pub use crate::midend::steps::{
        Episode, EpisodeOptions, Kind, Label, Labeller, Labels, Outlook, Successor, Trace,
        TraceOptions, Transition, label, label_text, trace,
    };
}

/// Marking a class's answers to puzzles of any family.
///
/// ```
/// use riddlekit::Budget;
/// use riddlekit::marking::{self, Class, Paper};
///
/// let budget = Budget::default();
/// let paper = Paper::read("numbers:24:1,5,7,9=24\nalphametic:10:TO+GO=OUT", &budget)?;
/// let class = Class::read(&paper, "Ada;(7-1)*(9-5);21+81=102\nBen;7+9+5+1;", &budget)?;
/// let marks = marking::mark(&class, &budget);
/// assert_eq!(marks.pupils[0].score, 2);
/// assert_eq!(marks.pupils[1].marks[0].message, "it makes 22, not 24");
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub mod marking {
    #[doc(inline)]
    pub use crate::midend::marking::{
        Class, MarkStatus, MarkedAnswer, Marks, Paper, Pupil, Question, Slip, mark,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
