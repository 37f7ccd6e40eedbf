//! Every game of a pool and some targets, each with a number of its own.

use super::GenerateOptions;
use super::hands::Hands;
use super::targets::Targets;
use crate::InputError;
use crate::numbers::large::{self, Large};

pub struct Games {
    hands: Hands,
    /// Whether each order of a hand is a game of its own.
    has_order: bool,
    large: Large,
    targets: Targets,
}

impl Games {
    pub fn new(options: &GenerateOptions, targets: Targets) -> Result<Self, InputError> {
        let (pool, size, has_order) = (&options.pool, *options.sizes.end(), options.rules.in_order);
        large::check(&options.large, pool, &options.sizes)?;
        let too_many = || InputError::new("that is too many games: choose a smaller pool or size");
        let hands = Hands::new(pool, size).ok_or_else(too_many)?;
        if hands.count(size) == 0 {
            return Err(InputError::new(format!("the pool has fewer than {size} numbers")));
        }
        if (0..=size).any(|size| hands.count(size).checked_mul(targets.len).is_none()) {
            return Err(too_many());
        }
        let orders = || (hands.cards as u128).checked_pow(size as u32)?.checked_mul(targets.len);
        if has_order && orders().is_none() {
            return Err(too_many());
        }
        Ok(Self { hands, has_order, large: options.large.clone(), targets })
    }

    /// How many games are numbered. Some may have the wrong number of large tiles, and where hands
    /// have an order, the pool may lack the copies for some.
    pub fn count(&self, size: usize) -> u128 {
        let hands = match self.has_order {
            true => (self.hands.cards as u128).pow(size as u32),
            false => self.hands.count(size),
        };
        hands * self.targets.len
    }

    /// The hand whose numbers are furthest from 0.
    pub fn heaviest(&self, size: usize) -> Vec<i64> {
        let mut stock = self.hands.outermost();
        stock.sort_by_key(|(number, _)| number.unsigned_abs());
        let at_most = self.large.as_ref().map(|large| 0..=*large.end());
        let mut hand = Vec::new();
        for (number, copies) in stock.into_iter().rev() {
            if hand.len() < size && large::admits(&at_most, hand.iter().copied().chain([number])) {
                hand.extend(std::iter::repeat_n(number, copies.min(size - hand.len())));
            }
        }
        hand
    }

    /// The hand and the target of a game, if the pool can deal it. A hand with no order falls.
    pub fn nth(&self, size: usize, game: u128) -> Option<(Vec<i64>, i64)> {
        let target = self.targets.nth(game % self.targets.len);
        let rank = game / self.targets.len;
        let hand = match self.has_order {
            true => self.hands.nth_in_order(size, rank)?,
            false => self.hands.nth(size, rank),
        };
        large::admits(&self.large, hand.iter().copied()).then_some((hand, target))
    }
}
