//! Choosing the digits that a pupil is given at the start.

use riddlekit::Budget;
use riddlekit::alphametic::{self, Puzzle, Solution};

use crate::Error;

/// So many letters are always left to find.
const LEAST_LEFT: usize = 2;

/// The puzzle with up to `count` more clues. Each in turn is the one that leaves the least work, by
/// the grader's score; or where that cannot tell, the one that fills the most boxes.
pub fn with_starters(
    puzzle: &Puzzle,
    solution: &Solution,
    count: usize,
    budget: &Budget,
) -> Result<Puzzle, Error> {
    let (marks, mut helped) = (puzzle.rows().concat(), puzzle.clone());
    let hidden = solution.hidden_digits().count();
    for _ in 0..count {
        let is_open = |(letter, _): &(&str, u8)| helped.clues().all(|(given, _)| given != *letter);
        let open: Vec<_> = solution.letters().filter(is_open).collect();
        if open.len() + hidden <= LEAST_LEFT {
            break;
        }
        let mut choices = Vec::new();
        for (letter, digit) in open {
            let choice = helped.with_clues(&format!("{letter}={digit}"))?;
            let grading = alphametic::grade(&choice, budget).ok();
            grading.iter().try_for_each(|grading| grading.status.is_solved().map(|_| ()))?;
            let work = grading.and_then(|grading| grading.score).unwrap_or(f64::INFINITY);
            choices.push((work, marks.iter().filter(|mark| *mark == letter).count(), choice));
        }
        match choices.into_iter().min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))) {
            Some((_, _, best)) => helped = best,
            None => break,
        }
    }
    Ok(helped)
}
