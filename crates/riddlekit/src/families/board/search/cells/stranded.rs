//! Positions in which a piece can never move again, and is not where the goal wants it. Without
//! them, a row whose pieces move only forward has few positions, whatever its size.

use crate::board::Puzzle;
use crate::board::links::Link;
use crate::board::puzzle::Goal;
use crate::board::rules::Symbol;

pub struct Stranded<'a> {
    wanted: &'a [Option<Symbol>],
    sets: &'a [Vec<bool>],
    /// The links into each cell.
    into: Vec<Vec<Link>>,
}

impl<'a> Stranded<'a> {
    /// `None` where the test would be false, since pieces are captured, or would find nothing.
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let links = &puzzle.start.board.links;
        let Goal::Cells { wanted, .. } = &puzzle.goal else { return None };
        let mut into = vec![Vec::new(); wanted.len()];
        links.all.iter().for_each(|link| into[link.to].push(*link));
        (!links.any_captures() && !links.are_reversible()).then_some(Self {
            wanted,
            sets: &links.sets,
            into,
        })
    }

    /// A piece can leave only for a cell that is empty or can be left.
    pub fn has_one(&self, cells: &[Symbol]) -> bool {
        let mut can_empty: Vec<bool> = cells.iter().map(|&symbol| symbol == 0).collect();
        let mut pending: Vec<usize> = (0..cells.len()).filter(|&cell| can_empty[cell]).collect();
        while let Some(cell) = pending.pop() {
            for link in &self.into[cell] {
                if self.sets[link.movers][usize::from(cells[link.from])]
                    && !std::mem::replace(&mut can_empty[link.from], true)
                {
                    pending.push(link.from);
                }
            }
        }
        (0..cells.len()).any(|cell| {
            !can_empty[cell] && self.wanted[cell].is_some_and(|symbol| symbol != cells[cell])
        })
    }
}
