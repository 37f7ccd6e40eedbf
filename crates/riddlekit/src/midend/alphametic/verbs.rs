//! The verbs of alphametics.

use std::ops::ControlFlow;

use super::PuzzleSpec;
use super::views::{Checked, Explained, Solution, Solved};
use crate::alphametic::{self, Method, Puzzle, Reason, SolveOptions};
use crate::base::budget;
use crate::midend::options::{Hints, Lines, Wanted};
use crate::midend::verb::require_answer;
use crate::midend::views::Marking;
use crate::midend::{Context, Error, Verb};
use crate::{Budget, choices, options};

/// About what each letter of a listed solution takes, in a host's objects too.
const LETTER_BYTES: usize = 100;

options! {
    pub struct Solve {
        /// How to search; brute force tests every assignment [default: fast]
        method: Option<Method>,
        ..wanted: Wanted,
    }

    pub struct Check {
        /// The puzzle in digits, or pairs such as S=9; or the value, where that is asked for
        answer: Option<Lines>,
    }

    pub struct Explain {
        /// Go on from the digits filled in so far, such as 'M=1, O=0'
        given: Option<Lines>,
        ..hints: Hints,
    }
}

choices!(Method);

impl Solve {
    /// Hands over each solution as it is found, and lists none in the result.
    pub fn stream(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        each: impl FnMut(alphametic::Solution) -> ControlFlow<()>,
    ) -> Solved {
        let options = SolveOptions {
            method: self.method.unwrap_or_default(),
            want: self.wanted.want(),
            limit: self.wanted.limit(),
        };
        let report = alphametic::solve_each(puzzle, &options, budget, each);
        Solved {
            solutions: None,
            ending: report.status.into(),
            unique: report.is_unique(),
            count: report.count,
            tried: report.tried,
            values: report.values.map(|values| values.iter().map(ToString::to_string).collect()),
            best: report.best.map(|best| best.to_string()),
            best_so_far: report.best_so_far.map(|best| best.to_string()),
            found: report.found,
        }
    }
}

impl Verb for Solve {
    type Spec = PuzzleSpec;
    type Outcome = Solved;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Solved, Error> {
        let budget = context.budget;
        let bytes = |found: &Solution| found.text.len() + LETTER_BYTES * found.letters.len();
        let (solved, solutions, limit) = budget::collect(budget, bytes, |keep| {
            self.stream(puzzle, budget, |solution| keep(Solution::from(&solution)))
        });
        Ok(Solved {
            solutions: (!self.wanted.count).then_some(solutions),
            ending: limit.map_or(solved.ending, Into::into),
            ..solved
        })
    }
}

impl Verb for Check {
    type Spec = PuzzleSpec;
    type Outcome = Checked;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Checked, Error> {
        let Lines(answer) = require_answer(&self.answer)?;
        let verdict = alphametic::check(puzzle, answer, context.budget);
        Ok(Checked {
            column: verdict.column,
            marking: Marking::new(
                verdict.status,
                verdict.reason.map(Reason::name),
                verdict.message,
            ),
        })
    }
}

impl Verb for Explain {
    type Spec = PuzzleSpec;
    type Outcome = Explained;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Explained, Error> {
        let options = self.hints.after(self.given.clone());
        let explanation = alphametic::explain(puzzle, &options, context.budget)?;
        Ok(Explained {
            ending: explanation.status.into(),
            preface: explanation.preface,
            steps: explanation.steps.into_iter().map(Into::into).collect(),
            withheld: explanation.withheld,
        })
    }
}
