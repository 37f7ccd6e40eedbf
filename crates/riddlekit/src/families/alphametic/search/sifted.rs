//! One sum with side conditions, by the search for sums: each of its solutions is then tested.
//! That wins where the sum itself leaves few.
//!
//! The work that [`Linear`] counts decides between this and the general search, and so decides the
//! order of the solutions.

use std::ops::ControlFlow;

use super::driver::{self, Engine, Halt, Pace, Stretch, Visit};
use super::linear::Linear;
use super::weights::{self, WeightedSum};
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value::{self, Truth};

/// About what testing a solution costs, in nodes.
const TEST_COST: u64 = 12;

pub struct Sifted<'a> {
    problem: &'a Problem,
    sum: Linear<i64>,
}

impl<'a> Sifted<'a> {
    /// `None` unless the puzzle has one small sum, with every letter in it.
    pub fn of(problem: &'a Problem) -> Option<Self> {
        weights::bits_needed(problem).filter(|&bits| bits < 64)?;
        let mut letters = 0u64;
        problem.equations[0].addends(|_, word| {
            let unknowns = problem.cells(word).iter().filter_map(|cell| cell.unknown());
            unknowns.for_each(|letter| letters |= 1 << letter);
        });
        (letters.count_ones() as usize == problem.unknowns.len())
            .then(|| Self { problem, sum: Linear::of(&WeightedSum::of(problem)) })
    }

    /// Whether a sample of its parts puts its work below a figure.
    pub fn costs_less_than(&mut self, work: f64, pace: &mut Pace) -> Result<bool, Halt> {
        self.tune(pace)?;
        driver::costs_less_than(self, work, pace)
    }
}

impl Engine for Sifted<'_> {
    const LARGE: u64 = 2000;

    fn unknowns(&self) -> usize {
        self.sum.unknowns()
    }

    fn walk(&self, stretch: Stretch, pace: &mut Pace, visit: &mut Visit) -> Result<(), Halt> {
        if stretch.to < self.unknowns() {
            return self.sum.walk(stretch, pace, visit);
        }
        // The sum's walk holds the pace, so the tests are charged on a pace of their own.
        let (mut tests, mut halt) = (pace.fork(), None);
        let result = self.sum.walk(stretch, pace, &mut |digits| {
            halt = tests.spend(TEST_COST).err();
            if halt.is_some() {
                return ControlFlow::Break(());
            }
            let mut truth = Truth::True;
            for condition in &self.problem.conditions {
                match value::meets(self.problem, condition, digits) {
                    Truth::False => return ControlFlow::Continue(()),
                    Truth::Undecided => truth = Truth::Undecided,
                    Truth::True => {}
                }
            }
            tests.undecided |= truth == Truth::Undecided;
            if truth == Truth::True { visit(digits) } else { ControlFlow::Continue(()) }
        });
        pace.work += tests.work;
        pace.undecided |= tests.undecided;
        halt.map_or(result, Err)
    }

    fn tune(&mut self, pace: &mut Pace) -> Result<(), Halt> {
        self.sum.tune(pace)
    }
}
