//! An expression multiplied out, as a polynomial in its words or a fraction of two.

use dashu_base::BitTest;
use dashu_int::IBig;
use smallvec::{SmallVec, smallvec};

use super::int::bits_of_word;
use crate::alphametic::equation::{Cell, Expr, Word};
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value::exact::word_value;

/// Past these, an expression is left as it is written.
const MOST_PRODUCT_TERMS: usize = 256;
const MOST_DEGREE: usize = 64;
const MOST_PRODUCT_BITS: usize = 1 << 16;

#[derive(Clone)]
pub struct Term {
    pub coefficient: IBig,
    pub factors: SmallVec<[Word; 2]>,
}

impl Term {
    fn bits(&self, base: u32) -> usize {
        let factors = self.factors.iter().map(|word| bits_of_word(word.len(), base));
        self.coefficient.bit_len() + factors.sum::<usize>()
    }

    /// The term that an expression is, if it is a product of words.
    fn of(problem: &Problem, expr: &Expr) -> Option<Self> {
        let mut term = Self { coefficient: IBig::ONE, factors: smallvec![] };
        let mut take = |word: Word| match problem.cells(word) {
            [Cell::Digit(digit)] => term.coefficient *= *digit,
            cells if cells.iter().any(|cell| cell.unknown().is_some()) => term.factors.push(word),
            _ => term.coefficient *= word_value(problem, word, &[]),
        };
        match expr {
            Expr::Word(word) => take(*word),
            Expr::Product(factors) if factors.len() == 2 => {
                for (divides, factor) in factors {
                    take(factor.as_word().filter(|_| !divides)?);
                }
            }
            _ => return None,
        }
        Some(term)
    }
}

#[derive(Clone, Default)]
pub struct Polynomial(pub Vec<Term>);

impl Polynomial {
    /// `None` for an expression that divides, or that [`Fraction::of`] cannot take.
    pub fn of(problem: &Problem, expr: &Expr) -> Option<Self> {
        Fraction::of(problem, expr)
            .filter(|fraction| fraction.bottom.is_none())
            .map(|whole| whole.top)
    }

    pub fn constant(value: IBig) -> Self {
        Self(vec![Term { coefficient: value, factors: smallvec![] }])
    }

    pub fn as_constant(&self) -> Option<IBig> {
        let is_known = self.0.iter().all(|term| term.factors.is_empty());
        is_known.then(|| self.0.iter().map(|term| &term.coefficient).sum())
    }

    pub fn minus(mut self, other: Self) -> Self {
        self.0.extend(
            other.0.into_iter().map(|term| Term { coefficient: -term.coefficient, ..term }),
        );
        self
    }

    pub fn less(mut self, number: IBig) -> Self {
        self.0.push(Term { coefficient: -number, factors: smallvec![] });
        self
    }

    pub fn scaled(mut self, number: &IBig) -> Self {
        self.0.iter_mut().for_each(|term| term.coefficient *= number);
        self
    }

    /// Enough bits for any value or difference of values, even with one place overfull.
    pub fn bits_needed(&self, base: u32) -> usize {
        let most = self.0.iter().map(|term| term.bits(base)).max().unwrap_or(0);
        most + self.0.len().max(1).ilog2() as usize + 3
    }

    /// The product, with like terms gathered. `by` is `None` for 1.
    fn times(self, by: Option<&Self>, base: u32) -> Option<Self> {
        let Some(Self(by)) = by else { return Some(self) };
        if self.0.len() * by.len() > MOST_PRODUCT_TERMS {
            return None;
        }
        let mut product: Vec<Term> = Vec::new();
        for (a, b) in self.0.iter().flat_map(|a| by.iter().map(move |b| (a, b))) {
            let mut factors: SmallVec<_> = a.factors.iter().chain(&b.factors).copied().collect();
            factors.sort();
            let term = Term { coefficient: &a.coefficient * &b.coefficient, factors };
            if term.factors.len() > MOST_DEGREE || term.bits(base) > MOST_PRODUCT_BITS {
                return None;
            }
            match product.iter_mut().find(|like| like.factors == term.factors) {
                Some(like) => like.coefficient += term.coefficient,
                None => product.push(term),
            }
        }
        Some(Self(product))
    }
}

