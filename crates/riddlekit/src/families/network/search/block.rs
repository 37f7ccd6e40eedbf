//! A few points stored axis by axis, so that vector instructions measure them together.

use super::space::length;
use crate::base::bits::packed;

pub const LANES: usize = 8;

#[derive(Clone, Copy)]
pub struct Block<const D: usize>([[f64; LANES]; D]);

impl<const D: usize> Block<D> {
    /// A lane with no point holds NaN, which fails every comparison.
    pub const EMPTY: Self = Self([[f64::NAN; LANES]; D]);

    #[inline(always)]
    pub fn position(&self, lane: usize) -> [f64; D] {
        std::array::from_fn(|axis| self.0[axis][lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, position: [f64; D]) {
        for (lanes, value) in self.0.iter_mut().zip(position) {
            lanes[lane] = value;
        }
    }

    #[inline(always)]
    pub fn length_to(&self, lane: usize, position: &[f64; D]) -> f64 {
        length::<D>(|axis| self.0[axis][lane] - position[axis])
    }
}

/// A bit for each lane that passes a test.
#[inline(always)]
pub fn lanes_where(passes: impl Fn(usize) -> bool) -> u64 {
    packed(&std::array::from_fn::<u8, LANES, _>(|lane| passes(lane).into()))
}
