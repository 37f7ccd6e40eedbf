//! The work that a product takes when it is solved column by column from the units.
//!
//! The last places of a product follow from the last places of its factors. So a solver tries
//! digits for the factors' letters in one column, keeps each choice that agrees with the product's
//! place there, and moves left. The choices that are kept are the cases to follow up.

use super::equation::{Cell, Expr, Word};
use super::puzzle::Problem;
use crate::Limit;
use crate::base::bits::ones;
use crate::base::budget::Meter;

/// The search ends after this many digits have been tried.
const MOST_TRIES: u32 = 5_000_000;

pub struct Product<'a> {
    problem: &'a Problem,
    factors: Vec<Word>,
    total: Word,
}

struct Search<'a> {
    product: &'a Product<'a>,
    meter: &'a Meter<'a>,
    digits: Vec<Option<u8>>,
    /// The digits that letters have taken, as bits.
    taken: u64,
    cases: usize,
    most: usize,
    tries: u32,
}

impl<'a> Product<'a> {
    /// The puzzle, if it is one product of words that equals a word of up to 64 bits.
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let has_more = problem.has_side_conditions() || problem.question.is_some();
        let ([equation], false) = (&problem.equations[..], has_more) else { return None };
        let (factors, total) = match (&equation.left, &equation.right) {
            (Expr::Product(factors), Expr::Word(total))
            | (Expr::Word(total), Expr::Product(factors)) => (factors, *total),
            _ => return None,
        };
        u64::from(problem.rules.base).checked_pow(total.len() as u32)?;
        let word = |(divides, factor): &(bool, Expr)| factor.as_word().filter(|_| !divides);
        Some(Self { problem, factors: factors.iter().map(word).collect::<Option<_>>()?, total })
    }

    /// How many cases there are, or `most + 1` if there are more than `most`.
    pub fn cases(&self, most: usize, meter: &Meter) -> Result<usize, Limit> {
        let digits = vec![None; self.problem.unknowns.len()];
        let mut search =
            Search { product: self, meter, digits, taken: 0, cases: 0, most, tries: 0 };
        match search.column(0, false) {
            Err(Limit::Size) => Ok(most + 1),
            ended => ended.map(|()| search.cases),
        }
    }

    fn cell(&self, word: Word, place: usize) -> Option<Cell> {
        self.problem.cells(word).iter().rev().nth(place).copied()
    }
}

impl Search<'_> {
    /// Fills one column in every way. `is_choice` tells whether a digit was chosen in it.
    fn column(&mut self, place: usize, is_choice: bool) -> Result<(), Limit> {
        let product = self.product;
        let Some(total) = product.cell(product.total, place) else { return Ok(()) };
        let mut unknowns =
            product.factors.iter().filter_map(|&word| product.cell(word, place)?.unknown());
        if let Some(open) = unknowns.find(|&unknown| self.digits[unknown].is_none()) {
            return self.each_digit(open, u64::MAX, |search| search.column(place, true));
        }
        let go_on = |search: &mut Self| {
            search.cases += usize::from(is_choice);
            if search.cases > search.most {
                Err(Limit::Size)
            } else {
                search.column(place + 1, false)
            }
        };
        let digit = self.digit_of_product(place);
        match total.unknown().filter(|&unknown| self.digits[unknown].is_none()) {
            Some(open) => self.each_digit(open, 1 << digit, go_on),
            None if self.digit(total) == digit => go_on(self),
            None => Ok(()),
        }
    }

    fn each_digit(
        &mut self,
        unknown: usize,
        among: u64,
        then: impl Fn(&mut Self) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let (problem, taken) = (self.product.problem, self.taken);
        let exclusive = if problem.is_exclusive(unknown) { u64::MAX } else { 0 };
        for digit in ones(among & problem.unknowns[unknown].allowed & !(taken & exclusive)) {
            self.tries += 1;
            match self.tries {
                MOST_TRIES => return Err(Limit::Size),
                tries if tries % 4096 == 0 => self.meter.check()?,
                _ => {}
            }
            self.digits[unknown] = Some(digit as u8);
            self.taken = taken | 1 << digit & exclusive;
            then(self)?;
        }
        self.digits[unknown] = None;
        self.taken = taken;
        Ok(())
    }

    fn digit(&self, cell: Cell) -> u8 {
        match cell {
            Cell::Digit(digit) => digit,
            Cell::Unknown(index) => self.digits[index as usize].unwrap_or_default(),
        }
    }

    /// The digit that the factors make in a place, once they are known up to there.
    fn digit_of_product(&self, place: usize) -> u8 {
        let problem = self.product.problem;
        let base = u128::from(problem.rules.base);
        let unit = base.pow(place as u32);
        let ending = |&word: &Word| {
            let cells = &problem.cells(word)[word.len().saturating_sub(place + 1)..];
            cells.iter().fold(0, |value, &cell| value * base + u128::from(self.digit(cell)))
        };
        let endings = self.product.factors.iter().map(ending);
        (endings.fold(1, |product, ending| product * ending % (unit * base)) / unit) as u8
    }
}
