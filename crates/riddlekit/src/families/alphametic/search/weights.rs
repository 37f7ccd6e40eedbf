//! A sum of words as a weight for each letter, which adds up the values of its places.

use super::int::{Int, bits_of_word};
use crate::alphametic::equation::Cell;
use crate::alphametic::puzzle::Problem;

pub const MOST_DIGITS: usize = 36;

/// The bits that a search's values need, if the puzzle is one sum of letters that all differ.
pub fn bits_needed(problem: &Problem) -> Option<usize> {
    let [equation] = &problem.equations[..] else { return None };
    let (mut words, mut longest) = (0usize, 0);
    let is_sum =
        equation.addends(|_, word| (words, longest) = (words + 1, longest.max(word.len())));
    let fits = is_sum && (0..problem.unknowns.len()).all(|unknown| problem.is_exclusive(unknown));
    // A slack is at most the range of the total, and a running sum at most twice that.
    fits.then(|| bits_of_word(longest, problem.rules.base) + words.ilog2() as usize + 3)
}

#[derive(Clone, Default)]
pub struct Weighted<T> {
    pub weight: T,
    /// The digits that it may take. None at all marks the stand-in for a digit that is left over.
    pub allowed: u64,
    pub unknown: u8,
}

/// Says that Σ weight × digit + constant = 0.
pub struct WeightedSum<T> {
    /// One entry for each of the digits, sorted by weight. Letters of weight 0 come before the
    /// stand-ins.
    pub weights: Vec<Weighted<T>>,
    pub digits: u64,
    pub constant: T,
}

impl<T: Int> WeightedSum<T> {
    pub fn of(problem: &Problem) -> Self {
        let (digits, base) = (problem.rules.letter_digits(), T::of(problem.rules.base));
        let mut weights = vec![Weighted::<T>::default(); digits.count_ones() as usize];
        for (index, (entry, unknown)) in weights.iter_mut().zip(&problem.unknowns).enumerate() {
            (entry.allowed, entry.unknown) = (unknown.allowed, index as u8);
        }
        let mut constant = T::default();
        problem.equations[0].addends(|minus, word| {
            let mut place = T::of(if minus { -1 } else { 1 });
            for &cell in problem.cells(word).iter().rev() {
                match cell {
                    Cell::Digit(digit) => constant += place.clone() * T::of(digit),
                    Cell::Unknown(index) => weights[index as usize].weight += place.clone(),
                }
                place = place.clone() * base.clone();
            }
        });
        let mut sum = Self { weights: weights.clone(), digits, constant };
        sum.sort_from(&weights);
        sum
    }

    /// Takes one entry for each digit, in any order. Those of one weight keep their order.
    pub fn sort_from(&mut self, entries: &[Weighted<T>]) {
        // Counting what is lighter than each entry sorts so few with no branch to mispredict.
        let mut alike = [0u8; MOST_DIGITS];
        for entry in entries {
            let lighter = entries.iter().filter(|other| other.weight < entry.weight).count();
            self.weights[lighter + usize::from(alike[lighter])] = entry.clone();
            alike[lighter] += 1;
        }
    }
}
