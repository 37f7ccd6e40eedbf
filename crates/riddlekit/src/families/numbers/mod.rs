//! Number puzzles: combine the dealt numbers with + − × ÷ to make a target, as in the 24 game,
//! Countdown and Krypto. Digit puzzles, such as four fours, allow more: see [`Extra`].
//!
//! ```
//! use riddlekit::numbers::{self, CheckOptions, Game, Puzzle, Reason, SolveOptions};
//! use riddlekit::{Budget, Status};
//!
//! let tiles = numbers::parse_hand("25 50 75 100 3 6")?;
//! let puzzle = Puzzle::new(tiles, 962.into(), Game::Countdown.rules())?;
//!
//! let report = numbers::solve(&puzzle, &SolveOptions::default(), &Budget::default());
//! assert_eq!(report.status, Status::Impossible);
//! assert_eq!(report.nearest.unwrap().value(), 961.into());
//!
//! let answer = "(6 + 3) × 100 + 62";
//! let verdict = numbers::check(&puzzle, answer, &CheckOptions::default(), &Budget::default());
//! assert_eq!(verdict.reason, Some(Reason::WrongNumbers));
//! # Ok::<(), riddlekit::InputError>(())
//! ```

mod attempt;
mod cards;
pub(crate) mod check;
mod deck;
mod digits;
mod explain;
mod expression;
mod extras;
mod generate;
mod grade;
mod identity;
mod large;
mod leak;
mod next_steps;
mod notation;
mod operation;
mod parse;
mod position;
mod prompt;
mod puzzle;
mod rules;
mod search;
mod solve;
mod survey;

pub use attempt::Attempt;
pub use cards::Move;
pub use check::{CheckOptions, Reason, Verdict, check};
pub use deck::{Card, Suit};
pub use digits::{Fewest, Table, TableOptions, TableRow, fewest, table};
pub use explain::{Explanation, Stage, Step, explain};
pub use expression::Expression;
pub use extras::{Bound, Extra, Extras};
pub use generate::{GenerateOptions, Generated, generate};
pub use grade::grade;
pub(crate) use grade::working_score;
pub use leak::LeakIndex;
pub use notation::Notation;
pub use parse::{parse_hand, parse_number, parse_puzzle, parse_range};
pub(crate) use position::Position;
pub use puzzle::Puzzle;
pub use rules::{Game, Ops, Pool, Rules, Steps, Usage};
pub(crate) use solve::needs_fractions;
pub use solve::{Distinct, Report, SolveOptions, gentlest, solve};
pub use survey::{Deal, Survey, survey};
