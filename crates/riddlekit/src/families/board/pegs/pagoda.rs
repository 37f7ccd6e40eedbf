//! Pagoda functions: weights for the holes whose sum over the pegs no jump can raise. A position
//! that weighs less than an end can never reach it.

use super::jumps::{Jumps, holes_of};
use super::simplex::separating_weights;
use crate::base::cpu::vectorised;

/// How many functions are kept. A new one takes the place of the oldest.
const KEPT: usize = 128;

/// Up to this many ends are ruled out one by one. More are ruled out only all together.
const MOST_TARGETS: usize = 8;

/// With more ends than this, no functions are sought.
const MOST_ENDS: usize = 512;

/// A set of targets, as bits.
pub type Targets = u8;

/// A value under each function.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Weights([i16; KEPT]);

impl Default for Weights {
    fn default() -> Self {
        Self([0; KEPT])
    }
}

/// Some ends, and the least that any of them weighs.
#[derive(Clone)]
struct Target {
    ends: Vec<u64>,
    least: Weights,
}

/// The functions that a search has learnt.
#[derive(Clone)]
pub struct Pagodas<'a> {
    jumps: &'a Jumps,
    targets: Vec<Target>,
    of_hole: Vec<Weights>,
    /// What each jump takes away.
    of_jump: Vec<Weights>,
    learnt: usize,
}

impl<'a> Pagodas<'a> {
    pub fn new(jumps: &'a Jumps, ends: Option<&[u64]>) -> Self {
        let target = |ends: &[u64]| Target { ends: ends.to_vec(), least: Weights::default() };
        let targets = match ends {
            Some(ends) if ends.len() <= MOST_TARGETS => ends.chunks(1).map(target).collect(),
            Some(ends) if ends.len() <= MOST_ENDS => vec![target(ends)],
            _ => vec![target(&[])],
        };
        let zeros = |count| vec![Weights::default(); count];
        let (of_hole, of_jump) = (zeros(jumps.holes), zeros(jumps.all.len()));
        Self { jumps, targets, of_hole, of_jump, learnt: 0 }
    }

    pub fn targets(&self) -> Targets {
        ((1u32 << self.targets.len()) - 1) as Targets
    }

    #[inline(always)]
    pub fn weigh(&self, pegs: u64) -> Weights {
        let mut sums = Weights::default();
        for hole in holes_of(pegs) {
            sums.0.iter_mut().zip(&self.of_hole[hole].0).for_each(|(sum, weight)| *sum += weight);
        }
        sums
    }

    #[inline(always)]
    pub fn weigh_after(&self, before: &Weights, jump: usize, after: &mut Weights) {
        for ((after, before), loss) in after.0.iter_mut().zip(&before.0).zip(&self.of_jump[jump].0)
        {
            *after = before - loss;
        }
    }

    /// Those of the `targets` that a position of these weights may still reach.
    #[inline(always)]
    pub fn in_reach(&self, weights: &Weights, targets: Targets) -> Targets {
        let mut in_reach = 0;
        for target in holes_of(targets.into()) {
            let pairs = weights.0.iter().zip(&self.targets[target].least.0);
            let is_short = pairs.fold(false, |is_short, (has, needs)| is_short | (has < needs));
            in_reach |= Targets::from(!is_short) << target;
        }
        in_reach
    }

    /// Seeks functions that put the `targets` out of a position's reach, until it fails for one.
    /// Gives the targets that remain. Weights that were taken before are then out of date.
    pub fn learn(&mut self, pegs: u64, mut targets: Targets) -> Targets {
        loop {
            targets = self.in_reach(&self.weigh(pegs), targets);
            let Some(target) = holes_of(targets.into()).next() else { return 0 };
            let ends = &self.targets[target].ends;
            if ends.is_empty() {
                return targets;
            }
            let found = vectorised(
                #[inline(always)]
                || separating_weights(self.jumps, pegs, ends),
            );
            let Some(weights) = found else { return targets };
            self.keep(&weights);
        }
    }

    fn keep(&mut self, weights: &[i16]) {
        let place = self.learnt % KEPT;
        self.learnt += 1;
        self.of_hole.iter_mut().zip(weights).for_each(|(all, &weight)| all.0[place] = weight);
        for (losses, jump) in self.of_jump.iter_mut().zip(&self.jumps.all) {
            losses.0[place] = weights[jump.from] + weights[jump.over] - weights[jump.to];
        }
        let weigh = |&end: &u64| holes_of(end).map(|hole| weights[hole]).sum();
        for target in &mut self.targets {
            target.least.0[place] = target.ends.iter().map(weigh).min().unwrap_or(i16::MIN);
        }
    }
}
