//! Exact values, in which a huge power is kept as its base and exponent.

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Truth;
use super::enclosure::is_positive;
use crate::alphametic::equation::{Expr, Word};
use crate::alphametic::puzzle::Problem;

/// A power of up to this many bits is always worked out.
const SMALL_POWER_BITS: usize = 1 << 12;

const MOST_TERMS: usize = 64;

/// Remainders by these tell sums of huge powers apart.
const PRIMES: [u64; 3] = [(1 << 61) - 1, u64::MAX - 58, (1 << 62) - 57];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoValue {
    DivisionByZero,
    /// A root that is not a fraction.
    Irrational,
    /// There is a value, but it cannot be held even as a power.
    TooLarge,
}

/// A fraction times some huge powers.
#[derive(Clone)]
pub(super) struct Term {
    pub factor: RBig,
    pub powers: Vec<(UBig, IBig)>,
}

/// A sum of terms, of which at most one has no powers and none is 0.
#[derive(Clone)]
pub struct Exact {
    pub(super) terms: Vec<Term>,
    /// The most bits of a power that is worked out: enough for every word of the puzzle.
    reach: usize,
}

pub fn word_value(problem: &Problem, word: Word, digits: &[u8]) -> UBig {
    let text = problem.spell_word(word, Some(digits));
    UBig::from_str_radix(&text, problem.rules.base).expect("each digit is below the base")
}

impl Exact {
    pub fn of(problem: &Problem, expr: &Expr, digits: &[u8]) -> Result<Self, NoValue> {
        let reach = SMALL_POWER_BITS + 12 * problem.cells.len();
        let of = |expr| Self::of(problem, expr, digits);
        // A part with no value at all outweighs one that is only too large.
        let all = |parts: Vec<&Expr>| {
            let values: Vec<_> =
                parts.into_iter().map(|part| Self::of(problem, part, digits)).collect();
            let mut faults = values.iter().filter_map(|value| value.as_ref().err().copied());
            faults.find(|&fault| fault != NoValue::TooLarge).map_or(Ok(()), Err)?;
            values.into_iter().collect::<Result<Vec<Self>, _>>()
        };
        match expr {
            Expr::Word(word) => Ok(Self::new(word_value(problem, *word, digits).into(), reach)),
            Expr::Sum(terms) => {
                let values = all(terms.iter().map(|(_, term)| term).collect())?;
                let add = |sum: Self, ((minus, _), value): (&(bool, Expr), Self)| {
                    if *minus { sum.minus(value) } else { sum.plus(value) }
                };
                Ok(terms.iter().zip(values).fold(Self::new(RBig::ZERO, reach), add))
            }
            Expr::Product(factors) => {
                let values = all(factors.iter().map(|(_, factor)| factor).collect())?;
                factors.iter().zip(values).try_fold(
                    Self::new(RBig::ONE, reach),
                    |product, ((divides, _), value)| {
                        product.times(&if *divides {
                            value.whole_power(&IBig::NEG_ONE)?
                        } else {
                            value
                        })
                    },
                )
            }
            Expr::Power(base, exponent) => match (of(base)?, of(exponent)) {
                (base, Err(NoValue::TooLarge))
                    if base.terms.is_empty() && is_positive(problem, exponent, digits) =>
                {
                    Ok(base)
                }
                (base, exponent) => base.power(exponent),
            },
            Expr::Remainder(dividend, divisor) => match (of(dividend), of(divisor)) {
                (_, Ok(divisor)) if divisor.terms.is_empty() => Err(NoValue::DivisionByZero),
                (Err(NoValue::TooLarge), Err(fault)) => Err(fault),
                (dividend, divisor) => dividend?.remainder(divisor?),
            },
        }
    }

    fn new(value: RBig, reach: usize) -> Self {
        Self { terms: vec![], reach }.with(Term { factor: value, powers: vec![] })
    }

