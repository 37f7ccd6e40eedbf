//! Peg solitaire: boards of up to 64 holes with one kind of peg, where every move captures.
//!
//! A puzzle is one [`Game`] for each number of pegs that its goal may leave. [`ordered`] finds a
//! game's solutions or proves that it has none, [`beam`] finds one where that takes too long, and
//! [`count`] counts them. Their [`symmetry`], [`colouring`] and [`pagoda`] functions all come from
//! the jumps.

mod beam;
mod colouring;
mod count;
mod game;
mod goal;
mod jumps;
mod layer;
mod ordered;
mod pagoda;
mod plan;
mod simplex;
mod symmetry;
mod tally;

use rustc_hash::FxHashSet;

pub use self::colouring::Colouring;
pub use self::count::count;
pub use self::game::Game;
use self::goal::Goal;
use self::jumps::{Jump, Jumps, MOST_HOLES, MOST_JUMPS};
pub use self::ordered::Ordered;
pub use self::plan::Plan;
use super::links::Link;
use super::{Ground, Move, Puzzle, puzzle};

/// A proof that there is no solution counts the reachable positions if they are at most this many.
const MOST_REACHABLE: usize = 1 << 14;

/// A puzzle as bits.
pub struct Pegs {
    jumps: Jumps,
    start: u64,
    /// The goal with each number of pegs that it may leave, the most first.
    goals: Vec<Goal>,
}

impl Pegs {
    /// The puzzle, if it is of this kind and its start is not the goal.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let (cells, links) = (&puzzle.start.cells, &puzzle.start.board.links);
        if !links.all_capture() || cells.len() > MOST_HOLES || puzzle.is_solved() {
            return None;
        }
        let peg = *cells.iter().find(|&&symbol| symbol != 0)?;
        let holes = |has: &dyn Fn(usize) -> bool| {
            (0..cells.len()).filter(|&cell| has(cell)).fold(0u64, |holes, cell| holes | 1 << cell)
        };
        let start = holes(&|cell| cells[cell] != 0);

        let has_peg = |set: usize| links.sets[set][usize::from(peg)];
        let usable = links.all.iter().filter(|link| has_peg(link.movers) && has_peg(link.hurdles));
        let jump = |link: &Link| Some(Jump { from: link.from, to: link.to, over: link.over? });
        let mut jumps: Vec<Jump> = usable.map(jump).collect::<Option<_>>()?;
        jumps.dedup();
        if start != holes(&|cell| cells[cell] == peg)
            || jumps.len() > MOST_JUMPS
            || jumps.iter().any(|jump| jump.flips().count_ones() != 3)
        {
            return None;
        }
        let jumps = Jumps::new(cells.len(), jumps);

        let (filled, free) = match &puzzle.goal {
            puzzle::Goal::PiecesLeft(_) => (0, jumps.full()),
            puzzle::Goal::Cells { wanted, .. } => {
                wanted.iter().flatten().all(|symbol| [0, peg].contains(symbol)).then_some(())?;
                (holes(&|cell| wanted[cell] == Some(peg)), holes(&|cell| wanted[cell].is_none()))
            }
        };
        let fits = |&left: &u32| {
            (filled.count_ones()..=(filled | free).count_ones()).contains(&left)
                && puzzle.pieces_left().is_none_or(|wanted| wanted == left as usize)
        };
        let lefts = (1..start.count_ones()).rev().filter(fits);
        Some(Self { jumps, start, goals: lefts.map(|left| Goal { filled, free, left }).collect() })
    }

    /// The games that the colouring allows, the shortest first.
    pub fn games(&self) -> impl Iterator<Item = Game<'_>> {
        self.goals.iter().filter_map(|&goal| Game::new(&self.jumps, self.start, goal))
    }

    /// The moves that some indices of jumps stand for.
    pub fn moves(&self, line: &[usize]) -> Vec<Move> {
        let step = |jump: Jump| Move {
            from: jump.from + 1,
            to: jump.to + 1,
            captured: Some(jump.over + 1),
        };
        line.iter().map(|&index| step(self.jumps.all[index])).collect()
    }

    /// The ground of a puzzle none of whose games has a solution.
    pub fn ground(&self) -> Ground {
        let mut seen = FxHashSet::from_iter([self.start]);
        let mut pending = vec![self.start];
        while let Some(pegs) = pending.pop() {
            self.jumps.legal(pegs).for_each(|jump| {
                let next = pegs ^ self.jumps.flips[jump];
                if seen.insert(next) {
                    pending.push(next);
                }
            });
            if seen.len() > MOST_REACHABLE {
                return Ground::Exhausted;
            }
        }
        Ground::Reachable(seen.len() as u64)
    }
}
