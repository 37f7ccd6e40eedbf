//! What a puzzle says, restated for the general search: polynomials whose values must be in given
//! sets, and whatever has no such form as it is written.

use dashu_base::BitTest;
use dashu_int::IBig;

use super::polynomial::{Fraction, Polynomial};
use crate::alphametic::condition::{Condition, Test};
use crate::alphametic::equation::{Equation, Expr, Relation, Word};
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value::{self, Truth};

/// The values that a polynomial may have.
#[derive(Clone, PartialEq)]
pub enum Target<Number, Divisor> {
    Zero,
    NotZero,
    NotNegative,
    /// The multiples of a positive number.
    Multiple(Number),
    /// The multiples of a word, which another clause keeps above 0.
    MultipleOfWord(Divisor),
    /// Never `even` or `odd`, which are multiples.
    Passing(Test),
}

#[derive(Clone, Copy)]
pub enum Written<'a> {
    Equation(&'a Equation),
    Test(&'a Condition),
}

impl Written<'_> {
    pub fn truth(self, problem: &Problem, digits: &[u8]) -> Truth {
        match self {
            Self::Equation(equation) => value::holds(problem, equation, digits),
            Self::Test(condition) => value::meets(problem, condition, digits),
        }
    }

    pub fn words(self) -> Vec<Word> {
        match self {
            Self::Equation(equation) => {
                equation.left.words().chain(equation.right.words()).collect()
            }
            Self::Test(condition) => condition.words().collect(),
        }
    }
}

pub enum Clause<'a> {
    Polynomial(Polynomial, Target<IBig, Word>),
    /// It has no polynomial.
    Opaque(Written<'a>),
    /// Its polynomial is another clause, which lets divisions by zero through.
    Confirmation(Written<'a>),
}

impl Clause<'_> {
    /// Enough bits for every value that the search meets in the clause.
    pub fn bits_needed(&self, base: u32) -> usize {
        match self {
            Self::Polynomial(polynomial, Target::Multiple(modulus)) => {
                polynomial.bits_needed(base).max(modulus.bit_len() + 2)
            }
            Self::Polynomial(polynomial, _) => polynomial.bits_needed(base),
            _ => 0,
        }
    }
}

/// Clauses that together hold just where the puzzle does. Clues are in the unknowns' digits.
pub fn clauses(problem: &Problem) -> Vec<Clause<'_>> {
    let mut clauses = Vec::with_capacity(problem.equations.len() + problem.conditions.len() + 1);
    for equation in &problem.equations {
        compare(problem, equation, &mut clauses);
    }
    for condition in &problem.conditions {
        match condition {
            Condition::Compare(equation) if problem.clue(equation).is_some() => {}
            Condition::Compare(equation) => compare(problem, equation, &mut clauses),
            Condition::Test(test, expr) => clauses.push(match Polynomial::of(problem, expr) {
                Some(polynomial) => tested(polynomial, *test),
                None => Clause::Opaque(Written::Test(condition)),
            }),
        }
    }
    clauses
}

fn tested<'a>(polynomial: Polynomial, test: Test) -> Clause<'a> {
    match test {
        Test::Even => Clause::Polynomial(polynomial, Target::Multiple(2.into())),
        Test::Odd => Clause::Polynomial(polynomial.less(IBig::ONE), Target::Multiple(2.into())),
        _ => Clause::Polynomial(polynomial, Target::Passing(test)),
    }
}

fn compare<'a>(problem: &Problem, equation: &'a Equation, clauses: &mut Vec<Clause<'a>>) {
    let Equation { left, right, relation } = equation;
    if *relation == Relation::Equal
        && let Some(parts) =
            remainder(problem, left, right).or_else(|| remainder(problem, right, left))
    {
        return clauses.extend(parts);
    }
    let is_order = !matches!(relation, Relation::Equal | Relation::NotEqual);
    let difference = match relation {
        Relation::Less | Relation::AtMost => Fraction::difference(problem, right, left),
        _ => Fraction::difference(problem, left, right),
    };
    let Some(Fraction { top, bottom }) =
        difference.filter(|difference| !is_order || difference.has_sign_of_top())
    else {
        return clauses.push(Clause::Opaque(Written::Equation(equation)));
    };
    clauses.push(match relation {
        Relation::Equal => Clause::Polynomial(top, Target::Zero),
        Relation::NotEqual => Clause::Polynomial(top, Target::NotZero),
        Relation::AtMost | Relation::AtLeast => Clause::Polynomial(top, Target::NotNegative),
        Relation::Less | Relation::Greater => positive(top),
    });
    clauses.extend(bottom.map(|_| Clause::Confirmation(Written::Equation(equation))));
}

fn positive<'a>(polynomial: Polynomial) -> Clause<'a> {
    Clause::Polynomial(polynomial.less(IBig::ONE), Target::NotNegative)
}

/// For integers and a divisor that is a word, `a % b = r` says that `b` divides `a − r`, and that
/// `0 ≤ r < b`.
fn remainder<'a>(problem: &Problem, side: &Expr, rest: &Expr) -> Option<[Clause<'a>; 3]> {
    let Expr::Remainder(dividend, divisor) = side else { return None };
    let word = divisor.as_word()?;
    let (divisor, rest) = (Polynomial::of(problem, divisor)?, Polynomial::of(problem, rest)?);
    let target = match divisor.as_constant() {
        Some(modulus) if modulus.is_zero() => return None,
        Some(modulus) => Target::Multiple(modulus),
        None => Target::MultipleOfWord(word),
    };
    Some([
        Clause::Polynomial(rest.clone(), Target::NotNegative),
        positive(divisor.minus(rest.clone())),
        Clause::Polynomial(Polynomial::of(problem, dividend)?.minus(rest), target),
    ])
}
