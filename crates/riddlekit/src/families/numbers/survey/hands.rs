//! Listing and ranking the hands that a pool can deal.

use smallvec::SmallVec;

/// A hand, as indices into the pool's distinct numbers, in rising order.
pub type Cards = SmallVec<[u32; 8]>;

/// A pool's distinct numbers in rising order, each with how often a hand may hold it.
#[derive(Clone, Debug)]
pub struct Stock(pub Vec<(i64, usize)>);

impl Stock {
    pub fn number(&self, card: u32) -> i64 {
        self.0[card as usize].0
    }

    /// How many hands of a size there are, up to `u64::MAX`.
    pub fn count(&self, size: usize) -> u64 {
        let mut ways = vec![0u64; size + 1];
        ways[0] = 1;
        for &(_, copies) in &self.0 {
            for total in (1..=size).rev() {
                let fewer = &ways[total.saturating_sub(copies)..=total];
                ways[total] = fewer.iter().fold(0, |sum, &ways| sum.saturating_add(ways));
            }
            if ways[size] == u64::MAX {
                break;
            }
        }
        ways[size]
    }

    /// Every hand of a size, in dictionary order.
    pub fn hands(&self, size: usize) -> impl Iterator<Item = Cards> {
        let first = self.filled(Cards::new(), 0, size);
        std::iter::successors(first, move |hand| {
            let raised = |place: usize| self.filled(hand[..place].into(), hand[place] + 1, size);
            (0..size).rev().find_map(raised)
        })
    }

    /// The hand, brought up to `size` with the lowest cards from `least` on.
    fn filled(&self, mut hand: Cards, least: u32, size: usize) -> Option<Cards> {
        let stock = (least..).zip(&self.0[least as usize..]);
        let cards = stock.flat_map(|(card, &(_, copies))| std::iter::repeat_n(card, copies));
        hand.extend(cards.take(size - hand.len()));
        (hand.len() == size).then_some(hand)
    }

    /// The hand with one more card, if the pool has one left.
    pub fn with(&self, hand: &[u32], card: u32) -> Option<Cards> {
        let held = hand.iter().filter(|&&held| held == card).count();
        (held < self.0[card as usize].1).then(|| {
            let mut larger = Cards::from_slice(hand);
            larger.insert(hand.partition_point(|&held| held < card), card);
            larger
        })
    }
}

/// Numbers the hands of each size from 0, as if any repeats were allowed.
pub struct Ranks {
    /// `fewer[place][card]` counts the hands of `place + 1` cards that are all below `card`.
    fewer: Vec<Vec<usize>>,
}

impl Ranks {
    pub fn new(cards: usize, size: usize) -> Self {
        let mut fewer = vec![(0..=cards).collect::<Vec<_>>()];
        for place in 1..size {
            let running = fewer[place - 1].iter().scan(0usize, |sum, &hands| {
                *sum = sum.saturating_add(hands);
                Some(*sum)
            });
            fewer.push(running.collect());
        }
        Self { fewer }
    }

    pub fn count(&self, size: usize) -> usize {
        self.fewer[size - 1].last().copied().unwrap_or(0)
    }

    pub fn of(&self, hand: &[u32]) -> usize {
        hand.iter().zip(&self.fewer).map(|(&card, fewer)| fewer[card as usize]).sum()
    }
}
