//! The solutions in their order, by a depth-first search that skips only what is proved lost.
//!
//! A position is lost if it or an image of it was searched in vain, or if a pagoda function says so.
//! A jump that loses also loses after any other jump that leaves it legal, since the two can be
//! made in either order.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::game::Game;
use super::jumps::JumpSet;
use super::pagoda::{Pagodas, Targets, Weights};
use super::symmetry::Images;
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;

/// How many positions are entered between two looks at the budget, and two linear programs.
const STRIDE: u64 = 1024;

/// What a set takes for each position that it has room for.
const ENTRY_BYTES: usize = 11;

/// A position on the line of play.
#[derive(Clone, Default)]
struct Frame {
    pegs: u64,
    images: Images,
    weights: Weights,
    targets: Targets,
    /// The legal jumps that are still to be tried, and those that are known to lose.
    open: JumpSet,
    losing: JumpSet,
    has_solution: bool,
    /// Whether a pagoda function has been sought for it.
    is_studied: bool,
}

/// A search, with what it has learnt.
pub struct Ordered<'a> {
    game: &'a Game<'a>,
    meter: &'a Meter<'a>,
    pagodas: Pagodas<'a>,
    lost: FxHashSet<u64>,
    claimed: usize,
}

impl<'a> Ordered<'a> {
    pub fn new(game: &'a Game, meter: &'a Meter) -> Self {
        let pagodas = Pagodas::new(game.jumps, game.ends.as_deref());
        Self { game, meter, pagodas, lost: FxHashSet::default(), claimed: 0 }
    }

    /// The first solution, as indices of jumps. Past `most` positions the limit is `Size`.
    pub fn first(&mut self, most: u64) -> Result<Option<Vec<usize>>, Limit> {
        let mut first = None;
        self.list(most, &mut |line| {
            first = Some(line.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// Hands over the solutions until `each` breaks. Past `most` positions the limit is `Size`.
    pub fn list(
        &mut self,
        most: u64,
        each: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<(), Limit> {
        vectorised(
            #[inline(always)]
            || self.search(most, each),
        )
    }

    #[inline(always)]
    fn search(
        &mut self,
        most: u64,
        each: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<(), Limit> {
        let game = self.game;
        let mut frames = vec![Frame::default(); game.length];
        frames[0] = Frame {
            pegs: game.start,
            images: game.symmetries.images(game.start),
            weights: self.pagodas.weigh(game.start),
            targets: self.pagodas.targets(),
            open: game.jumps.legal(game.start),
            ..Frame::default()
        };
        let mut line = vec![0; game.length];
        let mut depth = 0;
        let mut entered = 0;
        loop {
            let (earlier, later) = frames.split_at_mut(depth + 1);
            let frame = &mut earlier[depth];
            let Some(jump) = frame.open.pop_first() else {
                let has_solution = frame.has_solution;
                if !has_solution {
                    self.remember(frame.images.least())?;
                }
                let Some(before) = depth.checked_sub(1) else { return Ok(()) };
                depth = before;
                frames[depth].has_solution |= has_solution;
                if !has_solution {
                    frames[depth].losing.insert(line[depth]);
                }
                continue;
            };
            line[depth] = jump;
            let pegs = frame.pegs ^ game.jumps.flips[jump];
            if !game.goal.is_within(pegs, later.len()) {
                frame.losing.insert(jump);
            } else if later.is_empty() {
                frame.has_solution = true;
                if each(&line).is_break() {
                    return Ok(());
                }
                self.meter.check()?;
            } else if self.enter(frame, jump, &mut later[0]) {
                depth += 1;
                entered += 1;
                if entered % STRIDE == 0 {
                    self.meter.check()?;
                    if entered >= most {
                        return Err(Limit::Size);
                    }
                    self.study(&mut frames[..=depth]);
                }
            } else {
                frame.losing.insert(jump);
            }
        }
    }

    /// Fills in the frame after a jump, unless that position is known to be lost.
    #[inline(always)]
    fn enter(&self, frame: &Frame, jump: usize, next: &mut Frame) -> bool {
        next.pegs = frame.pegs ^ self.game.jumps.flips[jump];
        let legal = self.game.jumps.legal(next.pegs);
        next.open = legal.without(&frame.losing);
        if next.open.is_empty() {
            return false;
        }
        self.pagodas.weigh_after(&frame.weights, jump, &mut next.weights);
        next.targets = self.pagodas.in_reach(&next.weights, frame.targets);
        if next.targets == 0 {
            return false;
        }
        next.images = frame.images.flipped(&self.game.symmetries.of_jump[jump]);
        next.losing = legal.within(&frame.losing);
        next.has_solution = false;
        next.is_studied = false;
        !self.lost.contains(&next.images.least())
    }

    /// Seeks a pagoda function against the earliest position of the line that has had no such try.
    fn study(&mut self, frames: &mut [Frame]) {
        let Some(first) = frames.iter().position(|frame| !frame.is_studied) else { return };
        frames[first].is_studied = true;
        if frames[first].has_solution {
            return;
        }
        let targets = self.pagodas.learn(frames[first].pegs, frames[first].targets);
        if targets == frames[first].targets {
            return;
        }
        frames.iter_mut().for_each(|frame| frame.weights = self.pagodas.weigh(frame.pegs));
        for frame in &mut frames[first..] {
            frame.targets = self.pagodas.in_reach(&frame.weights, frame.targets & targets);
            if frame.targets == 0 {
                frame.open = JumpSet::default();
            }
        }
    }

    #[inline(always)]
    fn remember(&mut self, lost: u64) -> Result<(), Limit> {
        if self.lost.len() == self.lost.capacity() {
            let bytes = 2 * self.lost.len() * ENTRY_BYTES;
            self.meter.claim(bytes)?;
            self.lost.reserve(1);
            self.meter.release(std::mem::replace(&mut self.claimed, bytes));
        }
        self.lost.insert(lost);
        Ok(())
    }
}

impl Drop for Ordered<'_> {
    fn drop(&mut self) {
        self.meter.release(self.claimed);
    }
}
