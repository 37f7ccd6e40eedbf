//! A puzzle as the general search sees it: numbered words, and a rule for each equation.

use dashu_int::IBig;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::int::Int;
use super::polynomial::Polynomial;
use crate::alphametic::equation::{Cell, Word};
use crate::alphametic::puzzle::{Problem, Unknown};

pub struct Term<T> {
    pub coefficient: T,
    /// How many zeros the coefficient ends in.
    pub shift: usize,
    pub factors: SmallVec<[usize; 2]>,
}

impl<T: Int> Term<T> {
    #[inline(always)]
    pub fn value(&self, words: &[T]) -> T {
        let times = |product: T, &word: &usize| product * words[word].clone();
        match &self.factors[..] {
            [word] => times(self.coefficient.clone(), word),
            [first, second] => times(times(self.coefficient.clone(), first), second),
            factors => factors.iter().fold(self.coefficient.clone(), times),
        }
    }
}

pub struct Rule<T> {
    /// The polynomial that is 0 where the equation holds, if it has one.
    pub terms: Option<Vec<Term<T>>>,
    /// Whether the equation itself must be worked out too.
    pub needs_confirming: bool,
    /// The different words that it has.
    pub words: SmallVec<[usize; 4]>,
    /// How many columns it has.
    pub places: usize,
}

impl<T: Int> Rule<T> {
    pub fn terms(&self) -> &[Term<T>] {
        self.terms.as_deref().unwrap_or_default()
    }

    #[inline]
    pub fn value(&self, words: &[T]) -> T {
        self.terms().iter().fold(T::default(), |sum, term| sum + term.value(words))
    }

    pub fn is_linear(&self) -> bool {
        self.terms.is_some() && self.terms().iter().all(|term| term.factors.len() <= 1)
    }
}

pub struct Model<'a, T> {
    pub problem: &'a Problem,
    /// Words that read alike are one.
    pub words: IndexSet<&'a [Cell], FxBuildHasher>,
    /// Each word's value with every unknown at its least digit, and at its greatest.
    pub low: Vec<T>,
    pub high: Vec<T>,
    /// For each unknown, the words that have it and what one more adds to each.
    pub uses: Vec<SmallVec<[(usize, T); 3]>>,
    pub spans: Vec<Span>,
    pub rules: Vec<Rule<T>>,
    /// At `slope * base + offset`, each `t` with `offset + slope * t` a multiple of the base.
    pub roots: Vec<u64>,
}

/// An unknown's digits.
pub struct Span {
    pub allowed: u64,
    pub least: u8,
    pub most: u8,
    /// All bits for a letter, whose digit no other letter may have, and none for a hidden digit.
    pub distinct: u64,
}

impl Span {
    fn of(unknown: &Unknown) -> Self {
        let (allowed, distinct) =
            (unknown.allowed, if unknown.letter.is_some() { u64::MAX } else { 0 });
        Self {
            allowed,
            least: allowed.trailing_zeros() as u8,
            most: allowed.ilog2() as u8,
            distinct,
        }
    }
}

impl<'a, T: Int> Model<'a, T> {
    pub fn new(problem: &'a Problem, polynomials: Vec<Option<Polynomial>>) -> Self {
        let base = problem.rules.base;
        let mut words = IndexSet::default();
        let mut number = |word: Word| words.insert_full(problem.cells(word)).0;
        let mut rules = Vec::with_capacity(polynomials.len());
        for (equation, polynomial) in problem.equations.iter().zip(polynomials) {
            let needs_confirming = polynomial.as_ref().is_none_or(|it| it.has_divisors);
            let terms: Option<Vec<_>> = polynomial.map(|polynomial| {
                let live = polynomial.terms.into_iter().filter(|term| !term.coefficient.is_zero());
                let term = |term: super::polynomial::Term| Term {
                    shift: zeros(&term.coefficient, base),
                    coefficient: T::try_from(term.coefficient)
                        .ok()
                        .expect("the type was chosen to fit"),
                    factors: term.factors.into_iter().map(&mut number).collect(),
                };
                live.map(term).collect()
            });
            let mut members: SmallVec<_> =
                terms.iter().flatten().flat_map(|term| term.factors.clone()).collect();
            if needs_confirming {
                members
                    .extend(equation.left.words().chain(equation.right.words()).map(&mut number));
            }
            members.sort_unstable();
            members.dedup();
            rules.push(Rule { terms, needs_confirming, words: members, places: 0 });
        }
        for rule in &mut rules {
            let reach = |term: &Term<T>| {
                term.shift + term.factors.iter().map(|&word| words[word].len()).max().unwrap_or(0)
            };
            rule.places = rule.terms().iter().map(reach).max().unwrap_or(0);
        }
        let uses = vec![SmallVec::new(); problem.unknowns.len()];
        let mut model = Self {
            problem,
            words,
            low: vec![],
            high: vec![],
            uses,
            spans: problem.unknowns.iter().map(Span::of).collect(),
            rules,
            roots: roots(base as usize),
        };
        model.weigh_words();
        model
    }

    fn weigh_words(&mut self) {
        // This many places fit in a machine word in any base, which spares most steps on big numbers.
        const PLACES_A_RUN: usize = 12;
        for (word, cells) in self.words.iter().enumerate() {
            let (mut place, mut low, mut high) = (T::of(1), T::default(), T::default());
            for run in cells.rchunks(PLACES_A_RUN) {
                let (mut power, mut least, mut most) = (1i64, 0, 0);
                let mut weights = SmallVec::<[(usize, i64); PLACES_A_RUN]>::new();
                for &cell in run.iter().rev() {
                    let (from, to) = match cell {
                        Cell::Digit(digit) => (digit, digit),
                        Cell::Unknown(unknown) => {
                            let unknown = unknown as usize;
                            match weights.iter_mut().find(|(known, _)| *known == unknown) {
                                Some((_, weight)) => *weight += power,
                                None => weights.push((unknown, power)),
                            }
                            (self.spans[unknown].least, self.spans[unknown].most)
                        }
                    };
                    least += power * i64::from(from);
                    most += power * i64::from(to);
                    power *= i64::from(self.problem.rules.base);
                }
                for (unknown, weight) in weights {
                    let weight = place.clone() * T::of(weight);
                    match self.uses[unknown].last_mut() {
                        Some((last, sum)) if *last == word => *sum += weight,
                        _ => self.uses[unknown].push((word, weight)),
                    }
                }
                low += place.clone() * T::of(least);
                high += place.clone() * T::of(most);
                place = place * T::of(power);
            }
            self.low.push(low);
            self.high.push(high);
        }
    }

    /// The unknown in a place of a word, counted from 0 at the units.
    pub fn unknown_at(&self, word: usize, place: usize) -> Option<usize> {
        self.words[word].iter().rev().nth(place)?.unknown()
    }

    pub fn power_of_base(&self, exponent: usize) -> T {
        (0..exponent).fold(T::of(1), |power, _| power * T::of(self.problem.rules.base))
    }
}

fn zeros(coefficient: &IBig, base: u32) -> usize {
    coefficient.clone().into_parts().1.remove(&base.into()).unwrap_or(0)
}

fn roots(base: usize) -> Vec<u64> {
    let mut roots = vec![0; base * base];
    for slope in 0..base {
        let mut offset = 0;
        for t in 0..base {
            roots[slope * base + offset] |= 1 << t;
            offset = if offset >= slope { offset - slope } else { offset + base - slope };
        }
    }
    roots
}
