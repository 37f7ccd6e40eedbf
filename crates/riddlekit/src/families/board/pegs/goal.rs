//! The positions in which a game of a given length may end.

use super::colouring::Colouring;
use super::jumps::holes_of;

/// The ends are listed if there are at most this many ways to place the pegs.
const MOST_PLACINGS: u64 = 1 << 16;

/// A pattern, and the number of pegs that are left.
#[derive(Clone, Copy)]
pub struct Goal {
    /// The holes that must hold a peg.
    pub filled: u64,
    /// The holes that may hold anything. The rest must be empty.
    pub free: u64,
    pub left: u32,
}

impl Goal {
    /// Whether a position may meet the goal after this many more moves. With none, whether it does.
    #[inline(always)]
    pub fn is_within(&self, pegs: u64, moves: usize) -> bool {
        let missing = (self.filled & !pegs).count_ones() as usize;
        let surplus = (pegs & !(self.filled | self.free)).count_ones() as usize;
        missing <= moves && surplus <= 2 * moves
    }

    /// How many of the free holes hold a peg.
    pub fn loose(&self) -> u32 {
        self.left - self.filled.count_ones()
    }

    /// The positions that meet the goal and have the start's colouring, unless they are too many.
    pub fn ends(&self, start: u64, colouring: &Colouring) -> Option<Vec<u64>> {
        let (free, loose) = (u64::from(self.free.count_ones()), u64::from(self.loose()));
        (0..loose.min(free - loose)).try_fold(1, |placings, placed| {
            Some(placings * (free - placed) / (placed + 1)).filter(|&more| more <= MOST_PLACINGS)
        })?;
        let mut ends = Vec::new();
        place(self.filled, self.free, self.loose(), &mut |end| {
            if colouring.class((start ^ end).into()) == 0 {
                ends.push(end);
            }
        });
        Some(ends)
    }
}

/// Adds `count` pegs in the free holes, in every way.
fn place(pegs: u64, mut free: u64, count: u32, each: &mut impl FnMut(u64)) {
    if count == 0 {
        return each(pegs);
    }
    for hole in holes_of(free).take((free.count_ones() + 1 - count) as usize) {
        free ^= 1 << hole;
        place(pegs | 1 << hole, free, count - 1, each);
    }
}
