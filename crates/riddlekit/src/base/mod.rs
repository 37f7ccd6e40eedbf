//! What every family is built on. Nothing here knows a puzzle.

pub(crate) mod answer;
pub(crate) mod bits;
pub(crate) mod budget;
pub(crate) mod cpu;
pub mod encoding;
pub(crate) mod error;
pub(crate) mod grade;
pub(crate) mod grades;
#[cfg(target_arch = "x86_64")]
pub(crate) mod lanes;
pub(crate) mod named;
pub(crate) mod number;
pub(crate) mod options;
pub(crate) mod outcome;
pub(crate) mod outlook;
pub(crate) mod patience;
pub(crate) mod random;
pub(crate) mod selection;
pub(crate) mod stream;
pub mod table;
pub(crate) mod text;
pub mod words;
