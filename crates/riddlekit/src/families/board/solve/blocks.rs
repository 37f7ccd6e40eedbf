//! The route to the searches of blocks.

use super::Solver;
use crate::base::budget::Meter;
use crate::board::Ground;
use crate::board::blocks::{CarPuzzle, Key, Solved, Space};
use crate::board::search::bidirectional::Ends;
use crate::board::search::{Halt, Hashed};
use crate::{Budget, Limit, Want};

/// Tells whether the puzzle is one of blocks, and has filled in the solver's report.
pub fn settle(solver: &mut Solver, budget: &Budget) -> Result<bool, Limit> {
    let (puzzle, meter) = (solver.puzzle, Meter::new(budget));
    if puzzle.start.metric().is_none() {
        return Ok(false);
    }
    let cars = (solver.options.want() == Want::First).then(|| CarPuzzle::new(puzzle)).flatten();
    match cars.and_then(|cars| cars.solve(&meter, &mut solver.depth)).transpose()? {
        Some(Solved::By(moves)) => {
            solver.report.length = Some(moves.len());
            let _ = solver.hand_over(moves);
        }
        Some(Solved::Never(positions)) => solver.report.ground = Some(Ground::Reachable(positions)),
        None => {
            let space = Space::new(&puzzle.start, Some(&puzzle.goal));
            let ends = Ends {
                start: space.pack(&puzzle.start.cells),
                goal: puzzle.exact_goal().map(|goal| space.pack(&goal)),
                is_goal: |key: &Key| space.meets_goal(puzzle, key),
                is_lost: None,
            };
            solver
                .search(&space, ends, &mut Hashed::new(u64::MAX), &meter)
                .map_err(Halt::into_limit)?;
        }
    }
    Ok(true)
}
