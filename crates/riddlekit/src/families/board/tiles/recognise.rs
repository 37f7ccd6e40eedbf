//! Telling a puzzle of tiles by its moves.

use super::{Shape, Tiles};
use crate::board::links::Link;
use crate::board::{Puzzle, Rules};

impl Puzzle {
    /// Whether [`SolveOptions::quick`](crate::board::SolveOptions::quick) applies: tiles that all differ
    /// slide on a full oblong with one gap, and the goal names every cell.
    pub fn has_quick_solution(&self) -> bool {
        self.as_tiles().is_some()
    }

    /// The puzzle as tiles, if its moves are just theirs, however the rules were stated.
    pub(in crate::families::board) fn as_tiles(&self) -> Option<Tiles> {
        let board = &self.start.board;
        let shape = Shape { rows: board.grid.rows(), columns: board.grid.columns };
        let is_oblong =
            shape.rows > 1 && shape.columns > 1 && board.grid.cells.len() == shape.cells();
        let has_single_cells =
            matches!(board.rules.built_in, None | Some(Rules::Tiles | Rules::Row));
        if !is_oblong || !has_single_cells || board.kinds.len() + 1 != shape.cells() {
            return None;
        }
        let mut homes = vec![None; shape.cells()];
        for (cell, symbol) in self.exact_goal()?.into_iter().enumerate() {
            *homes.get_mut(usize::from(symbol))? = Some(cell);
        }
        let home = homes[0]?;
        let take_home = |&symbol| homes[usize::from(symbol)].take();
        let cells = self.start.cells.iter().map(take_home).collect::<Option<_>>()?;
        has_only_slides(self, shape).then_some(Tiles { shape, cells, home })
    }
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
