//! Every game of a pool and some targets, each with a number of its own.

use super::GenerateOptions;
use super::targets::Targets;
use crate::InputError;
use crate::numbers::large::{self, Large};

/// The most counts that are kept, which is the pool's numbers times the size.
const MOST_COUNTS: usize = 8_000_000;

pub struct Games {
    /// Each number of the pool in rising order, with how often a hand may hold it.
    stock: Vec<(i64, usize)>,
    /// Whether each order of a hand is a game of its own.
    has_order: bool,
    /// `below[size][card]` counts the hands of `size` whose cards are all before `card`.
    below: Vec<Vec<u128>>,
    large: Large,
    targets: Targets,
}

impl Games {
    pub fn new(options: &GenerateOptions, targets: Targets) -> Result<Self, InputError> {
        let (pool, size, has_order) = (&options.pool, *options.sizes.end(), options.rules.in_order);
        large::check(&options.large, pool, &options.sizes)?;
        let too_many = || InputError::new("that is too many games: choose a smaller pool or size");
        let stock: Vec<_> = pool.stock(size).take(MOST_COUNTS / size + 1).collect();
        if stock.len() > MOST_COUNTS / size {
            return Err(too_many());
        }
        let mut below = vec![vec![0u128]; size + 1];
        below[0][0] = 1;
        for (card, &(_, copies)) in stock.iter().enumerate() {
            for held in 0..=size {
                let mut fewer = below[held.saturating_sub(copies)..=held].iter();
                let hands = fewer.try_fold(0u128, |sum, hands| sum.checked_add(hands[card]));
                below[held].push(hands.ok_or_else(too_many)?);
            }
        }
        if below[size][stock.len()] == 0 {
            return Err(InputError::new(format!("the pool has fewer than {size} numbers")));
        }
        if below.iter().any(|hands| hands[stock.len()].checked_mul(targets.len).is_none()) {
            return Err(too_many());
        }
        let orders = || (stock.len() as u128).checked_pow(size as u32)?.checked_mul(targets.len);
        if has_order && orders().is_none() {
            return Err(too_many());
        }
        Ok(Self { stock, has_order, below, large: options.large.clone(), targets })
    }

    /// How many games are numbered. Some may have the wrong number of large tiles, and where hands
    /// have an order, the pool may lack the copies for some.
    pub fn count(&self, size: usize) -> u128 {
        let hands = match self.has_order {
            true => (self.stock.len() as u128).pow(size as u32),
            false => self.below[size][self.stock.len()],
        };
        hands * self.targets.len
    }

    /// The hand whose numbers are furthest from 0.
    pub fn heaviest(&self, size: usize) -> Vec<i64> {
        let mut stock = self.stock.clone();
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
        let (mut rank, mut hand) = (game / self.targets.len, Vec::with_capacity(size));
        while self.has_order && hand.len() < size {
            let (number, copies) = self.stock[(rank % self.stock.len() as u128) as usize];
            if hand.iter().filter(|&&held| held == number).count() == copies {
                return None;
            }
            hand.push(number);
            rank /= self.stock.len() as u128;
        }
        // Other hands are ranked by their highest card, then by its copies, then by the rest.
        while hand.len() < size {
            let card = self.below[size - hand.len()].partition_point(|&hands| hands <= rank) - 1;
            while let Some(rest) = rank.checked_sub(self.below[size - hand.len()][card]) {
                rank = rest;
                hand.push(self.stock[card].0);
            }
        }
        large::admits(&self.large, hand.iter().copied()).then_some((hand, target))
    }
}
