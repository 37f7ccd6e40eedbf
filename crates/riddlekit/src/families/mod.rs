//! The rules, searches and checkers of each family. No family imports another.

pub mod alphametic;
pub mod board;
pub mod network;
pub mod numbers;
