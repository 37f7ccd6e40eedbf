//! The distinct ways to split a hand in two.

use crate::numbers::survey::hands::Ranks;

/// Beyond this size the shared tables grow too large.
pub const MOST_CARDS: usize = 7;

/// One side of a split.
#[derive(Clone, Copy)]
pub struct Side {
    pub size: usize,
    pub rank: usize,
}

/// The splits of every shape of hand. They depend only on its size and on which cards repeat.
pub struct Splits {
    /// By shape, the places of each side that has at most half the cards, as bits. The smallest
    /// sides come first.
    sides: Vec<Vec<u8>>,
}

impl Splits {
    /// For hands of up to `size` cards.
    pub fn new(size: usize) -> Self {
        Self { sides: (0..2 << size).map(smaller_sides).collect() }
    }

    /// Shows `visit` both sides of each split, the smaller one first.
    #[inline(always)]
    pub fn each(&self, hand: &[u32], ranks: &Ranks, mut visit: impl FnMut(Side, Side)) {
        // The rank of each subset of the places, from that of the subset without its last place.
        let mut by_places = [0; 1 << MOST_CARDS];
        for (place, &card) in hand.iter().enumerate() {
            let (without, with) = by_places.split_at_mut(1 << place);
            for (places, (rank, longer)) in without.iter().zip(with).enumerate() {
                *longer = rank + ranks.at(places.count_ones() as usize, card);
            }
        }
        let side =
            |places: usize| Side { size: places.count_ones() as usize, rank: by_places[places] };
        let all = (1 << hand.len()) - 1;
        for places in self.sides[shape(hand)].iter().map(|&places| usize::from(places)) {
            let (few, many) = (side(places), side(all ^ places));
            // Equal halves come up in both orders.
            if few.size < many.size || few.rank <= many.rank {
                visit(few, many);
            }
        }
    }
}

/// A bit for each place whose card equals the one before, and one more just past the last place.
#[inline(always)]
fn shape(hand: &[u32]) -> usize {
    let repeat = |place: usize| usize::from(hand[place] == hand[place - 1]) << place;
    (1..hand.len()).fold(1 << hand.len(), |shape, place| shape | repeat(place))
}

fn smaller_sides(shape: u32) -> Vec<u8> {
    let size = shape.checked_ilog2().unwrap_or(0);
    // Of equal cards, a side takes the first ones.
    let is_first = |side: u32| side & shape & !(side << 1) == 0;
    let sides = (1..1 << size).filter(|&side| is_first(side) && 2 * side.count_ones() <= size);
    let mut sides: Vec<u8> = sides.map(|side| side as u8).collect();
    sides.sort_by_key(|side| side.count_ones());
    sides
}
