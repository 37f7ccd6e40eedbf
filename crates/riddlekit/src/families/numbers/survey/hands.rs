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
        let mut first = Cards::from_elem(0, size);
        let mut next = self.fill(&mut first, 0).then_some(first);
        std::iter::from_fn(move || {
            let cards = next.as_mut()?;
            let hand = Cards::from_slice(cards);
            if !(0..size).rev().any(|place| self.fill(&mut cards[place..], hand[place] + 1)) {
                next = None;
            }
            Some(hand)
        })
    }

    /// Fills some places with the lowest cards from `least` on, if there are enough of those.
    fn fill(&self, places: &mut [u32], least: u32) -> bool {
        let (mut card, mut taken) = (least, 0);
        for place in places {
            let Some(&(_, copies)) = self.0.get(card as usize) else { return false };
            *place = card;
            taken += 1;
            if taken == copies {
                (card, taken) = (card + 1, 0);
            }
        }
        true
    }

    /// Whether the pool still has a card once a hand is dealt.
    #[inline(always)]
    pub fn has_left(&self, hand: &[u32], card: u32) -> bool {
        let copies = self.0[card as usize].1;
        copies > hand.len() || hand.iter().filter(|&&held| held == card).count() < copies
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

    #[inline(always)]
    pub fn of(&self, hand: &[u32]) -> usize {
        hand.iter().zip(&self.fewer).map(|(&card, fewer)| fewer[card as usize]).sum()
    }

    /// What a card adds to a rank, after so many lower or equal cards.
    #[inline(always)]
    pub fn at(&self, place: usize, card: u32) -> usize {
        self.fewer[place][card as usize]
    }

    /// The rank of a part with one more card.
    #[inline(always)]
    pub fn with(&self, part: &[u32], card: u32) -> usize {
        // At each place, the lower card stays and the higher one moves on.
        let (mut rank, mut moving) = (0, card);
        for (&held, fewer) in part.iter().zip(&self.fewer) {
            rank += fewer[held.min(moving) as usize];
            moving = held.max(moving);
        }
        rank + self.fewer[part.len()][moving as usize]
    }
}
