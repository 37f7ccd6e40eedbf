//! Filling in the blanks as a pencil search does: from the units up, with digits that keep the
//! finished columns right.

use super::Blanks;
use super::equation::{Cell, Expr, Relation};
use super::puzzle::Problem;
use crate::{Budget, Limit};

/// Columns are compared as remainders, whose products must fit in 128 bits.
const MOST_MODULUS: u128 = 1 << 64;

pub(crate) struct ColumnOrder {
    start: Blanks,
    /// The open unknowns, each with the lowest place that it stands in.
    order: Vec<(usize, usize)>,
}

impl ColumnOrder {
    pub fn new(start: Blanks) -> Self {
        let problem = &*start.puzzle().0;
        let mut lowest = vec![(usize::MAX, 0); problem.unknowns.len()];
        for (row, &word) in problem.words.iter().enumerate() {
            for (place, cell) in problem.cells(word).iter().rev().enumerate() {
                if let Some(unknown) = cell.unknown() {
                    lowest[unknown] = lowest[unknown].min((place, row));
                }
            }
        }
        let mut open: Vec<usize> =
            (0..lowest.len()).filter(|&unknown| start.digit(unknown).is_none()).collect();
        open.sort_by_key(|&unknown| lowest[unknown]);
        let order = open.into_iter().map(|unknown| (unknown, lowest[unknown].0)).collect();
        Self { start, order }
    }

    /// The steps of some solution, and its answer.
    pub fn solution(&self, budget: &Budget) -> Result<Option<(Vec<String>, String)>, Limit> {
        let Some(solved) = self.start.completed(budget)? else { return Ok(None) };
        let step =
            |&(unknown, _): &(usize, usize)| Some(solved.step(unknown, solved.digit(unknown)?));
        let steps: Option<Vec<String>> = self.order.iter().map(step).collect();
        Ok(Some(steps.zip(solved.answer()).expect("a solution fills every blank")))
    }

    /// A step for each digit that the next blank may take, after some steps in this order.
    pub fn tries<'a>(&self, made: impl Iterator<Item = &'a str>) -> Vec<String> {
        let made: Vec<&str> = made.collect();
        let Some(&(unknown, _)) = self.order.get(made.len()) else { return Vec::new() };
        let finished = self.order.get(made.len() + 1).map_or(usize::MAX, |&(_, place)| place);
        let fits = |step: &String| {
            let line = [&made[..], &[step]].concat().join(" ");
            self.start.after(&line).is_ok_and(|blanks| columns_hold(&blanks, finished))
        };
        let digits = 0..self.start.puzzle().rules().base as u8;
        digits.map(|digit| self.start.step(unknown, digit)).filter(fits).collect()
    }
}

/// Whether both sides of each equation end in the same digits, in so many places that are filled.
fn columns_hold(blanks: &Blanks, places: usize) -> bool {
    let problem = &*blanks.puzzle().0;
    let base = u128::from(problem.rules.base);
    let places = places.min(MOST_MODULUS.ilog(base) as usize);
    let ending = Ending { problem, blanks, places, modulus: base.pow(places as u32) };
    let equations =
        problem.equations.iter().filter(|equation| equation.relation == Relation::Equal);
    let mut sides =
        equations.filter_map(|equation| ending.of(&equation.left).zip(ending.of(&equation.right)));
    sides.all(|(left, right)| left == right)
}

struct Ending<'a> {
    problem: &'a Problem,
    blanks: &'a Blanks,
    places: usize,
    modulus: u128,
}

impl Ending<'_> {
    /// The last places of a value, if those of its words settle them.
    fn of(&self, expr: &Expr) -> Option<u128> {
        let modulus = self.modulus;
        match expr {
            Expr::Word(word) => {
                let cells = self.problem.cells(word.places(0..self.places.min(word.len())));
                cells.iter().try_fold(0, |value, &cell| {
                    let digit = match cell {
                        Cell::Digit(digit) => digit,
                        Cell::Unknown(unknown) => self.blanks.digit(unknown as usize)?,
                    };
                    Some(value * u128::from(self.problem.rules.base) + u128::from(digit))
                })
            }
            Expr::Sum(terms) => terms.iter().try_fold(0, |sum, (is_subtracted, term)| {
                let term = self.of(term)?;
                Some((sum + if *is_subtracted { modulus - term } else { term }) % modulus)
            }),
            Expr::Product(factors) => factors.iter().try_fold(1, |product, (divides, factor)| {
                Some(product * self.of(factor).filter(|_| !divides)? % modulus)
            }),
            Expr::Power(..) | Expr::Remainder(..) => None,
        }
    }
}
