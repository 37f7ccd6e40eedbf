//! How hard people find a puzzle, and why.

pub(super) mod model;
mod working;

use self::model::Operand;
pub(crate) use self::working::working_score;
use super::search::exhaustive;
use super::{Expression, Puzzle, Rules, Usage, digits};
use crate::base::text::{either, listed};
use crate::{Budget, Grade, Grading, Limit, Number, Status};

/// Weighing every solution of a larger hand takes too long to do for each puzzle of a set.
pub(super) const MOST_GRADED: usize = 8;

/// Whether the rows of a set get a grade. That of a digit puzzle rests on one solution alone.
pub(super) fn is_graded(size: usize, rules: Rules) -> bool {
    size <= MOST_GRADED || rules.are_for_digits()
}

/// The scores at which medium, hard and expert begin. Of the 24 game's hands, about three in ten
/// are easy and one in ten is expert.
const THRESHOLDS: [f64; 3] = [7.5, 11.0, 19.0];

/// The same under Countdown's rule that numbers may be left out. They part its games, nearly all of
/// which would else be expert, in about the same shares.
const COUNTDOWN_THRESHOLDS: [f64; 3] = [95.0, 210.0, 400.0];

/// Predicts how hard people find a puzzle. The score is the seconds that a practised player takes.
/// It is calibrated for four-card 24 alone, and for other puzzles only tells harder from easier.
/// A digit puzzle gets points for what its simplest solution takes.
///
/// ```
/// use riddlekit::numbers::{Puzzle, Rules, grade, parse_hand};
///
/// let puzzle = Puzzle::new(parse_hand("3 3 8 8")?, 24.into(), Rules::default())?;
/// let grading = grade(&puzzle, &Default::default());
/// assert_eq!(grading.grade, Some(riddlekit::Grade::Expert));
/// assert_eq!(grading.reasons[0], "needs a fraction");
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn grade(puzzle: &Puzzle, budget: &Budget) -> Grading {
    match Weighed::of(puzzle, budget) {
        Ok(Some(weighed)) => Grading::new(weighed.grade, weighed.score, weighed.reasons(puzzle)),
        Ok(None) => Grading::ungraded(Status::Impossible, Some("has no solution")),
        Err(limit) => Grading::ungraded(Status::Incomplete(limit), None),
    }
}

/// A puzzle whose solutions have all been weighed.
pub(super) struct Weighed {
    pub score: f64,
    pub grade: Grade,
    /// The solution that comes to mind most readily. Under classic rules it has a fraction only if all have.
    pub easiest: Expression,
    last_products: Vec<(f64, f64)>,
}

impl Weighed {
    pub fn of(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Self>, Limit> {
        if puzzle.rules().are_for_digits() {
            return Ok(digits::first(puzzle, budget)?.map(|easiest| {
                let (grade, score) = digits::grade_of(&easiest);
                Self { score, grade, easiest, last_products: Vec::new() }
            }));
        }
        let Some((ease, easiest)) = exhaustive::ease(puzzle, budget)? else { return Ok(None) };
        let (different, target) = (&easiest.numbers, operand(puzzle.target()));
        let factors = different.iter().filter(|&number| operand(number).is_factor_of(target));
        let seconds =
            model::seconds(ease.total, puzzle.numbers().len(), different.len(), factors.count());
        let score = (100.0 * seconds).round() / 100.0;
        let thresholds = match puzzle.rules().usage {
            Usage::All => THRESHOLDS,
            Usage::Any => COUNTDOWN_THRESHOLDS,
        };
        let grade = Grade::by_score(score, thresholds);
        Ok(Some(Self { score, grade, easiest, last_products: ease.last_products }))
    }

    fn reasons(&self, puzzle: &Puzzle) -> Vec<String> {
        if puzzle.rules().are_for_digits() {
            return digits::reasons(&self.easiest);
        }
        let mut reasons = Vec::new();
        if self.easiest.has_fraction() {
            reasons.push("needs a fraction".to_owned());
        }
        reasons.extend(self.finish(puzzle));
        let (mut beyond, mut odd, mut steps_left) = (None, false, self.easiest.len() - 1);
        self.easiest.work_out(&mut |step| {
            steps_left -= 1;
            let [left, right, result] = [&step.left, &step.right, &step.result].map(operand);
            let shape = model::Step { left, op: step.op, right, result, is_last: steps_left == 0 };
            if shape.is_beyond_the_times_table() && left.is_whole && right.is_whole {
                beyond.get_or_insert_with(|| step.to_string());
            }
            odd |= shape.ends_on_odd_numbers();
        });
        reasons.extend(beyond.map(|step| {
            format!("goes beyond the times table in its easiest solution, with {step}")
        }));
        reasons.extend(odd.then(|| "ends its easiest solution on two odd numbers".to_owned()));
        if !self.easiest.multiplies() {
            reasons.push("takes no multiplying or dividing".to_owned());
        }
        let (size, used) = (puzzle.numbers().len(), self.easiest.len());
        if used < size {
            reasons.push(format!("can be done with {used} of the {size} numbers"));
        } else if self.easiest.numbers.len() < size
            && (self.grade <= Grade::Medium || reasons.is_empty())
        {
            reasons.push("repeats a number, which leaves fewer steps to try".to_owned());
        } else if size > 1
            && self.easiest.numbers.len() == size
            && (self.grade > Grade::Easy || reasons.is_empty())
        {
            reasons.push(format!("has {size} different numbers, and so many steps to try"));
        }
        reasons
    }

    /// Which of the products that people try first can end a solution.
    fn finish(&self, puzzle: &Puzzle) -> Option<String> {
        let is_met = |&(small, large): &(f64, f64)| {
            self.last_products.iter().any(|&(a, b)| (a.min(b), a.max(b)) == (small, large))
        };
        let (met, missed): (Vec<_>, Vec<_>) =
            model::table_products(puzzle.target().to_f64()).partition(is_met);
        let written = |pairs: Vec<(f64, f64)>| pairs.into_iter().map(|(a, b)| format!("{a}×{b}"));
        match (met.len(), missed.len()) {
            (0, 0) => None,
            (0, _) => Some(format!("has no {} finish", either(written(missed)))),
            _ => Some(format!("can finish with {}", listed(written(met)))),
        }
    }
}

fn operand(number: &Number) -> Operand {
    Operand { size: number.to_f64().abs(), is_whole: number.is_integer() }
}
