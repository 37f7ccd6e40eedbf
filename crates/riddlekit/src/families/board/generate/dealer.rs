//! Finding starts: a layer of the search from the goal, or a climb from its last layer.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::GenerateOptions;
use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::base::selection::Fingerprint;
use crate::board::search::{self, Frontier, Goals, Halt, Key, Search, Seen, Side, Space};
use crate::board::{Ground, Position, Puzzle, SolveOptions, solve};
use crate::{Budget, Limit, Status};

/// In a large puzzle the search from the goal stops at this many positions, and starts are found by
/// climbing from its last layer.
const MOST_SEEN: u64 = 1_000_000;

/// Climbing gives up after this many tries in a row that bring nothing new.
const MOST_FAILURES: usize = 200;

/// Hands over different starts in an order that the seed fixes, until `each` breaks.
pub fn deal(
    puzzle: &Puzzle,
    options: &GenerateOptions,
    seed: u64,
    budget: &Budget,
    each: &mut dyn FnMut(Position) -> ControlFlow<()>,
) -> Result<(), Limit> {
    if matches!(Ground::without_search(puzzle), Some(Ground::Pieces(_))) {
        return Ok(());
    }
    let counts = puzzle.start.counts();
    let mut dealer = Dealer { puzzle, options, seed, budget, each, counts, dealt: 0 };
    search::run(&puzzle.start, &mut dealer, budget)
}

struct Dealer<'a> {
    puzzle: &'a Puzzle,
    options: &'a GenerateOptions,
    seed: u64,
    budget: &'a Budget,
    each: &'a mut dyn FnMut(Position) -> ControlFlow<()>,
    counts: Vec<usize>,
    dealt: u64,
}

impl Search for Dealer<'_> {
    fn run<K: Key>(
        &mut self,
        space: &Space<K>,
        seen: &mut dyn Seen<K>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        let mut frontier = Frontier::new(Side::Goal, Goals::list(self.puzzle, space, meter)?, seen);
        let may_stop =
            self.options.selection.sample.is_some() && !search::is_compact(&self.puzzle.start);
        while frontier.depth < self.options.moves
            && !frontier.layer.is_empty()
            && !(may_stop && frontier.seen > MOST_SEEN)
        {
            frontier.advance(space, seen, meter)?;
            // Taking back a capture may bring in a piece too many.
            if self.puzzle.start.board.links.any_captures() {
                frontier.layer.retain(|key| self.has_own_pieces(&space.position(key)));
            }
        }
        let (mut layer, mut random) = (frontier.layer, Random::new(self.seed));
        layer.sort_unstable();
        if frontier.depth < self.options.moves && !layer.is_empty() {
            return Ok(self.climb(space, &layer, frontier.depth, &mut random)?);
        }
        while !layer.is_empty() {
            meter.check()?;
            if self.deal(space.position(&layer.swap_remove(random.below(layer.len())))).is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl Dealer<'_> {
    fn has_own_pieces(&self, position: &Position) -> bool {
        position.counts().iter().zip(&self.counts).skip(1).all(|(some, all)| some <= all)
    }

    fn deal(&mut self, start: Position) -> ControlFlow<()> {
        // Typed in again, a start with another kind on the left would move the other way.
        let is_turned =
            start.board.has_leader && start.cells.iter().find(|&&it| it != 0) != Some(&1);
        if is_turned || !self.options.selection.takes(|| Fingerprint::of(&start.to_string())) {
            return ControlFlow::Continue(());
        }
        self.dealt += 1;
        (self.each)(start)?;
        if Some(self.dealt) == self.options.selection.sample {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Takes moves back at random from positions of a layer, and keeps each move that a search shows
    /// to lead one further from the goal.
    fn climb<K: Key>(
        &mut self,
        space: &Space<K>,
        layer: &[K],
        depth: usize,
        random: &mut Random,
    ) -> Result<(), Limit> {
        let (mut dealt, mut failures, budget) = (FxHashSet::default(), 0, self.budget.silent());
        'starts: while failures < MOST_FAILURES {
            failures += 1;
            let mut key = layer[random.below(layer.len())].clone();
            for wanted in depth + 1..=self.options.moves {
                let mut earlier = Vec::new();
                space.neighbours(&key, Side::Goal, |key, _| earlier.push(key));
                earlier.retain(|key| self.has_own_pieces(&space.position(key)));
                random.shuffle(&mut earlier);
                key = loop {
                    let Some(key) = earlier.pop() else { continue 'starts };
                    let puzzle = self.puzzle.with_start(space.position(&key));
                    // Where every move captures, all solutions are equally long.
                    if search::depth_first::length(&puzzle) == Some(wanted) {
                        break key;
                    }
                    let report = solve(&puzzle, &SolveOptions::default(), &budget);
                    match report.status {
                        Status::Incomplete(limit) => return Err(limit),
                        _ if report.length == Some(wanted) => break key,
                        _ => {}
                    }
                };
            }
            Meter::new(self.budget).check()?;
            if dealt.insert(key.clone()) {
                failures = 0;
                if self.deal(space.position(&key)).is_break() {
                    return Ok(());
                }
            }
        }
        Err(Limit::Size)
    }
}
