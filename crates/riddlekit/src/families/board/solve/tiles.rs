//! The route to the search of tiles.

use super::Solver;
use crate::{Budget, Limit};

/// Tells whether this search suited the puzzle, and has filled in the solver's report.
pub fn settle(_: &mut Solver, _: &Budget) -> Result<bool, Limit> {
    Ok(false)
}
