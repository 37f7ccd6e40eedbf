//! Whether the lengths of a puzzle's words let its equations hold. This only chooses between two
//! readings of a text, and proves nothing.

use crate::alphametic::equation::{Cell, Expr, Relation, Word};
use crate::alphametic::puzzle::Problem;

/// The least and the most that a value can be.
type Bounds = (f64, f64);

const ANY: Bounds = (f64::NEG_INFINITY, f64::INFINITY);

/// Whether each equation has an operation, and two sides that could be of one size.
pub fn fit(problem: &Problem) -> bool {
    problem.equations.iter().enumerate().all(|(index, equation)| {
        let (left, right) = (bounds(problem, &equation.left), bounds(problem, &equation.right));
        let is_stated = index < problem.stated().len();
        let is_bare = equation.left.as_word().is_some() && equation.right.as_word().is_some();
        let are_apart = left.1 < right.0 || right.1 < left.0;
        !(is_stated && is_bare || equation.relation == Relation::Equal && are_apart)
    })
}

fn bounds(problem: &Problem, expression: &Expr) -> Bounds {
    match expression {
        Expr::Word(word) => of_word(problem, *word),
        Expr::Sum(terms) => terms.iter().fold((0.0, 0.0), |sum, (minus, term)| {
            let (least, most) = bounds(problem, term);
            if *minus { (sum.0 - most, sum.1 - least) } else { (sum.0 + least, sum.1 + most) }
        }),
        Expr::Product(factors) => factors.iter().fold((1.0, 1.0), |product, (divides, factor)| {
            let (least, most) = bounds(problem, factor);
            match divides {
                _ if product.0 < 0.0 || least < 0.0 => ANY,
                true => (product.0 / most, product.1 / least),
                false => (product.0 * least, product.1 * most),
            }
        }),
        Expr::Power(..) | Expr::Remainder(..) => ANY,
    }
}

fn of_word(problem: &Problem, word: Word) -> Bounds {
    let base = f64::from(problem.rules.base);
    let mut bounds = (0.0, 0.0);
    for (place, &cell) in problem.cells(word).iter().enumerate() {
        let (least, most) = match cell {
            Cell::Digit(digit) => (digit.into(), digit.into()),
            Cell::Unknown(_) => (
                f64::from(place == 0 && word.len() > 1 && !problem.rules.leading_zeros),
                base - 1.0,
            ),
        };
        bounds = (bounds.0 * base + least, bounds.1 * base + most);
    }
    bounds
}
