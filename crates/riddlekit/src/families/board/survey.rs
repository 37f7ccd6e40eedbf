//! Every position that a start leads to.

use super::search::cells::{self, Key, Search, Space};
use super::search::{Frontier, Halt, Hashed, Seen, Side, Successors};
use super::{Position, blocks};
use crate::base::budget::Meter;
use crate::{Budget, Status};

/// How many of the farthest positions are kept.
const MOST_HARDEST: usize = 100;

/// The positions by their distance from a start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// `Solved` if every position was seen.
    pub status: Status,
    /// How many positions are 0, 1, 2… moves away, as far as the survey got.
    pub layers: Vec<u64>,
    /// Up to 100 of the farthest positions, if the survey is complete.
    pub hardest: Vec<Position>,
}

impl Survey {
    /// How many positions can be reached, if the survey is complete.
    pub fn states(&self) -> Option<u64> {
        (self.status == Status::Solved).then(|| self.layers.iter().sum())
    }

    /// The most moves that any position needs, if the survey is complete.
    pub fn farthest(&self) -> Option<usize> {
        (self.status == Status::Solved).then(|| self.layers.len() - 1)
    }
}

/// Counts the positions at each distance. Symmetric ones count apart, and blocks of one shape are alike.
pub fn survey(start: &Position, budget: &Budget) -> Survey {
    let mut surveyor = Surveyor { start, layers: vec![1], hardest: Vec::new() };
    let ended = if start.metric().is_some() {
        let space = blocks::Space::new(start, None);
        let (key, meter) = (space.pack(&start.cells), Meter::new(budget));
        surveyor
            .survey(&space, key, |key| space.position(key), &mut Hashed::new(u64::MAX), &meter)
            .map_err(Halt::into_limit)
    } else {
        cells::run(start, &mut surveyor, budget)
    };
    let status = ended.map_or_else(Status::Incomplete, |()| Status::Solved);
    Survey { status, layers: surveyor.layers, hardest: surveyor.hardest }
}

struct Surveyor<'a> {
    start: &'a Position,
    layers: Vec<u64>,
    hardest: Vec<Position>,
}

impl Search for Surveyor<'_> {
    fn run<K: Key>(
        &mut self,
        space: &Space<K>,
        seen: &mut dyn Seen<Space<K>>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        self.survey(space, space.pack(&self.start.cells), |key| space.position(key), seen, meter)
    }
}

impl Surveyor<'_> {
    fn survey<S: Successors>(
        &mut self,
        space: &S,
        start: S::Key,
        position: impl Fn(&S::Key) -> Position,
        seen: &mut dyn Seen<S>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        let mut frontier = Frontier::new(Side::Start, vec![start], seen);
        while !frontier.layer.is_empty() {
            if frontier.depth == self.layers.len() {
                self.layers.push(frontier.layer.len() as u64);
            }
            frontier.advance(space, seen, meter)?;
        }
        frontier.previous.sort_unstable();
        self.hardest = frontier.previous.iter().take(MOST_HARDEST).map(position).collect();
        Ok(())
    }
}
