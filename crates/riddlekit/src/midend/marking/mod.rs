//! Marking a class: a [`Paper`] of puzzles, and a table with a row of answers for each pupil.

mod class;
mod columns;
mod doubts;
mod files;
mod label;
mod marks;
mod mentions;
mod paper;
mod questions;
mod spreadsheet;
mod strays;
mod top;

pub use self::class::Class;
pub use self::files::{read_class, read_paper};
pub use self::marks::{MarkStatus, MarkedAnswer, Marks, Pupil, Question, Slip, mark};
pub use self::paper::Paper;
