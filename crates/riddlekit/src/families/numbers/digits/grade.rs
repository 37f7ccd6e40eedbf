//! How hard a digit puzzle is, by what its simplest solution takes. It is not fitted to people.

use crate::Grade;
use crate::base::text::listed;
use crate::numbers::{Expression, Extra, Extras};

/// The scores at which medium, hard and expert begin.
const THRESHOLDS: [f64; 3] = [3.0, 5.0, 7.0];

/// What makes a solution hard to find, each with its points.
fn hurdles(solution: &Expression) -> Vec<(usize, String)> {
    let points = |extra| {
        solution.uses(extra) * if matches!(extra, Extra::Join | Extra::Negate) { 1 } else { 2 }
    };
    let used: Vec<Extra> = Extras::ALL.iter().filter(|&extra| solution.uses(extra) > 0).collect();
    let large = solution.value().to_f64().abs().max(100.0);
    let mut hurdles = vec![
        (
            used.iter().copied().map(points).sum(),
            format!(
                "uses {} in its simplest solution",
                listed(used.iter().map(|extra| extra.in_words()))
            ),
        ),
        (2 * usize::from(solution.has_fraction()), "passes through a fraction".to_owned()),
        (
            usize::from(solution.has_step(|result| result.sign().is_lt())),
            "passes through a negative number".to_owned(),
        ),
        (
            usize::from(solution.has_step(|result| result.to_f64().abs() > large)),
            "passes through a large number".to_owned(),
        ),
        (solution.len().saturating_sub(3), format!("takes {} numbers", solution.len())),
    ];
    hurdles.retain(|(points, _)| *points > 0);
    hurdles
}

/// The grade and the score of a puzzle whose simplest solution this is.
pub fn grade_of(solution: &Expression) -> (Grade, f64) {
    let score = hurdles(solution).iter().map(|(points, _)| points).sum::<usize>() as f64;
    (Grade::by_score(score, THRESHOLDS), score)
}

pub fn reasons(solution: &Expression) -> Vec<String> {
    let is_plain = Extras::ALL.iter().all(|extra| solution.uses(extra) == 0);
    let plain = is_plain.then(|| "needs nothing beyond + − × ÷".to_owned());
    plain.into_iter().chain(hurdles(solution).into_iter().map(|(_, reason)| reason)).collect()
}
