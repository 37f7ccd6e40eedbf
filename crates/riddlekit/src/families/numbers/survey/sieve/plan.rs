//! Whether the sieve pays for a deal, and how far its tables go.

use std::iter::repeat_n;

use super::splits::MOST_CARDS;
use crate::base::bits;
use crate::numbers::Deal;
use crate::numbers::survey::hands::Stock;

/// The most bytes in the scratch array, which should stay in the cache.
const MOST_SCRATCH: u64 = 1 << 20;

/// For this many targets, the sieve is quicker than a search for each.
const MANY_TARGETS: u64 = 8;

/// Up to here, small values are enough for seven cards.
const SMALL_TARGET: u64 = 200;

/// The most that the sieve may take for fewer targets, which a search settles in next to no room.
const MOST_SPARE_BYTES: u64 = 200_000_000;

/// The measures of a sieve.
#[derive(Clone, Copy)]
pub struct Plan {
    /// How many cards a hand has.
    pub size: usize,
    /// The first target that is positive.
    pub first_target: u64,
    pub last_target: u64,
    pub highest_card: u64,
    /// The tables keep no value above this. What such a sieve misses must still be searched for.
    pub ceiling: Option<u64>,
}

impl Plan {
    /// `None` if the sieve cannot take a deal of so many hands, or a search would serve better.
    pub fn new(deal: &Deal, stock: &Stock, hands: u64) -> Option<Self> {
        let (first, last) = (*deal.targets.start().max(&1), *deal.targets.end());
        let (lowest, highest) = (stock.0[0].0, stock.0[stock.0.len() - 1].0);
        let fits = (3..=MOST_CARDS).contains(&deal.size)
            && last >= first
            && lowest >= 1
            && (last as u64).saturating_mul(highest as u64) <= MOST_SCRATCH
            // No value is larger than this, so none overflows or looks like an inexact quotient.
            && (highest as f64 + 1.0).powi(deal.size as i32) < 4e15;
        let plan = fits.then_some(Self {
            size: deal.size,
            first_target: first as u64,
            last_target: last as u64,
            highest_card: highest as u64,
            ceiling: None,
        })?;
        if plan.last_target - plan.first_target + 1 >= MANY_TARGETS {
            return Some(plan);
        }
        // Seven cards nearly always make a small target through small values. For a larger one, a
        // ceiling leaves more to search for, and serves only where whole tables are too large.
        let ceiling =
            (plan.size == MOST_CARDS).then_some(2 * (plan.last_target + plan.highest_card));
        let capped = Self { ceiling, ..plan };
        let best = if plan.last_target <= SMALL_TARGET { capped } else { plan };
        [best, capped].into_iter().find(|plan| plan.pays_for_few_targets(stock, hands))
    }

    fn pays_for_few_targets(&self, stock: &Stock, hands: u64) -> bool {
        // Each card multiplies the cost of a search by about four, and the values by about eight.
        let (words, tabled) = (self.words() as u64, self.size as u32 - 2);
        let values = 8u64.pow(tabled - 1).min(self.ceiling.unwrap_or(u64::MAX));
        let table_bytes = 300 + 8 * values + 24 * words;
        let bytes =
            stock.count(self.size - 2).saturating_mul(table_bytes).saturating_add(16 * hands);
        // The sieve goes through the parts of all hands, even those that are not dealt.
        words <= 4u64.pow(tabled)
            && stock.count(self.size - 1) <= 4 * hands
            && bytes <= MOST_SPARE_BYTES
    }

    /// How many words a set of targets has.
    pub fn words(&self) -> usize {
        bits::words_for(self.last_target)
    }

    /// No part of so many cards makes more than this.
    pub fn largest_value(&self, cards: usize) -> u64 {
        largest_value(repeat_n(self.highest_card, cards))
    }
}

/// Some numbers make no more than this: from 2 on, no step gives more than the product.
#[inline(always)]
pub fn largest_value(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.map(|number| number.max(2)).product()
}
