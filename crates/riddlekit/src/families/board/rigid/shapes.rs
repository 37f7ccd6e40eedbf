//! The shapes of a board's blocks.

use crate::board::directions::{Direction, ORTHOGONAL};
use crate::board::grid::Grid;
use crate::board::rules::Symbol;

/// For each symbol, where its cells lie from its first one, in reading order.
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    offsets: Vec<Direction>,
    /// Where each symbol's offsets end. The empty cell has none.
    ends: Vec<usize>,
}

impl Shapes {
    pub fn new(grid: &Grid, cells: &[Symbol], kinds: usize) -> Self {
        let mut ends = vec![0; kinds + 1];
        let pieces = || cells.iter().map(|&symbol| usize::from(symbol));
        pieces().filter(|&kind| kind != 0).for_each(|kind| ends[kind] += 1);
        // Each entry starts where its offsets do, and moves to their end as they are filled in.
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut offsets = vec![(0, 0); total];
        for (kind, &(row, column)) in pieces().zip(&grid.cells).filter(|(kind, _)| *kind != 0) {
            offsets[ends[kind]] = (row as i32, column as i32);
            ends[kind] += 1;
        }
        for bounds in ends.windows(2) {
            let shape = &mut offsets[bounds[0]..bounds[1]];
            let (top, left) = shape.first().copied().unwrap_or_default();
            shape.iter_mut().for_each(|offset| *offset = (offset.0 - top, offset.1 - left));
        }
        Self { offsets, ends }
    }

    /// The rows down and columns right from a piece's first cell to each of its cells.
    pub fn of(&self, symbol: Symbol) -> &[Direction] {
        let kind = usize::from(symbol);
        &self.offsets[self.ends[kind - 1]..self.ends[kind]]
    }

    /// The step along a piece, if it is a straight line of two cells or more.
    pub fn axis(&self, symbol: Symbol) -> Option<Direction> {
        let shape = self.of(symbol);
        let (down, right) = *shape.get(1).filter(|step| ORTHOGONAL.contains(step))?;
        let is_line = (0..).zip(shape).all(|(nth, &offset)| offset == (nth * down, nth * right));
        is_line.then_some((down, right))
    }

    /// Which of a piece's cells is the first that is not joined to its first one, side to side.
    pub fn first_detached(&self, symbol: Symbol) -> Option<usize> {
        let shape = self.of(symbol);
        if shape.len() == 1 || self.axis(symbol).is_some() {
            return None;
        }
        let mut is_joined = vec![false; shape.len()];
        let mut pending = vec![0];
        while let Some(nth) = pending.pop() {
            if !std::mem::replace(&mut is_joined[nth], true) {
                let (row, column) = shape[nth];
                let neighbours = ORTHOGONAL.map(|(down, right)| (row + down, column + right));
                pending.extend(neighbours.iter().filter_map(|cell| shape.binary_search(cell).ok()));
            }
        }
        is_joined.iter().position(|is_joined| !is_joined)
    }
}
