//! Searches over any source of [`successors`].
//!
//! A [`frontier`] grows layer by layer, and marks what it has seen in a [`hashed`] set or a [`dense`]
//! table. [`bidirectional`] grows two until they meet, and [`paths`] reads the shortest solutions off
//! the marks. [`depth_first`] and [`dead_ends`] keep marks of their own.
//!
//! Of these, only [`cells`] knows what a board is. It is the source for pieces that each fill one cell.

pub mod bidirectional;
pub mod cells;
pub mod dead_ends;
mod dense;
pub mod depth_first;
mod frontier;
mod hashed;
pub mod paths;
mod successors;
#[cfg(test)]
mod tests;

pub use self::frontier::{Frontier, Halt, Seen};
pub use self::hashed::Hashed;
pub use self::successors::{Side, Successors};
