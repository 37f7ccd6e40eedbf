//! The route to the search of puzzles whose goal looks like their start.

use super::Solver;
use crate::board::search::cells::{self, Folded, Space, Symmetries};
use crate::board::search::{Halt, Side};
use crate::{Budget, Limit};

/// Tells whether this search suited the puzzle, and has filled in the solver's report. The goal is
/// known to hold the pieces of the start.
pub fn settle(solver: &mut Solver, budget: &Budget) -> Result<bool, Limit> {
    let start = &solver.puzzle.start;
    if cells::words_needed(start) > 1 || !start.board.links.are_reversible() {
        return Ok(false);
    }
    let Some(goal) = solver.puzzle.exact_goal() else { return Ok(false) };
    let Some(symmetries) = Symmetries::find(start, &goal) else { return Ok(false) };
    let space = Space::<[u64; 1]>::new(start);
    let folded = Folded { space: &space, symmetries };
    let origin = space.pack(&start.cells);
    let ended = cells::with_marks(start, budget, |seen, meter| {
        let outcome = folded.search(origin, seen, meter, &mut solver.depth)?;
        let is_at = |key: &_, side: Side, depth: usize| folded.is_at(seen, key, side, depth);
        Ok(solver.conclude(&space, &origin, outcome, &is_at, meter)?)
    });
    ended.map(|()| true).map_err(Halt::into_limit)
}
