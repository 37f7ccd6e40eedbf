//! How long people take over a hand. The more solutions it has, and the more readily each of their
//! steps comes to mind, the sooner one is found.
//!
//! `tools/fit_grades.py` fits the constants to people's times on four-card 24, and prints them.

use crate::numbers::rules::Op;

// What makes a step less likely to be tried, or with a minus more likely.
const MULTIPLIES_OR_DIVIDES: f64 = 1.133;
const BEYOND_THE_TIMES_TABLE: f64 = 1.368;
const DIVIDES_BY_ITSELF: f64 = -0.580;
const ADDS_OR_TAKES_ONE: f64 = -0.846;
const LOG_OF_A_SUM: f64 = 0.514;
const MAKES_ONE: f64 = -1.249;
const MAKES_A_FACTOR: f64 = -0.978;
const HAS_A_FRACTION: f64 = 1.592;
const ENDS_ON_ODD_NUMBERS: f64 = 0.973;

// What adds to the logarithm of the seconds.
const BASE: f64 = 1.477;
const LOG_OF_THE_EASE: f64 = -0.328;
const DIFFERENT_NUMBER: f64 = 0.209;
const DEALT_FACTOR: f64 = 0.102;

/// Not fitted, as the data has only four cards: each further number multiplies the ways to go
/// wrong. It is set so that five cards come out a little harder than four.
const FURTHER_NUMBER: f64 = 0.8;

const TIMES_TABLE: f64 = 12.0;

/// A value without its sign.
#[derive(Clone, Copy)]
pub struct Operand {
    pub size: f64,
    pub is_whole: bool,
}

impl Operand {
    pub fn is_factor_of(self, target: Self) -> bool {
        self.is_whole && target.is_whole && self.size >= 2.0 && target.size % self.size == 0.0
    }

    fn is_odd(self) -> bool {
        self.is_whole && self.size % 2.0 == 1.0
    }
}

pub struct Step {
    pub left: Operand,
    pub op: Op,
    pub right: Operand,
    pub result: Operand,
    pub is_last: bool,
}

impl Step {
    /// How readily it comes to mind, beside a step with no trait of its own.
    pub fn ease(&self, target: Operand) -> f64 {
        let (is_sum, is_inner) = (!self.op.binds_tightly(), !self.is_last);
        let (left, right, result) = (self.left, self.right, self.result);
        let traits = [
            (MULTIPLIES_OR_DIVIDES, !is_sum),
            (BEYOND_THE_TIMES_TABLE, self.is_beyond_the_times_table()),
            (DIVIDES_BY_ITSELF, self.divides_by_itself()),
            (ADDS_OR_TAKES_ONE, is_sum && left.size.min(right.size) == 1.0),
            (MAKES_ONE, is_inner && result.size == 1.0),
            (MAKES_A_FACTOR, is_inner && result.is_factor_of(target)),
            (HAS_A_FRACTION, !(left.is_whole && right.is_whole && result.is_whole)),
            (ENDS_ON_ODD_NUMBERS, self.ends_on_odd_numbers()),
        ];
        let cost: f64 = traits.iter().filter(|(_, holds)| *holds).map(|(weight, _)| weight).sum();
        let size = if is_sum && is_inner { libm::log(1.0 + result.size) } else { 0.0 };
        libm::exp(-cost - LOG_OF_A_SUM * size)
    }

    pub fn is_beyond_the_times_table(&self) -> bool {
        let (left, right) = (self.left.size, self.right.size);
        let is_trivial =
            left == 0.0 || right == 0.0 || right == 1.0 || (self.op == Op::Mul && left == 1.0);
        self.op.binds_tightly()
            && left.max(right) > TIMES_TABLE
            && !is_trivial
            && !self.divides_by_itself()
    }

    pub fn ends_on_odd_numbers(&self) -> bool {
        self.is_last && !self.op.binds_tightly() && self.left.is_odd() && self.right.is_odd()
    }

    fn divides_by_itself(&self) -> bool {
        self.op == Op::Div && self.left.size == self.right.size
    }
}

/// The pairs from the times table that make a target, the smaller number first.
pub fn table_products(target: f64) -> impl Iterator<Item = (f64, f64)> {
    let pairs =
        (2..=TIMES_TABLE as u8).map(move |small| (f64::from(small), target / f64::from(small)));
    pairs.filter(|&(small, large)| large.fract() == 0.0 && (small..=TIMES_TABLE).contains(&large))
}

/// The seconds that a practised player takes, from the summed ease of the solutions, the hand's
/// size, its different numbers, and those of them that are factors of the target.
pub fn seconds(ease: f64, size: usize, different: usize, factors: usize) -> f64 {
    // Values past the range of a double can leave no ease at all, or one that is no number.
    let ease = ease.max(f64::MIN_POSITIVE);
    libm::exp(
        BASE + LOG_OF_THE_EASE * libm::log(ease)
            + DIFFERENT_NUMBER * different as f64
            + DEALT_FACTOR * factors as f64
            + FURTHER_NUMBER * (size as f64 - 4.0),
    )
}
