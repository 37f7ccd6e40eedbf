//! One solution where every move captures and the goal has a fixed number of pieces. All solutions
//! are then equally long, so the first that a depth-first search finds is the first of the shortest.

use rustc_hash::FxHashSet;

use super::space::{Key, Space};
use crate::Limit;
use crate::base::budget::Meter;
use crate::board::{Move, Puzzle};

const STRIDE: usize = 4096;

/// The length of every solution, if the puzzle is of this kind.
pub fn length(puzzle: &Puzzle) -> Option<usize> {
    let pieces = |cells: &[u16]| cells.iter().filter(|&&symbol| symbol != 0).count();
    let left = puzzle.pieces_left().or_else(|| puzzle.exact_goal().map(|goal| pieces(&goal)))?;
    pieces(&puzzle.start.cells)
        .checked_sub(left)
        .filter(|&length| length > 0 && puzzle.start.board.links.all_capture())
}

/// The moves, or else how many positions there are. It gives up past `most` of them.
pub fn first<K: Key>(
    puzzle: &Puzzle,
    space: &Space<K>,
    length: usize,
    most: usize,
    meter: &Meter,
) -> Result<Result<Vec<Move>, u64>, Limit> {
    let start = space.pack(&puzzle.start.cells);
    let (mut moves, mut choices) = (Vec::new(), vec![space.moves(&start).into_iter()]);
    let mut seen = FxHashSet::from_iter([start]);
    while let Some(open) = choices.last_mut() {
        let Some((step, key)) = open.find(|(_, key)| !seen.contains(key)) else {
            choices.pop();
            continue;
        };
        moves.truncate(choices.len() - 1);
        moves.push(step);
        if moves.len() == length && puzzle.is_goal(space.symbols(&key)) {
            return Ok(Ok(moves));
        }
        choices.push(space.moves(&key).into_iter());
        seen.insert(key);
        if seen.len() % STRIDE == 0 {
            meter.check().and_then(|()| meter.claim(STRIDE * 3 * space.key_bytes()))?;
            (seen.len() < most).then_some(()).ok_or(Limit::Size)?;
        }
    }
    Ok(Err(seen.len() as u64))
}
