//! Bounds on an expression, in doubles. Every result is widened past its rounding error, so the
//! true value is always inside, and bounds that do not meet prove an equation false.

use crate::alphametic::equation::{Cell, Equation, Expr, Relation};
use crate::alphametic::puzzle::Problem;

/// Some fifty times the error of one operation, which leaves room for any `powf`.
const MARGIN: f64 = 1e-14;

/// Integers below this are exact.
const EXACT: f64 = (1u64 << 53) as f64;

/// `low` is never +∞ and `high` never −∞, so sums have no NaN.
#[derive(Clone, Copy)]
struct Bounds {
    low: f64,
    high: f64,
}

const ANYTHING: Bounds = Bounds { low: f64::NEG_INFINITY, high: f64::INFINITY };

/// A number below every one that could round to `value`.
fn below(value: f64, margin: f64) -> f64 {
    let lower = value.min(f64::MAX) - (value.abs().min(f64::MAX) * margin + f64::MIN_POSITIVE);
    // Rounding keeps the sign.
    if value.is_sign_positive() { lower.max(0.0) } else { lower }
}

impl Bounds {
    fn widened(low: f64, high: f64, margin: f64) -> Self {
        Self { low: below(low, margin), high: -below(-high, margin) }
    }

    /// The bounds of an operation that is monotonic in each operand.
    fn at_corners(self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        let corners =
            [self.low, self.high].map(|a| [other.low, other.high].map(|b| operation(a, b)));
        // Only 0 × ∞ and ∞ / ∞ give NaN, and the other corners bound what those stand for.
        let values =
            corners.as_flattened().iter().map(|&value| if value.is_nan() { 0.0 } else { value });
        let low = values.clone().min_by(f64::total_cmp).unwrap_or_default();
        Self::widened(low, values.max_by(f64::total_cmp).unwrap_or_default(), MARGIN)
    }

    fn power(self, exponent: Self) -> Self {
        if self.low >= 0.0 {
            // `abs` turns −0 into 0, whose negative powers are +∞.
            return self.at_corners(exponent, |base, exponent| base.abs().powf(exponent));
        }
        let size = Self { low: (-self.high).max(0.0), high: self.high.max(-self.low) };
        let most = size.power(exponent).high;
        Self { low: -most, high: most }
    }
}

/// Whether the equation may hold with each unknown between the two digits that `range` gives it.
pub fn may_hold(
    problem: &Problem,
    equation: &Equation,
    range: &impl Fn(usize) -> (u8, u8),
) -> bool {
    let (left, right) =
        (bounds(problem, &equation.left, range), bounds(problem, &equation.right, range));
    match equation.relation {
        Relation::Equal => left.low <= right.high && right.low <= left.high,
        Relation::NotEqual => true,
        Relation::Less | Relation::AtMost => left.low <= right.high,
        Relation::Greater | Relation::AtLeast => right.low <= left.high,
    }
}

/// Whether the expression is surely above 0.
pub fn is_positive(problem: &Problem, expr: &Expr, digits: &[u8]) -> bool {
    bounds(problem, expr, &|unknown| (digits[unknown], digits[unknown])).low > 0.0
}

fn bounds(problem: &Problem, expr: &Expr, range: &impl Fn(usize) -> (u8, u8)) -> Bounds {
    let of = |expr| bounds(problem, expr, range);
    match expr {
        Expr::Word(word) => {
            let (base, mut low, mut high) = (f64::from(problem.rules.base), 0.0, 0.0);
            for cell in problem.cells(*word) {
                let (least, most) = match *cell {
                    Cell::Digit(digit) => (digit, digit),
                    Cell::Unknown(index) => range(index as usize),
                };
                (low, high) = (low * base + f64::from(least), high * base + f64::from(most));
            }
            if high < EXACT {
                Bounds { low, high }
            } else {
                Bounds::widened(low, high, MARGIN * word.len() as f64)
            }
        }
        Expr::Sum(terms) => {
            terms.iter().fold(Bounds { low: 0.0, high: 0.0 }, |sum, (minus, term)| {
                let Bounds { low, high } = of(term);
                let (low, high) = if *minus { (-high, -low) } else { (low, high) };
                Bounds::widened(sum.low + low, sum.high + high, MARGIN)
            })
        }
        Expr::Product(factors) => {
            factors[1..].iter().fold(of(&factors[0].1), |product, (divides, factor)| {
                match of(factor) {
                    factor if !divides => product.at_corners(factor, |a, b| a * b),
                    factor if factor.low > 0.0 || factor.high < 0.0 => {
                        product.at_corners(factor, |a, b| a / b)
                    }
                    _ => ANYTHING,
                }
            })
        }
        Expr::Power(base, exponent) => of(base).power(of(exponent)),
        Expr::Remainder(_, divisor) => {
            let Bounds { low, high } = of(divisor);
            Bounds { low: low.min(0.0), high: high.max(0.0) }
        }
    }
}
