//! The route to the search of tiles.

use std::ops::ControlFlow;

use super::Solver;
use crate::board::links::Link;
use crate::board::tiles::shortest::{self, Search};
use crate::board::tiles::{Direction, Shape, Tiles, quick};
use crate::board::{Move, Puzzle, Rules};
use crate::{Budget, Limit, Want};

impl Puzzle {
    /// Whether [`SolveOptions::quick`](super::SolveOptions::quick) applies: tiles that all differ
    /// slide on a full oblong with one gap, and the goal names every cell.
    pub fn has_quick_solution(&self) -> bool {
        as_tiles(self).is_some()
    }
}

/// Tells whether this search suited the puzzle, and has filled in the solver's report. The parity
/// of the tiles is known to be right.
pub fn settle(solver: &mut Solver, budget: &Budget) -> Result<bool, Limit> {
    let Some(tiles) = as_tiles(solver.puzzle) else { return Ok(false) };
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
        return Ok(false);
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

/// The puzzle as tiles, if its moves are just theirs, however the rules were stated.
fn as_tiles(puzzle: &Puzzle) -> Option<Tiles> {
    let board = &puzzle.start.board;
    let shape = Shape { rows: board.grid.rows(), columns: board.grid.columns };
    let is_oblong = shape.rows > 1 && shape.columns > 1 && board.grid.cells.len() == shape.cells();
    let has_single_cells = matches!(board.rules.built_in, None | Some(Rules::Tiles | Rules::Row));
    if !is_oblong || !has_single_cells || board.kinds.len() + 1 != shape.cells() {
        return None;
    }
    let mut homes = vec![None; shape.cells()];
    for (cell, symbol) in puzzle.exact_goal()?.into_iter().enumerate() {
        *homes.get_mut(usize::from(symbol))? = Some(cell);
    }
    let home = homes[0]?;
    let take_home = |&symbol| homes[usize::from(symbol)].take();
    let cells = puzzle.start.cells.iter().map(take_home).collect::<Option<_>>()?;
    has_only_slides(puzzle, shape).then_some(Tiles { shape, cells, home })
}

/// Whether every piece may slide between any two neighbours, and there is no other move.
fn has_only_slides(puzzle: &Puzzle, shape: Shape) -> bool {
    let links = &puzzle.start.board.links;
    let is_slide = |link: &Link| link.over.is_none() && shape.distance(link.from, link.to) == 1;
    let is_open = |pair: &&[Link]| {
        let may_move = |symbol: usize| pair.iter().any(|link| links.sets[link.movers][symbol]);
        pair.iter().any(|link| link.movers == 0) || (1..shape.cells()).all(may_move)
    };
    let pairs = links.all.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to));
    let neighbours = 2 * shape.cells() - shape.rows - shape.columns;
    links.all.iter().all(is_slide) && pairs.filter(is_open).count() == 2 * neighbours
}
