//! Boards, as the mid-end sees them.

mod spec;
mod verbs;
pub mod views;

use serde::Serialize;

pub use self::spec::{PuzzleSpec, SetSpec, Sides, StartSpec};
pub use self::verbs::{Check, Explain, Notation, Solve, Survey};
use super::options::Settings;
use super::sets::{Mark, Response};
use super::{Family, Row, Soundness};
use crate::base::selection::Fingerprint;
use crate::board::{self, CheckOptions, Generated, Metric, Position, Puzzle, SolveOptions};
use crate::{Budget, Grading, InputError, Limit, Status};

#[derive(Serialize)]
pub struct Columns {
    start: String,
    goal: Option<String>,
    pieces_left: Option<usize>,
    #[serde(flatten)]
    rules: RuleColumns,
    length: usize,
    score: f64,
}

/// The rules as they were given. Those of a file are in the row's id alone.
#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Default, Serialize)]
struct RuleColumns {
    rules: Option<&'static str>,
    metric: Option<&'static str>,
    forward_only: Option<bool>,
    preset: Option<&'static str>,
    size: Option<(usize, usize)>,
}

/// A start as it is usually typed.
fn written(start: &Position) -> String {
    start.in_one_word().unwrap_or_else(|| start.to_string())
}

fn row(
    Generated { puzzle, length, solution, grade, score }: Generated,
    rules: RuleColumns,
) -> Row<Puzzle> {
    let rules = RuleColumns { metric: puzzle.start().metric().map(Metric::name), ..rules };
    let columns = Columns {
        start: written(puzzle.start()),
        goal: puzzle.goal().filter(|_| !puzzle.has_usual_goal()),
        pieces_left: puzzle.pieces_left(),
        rules,
        length,
        score,
    };
    Row { puzzle, solution: Some(solution.to_string()), grade: Some(grade), columns }
}

impl Generated {
    /// The row of a data set, as a JSON object on one line.
    pub fn to_json(&self) -> String {
        row(self.clone(), RuleColumns::default()).to_json(false)
    }
}

impl Family for Puzzle {
    const NAME: &str = "board";

    type Spec = PuzzleSpec;
    type Set = SetSpec;
    type Columns = Columns;

    fn id(&self) -> String {
        self.id()
    }

    fn from_id(id: &str) -> Result<Self, InputError> {
        Self::from_id(id)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint()
    }

    fn prompt(&self, may_be_unsolvable: bool) -> String {
        self.prompt(may_be_unsolvable)
    }

    fn mark(&self, response: &Response, budget: &Budget) -> Mark {
        let options = CheckOptions { compare: false, ..CheckOptions::default() };
        Mark::of(response, &board::check::check_response(self, response, &options, budget))
    }

    fn soundness(&self, budget: &Budget) -> Result<Soundness, Limit> {
        let any_solution = SolveOptions { quick: true, ..SolveOptions::default() };
        match board::solve(self, &any_solution, budget).status {
            Status::Solved => Ok(Soundness::Sound),
            Status::Impossible => Ok(Soundness::Unsolvable),
            Status::Incomplete(limit) => Err(limit),
        }
    }

    fn grade(&self, budget: &Budget) -> Result<Grading, InputError> {
        Ok(board::grade(self, budget))
    }

    fn typed(&self) -> (String, Settings) {
        (written(self.start()), Settings::default())
    }
}
