//! The last steps that bring a large value down to a target: differences and quotients.

use std::hint::select_unpredictable;

use super::divisor::Divisor;
use super::table::Operands;
use crate::numbers::Ops;
use crate::numbers::rules::Op;

/// A set of reached targets, in which some are still open.
pub struct Open<'a> {
    reached: &'a mut [u64],
    /// No open target is outside these, so few operands are large enough to matter.
    least: u64,
    most: u64,
}

impl<'a> Open<'a> {
    /// `None` if no target is open.
    #[inline(always)]
    pub fn new(reached: &'a mut [u64]) -> Option<Self> {
        let first = reached.iter().position(|&word| word != u64::MAX)?;
        let last = reached.iter().rposition(|&word| word != u64::MAX)?;
        let least = 64 * first as u64 + u64::from(reached[first].trailing_ones());
        let most = 64 * last as u64 + 63 - u64::from(reached[last].leading_ones());
        Some(Self { reached, least, most })
    }

    /// Adds the quotients of two parts, and the differences that no shift of `many` gives.
    #[inline(always)]
    pub fn subtract_and_divide(&mut self, ops: Ops, few: Operands, many: Operands) {
        if ops.has(Op::Sub) {
            self.subtract(few.terms, many.terms);
        }
        if ops.has(Op::Div) {
            self.divide(many.dividends, few.factors);
            self.divide(few.dividends, many.factors);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, terms: &[u64], others: &[u64]) {
        let (least, most) = (self.least, self.most);
        for &term in terms.iter().rev().take_while(|&&term| term >= least) {
            // A term within the set of targets has been taken from the larger values by a shift.
            let (start, last) = match term < 64 * self.reached.len() as u64 {
                true => (0, term - least),
                false => (others.partition_point(|&other| other < term - most), term + most),
            };
            for &other in others[start..].iter().take_while(|&&other| other <= last) {
                self.insert(term.abs_diff(other));
            }
        }
    }

    #[inline(always)]
    fn divide(&mut self, dividends: &[u64], divisors: &[u64]) {
        let Some(&largest) = dividends.last() else { return };
        for &known in divisors {
            let least = known.saturating_mul(self.least);
            if least > largest {
                break;
            }
            let divisor = Divisor::new(known);
            for &dividend in dividends.iter().rev().take_while(|&&dividend| dividend >= least) {
                self.insert(divisor.divide(dividend));
            }
        }
    }

    /// Few values are new, so testing first saves a store and is easy to predict.
    #[inline(always)]
    fn insert(&mut self, value: u64) {
        // 0 is never open, so it stands for any value that is too large.
        let value = select_unpredictable(value <= self.most, value, 0);
        let word = &mut self.reached[(value / 64) as usize];
        if *word >> (value % 64) & 1 == 0 {
            *word |= 1 << (value % 64);
        }
    }
}
