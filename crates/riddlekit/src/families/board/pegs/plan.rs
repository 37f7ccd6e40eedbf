//! Which searches to try for one solution. Each gets a fixed amount of work, so the result depends
//! on neither the clock nor the threads.

use super::beam;
use super::game::Game;
use super::ordered::Ordered;
use crate::Limit;
use crate::base::budget::Meter;

#[derive(Clone, Copy)]
enum Attempt {
    /// The search in order, for this many more positions.
    Ordered(u64),
    /// A beam of this width.
    Beam(usize),
}

/// Searches to try in turn.
#[derive(Clone, Copy)]
pub struct Plan(&'static [Attempt]);

impl Plan {
    /// For the first solution, or another if the first is too hard to find.
    pub const FIRST: Self = Self(&[
        Attempt::Ordered(1 << 24),
        Attempt::Beam(1 << 10),
        Attempt::Beam(1 << 14),
        Attempt::Beam(1 << 18),
        Attempt::Ordered(u64::MAX),
    ]);

    /// For any solution.
    pub const ANY: Self = Self(&[
        Attempt::Ordered(1 << 11),
        Attempt::Beam(1 << 8),
        Attempt::Ordered(1 << 17),
        Attempt::Beam(1 << 12),
        Attempt::Ordered(1 << 21),
        Attempt::Beam(1 << 15),
        Attempt::Ordered(1 << 24),
        Attempt::Beam(1 << 18),
        Attempt::Ordered(u64::MAX),
    ]);

    /// For any solution, unless that is a long search. The limit is then `Size`.
    pub const BRIEF: Self = Self(Self::ANY.0.split_at(5).0);

    /// A solution as indices of jumps, or `None` if there is none.
    pub fn solve(self, game: &Game, meter: &Meter) -> Result<Option<Vec<usize>>, Limit> {
        let mut ordered = Ordered::new(game, meter);
        for &attempt in self.0 {
            match attempt {
                Attempt::Ordered(most) => match ordered.first(most) {
                    Err(Limit::Size) => meter.check()?,
                    settled => return settled,
                },
                Attempt::Beam(width) => {
                    if let Some(line) = beam::search(game, width, meter)? {
                        return Ok(Some(line));
                    }
                }
            }
        }
        Err(Limit::Size)
    }
}
