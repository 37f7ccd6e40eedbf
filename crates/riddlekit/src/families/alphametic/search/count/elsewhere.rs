//! In place of the count in vectors, on processors that never have AVX2.

use super::driver::{Halt, Pace};
use super::weights::WeightedSum;

/// Leaves every sum to [`linear`](super::linear).
pub fn count(
    _: &WeightedSum<i64>,
    _: u64,
    _: Option<&mut [u8]>,
    _: &mut Pace,
) -> Result<Option<u64>, Halt> {
    Ok(None)
}
