//! Running a verb of the library: its flags, its budget, and one puzzle or a batch of them.

pub mod batch;
pub mod common;
pub mod entry;
pub mod flags;
pub mod generate;
pub mod job;
pub mod line;
pub mod stream;
pub mod watchdog;
