//! Sliding tiles on a full oblong with one gap, such as the 15-puzzle.
//!
//! [`shortest`] runs IDA* on additive pattern databases. The tiles are split into [`groups`], and
//! each group has a [`table`] of the moves that its own tiles need. A [`plan`] says which tables to
//! build, and the [`cache`] builds larger ones as the work done warrants them. [`quick`] finds some
//! solution with almost no search.

mod cache;
mod groups;
mod layouts;
mod orders;
mod plan;
pub mod quick;
mod recognise;
mod repeats;
pub mod scramble;
mod shape;
pub mod shortest;
mod table;
#[cfg(test)]
mod tests;
mod walk;

pub use self::shape::{Direction, Shape};

/// A position from which the goal can be reached. A tile is named by its cell in the goal.
#[derive(Clone, Debug)]
pub struct Tiles {
    /// At least 2 by 2.
    pub shape: Shape,
    /// The tile in each cell. The gap is named as a tile is.
    pub cells: Vec<usize>,
    /// The gap's cell in the goal.
    pub home: usize,
}

impl Tiles {
    /// The cell of a tile, or of the gap.
    pub fn find(&self, tile: usize) -> usize {
        self.cells.iter().position(|&other| other == tile).expect("every tile is on the board")
    }

    /// The sum of the tiles' distances from their cells in the goal. No solution is shorter.
    pub fn manhattan_distance(&self) -> usize {
        let tiles = self.cells.iter().enumerate().filter(|&(_, &tile)| tile != self.home);
        tiles.map(|(cell, &tile)| self.shape.distance(cell, tile)).sum()
    }
}
