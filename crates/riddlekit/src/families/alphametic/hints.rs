//! A few hints for a player, each of them true. A full explanation has suppositions that are not.

use super::check::grid::Grid;
use super::check::marker::no_clashes;
use super::explain::{Step, Subject, explain};
use super::{Puzzle, Report, SolveOptions, solve};
use crate::{Budget, ExplainOptions, InputError, Limit, Status};

/// The way to the next letter is left out if it takes more steps.
const MOST_STEPS: usize = 6;

/// Hints for a player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hints {
    /// The sentences, each of which tells more than the last.
    pub texts: Vec<String>,
    /// The limit that was met before any was found.
    pub limit: Option<Limit>,
}

/// Gives hints that end with the digit of one more letter, or with a
/// given digit that has to go. There are none once the puzzle is solved.
///
/// ```
/// let puzzle = "SEND+MORE=MONEY".parse()?;
/// let hints = riddlekit::alphametic::hints(&puzzle, "M=1, E=4", &Default::default())?;
/// assert_eq!(hints.texts.last().unwrap(), "Think again about E.");
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn hints(puzzle: &Puzzle, given: &str, budget: &Budget) -> Result<Hints, InputError> {
    let grid = Grid::given(&puzzle.0, given)?;
    if let Err(clash) = no_clashes(&grid) {
        let texts = vec![format!("First mend the clash: {}.", clash.message)];
        return Ok(Hints { texts, limit: None });
    }
    let texts = from_digits(puzzle, &grid.filled(), given, budget);
    Ok(Hints { limit: texts.as_ref().err().copied(), texts: texts.unwrap_or_default() })
}

fn from_digits(
    puzzle: &Puzzle,
    digits: &[(usize, u8)],
    given: &str,
    budget: &Budget,
) -> Result<Vec<String>, Limit> {
    let report = keeping(puzzle, digits, budget)?;
    let Some(solution) = report.solutions.first() else { return astray(puzzle, digits, budget) };
    let is_open =
        |letter: &str| digits.iter().all(|&(unknown, _)| puzzle.0.name(unknown) != letter);
    let options = ExplainOptions { hints: Some(MOST_STEPS), given: Some(given.to_owned()) };
    // A puzzle that is not explained, such as a long division, still gets a letter.
    let (preface, mut steps) = explain(puzzle, &options, budget)
        .map_or_else(|_| Default::default(), |found| (found.preface, found.steps));
    steps.truncate(steps.iter().take_while(|step| step.depth == 0 && step.table.is_none()).count());
    let settled = |step: &Step| {
        step.facts.iter().find_map(|fact| match (&fact.subject, &fact.values[..]) {
            (Subject::Letter(letter), [_]) if is_open(letter) => Some(letter.clone()),
            _ => None,
        })
    };
    let way = steps.iter().enumerate().find_map(|(index, step)| Some((index, settled(step)?)));
    let is_next = |letter: &str| way.as_ref().map_or(is_open(letter), |(_, next)| next == letter);
    let Some((letter, digit)) = solution.letters().find(|&(letter, _)| is_next(letter)) else {
        return Ok(Vec::new());
    };
    let praise = if digits.is_empty() { "" } else { "Your digits so far are right. " };
    Ok(match way {
        Some((last, _)) => {
            let mut texts: Vec<String> = steps.drain(..=last).map(|step| step.text).collect();
            texts[0] = [preface, vec![texts[0].clone()]].concat().join(" ");
            [vec![format!("{praise}{letter} can be worked out next.")], texts].concat()
        }
        None => {
            let certainty = if report.is_unique() == Some(true) { "is" } else { "can be" };
            vec![
                format!("{praise}Try the digits for {letter} in turn, and see where each leads."),
                format!("{letter} {certainty} {}.", if digit % 2 == 0 { "even" } else { "odd" }),
                format!("{letter} {certainty} {digit}."),
            ]
        }
    })
}

/// Names the first digit that no solution has together with those before it.
fn astray(puzzle: &Puzzle, digits: &[(usize, u8)], budget: &Budget) -> Result<Vec<String>, Limit> {
    for kept in (0..digits.len()).rev() {
        if keeping(puzzle, &digits[..kept], budget)?.status == Status::Solved {
            return Ok(vec![
                "No solution has all the digits that you have filled in.".to_owned(),
                format!("Think again about {}.", puzzle.0.name(digits[kept].0)),
            ]);
        }
    }
    Ok(vec!["The puzzle has no solution.".to_owned()])
}

/// A solution with these digits, and whether it is the only one.
fn keeping(puzzle: &Puzzle, digits: &[(usize, u8)], budget: &Budget) -> Result<Report, Limit> {
    let options = SolveOptions { limit: Some(1), ..SolveOptions::default() };
    let report = solve(&puzzle.narrowed(digits), &options, budget);
    if let Status::Incomplete(limit) = report.status { Err(limit) } else { Ok(report) }
}
