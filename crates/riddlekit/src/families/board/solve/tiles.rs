//! The route to the search of tiles.

use std::ops::ControlFlow;

use super::Solver;
use crate::board::Move;
use crate::board::tiles::shortest::{self, Search};
use crate::board::tiles::{Direction, Tiles, quick};
use crate::{Budget, Limit, Want};

/// A board that is too large for tables is left to breadth-first search, which never gets this far.
const HOPELESS_DISTANCE: usize = 100;

/// Tells whether this search suited the puzzle, and has filled in the solver's report. The parity
/// of the tiles is known to be right.
pub fn settle(solver: &mut Solver, budget: &Budget) -> Result<bool, Limit> {
    let Some(tiles) = solver.puzzle.as_tiles() else { return Ok(false) };
    let want = solver.options.want();
    if solver.options.quick && want == Want::First {
        let found = quick::solve(&tiles, budget)?;
        let report = &mut solver.report;
        let length = if found.is_shortest { &mut report.length } else { &mut report.quick_length };
        *length = Some(found.moves.len());
        let _ = solver.hand_over(moves(&tiles, &found.moves));
        return Ok(true);
    }
    if tiles.shape.cells() > shortest::MOST_CELLS {
        let distance = tiles.manhattan_distance();
        if distance < HOPELESS_DISTANCE {
            return Ok(false);
        }
        solver.depth = distance - 1;
        return Err(Limit::Size);
    }
    let search = Search::new(&tiles, budget);
    let first = search.first(&mut solver.depth)?;
    solver.report.length = Some(first.len());
    if want == Want::First {
        let _ = solver.hand_over(moves(&tiles, &first));
        return Ok(true);
    }
    let counted = search.count(first.len())?;
    solver.report.count = Some(counted.count.into());
    let mut room = solver.options.limit.unwrap_or(u64::MAX);
    if want == Want::All && room > 0 {
        search.list(&counted, |directions| {
            room -= 1;
            solver.hand_over(moves(&tiles, directions))?;
            if room > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    Ok(true)
}

fn moves(tiles: &Tiles, directions: &[Direction]) -> Vec<Move> {
    let mut gap = tiles.find(tiles.home);
    let slide = |&direction: &Direction| {
        let from = tiles.shape.step(gap, direction).expect("the gap stays on the board");
        let to = std::mem::replace(&mut gap, from);
        Move { from: from + 1, to: to + 1, captured: None }
    };
    directions.iter().map(slide).collect()
}
