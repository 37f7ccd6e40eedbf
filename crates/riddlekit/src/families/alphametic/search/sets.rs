//! The squares, cubes, triangular numbers and primes, as sets that a search can deal from.

use std::sync::LazyLock;

use dashu_int::IBig;

use super::int::Int;
use crate::alphametic::condition::Test;
use crate::alphametic::value::{Truth, properties};

/// Primes below this are read from a sieve.
pub const SIEVED: u64 = 1 << 17;

/// Below this, no step of [`rank`] or [`nth`] overflows.
pub const SMALL: u64 = 1 << 59;

/// A bit for each odd number, set if it is prime.
static SIEVE: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut bits = vec![u64::MAX; SIEVED as usize / 128];
    bits[0] ^= 1;
    for odd in (3..=SIEVED.isqrt() as usize).step_by(2) {
        if bits[odd / 128] >> (odd / 2 % 64) & 1 == 1 {
            for index in (odd * odd / 2..SIEVED as usize / 2).step_by(odd) {
                bits[index / 64] &= !(1 << (index % 64));
            }
        }
    }
    bits
});

#[inline]
fn is_sieved_prime(value: u64) -> bool {
    (value == 2) | (value & SIEVE[value as usize / 128] >> (value / 2 % 64) & 1 == 1)
}

/// The primes between two numbers below [`SIEVED`].
pub fn primes(low: u64, high: u64) -> impl Iterator<Item = u64> {
    let words = low / 128..=high / 128;
    let odd = words.flat_map(|word| {
        crate::base::bits::ones(SIEVE[word as usize]).map(move |bit| 128 * word + 2 * bit + 1)
    });
    std::iter::once(2).chain(odd).filter(move |prime| (low..=high).contains(prime))
}

/// The square, cube or triangular number of a side.
#[inline]
pub fn nth(test: Test, side: u64) -> u64 {
    match test {
        Test::Square => side * side,
        Test::Cube => side * side * side,
        _ => side * (side + 1) / 2,
    }
}

/// The greatest side whose [`nth`] is at most a value below [`SMALL`].
#[inline]
pub fn rank(test: Test, value: u64) -> u64 {
    // The double is only a first guess.
    let double = value as i64 as f64;
    let mut side = match test {
        Test::Square => double.sqrt(),
        // A third of the bits of a double is within 4% of its cube root.
        Test::Cube if value < 1 << 18 => f64::from_bits(double.to_bits() / 3 + (0x2a9f_7893 << 32)),
        Test::Cube => libm::cbrt(double),
        _ => (2.0 * double + 0.25).sqrt() - 0.5,
    } as i64 as u64;
    while nth(test, side) > value {
        side -= 1;
    }
    while nth(test, side + 1) <= value {
        side += 1;
    }
    side
}

/// Whether some number from `low` to `high` may pass. For one number the answer is exact, unless it
/// is too large to tell if it is prime.
#[inline]
pub fn meets<T: Int>(test: Test, low: T, high: T) -> bool {
    if high.is_negative() {
        return test == Test::Cube && meets_above_zero(test, -high, -low);
    }
    meets_above_zero(test, low, high)
}

#[inline]
fn meets_above_zero<T: Int>(test: Test, low: T, high: T) -> bool {
    let small =
        high.clone().try_into().ok().map(|high: i64| high as u64).filter(|&high| high < SMALL);
    match (test, small) {
        (Test::Prime, _) if low < high => true,
        (Test::Prime, Some(value @ ..SIEVED)) => is_sieved_prime(value),
        (Test::Prime, Some(value)) => properties::small_passes(test, value as i64),
        (Test::Prime, None) => properties::passes(test, &high.into()) != Truth::False,
        (_, Some(high)) => T::of(nth(test, rank(test, high)) as i64) >= low,
        (_, None) => greatest_up_to(test, high.into()) >= low.into(),
    }
}

#[cold]
fn greatest_up_to(test: Test, value: IBig) -> IBig {
    match test {
        Test::Square => value.nth_root(2).sqr().into(),
        Test::Cube => value.nth_root(3).pow(3),
        _ => {
            let side: IBig = ((value * 8u8 + 1u8).nth_root(2) - 1u8) / 2u8;
            (&side + 1u8) * side / 2u8
        }
    }
}

/// For each remainder by a small modulus, whether a number that passes can leave it.
pub fn residues(test: Test, modulus: u32) -> Box<[bool]> {
    let modulus = u64::from(modulus);
    let mut residues = vec![false; modulus as usize];
    if test == Test::Prime {
        residues.fill(true);
        for factor in primes(2, modulus).filter(|factor| modulus % factor == 0) {
            residues.iter_mut().step_by(factor as usize).for_each(|residue| *residue = false);
        }
        primes(2, modulus).for_each(|prime| residues[(prime % modulus) as usize] = true);
    } else {
        (0..2 * modulus).for_each(|side| residues[(nth(test, side) % modulus) as usize] = true);
    }
    residues.into()
}
