//! A peg puzzle whose solutions all have one length.

use super::colouring::Colouring;
use super::goal::Goal;
use super::jumps::Jumps;
use super::symmetry::Symmetries;

pub struct Game<'a> {
    pub jumps: &'a Jumps,
    pub start: u64,
    pub goal: Goal,
    /// At least 1.
    pub length: usize,
    /// The positions in which it may end, unless they are too many to list.
    pub ends: Option<Vec<u64>>,
    pub symmetries: Symmetries,
}

impl<'a> Game<'a> {
    /// The game, unless the colouring rules it out. The goal has fewer pegs than the start.
    pub fn new(jumps: &'a Jumps, start: u64, goal: Goal) -> Option<Self> {
        let colouring = Colouring::new(jumps.flips.iter().map(|&flips| flips.into()));
        let differing = (start ^ goal.filled).into();
        if colouring.rules_out(differing, goal.free.into(), goal.loose() as usize) {
            return None;
        }
        Some(Self {
            jumps,
            start,
            goal,
            length: (start.count_ones() - goal.left) as usize,
            ends: goal.ends(start, &colouring),
            symmetries: Symmetries::new(jumps, &goal),
        })
    }
}
