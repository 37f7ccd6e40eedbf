//! The playing cards that a hand is shown as.

use std::fmt;

use super::Puzzle;
use crate::Number;
use crate::base::random::Random;

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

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
    /// A different card for each of a puzzle's numbers, unless one deck has too few for that or
    /// it is a digit puzzle. The same puzzle always gets the same suits.
    pub fn for_puzzle(puzzle: &Puzzle) -> Option<Vec<Self>> {
        if puzzle.rules().are_for_digits() {
            return None;
        }
        let seed =
            puzzle.id().bytes().fold(0u64, |hash, byte| hash.wrapping_mul(31) ^ u64::from(byte));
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

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::numbers::{Rules, parse_hand};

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
