//! Alphametics: arithmetic in which each letter stands for a different digit.
//!
//! ```
//! use riddlekit::Budget;
//! use riddlekit::alphametic::{self, Puzzle, Reason, SolveOptions};
//!
//! let puzzle: Puzzle = "SEND + MORE = MONEY".parse()?;
//!
//! let report = alphametic::solve(&puzzle, &SolveOptions::default(), &Budget::default());
//! assert_eq!(report.is_unique(), Some(true));
//! assert_eq!(report.solutions[0].to_string(), "9567+1085=10652");
//!
//! let answer = "S=9, E=5, N=6, D=7, M=1, O=0, R=8, Y=3";
//! let verdict = alphametic::check(&puzzle, answer, &Budget::default());
//! assert_eq!(verdict.reason, Some(Reason::WrongValue));
//! # Ok::<(), riddlekit::InputError>(())
//! ```

mod blanks;
pub(crate) mod check;
mod clauses;
mod column_order;
mod columns;
mod condition;
mod draft;
mod equation;
mod explain;
mod generate;
mod grade;
mod hints;
mod identity;
mod layout;
mod letters;
mod parse;
mod product_cases;
mod puzzle;
mod question;
mod rules;
mod scripts;
mod search;
mod solve;
mod value;
mod wording;

pub(crate) use blanks::Blanks;
pub use check::{Clashes, Reason, Verdict, check, clashes};
pub(crate) use column_order::ColumnOrder;
pub use condition::Asked;
pub use draft::Draft;
pub use explain::{CaseTable, Explanation, Fact, Step, Subject, Technique, explain};
pub use generate::{GenerateOptions, Generated, Operation, Theme, WordList, generate};
pub use grade::grade;
pub use hints::{Hints, hints};
pub use letters::drawn;
#[doc(hidden)]
pub use parse::has_condition;
pub use puzzle::{Puzzle, Solution};
pub use rules::{Digits, Rules};
pub use solve::{Method, Report, SolveOptions, solve, solve_each};
pub(crate) use solve::{answers_up_to_two, solve_twice};