/// It equals its expression wherever that has a value, and its bottom is not 0 there.
#[derive(Clone, Default)]
pub struct Fraction {
    pub top: Polynomial,
    /// `None` if the expression divides by nothing.
    pub bottom: Option<Polynomial>,
}

impl Fraction {
    /// `None` for an expression with a remainder, an unknown in an exponent, a root, or too many
    /// terms.
    pub fn of(problem: &Problem, expr: &Expr) -> Option<Self> {
        Self::default().plus(problem, false, expr)
    }

    pub fn difference(problem: &Problem, left: &Expr, right: &Expr) -> Option<Self> {
        Self::of(problem, left)?.plus(problem, true, right)
    }

    /// Whether the bottom is surely not negative. No word is.
    pub fn has_sign_of_top(&self) -> bool {
        self.bottom.iter().flat_map(|bottom| &bottom.0).all(|term| term.coefficient >= IBig::ZERO)
    }

    fn one() -> Self {
        Self { top: Polynomial::constant(IBig::ONE), bottom: None }
    }

    fn plus(mut self, problem: &Problem, minus: bool, expr: &Expr) -> Option<Self> {
        let base = problem.rules.base;
        let other = match (Term::of(problem, expr), expr) {
            (Some(term), _) if self.bottom.is_none() => {
                let coefficient = if minus { -term.coefficient } else { term.coefficient };
                self.top.0.push(Term { coefficient, ..term });
                return Some(self);
            }
            (Some(term), _) => Self { top: Polynomial(vec![term]), bottom: None },
            (_, Expr::Sum(terms)) => {
                return terms.iter().try_fold(self, |sum, (negated, term)| {
                    sum.plus(problem, minus != *negated, term)
                });
            }
            (_, Expr::Product(factors)) => {
                factors.iter().try_fold(Self::one(), |product, (divides, factor)| {
                    let factor = Self::of(problem, factor)?;
                    product.times(&if *divides { factor.inverse() } else { factor }, base)
                })?
            }
            (_, Expr::Power(root, exponent)) => {
                let exponent =
                    i8::try_from(Polynomial::of(problem, exponent)?.as_constant()?).ok()?;
                let root = Self::of(problem, root)?;
                // The power 0 keeps a bottom, as a mark that the expression may have no value.
                let bottom = root.bottom.as_ref().map(|_| Self::one().top);
                let root = if exponent < 0 { root.inverse() } else { root };
                (0..exponent.unsigned_abs())
                    .try_fold(Self { bottom, ..Self::one() }, |power, _| power.times(&root, base))?
            }
            _ => return None,
        };
        let mut top = self.top.times(other.bottom.as_ref(), base)?;
        let added = other.top.times(self.bottom.as_ref(), base)?;
        if minus {
            top = top.minus(added);
        } else {
            top.0.extend(added.0);
        }
        Some(Self { top, bottom: bottoms(self.bottom, other.bottom.as_ref(), base)? })
    }

    fn inverse(self) -> Self {
        Self { top: self.bottom.unwrap_or_else(|| Self::one().top), bottom: Some(self.top) }
    }

    fn times(self, other: &Self, base: u32) -> Option<Self> {
        let bottom = bottoms(self.bottom, other.bottom.as_ref(), base)?;
        Some(Self { top: self.top.times(Some(&other.top), base)?, bottom })
    }
}

fn bottoms(
    left: Option<Polynomial>,
    right: Option<&Polynomial>,
    base: u32,
) -> Option<Option<Polynomial>> {
    match left {
        Some(left) => left.times(right, base).map(Some),
        None => Some(right.cloned()),
    }
}
