//! Whether a game belongs in a set, and what the solver says of it.

use super::{GenerateOptions, Generated};
use crate::base::stream::Kind;
use crate::numbers::grade::{Weighed, is_graded};
use crate::numbers::solve::{is_solvable, needs_fractions, plainly_solvable, whole_if_possible};
use crate::numbers::{CheckOptions, Puzzle, SolveOptions, check, solve};
use crate::{Budget, Count, Limit, Status, Want};

/// The game with its labels, if it is of the kind and the grade that are wanted.
pub fn row(
    puzzle: Puzzle,
    kind: Kind,
    options: &GenerateOptions,
    budget: &Budget,
) -> Result<Option<Generated>, Limit> {
    let mut row = Generated {
        puzzle,
        solution: None,
        grade: None,
        score: None,
        needs_fractions: false,
        count: options.count.then(Count::default),
        may_be_unsolvable: options.selection.unsolvable > 0.0,
    };
    let puzzle = &row.puzzle;
    if kind == Kind::Unsolvable {
        return Ok((!is_solvable(puzzle, budget)?).then_some(row));
    }
    if plainly_solvable(puzzle) == Some(false) {
        return Ok(None);
    }
    let solution = if is_graded(puzzle.numbers().len(), puzzle.rules()) {
        let Some(weighed) = Weighed::of(puzzle, budget)? else { return Ok(None) };
        (row.grade, row.score) = (Some(weighed.grade), Some(weighed.score));
        weighed.easiest
    } else {
        let Some(solution) = whole_if_possible(puzzle, budget)? else { return Ok(None) };
        solution
    };
    if options.grade.is_some_and(|grade| row.grade != Some(grade)) {
        return Ok(None);
    }
    let verdict = check(puzzle, &solution.to_string(), &CheckOptions::default(), budget);
    assert!(verdict.is_correct(), "the checker refuses {solution}: {}", verdict.message);
    // The simplest solution of a digit puzzle may take a fraction to do without a root.
    row.needs_fractions = solution.has_fraction()
        && (!puzzle.rules().are_for_digits() || needs_fractions(puzzle, budget)? == Some(true));
    row.solution = Some(solution);
    if options.count {
        let report =
            solve(puzzle, &SolveOptions { want: Some(Want::Count), ..Default::default() }, budget);
        if let Status::Incomplete(limit) = report.status {
            return Err(limit);
        }
        row.count = report.count;
    }
    Ok(Some(row))
}