    /// Another value of the same puzzle.
    pub(super) fn holding(&self, value: RBig) -> Self {
        Self::new(value, self.reach)
    }

    /// The value as a fraction, if it has no huge power.
    pub fn ratio(&self) -> Option<RBig> {
        match &self.terms[..] {
            [] => Some(RBig::ZERO),
            [term] if term.powers.is_empty() => Some(term.factor.clone()),
            _ => None,
        }
    }

    fn with(mut self, mut term: Term) -> Self {
        if let Some(like) = self.terms.iter().position(|other| other.powers == term.powers) {
            term.factor += self.terms.swap_remove(like).factor;
        }
        self.terms.extend((!term.factor.is_zero()).then_some(term));
        self
    }

    fn plus(self, other: Self) -> Self {
        other.terms.into_iter().fold(self, Self::with)
    }

    pub fn minus(self, mut other: Self) -> Self {
        other.terms.iter_mut().for_each(|term| term.factor = -&term.factor);
        self.plus(other)
    }

    fn times(&self, other: &Self) -> Result<Self, NoValue> {
        if self.terms.len() * other.terms.len() > MOST_TERMS {
            return Err(NoValue::TooLarge);
        }
        let pairs = self.terms.iter().flat_map(|a| other.terms.iter().map(move |b| (a, b)));
        Ok(pairs.fold(Self::new(RBig::ZERO, self.reach), |sum, (a, b)| {
            sum.with(a.times(b, self.reach))
        }))
    }

    fn power(self, exponent: Result<Self, NoValue>) -> Result<Self, NoValue> {
        if self.ratio() == Some(RBig::ONE)
            && exponent.as_ref().err().is_none_or(|&fault| fault == NoValue::TooLarge)
        {
            return Ok(self);
        }
        let exponent = exponent?;
        let Some(ratio) = exponent.ratio() else {
            let is_positive = exponent.terms.iter().all(|term| term.factor > RBig::ZERO);
            return if self.terms.is_empty() && is_positive {
                Ok(self)
            } else {
                Err(NoValue::TooLarge)
            };
        };
        let (top, bottom) = ratio.into_parts();
        if bottom.is_one() {
            return self.whole_power(&top);
        }
        let base = self.ratio().ok_or(NoValue::TooLarge)?;
        Self::new(root(base, &bottom).ok_or(NoValue::Irrational)?, self.reach).whole_power(&top)
    }

    fn whole_power(self, exponent: &IBig) -> Result<Self, NoValue> {
        let one = Self::new(RBig::ONE, self.reach);
        match &self.terms[..] {
            _ if exponent.is_zero() => Ok(one),
            [] if *exponent < IBig::ZERO => Err(NoValue::DivisionByZero),
            [] => Ok(self),
            [Term { factor, powers }] => {
                let parts = [
                    (factor.numerator().unsigned_abs(), IBig::ONE),
                    (factor.denominator().clone(), IBig::NEG_ONE),
                ];
                let powers = powers
                    .iter()
                    .cloned()
                    .chain(parts)
                    .map(|(base, inner)| (base, inner * exponent));
                let is_negative = *factor < RBig::ZERO && exponent.bit(0);
                let sign = if is_negative { RBig::NEG_ONE } else { RBig::ONE };
                Ok(Self {
                    terms: vec![Term::new(sign, powers.collect(), self.reach)],
                    reach: self.reach,
                })
            }
            _ => {
                let times = u8::try_from(exponent).map_err(|_| NoValue::TooLarge)?;
                (0..times).try_fold(one, |product, _| product.times(&self))
            }
        }
    }

    /// The terms, with those that differ by a small ratio added up exactly.
    pub(super) fn groups(&self) -> Vec<Term> {
        let mut groups: Vec<Term> = Vec::new();
        for term in &self.terms {
            let ratio_to = |group: &Term| {
                let inverse = group.powers.iter().map(|(base, exponent)| (base.clone(), -exponent));
                let ratio =
                    term.times(&Term { factor: RBig::ONE, powers: inverse.collect() }, self.reach);
                ratio.powers.is_empty().then_some(ratio.factor)
            };
            match groups.iter_mut().find_map(|group| Some((ratio_to(group)?, group))) {
                Some((ratio, group)) => group.factor += ratio,
                None => groups.push(term.clone()),
            }
        }
        groups.retain(|group| !group.factor.is_zero());
        groups
    }

