//! Sets of puzzles of any family: reading their rows, marking responses, and audits.

mod audit;
mod audited;
mod column;
mod foreign;
mod json;
mod mark;
mod puzzle;
mod record;
mod scorer;
mod stored;

pub use self::audit::{Audit, Entry, Finding, Findings};
pub use self::audited::{Audited, BadRow};
pub use self::column::Column;
pub use self::mark::{Mark, PartialCredit};
pub use self::puzzle::Puzzle;
pub use self::record::{Record, RowDefaults};
pub use self::scorer::{FullReward, WrongReward};
pub use self::stored::{ResultColumns, TableRecords};
pub use crate::base::answer::{AnswerStyle, Requirements, Response};
