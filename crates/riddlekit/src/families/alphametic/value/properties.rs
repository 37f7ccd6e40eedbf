//! The tests of a whole number: prime, square and the like.

use dashu_base::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

use super::Truth;
use crate::alphametic::condition::Test;

/// As bases of the Miller–Rabin test, these decide every number below [`PROVED_BELOW`].
pub const SMALL_PRIMES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const PROVED_BELOW: u128 = 3_317_044_064_679_887_385_961_981;

/// A longer number would take too long to test between two looks at the budget.
const MOST_TESTED_BITS: usize = 1 << 11;

pub fn small_passes(test: Test, value: i64) -> bool {
    let size = value.unsigned_abs();
    match test {
        Test::Even => size.is_multiple_of(2),
        Test::Odd => !size.is_multiple_of(2),
        Test::Cube => (libm::cbrt(size as f64).round() as u64).pow(3) == size,
        _ if value < 0 => false,
        Test::Prime => is_prime(size),
        Test::Square => size.isqrt().pow(2) == size,
        Test::Triangular => {
            let square = 8 * u128::from(size) + 1;
            square.isqrt().pow(2) == square
        }
    }
}

pub fn passes(test: Test, value: &IBig) -> Truth {
    if let Ok(value) = i64::try_from(value) {
        return small_passes(test, value).into();
    }
    let size = value.unsigned_abs();
    let is_square = |number: UBig| number.sqrt().sqr() == number;
    Truth::from(match test {
        Test::Even => !size.bit(0),
        Test::Odd => size.bit(0),
        Test::Cube => size.nth_root(3).pow(3) == size,
        _ if *value < IBig::ZERO => false,
        Test::Prime => return is_large_prime(&size),
        Test::Square => is_square(size),
        Test::Triangular => is_square(size * 8u8 + 1u8),
    })
}

fn is_prime(number: u64) -> bool {
    if let Some(&factor) = SMALL_PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        return number == factor;
    }
    if number < 43 * 43 {
        return number > 1;
    }
    let times = |a: u64, b: u64| match a.checked_mul(b) {
        Some(product) => product % number,
        None => (u128::from(a) * u128::from(b) % u128::from(number)) as u64,
    };
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let bases: &[u64] = if number < 1 << 32 { &[2, 7, 61] } else { &SMALL_PRIMES };
    bases.iter().all(|&base| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            times(times(power, power), if odd >> bit & 1 == 1 { base } else { 1 })
        });
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

/// Past [`PROVED_BELOW`], a number can be shown to have factors, but not to have none.
fn is_large_prime(number: &UBig) -> Truth {
    if SMALL_PRIMES.iter().any(|&prime| number % prime == 0) {
        return Truth::False;
    }
    if number.bit_len() > MOST_TESTED_BITS {
        return Truth::Undecided;
    }
    let ring = ConstDivisor::new(number.clone());
    let below = number - 1u8;
    let twos = below.trailing_zeros().unwrap_or(0);
    let may_be_prime = SMALL_PRIMES.iter().all(|&base| {
        let power = ring.reduce(base).pow(&(&below >> twos));
        let is_one = power.residue().is_one();
        let squares = std::iter::successors(Some(power), |power| Some(power.sqr()));
        is_one || squares.take(twos).any(|square| square.residue() == below)
    });
    match may_be_prime {
        true if *number >= UBig::from(PROVED_BELOW) => Truth::Undecided,
        _ => may_be_prime.into(),
    }
}
