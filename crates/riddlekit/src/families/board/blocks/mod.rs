//! The searches of rigid blocks.
//!
//! [`space`] is a source of successors for any blocks, and so gives them all that the general searches
//! do. [`lanes`] and [`traffic`] are a quicker way to the first solution where blocks are cars, and
//! [`jam`] makes such boards.

mod cars;
mod jam;
mod lanes;
mod space;
mod traffic;

pub use self::cars::{CarPuzzle, Solved};
pub use self::space::{Key, Space};
