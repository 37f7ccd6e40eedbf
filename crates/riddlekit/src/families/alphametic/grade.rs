//! How hard a sum or a product is, from the reasoning that it needs.

use super::explain::{Effort, Sheet};
use super::product_cases::Product;
use super::{Puzzle, Technique, solve_twice};
use crate::base::budget::Meter;
use crate::base::words::counted;
use crate::{Budget, Grade, Grading, InputError, Limit, Status};

/// The least work, in plain steps, of a medium, a hard and an expert sum.
const SUM_WORK: [f64; 3] = [15.0, 30.0, 60.0];

/// A sum's steps are counted up to this many.
const MOST_STEPS: usize = 2000;

/// The most cases of an easy, a medium and a hard product. Of the products of everyday words,
/// about two in ten are easy and one in ten is expert.
const PRODUCT_CASES: [usize; 3] = [150, 400, 1200];

/// A product's cases are counted up to this many.
const MOST_CASES: usize = 100_000;

/// Grades a sum, a difference or a product by one digit by the work that its reasoning takes. The
/// score is 2 at the start of medium, and rises by 1 each time that the work doubles.
///
/// A longer product of words is graded by the cases that working from the units up has to follow.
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
        Method::Sum(sheet) => match Effort::of(&sheet, MOST_STEPS, &meter) {
            Err(Limit::Size) => Ok(sum_grading(None)),
            effort => effort.map(Some).map(sum_grading),
        },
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
    // No step counts for much less than a plain one, so a sum with this many is past the grade.
    let most_steps = (1.2 * SUM_WORK[(wanted.unwrap_or(Grade::Hard) as usize).min(2)]) as usize + 1;
    let grade = match Method::of(puzzle) {
        Ok(Method::Sum(sheet)) => match Effort::of(&sheet, most_steps, meter) {
            Err(Limit::Size) => Grade::Expert,
            effort => Grade::by_score(effort?.work, SUM_WORK),
        },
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
        let longer_product = |refusal| Product::of(&puzzle.0).map(Self::Product).ok_or(refusal);
        Sheet::of(&puzzle.0).map(Self::Sum).or_else(longer_product)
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

/// `None` is more than [`MOST_STEPS`].
fn sum_grading(effort: Option<Effort>) -> Grading {
    let (work, hardest) = effort
        .as_ref()
        .map_or((MOST_STEPS as f64, Technique::Case), |effort| (effort.work, effort.hardest));
    let score = (100.0 * (2.0 + libm::log2(work / SUM_WORK[0])).max(1.0)).floor() / 100.0;
    let amount = if effort.is_some() { "about" } else { "more than" };
    let work_reason = format!(
        "takes as much work as {amount} {}, without hindsight",
        counted(work.round() as u64, "plain step")
    );
    let needs = match hardest {
        Technique::Remark | Technique::Carry | Technique::Column | Technique::Elimination => {
            "calls for only carries and column sums"
        }
        Technique::Cancel => "calls for a letter to cancel in a column",
        Technique::Parity => "calls for odd and even",
        Technique::Bounds => "calls for the most and least that a column can make",
        Technique::Different => "calls for two letters to be kept apart",
        Technique::Pigeonhole => "calls for a count of the digits that are left",
        Technique::Listing => "calls for the ways to fill a column to be listed",
        Technique::Condition => "calls for a condition beside the sum",
        Technique::Substitution => "calls for two columns to be taken together",
        Technique::Table => "calls for a short table of cases",
        Technique::Case => "calls for trial and error",
    };
    Grading::new(Grade::by_score(work, SUM_WORK), score, vec![work_reason, needs.to_owned()])
}
