//! What is written once for all families, and for all hosts.
//!
//! A host fills [`options::Settings`], and hands them to a [`Verb`]. The verb's [`Spec`] turns them
//! into a puzzle, and its result is a view, which serde writes alike for every host. [`Family`] is
//! all that [`sets`] know of a puzzle.

pub mod alphametic;
pub mod board;
mod context;
mod family;
pub mod marking;
pub mod network;
pub mod numbers;
pub mod options;
pub mod play;
mod row;
pub mod scale;
pub mod sets;
pub mod steps;
mod verb;
pub mod views;

pub use self::context::{Context, Document, Error, Files, NoFiles, Notes};
pub use self::family::{Family, Grade, Soundness};
pub use self::row::{Row, Rows};
pub use self::verb::{Outcome, Reply, Spec, Subject, Verb, call, describe};
