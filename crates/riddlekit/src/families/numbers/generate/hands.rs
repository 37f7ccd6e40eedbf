//! Every hand of a pool, each with a rank of its own, in memory that does not grow with the pool.

use crate::numbers::Pool;

/// The most that the pool's numbers times the size may be.
const LARGEST_DEAL: usize = 8_000_000;

/// This many cards are listed, with their counts of hands. Only a range has more, and it follows
/// a formula.
const MOST_LISTED: usize = 1024;

pub struct Hands {
    /// How many different numbers the pool has. A card is a number's place among them, in rising order.
    pub cards: usize,
    /// The first numbers, each with how often a hand may hold it.
    stock: Vec<(i64, usize)>,
    /// The first values of [`Self::below`], by size and then by card.
    counts: Vec<Vec<u128>>,
}

/// The ways to choose `size` of `cards` numbers with any repeats, unless that overflows.
fn multisets(cards: usize, size: usize) -> Option<u128> {
    // Each step gives a binomial coefficient. It divides first, so that only a result can overflow.
    (1..=size as u128).try_fold(1u128, |ways, held| {
        let factor = cards as u128 + held - 1;
        (ways / held).checked_mul(factor)?.checked_add(ways % held * factor / held)
    })
}

impl Hands {
    /// The hands of up to `size` numbers, unless they are too many to rank.
    pub fn new(pool: &Pool, size: usize) -> Option<Self> {
        let most_cards = LARGEST_DEAL / size;
        let cards = pool.stock(size).take(most_cards + 1).count();
        if cards > most_cards {
            return None;
        }
        let stock: Vec<_> = pool.stock(size).take(MOST_LISTED).collect();
        let mut counts = vec![vec![0u128]; size + 1];
        counts[0][0] = 1;
        for (card, &(_, copies)) in stock.iter().enumerate() {
            for held in 0..=size {
                let mut fewer = counts[held.saturating_sub(copies)..=held].iter();
                let hands = fewer.try_fold(0u128, |sum, hands| sum.checked_add(hands[card]))?;
                counts[held].push(hands);
            }
        }
        (cards == stock.len() || multisets(cards, size).is_some()).then_some(Self {
            cards,
            stock,
            counts,
        })
    }

    /// A card's number, and how often a hand may hold it.
    fn card(&self, card: usize) -> (i64, usize) {
        self.stock.get(card).copied().unwrap_or_else(|| {
            let (least, copies) = self.stock[0];
            (least + card as i64, copies)
        })
    }

    /// How many hands of `size` have only cards before `card`.
    fn below(&self, size: usize, card: usize) -> u128 {
        let listed = self.counts[size].get(card).copied();
        listed.or_else(|| multisets(card, size)).expect("the count of all hands fits")
    }

    pub fn count(&self, size: usize) -> u128 {
        self.below(size, self.cards)
    }

    /// In rising order, some numbers with their copies. The hand that is furthest from 0 needs no others.
    pub fn outermost(&self) -> Vec<(i64, usize)> {
        let last = (self.cards > self.stock.len()).then(|| self.card(self.cards - 1));
        self.stock.iter().copied().chain(last).collect()
    }

    /// The highest card of the hand that has this rank.
    fn highest(&self, size: usize, rank: u128) -> usize {
        let (mut low, mut high) = (0, self.cards);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.below(size, middle) <= rank {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }

    /// A hand in falling order. Hands are ranked by their highest card, then by its copies, and
    /// then by the rest.
    pub fn nth(&self, size: usize, mut rank: u128) -> Vec<i64> {
        let mut hand = Vec::with_capacity(size);
        while hand.len() < size {
            let card = self.highest(size - hand.len(), rank);
            while let Some(rest) = rank.checked_sub(self.below(size - hand.len(), card)) {
                rank = rest;
                hand.push(self.card(card).0);
            }
        }
        hand
    }

    /// The hand whose cards are the digits of a rank, if the pool has the copies for it.
    pub fn nth_in_order(&self, size: usize, mut rank: u128) -> Option<Vec<i64>> {
        let mut hand = Vec::with_capacity(size);
        while hand.len() < size {
            let (number, copies) = self.card((rank % self.cards as u128) as usize);
            if hand.iter().filter(|&&held| held == number).count() == copies {
                return None;
            }
            hand.push(number);
            rank /= self.cards as u128;
        }
        Some(hand)
    }
}

#[cfg(test)]
mod tests {
    use super::{Hands, MOST_LISTED, Pool};

    #[test]
    fn ranks_run_on_past_the_listed_cards() {
        let last = MOST_LISTED as i64 + 20;
        let hands = Hands::new(&Pool::Range(-3..=last), 3).unwrap();
        // In the order of their ranks, the hands whose highest number is near the end of the list.
        let first = MOST_LISTED as i64 - 5;
        let mut rank = hands.below(3, (first + 3) as usize);
        for top in first..first + 4 {
            let lower =
                (-3..top).flat_map(|second| (-3..=second).map(move |third| [second, third]));
            let rests = lower.chain((-3..=top).map(|third| [top, third]));
            for [second, third] in rests {
                if rank.is_multiple_of(97) || second == top {
                    assert_eq!(hands.nth(3, rank), [top, second, third]);
                }
                rank += 1;
            }
        }
        assert_eq!(hands.nth(3, hands.count(3) - 1), [last; 3]);
        assert_eq!(hands.count(3), 1048 * 1049 * 1050 / 6);
    }

    #[test]
    fn the_largest_pool_needs_no_large_table() {
        let hands = Hands::new(&Pool::Range(1..=2_000_000), 4).unwrap();
        assert_eq!(hands.count(4), 2_000_000 * 2_000_001 * 2_000_002 * 2_000_003 / 24);
        assert!(hands.counts.iter().map(|row| size_of_val(&row[..])).sum::<usize>() < 100_000);
        assert!(Hands::new(&Pool::Range(1..=1_000_000), 8).is_none());
    }
}
