//! What no capture can change.
//!
//! A capture flips three cells between full and empty. So the cells in which two positions of one
//! game differ are a sum of such triples, modulo 2.

use rustc_hash::FxHashSet;

/// The search for a choice of cells gives up past this many partial choices.
const MOST_CHOICES: usize = 1 << 12;

/// Sorts the positions of up to 128 cells into classes that no move leaves.
pub struct Colouring {
    basis: Vec<u128>,
}

impl Colouring {
    /// Takes the cells that each move flips.
    pub fn new(flips: impl IntoIterator<Item = u128>) -> Self {
        let mut colouring = Self { basis: Vec::new() };
        for flipped in flips {
            let rest = colouring.class(flipped);
            colouring.basis.extend((rest != 0).then_some(rest));
        }
        colouring
    }

    /// The class of a position. That of a sum of positions is the sum of their classes.
    pub fn class(&self, cells: u128) -> u128 {
        self.basis.iter().fold(cells, |cells, vector| cells.min(cells ^ vector))
    }

    /// Whether it is certain that no `count` of the `free` cells have the class of `cells`.
    pub fn rules_out(&self, cells: u128, free: u128, count: usize) -> bool {
        let spare = (free.count_ones() as usize).saturating_sub(count);
        if spare < count && count <= free.count_ones() as usize {
            return self.rules_out(cells ^ free, free, spare);
        }
        // The classes of each number of the cells so far.
        let mut classes = vec![FxHashSet::default(); count + 1];
        classes[0].insert(0);
        for cell in (0..128).filter(|cell| free >> cell & 1 == 1) {
            let class = self.class(1 << cell);
            for taken in (0..count).rev() {
                let (fewer, more) = classes.split_at_mut(taken + 1);
                more[0].extend(fewer[taken].iter().map(|earlier| earlier ^ class));
            }
            if classes.iter().map(FxHashSet::len).sum::<usize>() > MOST_CHOICES {
                return false;
            }
        }
        !classes[count].contains(&self.class(cells))
    }
}
