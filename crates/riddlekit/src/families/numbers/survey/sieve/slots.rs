//! The targets that each hand has reached, to which any thread may add.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Plan, Targets};
use crate::Limit;
use crate::base::bits;
use crate::base::budget::Meter;
use crate::base::cpu::prefetch;
use crate::numbers::survey::hands::{Ranks, Stock};

pub struct Slots {
    /// Every bit but those of the targets.
    unwanted: Targets,
    /// How many words of a set come before the first target. They are not stored.
    skipped: usize,
    /// The other words, for each hand by rank.
    words: Vec<AtomicU64>,
}

impl Slots {
    pub fn new(plan: &Plan, stock: &Stock, meter: &Meter) -> Result<Self, Limit> {
        let mut unwanted = Targets::from_elem(0, plan.words());
        (plan.first_target..=plan.last_target)
            .for_each(|target| bits::insert(&mut unwanted, target));
        unwanted.iter_mut().for_each(|word| *word = !*word);
        let skipped = (plan.first_target / 64) as usize;
        let hands = Ranks::new(stock.0.len(), plan.size).count(plan.size);
        let words = hands.saturating_mul(unwanted.len() - skipped);
        meter.claim(words.saturating_mul(8))?;
        Ok(Self { unwanted, skipped, words: bytemuck::zeroed_vec(words) })
    }

    /// A set in which every target is open.
    #[inline(always)]
    pub fn none_reached(&self) -> Targets {
        Targets::from_slice(&self.unwanted)
    }

    #[inline(always)]
    pub fn prefetch(&self, rank: usize) {
        self.slot(rank).iter().step_by(7).take(3).for_each(prefetch);
    }

    /// Puts a hand's targets into a set that came from [`Self::none_reached`].
    #[inline(always)]
    pub fn load(&self, rank: usize, reached: &mut [u64]) {
        let words = reached[self.skipped..].iter_mut().zip(&self.unwanted[self.skipped..]);
        for ((word, unwanted), known) in words.zip(self.slot(rank)) {
            *word = unwanted | known.load(Relaxed);
        }
    }

    /// Adds to a hand's targets.
    #[inline(always)]
    pub fn store(&self, rank: usize, reached: &[u64]) {
        for (known, &word) in self.slot(rank).iter().zip(&reached[self.skipped..]) {
            if word != known.load(Relaxed) {
                known.fetch_or(word, Relaxed);
            }
        }
    }

    #[inline(always)]
    fn slot(&self, rank: usize) -> &[AtomicU64] {
        let length = self.unwanted.len() - self.skipped;
        &self.words[rank * length..][..length]
    }
}