    /// Whether the value is 0. It is not if its groups are one term, or leave a remainder.
    pub fn is_zero(&self) -> Truth {
        let groups = self.groups();
        match groups.len() {
            0 => Truth::True,
            1 => Truth::False,
            _ if PRIMES.iter().any(|&prime| leaves_remainder(&groups, prime)) => Truth::False,
            _ => Truth::Undecided,
        }
    }
}

impl Term {
    /// Splits the bases until no two share a factor, so that powers which cancel are seen to, and
    /// works out the powers that are small.
    fn new(mut factor: RBig, mut pending: Vec<(UBig, IBig)>, reach: usize) -> Self {
        let mut powers: Vec<(UBig, IBig)> = Vec::new();
        while let Some((base, exponent)) = pending.pop() {
            if base.is_one() || exponent.is_zero() {
                continue;
            }
            let mut divisors = powers.iter().map(|(other, _)| (&base).gcd(other)).enumerate();
            let Some((index, common)) = divisors.find(|(_, common)| !common.is_one()) else {
                powers.push((base, exponent));
                continue;
            };
            let (mut base, (mut other, other_exponent)) = (base, powers.swap_remove(index));
            let counts = [&mut base, &mut other].map(|number| number.remove(&common).unwrap_or(0));
            let together = &exponent * counts[0] + &other_exponent * counts[1];
            pending.extend([(base, exponent), (other, other_exponent), (common, together)]);
        }
        powers.retain(|(base, exponent)| {
            let size = usize::try_from(exponent.unsigned_abs()).ok();
            let Some(size) = size.filter(|size| size.saturating_mul(base.bit_len()) <= reach)
            else {
                return true;
            };
            let power = RBig::from(base.pow(size));
            factor = if *exponent > IBig::ZERO { &factor * power } else { &factor / power };
            false
        });
        powers.sort();
        Self { factor, powers }
    }

    fn times(&self, other: &Self, reach: usize) -> Self {
        Self::new(&self.factor * &other.factor, [&self.powers[..], &other.powers].concat(), reach)
    }
}

fn leaves_remainder(terms: &[Term], prime: u64) -> bool {
    let ring = ConstDivisor::new(prime.into());
    let remainder = |term: &Term| {
        let top = ring.reduce(term.factor.numerator().clone());
        let factor = top * ring.reduce(term.factor.denominator().clone()).inv()?;
        term.powers.iter().try_fold(factor, |product, (base, exponent)| {
            let power = ring.reduce(base.clone()).pow(&exponent.unsigned_abs());
            Some(product * if *exponent > IBig::ZERO { power } else { power.inv()? })
        })
    };
    let sum = terms.iter().try_fold(ring.reduce(0u8), |sum, term| Some(sum + remainder(term)?));
    sum.is_some_and(|sum| !sum.residue().is_zero())
}

/// The real root of a fraction, if that is a fraction too.
fn root(value: RBig, degree: &UBig) -> Option<RBig> {
    let whole = |value: UBig| {
        if value <= UBig::ONE {
            return Some(value);
        }
        let degree = usize::try_from(degree).ok().filter(|&degree| degree < value.bit_len())?;
        Some(value.nth_root(degree)).filter(|root| root.pow(degree) == value)
    };
    let (top, bottom) = value.into_parts();
    let (sign, size) = top.into_parts();
    let is_real = sign == dashu_base::Sign::Positive || degree.bit(0);
    is_real.then_some(RBig::from_parts(IBig::from_parts(sign, whole(size)?), whole(bottom)?))
}
