//! How hard a sum or a product is, from the reasoning that it needs.

use super::explain::Sheet;
use super::explain::proof::{End, Prover};
use super::product_cases::Product;
use super::{Puzzle, Technique, solve_twice};
use crate::base::budget::Meter;
use crate::base::words::counted;
use crate::{Budget, Grade, Grading, InputError, Limit, Status};

/// The most dead ends of a hard puzzle. An expert one has more.
const HARD_DEAD_ENDS: usize = 6;

/// Dead ends are counted up to this many.
const MOST_DEAD_ENDS: usize = 500;

/// The most cases of an easy, a medium and a hard product. Of the products of everyday words,
/// about two in ten are easy and one in ten is expert.
const PRODUCT_CASES: [usize; 3] = [150, 400, 1200];

/// A product's cases are counted up to this many.
const MOST_CASES: usize = 100_000;

/// Grades a sum or difference by the hardest kind of step that it needs, and by its dead ends. The
/// score is from 1 for easy, from 2 for medium, and from 3 with cases.
///
/// A product of words is graded by the cases that working from the units up has to follow.
pub fn grade(puzzle: &Puzzle, budget: &Budget) -> Result<Grading, InputError> {
    let method = Method::of(puzzle)?;
    let ungraded = |status, reason| Ok(Grading::ungraded(status, reason));
    let report = solve_twice(puzzle, budget);
    match report.found {
        _ if matches!(report.status, Status::Incomplete(_)) => {
            return ungraded(report.status, None);
        }
        0 => return ungraded(report.status, Some("has no solution")),
        1 => {}
        _ => return ungraded(report.status, Some("has more than one solution")),
    }
    let meter = Meter::new(budget);
    let graded = match method {
        Method::Sum(sheet) => Effort::of(&sheet, MOST_DEAD_ENDS, &meter)
            .map(|effort| Grading::new(effort.grade(), effort.score(), effort.reasons())),
        Method::Product(product) => product.cases(MOST_CASES, &meter).map(product_grading),
    };
    graded.or_else(|limit| ungraded(Status::Incomplete(limit), None))
}

/// The grade of a puzzle with one solution, unless another one is wanted. It looks no further than
/// the answer needs.
pub(super) fn quick_grade(
    puzzle: &Puzzle,
    wanted: Option<Grade>,
    meter: &Meter,
) -> Result<Option<Grade>, Limit> {
    let is_short = wanted.is_some_and(|grade| grade <= Grade::Medium);
    let grade = match Method::of(puzzle) {
        Ok(Method::Sum(sheet)) => {
            Effort::of(&sheet, if is_short { 0 } else { HARD_DEAD_ENDS }, meter)?.grade()
        }
        Ok(Method::Product(product)) => product_grade(product.cases(PRODUCT_CASES[2], meter)?),
        Err(_) => return Ok(None),
    };
    Ok(wanted.is_none_or(|wanted| wanted == grade).then_some(grade))
}

enum Method<'a> {
    Sum(Sheet<'a>),
    Product(Product<'a>),
}

impl<'a> Method<'a> {
    fn of(puzzle: &'a Puzzle) -> Result<Self, InputError> {
        match Product::of(&puzzle.0) {
            Some(product) => Ok(Self::Product(product)),
            None => Sheet::of(&puzzle.0).map(Self::Sum),
        }
    }
}

fn product_grade(cases: usize) -> Grade {
    let passed = PRODUCT_CASES.iter().filter(|&&most| cases > most).count();
    [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert][passed]
}

fn product_grading(cases: usize) -> Grading {
    let count = match cases {
        ..=MOST_CASES => counted(cases as u64, "case"),
        _ => format!("more than {}", counted(MOST_CASES as u64, "case")),
    };
    let score = (100.0 * libm::log2(cases as f64 + 2.0)).round() / 100.0;
    let reason = format!("needs {count} to be followed, column by column from the units");
    Grading::new(product_grade(cases), score, vec![reason])
}

struct Effort {
    /// The hardest kind of step before any split, and how many such steps there are.
    hardest: Technique,
    steps: usize,
    /// One more than the most that were counted, if there are more.
    dead_ends: usize,
}

impl Effort {
    fn of(sheet: &Sheet, most: usize, meter: &Meter) -> Result<Self, Limit> {
        let proof = Prover::new(meter, most).prove(&sheet.blank_board());
        let dead_ends = match proof.end {
            End::Stopped(Limit::Size) => most + 1,
            End::Stopped(limit) => return Err(limit),
            _ => proof.dead_ends(),
        };
        Ok(Self { hardest: proof.hardest, steps: proof.len(), dead_ends })
    }

    fn grade(&self) -> Grade {
        match self.dead_ends {
            0 if self.hardest.is_advanced() => Grade::Medium,
            0 => Grade::Easy,
            1..=HARD_DEAD_ENDS => Grade::Hard,
            _ => Grade::Expert,
        }
    }

    fn score(&self) -> f64 {
        let hundredths = match self.dead_ends {
            0 => 100 + 100 * usize::from(self.hardest.is_advanced()) + (3 * self.steps).min(99),
            // A logarithm to base 2, drawn straight between the powers.
            count => 200 + 100 * count.ilog2() as usize + ((100 * count) >> count.ilog2()),
        };
        hundredths as f64 / 100.0
    }

    fn reasons(&self) -> Vec<String> {
        let hardest = match self.hardest {
            Technique::Remark => "has no first step without a guess",
            Technique::Carry | Technique::Column | Technique::Elimination => {
                "needs carries and column sums"
            }
            Technique::Cancel => "needs a letter to cancel in a column",
            Technique::Parity => "needs odd and even",
            Technique::Bounds => "needs the most and least that a column can make",
            Technique::Different => "needs a carry that keeps two letters apart",
            Technique::Pigeonhole => "needs a count of the digits that are left",
            Technique::Listing => "needs the ways to fill a column to be listed",
            Technique::Substitution | Technique::Case => "needs one column to be put into another",
        };
        let cases = match self.dead_ends {
            0 => "needs no trial and error".to_owned(),
            1 => "needs trial and error, with 1 dead end".to_owned(),
            count @ ..=MOST_DEAD_ENDS => format!("needs trial and error, with {count} dead ends"),
            _ => format!("needs trial and error, with more than {MOST_DEAD_ENDS} dead ends"),
        };
        if self.steps == 0 && self.dead_ends == 0 {
            vec![cases]
        } else {
            vec![hardest.to_owned(), cases]
        }
    }
}
