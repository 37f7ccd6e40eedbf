//! Signs, remainders and tests of values with huge powers, as far as they can be settled.

use std::cmp::Ordering;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Truth;
use super::exact::{Exact, NoValue, Term};
use super::properties::{self, SMALL_PRIMES};
use crate::alphametic::condition::Test;

/// Few numbers leave the remainder of a square, or of a cube, by all of these.
const SIEVE: [u64; 16] = [63, 64, 65, 11, 19, 31, 37, 43, 61, 67, 73, 79, 97, 103, 109, 127];

impl Exact {
    /// How the value compares with 0.
    pub fn sign(&self) -> Option<Ordering> {
        let groups = self.groups();
        let sign = |term: &Term| term.factor.cmp(&RBig::ZERO);
        let Some(first) = groups.first() else { return Some(Ordering::Equal) };
        if groups.iter().all(|group| sign(group) == sign(first)) {
            return Some(sign(first));
        }
        // A term decides if it is larger than all those of the other sign together.
        let margin = libm::log2((groups.len() - 1) as f64);
        let outweighs_rivals = |term: &&Term| {
            let mut rivals = groups.iter().filter(|other| sign(other) != sign(term));
            rivals.all(|rival| term.least_bits() > rival.most_bits() + margin)
        };
        groups.iter().find(outweighs_rivals).map(sign)
    }

    /// What is left when the divisor is taken away a whole number of times. It has the divisor's sign.
    pub fn remainder(self, divisor: Self) -> Result<Self, NoValue> {
        let Some(step) = divisor.ratio() else {
            let is_below = self.clone().minus(divisor).sign() == Some(Ordering::Less);
            let is_kept = is_below && self.sign().is_some_and(Ordering::is_ge);
            return if is_kept { Ok(self) } else { Err(NoValue::TooLarge) };
        };
        if step.is_zero() {
            return Err(NoValue::DivisionByZero);
        }
        let reduced = || {
            let modulus = step.numerator().unsigned_abs();
            self.residue(&modulus).map(RBig::from)
        };
        let value = self.ratio().or_else(reduced).ok_or(NoValue::TooLarge)?;
        let times = RBig::from((&value / &step).floor());
        Ok(self.holding(value - times * step))
    }

    pub fn passes(&self, test: Test) -> Truth {
        if let Some(ratio) = self.ratio() {
            let (top, bottom) = ratio.into_parts();
            return if bottom.is_one() { properties::passes(test, &top) } else { Truth::False };
        }
        let by = |modulus: u64| u64::try_from(self.residue(&modulus.into())?).ok();
        let Some(parity) = by(2) else { return Truth::Undecided };
        let is_never = |shape: fn(u64) -> u64| {
            let misses = |modulus: u64| {
                let residue = by(modulus);
                (0..2 * modulus).all(|root| Some(shape(root) % modulus) != residue)
            };
            SIEVE.into_iter().any(misses)
        };
        let has_factor = |prime: u64| {
            let is_itself = self.clone().minus(self.holding(prime.into())).is_zero();
            by(prime) == Some(0) && is_itself == Truth::False
        };
        let is_refuted = match (test, &self.terms[..]) {
            (Test::Even, _) => return Truth::from(parity == 0),
            (Test::Odd, _) => return Truth::from(parity == 1),
            (Test::Square, [term]) => return properties::passes(test, &term.without_powers_of(2)),
            (Test::Cube, [term]) => return properties::passes(test, &term.without_powers_of(3)),
            (Test::Cube, _) => is_never(|root| root.pow(3)),
            _ if self.sign() == Some(Ordering::Less) => true,
            (Test::Square, _) => is_never(|root| root.pow(2)),
            (Test::Triangular, _) => is_never(|side| side * (side + 1) / 2),
            (Test::Prime, [term]) => term.powers.iter().any(|(_, exponent)| *exponent > IBig::ONE),
            (Test::Prime, _) => SMALL_PRIMES.into_iter().any(has_factor),
        };
        if is_refuted { Truth::False } else { Truth::Undecided }
    }

    /// The remainder, if every term is plainly a whole number.
    fn residue(&self, modulus: &UBig) -> Option<UBig> {
        let is_whole = |term: &Term| {
            term.factor.denominator().is_one()
                && term.powers.iter().all(|(_, exponent)| *exponent > IBig::ZERO)
        };
        if !self.terms.iter().all(is_whole) {
            return None;
        }
        if modulus.is_one() {
            return Some(UBig::ZERO);
        }
        let ring = ConstDivisor::new(modulus.clone());
        let residue = |term: &Term| {
            let factor = ring.reduce(term.factor.numerator().clone());
            term.powers.iter().fold(factor, |product, (base, exponent)| {
                product * ring.reduce(base.clone()).pow(&exponent.unsigned_abs())
            })
        };
        Some(self.terms.iter().fold(ring.reduce(0u8), |sum, term| sum + residue(term)).residue())
    }
}

impl Term {
    /// A whole term, divided by as many squares or cubes as its exponents show.
    fn without_powers_of(&self, degree: u8) -> IBig {
        self.powers.iter().fold(self.factor.numerator().clone(), |product, (base, exponent)| {
            product * base.pow((exponent.unsigned_abs() % degree).into())
        })
    }

    fn least_bits(&self) -> f64 {
        let (bits, error) = self.bits();
        bits - error
    }

    fn most_bits(&self) -> f64 {
        let (bits, error) = self.bits();
        bits + error
    }

    /// The term's size as a power of 2, and a bound on its error. Past the range of doubles, no
    /// comparison with these holds.
    fn bits(&self) -> (f64, f64) {
        let log2 = |number: &UBig| {
            let shift = number.bit_len().saturating_sub(64);
            libm::log2((number >> shift).to_f64().value()) + shift as f64
        };
        let factor =
            [log2(&self.factor.numerator().unsigned_abs()), -log2(self.factor.denominator())];
        let powers =
            self.powers.iter().map(|(base, exponent)| log2(base) * exponent.to_f64().value());
        let parts: Vec<f64> = factor.into_iter().chain(powers).collect();
        let size: f64 = parts.iter().map(|part| part.abs()).sum();
        (parts.iter().sum(), (size + 1.0) * 1e-14 * parts.len() as f64)
    }
}
