//! Listing the positions that meet a goal with the pieces of the start.

use super::space::{Key, Space};
use crate::Limit;
use crate::base::budget::Meter;
use crate::board::puzzle::{Goal, Puzzle};
use crate::board::rules::Symbol;
use crate::board::search::Successors;

pub struct Goals<'a, K> {
    space: &'a Space<K>,
    meter: &'a Meter<'a>,
    cells: Vec<Symbol>,
    /// The cells that the goal leaves open, and the pieces that are left for them.
    free: Vec<usize>,
    spare: Vec<usize>,
    keys: Vec<K>,
}

impl<'a, K: Key> Goals<'a, K> {
    /// The goal must not need more of any piece than the start has.
    pub fn list(
        puzzle: &Puzzle,
        space: &'a Space<K>,
        meter: &'a Meter<'a>,
    ) -> Result<Vec<K>, Limit> {
        let (size, mut spare) = (puzzle.start.cells.len(), puzzle.start.counts());
        let wanted = if let Goal::Cells { wanted, .. } = &puzzle.goal {
            wanted.clone()
        } else {
            vec![None; size]
        };
        wanted
            .iter()
            .flatten()
            .filter(|&&symbol| symbol != 0)
            .for_each(|&symbol| spare[usize::from(symbol)] -= 1);
        let all: usize = spare[1..].iter().sum();
        let placed = match puzzle.pieces_left() {
            Some(pieces) => pieces..=pieces,
            None if puzzle.start.board.links.any_captures() => 0..=all,
            None => all..=all,
        };
        let free = (0..size).filter(|&cell| wanted[cell].is_none()).collect();
        let cells = wanted.iter().map(|symbol| symbol.unwrap_or(0)).collect();
        let mut goals = Self { space, meter, cells, free, spare, keys: Vec::new() };
        placed.into_iter().try_for_each(|pieces| goals.place(pieces, 0))?;
        Ok(goals.keys)
    }

    /// Puts this many more pieces in the free cells from `first` on, in every way.
    fn place(&mut self, pieces: usize, first: usize) -> Result<(), Limit> {
        if pieces == 0 {
            self.meter.check().and_then(|()| self.meter.claim(6 * self.space.key_bytes()))?;
            self.keys.push(self.space.pack(&self.cells));
            return Ok(());
        }
        for index in first..(self.free.len() + 1).saturating_sub(pieces) {
            for kind in 1..self.spare.len() {
                if self.spare[kind] > 0 {
                    self.cells[self.free[index]] = kind as Symbol;
                    self.spare[kind] -= 1;
                    self.place(pieces - 1, index + 1)?;
                    self.cells[self.free[index]] = 0;
                    self.spare[kind] += 1;
                }
            }
        }
        Ok(())
    }
}
