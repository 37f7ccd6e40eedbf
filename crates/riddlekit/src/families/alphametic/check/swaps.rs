//! Matching numbers to words, where addends or factors may have changed places.

use std::collections::BTreeMap;

use super::grid::Grid;
use super::marker;
use crate::alphametic::equation::{Expr, Word};

/// How many times a number is tried on a word. Few fit one that is not their own.
const MOST_TRIES: usize = 20_000;

/// It bounds the recursion.
const MOST_WORDS: usize = 500;

/// Gives each word its number: in the order given, unless that fails and another order fits.
pub fn fill(grid: &mut Grid, words: &[Word], numbers: &[String]) {
    let blank = grid.clone();
    words.iter().zip(numbers).for_each(|(&word, number)| grid.fill(word, number));
    if blank.has_fault() || words.len() > MOST_WORDS || !grid.has_fault() && !has_clash(grid) {
        return;
    }
    let mut groups = BTreeMap::new();
    for equation in blank.problem.stated() {
        [&equation.left, &equation.right].into_iter().for_each(|side| group(side, &mut groups));
    }
    let leaders = words.iter().map(|word| groups.get(word).copied().unwrap_or(*word)).collect();
    let mut search = Search {
        words,
        numbers,
        leaders,
        is_taken: vec![false; words.len()],
        tries: 0,
        first_fit: None,
    };
    let solved = search.place(&blank, 0);
    if let Some(found) = solved.or(search.first_fit.filter(|_| grid.has_fault())) {
        *grid = found;
    }
}

/// In any order the equation has the same value, so only these faults can be mended by another.
fn has_clash(grid: &Grid) -> bool {
    marker::no_clashes(grid).is_err()
}

/// Maps each word to the first of those with which it may change places.
fn group(side: &Expr, groups: &mut BTreeMap<Word, Word>) {
    match side {
        Expr::Word(_) => {}
        Expr::Sum(parts) | Expr::Product(parts) => {
            let mut leaders = [None; 2];
            for (is_inverted, part) in parts {
                match part.as_word() {
                    Some(word) => {
                        groups
                            .insert(word, *leaders[usize::from(*is_inverted)].get_or_insert(word));
                    }
                    None => group(part, groups),
                }
            }
        }
        Expr::Power(first, second) | Expr::Remainder(first, second) => {
            [first, second].into_iter().for_each(|part| group(part, groups))
        }
    }
}

struct Search<'a, 'p> {
    words: &'a [Word],
    numbers: &'a [String],
    leaders: Vec<Word>,
    is_taken: Vec<bool>,
    tries: usize,
    /// The first order in which the numbers fit the words, even if two letters then share a digit.
    first_fit: Option<Grid<'p>>,
}

impl<'p> Search<'_, 'p> {
    /// The digits with no clash that the remaining numbers give the words from `next` on.
    fn place(&mut self, grid: &Grid<'p>, next: usize) -> Option<Grid<'p>> {
        if next == self.words.len() {
            self.first_fit.get_or_insert_with(|| grid.clone());
            return (!has_clash(grid)).then(|| grid.clone());
        }
        if self.first_fit.is_some() && has_clash(grid) {
            return None;
        }
        let numbers = self.numbers;
        let mut tried = Vec::new();
        // The words that cannot move come in their turn, and each other word tries its group's numbers.
        for (index, number) in numbers.iter().enumerate() {
            let is_free = !self.is_taken[index] && self.leaders[index] == self.leaders[next];
            if !is_free || tried.contains(&number) || self.tries == MOST_TRIES {
                continue;
            }
            tried.push(number);
            self.tries += 1;
            let mut filled = grid.clone();
            filled.fill(self.words[next], number);
            if filled.has_fault() {
                continue;
            }
            self.is_taken[index] = true;
            if let Some(found) = self.place(&filled, next + 1) {
                return Some(found);
            }
            self.is_taken[index] = false;
        }
        None
    }
}
