//! Whether a game belongs in a set, and what the solver says of it.

use super::{GenerateOptions, Generated, effort};
use crate::base::stream::Kind;
use crate::numbers::grade::{Weighed, is_graded};
use crate::numbers::solve::{is_solvable, needs_fractions, plainly_solvable, whole_if_possible};
use crate::numbers::{CheckOptions, Puzzle, SolveOptions, check, solve};
use crate::{Budget, Count, Grade, Limit, Status, Want};

/// What came of a game.
pub enum Label {
    Fit(Box<Generated>),
    /// It took this much work to turn down. It has a grade if that was all that was wrong with it.
    Unfit {
        work: u64,
        grade: Option<Grade>,
    },
}

/// Whether a game has a solution, and the work that it took to tell.
pub fn settle(puzzle: &Puzzle, budget: &Budget) -> Result<(bool, u64), Limit> {
    let (size, rules) = (puzzle.numbers().len(), puzzle.rules());
    if effort::is_out_of_reach(puzzle) {
        return Ok((false, effort::GLANCE));
    }
    Ok(match is_solvable(puzzle, budget)? {
        true => (true, effort::to_solve(size, rules)),
        false => (false, effort::to_refute(size, rules)),
    })
}

/// The game with its labels, if it is of the kind and the grade that are wanted.
pub fn label(
    puzzle: Puzzle,
    kind: Kind,
    options: &GenerateOptions,
    budget: &Budget,
) -> Result<Label, Limit> {
    let (size, rules) = (puzzle.numbers().len(), puzzle.rules());
    let unfit = |work| Ok(Label::Unfit { work, grade: None });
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
        return match settle(puzzle, budget)? {
            (true, work) => unfit(work),
            (false, _) => Ok(Label::Fit(Box::new(row))),
        };
    }
    if effort::is_out_of_reach(puzzle) || plainly_solvable(puzzle) == Some(false) {
        return unfit(effort::GLANCE);
    }
    let found = if is_graded(size, rules) {
        let weighed = Weighed::of(puzzle, budget)?;
        row.grade = weighed.as_ref().map(|weighed| weighed.grade);
        row.score = weighed.as_ref().map(|weighed| weighed.score);
        weighed.map(|weighed| weighed.easiest)
    } else {
        whole_if_possible(puzzle, budget)?
    };
    let Some(solution) = found else { return unfit(effort::to_refute(size, rules)) };
    if options.grade.is_some_and(|grade| row.grade != Some(grade)) {
        return Ok(Label::Unfit { work: effort::to_grade(size, rules), grade: row.grade });
    }
    let verdict = check(puzzle, &solution.to_string(), &CheckOptions::default(), budget);
    assert!(verdict.is_correct(), "the checker refuses {solution}: {}", verdict.message);
    // The simplest solution of a digit puzzle may take a fraction to do without a root.
    row.needs_fractions = solution.has_fraction()
        && (!rules.are_for_digits() || needs_fractions(puzzle, budget)? == Some(true));
    row.solution = Some(solution);
    if options.count {
        let report =
            solve(puzzle, &SolveOptions { want: Some(Want::Count), ..Default::default() }, budget);
        if let Status::Incomplete(limit) = report.status {
            return Err(limit);
        }
        row.count = report.count;
    }
    Ok(Label::Fit(Box::new(row)))
}
