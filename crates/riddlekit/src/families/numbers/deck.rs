//! A deck of 52 playing cards, and hands from it that make 24.

use std::fmt;

use rustc_hash::FxHashSet;

use super::{Game, Puzzle, Rules, grade};
use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::{Budget, Grade, Limit, Number, Status};

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/// The hands of four cards that differ in more than their suits and their order.
const HANDS: usize = 1820;

/// The suit of a playing card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suit {
    /// ♠
    Spades,
    /// ♥
    Hearts,
    /// ♦
    Diamonds,
    /// ♣
    Clubs,
}

impl Suit {
    const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    /// Its sign, such as `♠`.
    pub fn symbol(self) -> char {
        ['♠', '♥', '♦', '♣'][self as usize]
    }

    /// Whether it is printed in red.
    pub fn is_red(self) -> bool {
        matches!(self, Self::Hearts | Self::Diamonds)
    }
}

/// A playing card. `Display` gives its rank and its suit, such as `Q♥`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    value: u8,
    suit: Suit,
}

impl Card {
    /// A different card for each of a puzzle's numbers, unless one deck has too few for that. The
    /// same puzzle always gets the same suits.
    pub fn for_puzzle(puzzle: &Puzzle) -> Option<Vec<Self>> {
        let seed = puzzle.id().bytes().fold(0u64, |it, byte| it.wrapping_mul(31) ^ u64::from(byte));
        let mut cards = Self::all();
        Random::new(seed).shuffle(&mut cards);
        let take = |number: &Number| {
            let place = cards.iter().position(|card| Some(card.value()) == number.to_i64())?;
            Some(cards.remove(place))
        };
        puzzle.numbers().iter().map(take).collect()
    }

    /// What it counts for, from 1 for an ace to 13 for a king.
    pub fn value(self) -> i64 {
        self.value.into()
    }

    /// What its corner shows: `A`, `2` to `10`, `J`, `Q` or `K`.
    pub fn rank(self) -> &'static str {
        RANKS[usize::from(self.value) - 1]
    }

    /// Its suit.
    pub fn suit(self) -> Suit {
        self.suit
    }

    fn all() -> Vec<Self> {
        (1..=13).flat_map(|value| Suit::ALL.map(|suit| Self { value, suit })).collect()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank(), self.suit.symbol())
    }
}

/// Four cards that make 24.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hand {
    /// The cards, in the order of the puzzle's numbers.
    pub cards: [Card; 4],
    /// The puzzle that they set.
    pub puzzle: Puzzle,
    /// Its grade.
    pub grade: Grade,
}

/// Deals the 24 game from a whole deck, so that a pair is as rare as it is at a table.
///
/// ```
/// use riddlekit::Grade;
/// use riddlekit::numbers::{Deck, Rules};
///
/// let mut deck = Deck::new(Rules::default(), Some(Grade::Easy), 7);
/// let hand = deck.deal(&Default::default()).unwrap().unwrap();
/// assert_eq!(hand.grade, Grade::Easy);
/// ```
pub struct Deck {
    rules: Rules,
    grade: Option<Grade>,
    random: Random,
    cards: Vec<Card>,
    seen: FxHashSet<[u8; 4]>,
}

impl Deck {
    /// A deck for hands that can be solved under `rules`, and are of `grade` if that is given. The
    /// same seed deals the same hands on any platform.
    pub fn new(rules: Rules, grade: Option<Grade>, seed: u64) -> Self {
        let (random, seen) = (Random::new(seed), FxHashSet::default());
        Self { rules, grade, random, cards: Card::all(), seen }
    }

    /// A hand whose numbers have not been dealt before, or `None` once there are no more.
    pub fn deal(&mut self, budget: &Budget) -> Result<Option<Hand>, Limit> {
        let (meter, target) = (Meter::new(budget), *Game::TwentyFour.targets().start());
        while self.seen.len() < HANDS {
            meter.check()?;
            let cards = self.draw();
            let mut values = cards.map(|card| card.value);
            values.sort_unstable();
            if self.seen.contains(&values) {
                continue;
            }
            let numbers = cards.iter().map(|card| card.value().into()).collect();
            let puzzle = Puzzle::new(numbers, target.into(), self.rules).expect("four is a size");
            let grading = grade(&puzzle, budget);
            if let Status::Incomplete(limit) = grading.status {
                return Err(limit);
            }
            self.seen.insert(values);
            if let Some(grade) = grading.grade.filter(|&it| self.grade.unwrap_or(it) == it) {
                return Ok(Some(Hand { cards, puzzle, grade }));
            }
        }
        Ok(None)
    }

    /// The top four cards after a shuffle, which need go no deeper.
    fn draw(&mut self) -> [Card; 4] {
        std::array::from_fn(|place| {
            let other = place + self.random.below(self.cards.len() - place);
            self.cards.swap(place, other);
            self.cards[place]
        })
    }
}

impl fmt::Debug for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deck").field("rules", &self.rules).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numbers::parse_hand;

    #[test]
    fn a_deck_deals_each_solvable_hand_once_and_no_card_twice() {
        let (mut deck, mut ids) = (Deck::new(Rules::default(), None, 1), FxHashSet::default());
        while let Some(hand) = deck.deal(&Budget::default()).unwrap() {
            assert_eq!(FxHashSet::from_iter(hand.cards).len(), 4);
            assert!(ids.insert(hand.puzzle.id()));
        }
        assert_eq!(ids.len(), 1362);
    }

    #[test]
    fn only_a_hand_that_one_deck_holds_gets_cards() {
        let cards = |hand| {
            let puzzle = Puzzle::new(parse_hand(hand).unwrap(), 24.into(), Rules::default());
            Card::for_puzzle(&puzzle.unwrap()).map(|cards| FxHashSet::from_iter(cards).len())
        };
        assert_eq!(cards("6 6 6 6"), Some(4));
        assert_eq!([cards("6 6 6 6 6"), cards("1 14"), cards("0 1"), cards("1/2")], [None; 4]);
    }
}
