//! What is written once for all families.

pub mod sets;
