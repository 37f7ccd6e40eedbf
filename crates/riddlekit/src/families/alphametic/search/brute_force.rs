//! The textbook search: one recursion produces every assignment, and a separate test judges each.

use super::driver::{Engine, Halt, Pace, Stretch, Visit, deliver};
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value::{Truth, all_hold};
use crate::base::bits::ones;

pub struct BruteForce<'a>(pub &'a Problem);

impl BruteForce<'_> {
    /// Produces every way to give digits to the unknowns from `next` on, with no two letters alike.
    fn assign(
        &self,
        stretch: Stretch,
        next: usize,
        taken: u64,
        digits: &mut [u8],
        each: &mut impl FnMut(&[u8]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if next == stretch.to {
            return each(digits);
        }
        let (problem, is_exclusive) = (self.0, self.0.is_exclusive(next));
        let choices = if is_exclusive {
            problem.rules.letter_digits() & !taken
        } else {
            problem.unknowns[next].allowed
        };
        for digit in ones(choices & stretch.admits(next, next)) {
            digits[next] = digit as u8;
            self.assign(stretch, next + 1, taken | u64::from(is_exclusive) << digit, digits, each)?;
        }
        Ok(())
    }

    fn test(&self, digits: &[u8]) -> Truth {
        let mut unknowns = self.0.unknowns.iter().zip(digits);
        let is_forbidden = unknowns.any(|(unknown, digit)| unknown.allowed >> digit & 1 == 0);
        if is_forbidden { Truth::False } else { all_hold(self.0, digits) }
    }
}

impl Engine for BruteForce<'_> {
    const LARGE: u64 = 20_000;

    fn unknowns(&self) -> usize {
        self.0.unknowns.len()
    }

    fn walk(&self, stretch: Stretch, pace: &mut Pace, visit: &mut Visit) -> Result<(), Halt> {
        self.assign(stretch, 0, 0, &mut vec![0; self.unknowns()], &mut |digits| {
            if stretch.to < digits.len() {
                return deliver(digits, visit);
            }
            pace.spend(1 + self.0.cells.len() as u64 / 64)?;
            pace.tried += 1;
            let truth = self.test(digits);
            pace.undecided |= truth == Truth::Undecided;
            if truth == Truth::True { deliver(digits, visit) } else { Ok(()) }
        })
    }
}
