//! An equation multiplied out, as a polynomial in its words that must be 0.

use dashu_base::BitTest;
use dashu_int::IBig;
use smallvec::{SmallVec, smallvec};

use super::int::bits_of_word;
use crate::alphametic::equation::{Equation, Expr, Relation, Word};
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value::exact::word_value;

/// Past these, an equation is left as it is written.
const MOST_PRODUCT_TERMS: usize = 256;
const MOST_DEGREE: usize = 64;
const MOST_PRODUCT_BITS: usize = 1 << 16;

#[derive(Clone)]
pub struct Term {
    pub coefficient: IBig,
    pub factors: SmallVec<[Word; 2]>,
}

pub struct Polynomial {
    pub terms: Vec<Term>,
    /// Whether its zeros may also include assignments that divide by zero.
    pub has_divisors: bool,
}

impl Polynomial {
    /// `None` for an equation with an unknown in an exponent, a root, or too many terms.
    pub fn of(problem: &Problem, equation: &Equation) -> Option<Self> {
        if equation.relation != Relation::Equal {
            return None;
        }
        let mut expander = Expander { problem, has_divisors: false };
        let (left, right) =
            (expander.fraction(&equation.left)?, expander.fraction(&equation.right)?);
        let terms = expander.add(left, true, right)?.top;
        Some(Self { terms, has_divisors: expander.has_divisors })
    }

    /// Enough bits for any value or difference of values, even with one place overfull.
    pub fn bits_needed(&self, base: u32) -> usize {
        let most = self.terms.iter().map(|term| term.bits(base)).max().unwrap_or(0);
        most + self.terms.len().max(1).ilog2() as usize + 3
    }
}

impl Term {
    fn bits(&self, base: u32) -> usize {
        let factors = self.factors.iter().map(|word| bits_of_word(word.len(), base));
        self.coefficient.bit_len() + factors.sum::<usize>()
    }
}

fn constant(value: IBig) -> Vec<Term> {
    vec![Term { coefficient: value, factors: smallvec![] }]
}

/// `bottom` is `None` for 1.
#[derive(Clone)]
struct Fraction {
    top: Vec<Term>,
    bottom: Option<Vec<Term>>,
}

struct Expander<'a> {
    problem: &'a Problem,
    has_divisors: bool,
}

impl Expander<'_> {
    fn fraction(&mut self, expr: &Expr) -> Option<Fraction> {
        let whole = |top| Fraction { top, bottom: None };
        match expr {
            Expr::Word(word)
                if self.problem.cells(*word).iter().all(|cell| cell.unknown().is_none()) =>
            {
                Some(whole(constant(word_value(self.problem, *word, &[]).into())))
            }
            Expr::Word(word) => {
                Some(whole(vec![Term { coefficient: IBig::ONE, factors: smallvec![*word] }]))
            }
            Expr::Sum(terms) => terms.iter().try_fold(whole(vec![]), |sum, (minus, term)| {
                let term = self.fraction(term)?;
                self.add(sum, *minus, term)
            }),
            Expr::Product(factors) => factors[1..].iter().try_fold(
                self.fraction(&factors[0].1)?,
                |product, (divides, factor)| {
                    let factor = self.fraction(factor)?;
                    let factor = if *divides { self.inverse(factor) } else { factor };
                    self.multiply(product, &factor)
                },
            ),
            Expr::Remainder(..) => None,
            Expr::Power(base, exponent) => {
                let exponent = self.fraction(exponent).filter(|it| it.bottom.is_none())?.top;
                let is_known = exponent.iter().all(|term| term.factors.is_empty());
                let exponent: IBig =
                    is_known.then(|| exponent.iter().map(|term| &term.coefficient).sum())?;
                let exponent = i8::try_from(exponent).ok()?;
                let base = self.fraction(base)?;
                let base = if exponent < 0 { self.inverse(base) } else { base };
                (0..exponent.unsigned_abs())
                    .try_fold(whole(constant(IBig::ONE)), |power, _| self.multiply(power, &base))
            }
        }
    }

    fn inverse(&mut self, Fraction { top, bottom }: Fraction) -> Fraction {
        self.has_divisors = true;
        Fraction { top: bottom.unwrap_or_else(|| constant(IBig::ONE)), bottom: Some(top) }
    }

    fn add(&self, left: Fraction, minus: bool, right: Fraction) -> Option<Fraction> {
        let mut top = self.scale(left.top, right.bottom.as_deref())?;
        for term in self.scale(right.top, left.bottom.as_deref())? {
            top.push(Term {
                coefficient: if minus { -term.coefficient } else { term.coefficient },
                ..term
            });
        }
        Some(Fraction { top, bottom: self.bottom(left.bottom, right.bottom.as_deref())? })
    }

    fn multiply(&self, left: Fraction, right: &Fraction) -> Option<Fraction> {
        let bottom = self.bottom(left.bottom, right.bottom.as_deref())?;
        Some(Fraction { top: self.scale(left.top, Some(&right.top))?, bottom })
    }

    fn bottom(&self, left: Option<Vec<Term>>, right: Option<&[Term]>) -> Option<Option<Vec<Term>>> {
        match left {
            Some(left) => self.scale(left, right).map(Some),
            None => Some(right.map(<[Term]>::to_vec)),
        }
    }

    /// The product of two polynomials, with like terms gathered.
    fn scale(&self, terms: Vec<Term>, by: Option<&[Term]>) -> Option<Vec<Term>> {
        let Some(by) = by else { return Some(terms) };
        if terms.len() * by.len() > MOST_PRODUCT_TERMS {
            return None;
        }
        let mut product: Vec<Term> = Vec::new();
        for (a, b) in terms.iter().flat_map(|a| by.iter().map(move |b| (a, b))) {
            let mut factors: SmallVec<_> = a.factors.iter().chain(&b.factors).copied().collect();
            factors.sort();
            let term = Term { coefficient: &a.coefficient * &b.coefficient, factors };
            if term.factors.len() > MOST_DEGREE
                || term.bits(self.problem.rules.base) > MOST_PRODUCT_BITS
            {
                return None;
            }
            match product.iter_mut().find(|like| like.factors == term.factors) {
                Some(like) => like.coefficient += term.coefficient,
                None => product.push(term),
            }
        }
        Some(product)
    }
}
