//! Networks, as the mid-end sees them.

mod spec;
mod verbs;
pub mod views;

use serde::Serialize;

pub use self::spec::{
    DealSpec, MethodSpec, NEXT_EXERCISE, PuzzleSpec, ReadSpec, SetSpec, TermSpec,
};
pub use self::verbs::{Check, Explain, Notation, Solve};
use super::options::Settings;
use super::sets::{Mark, Response};
use super::{Family, Row, Soundness};
use crate::base::selection::Fingerprint;
use crate::network::{self, Generated, Puzzle};
use crate::{Budget, Grading, InputError, Limit, Status};

const TERMS_HOLD: &str = "a puzzle's terms name its own places and routes";

#[derive(Serialize)]
pub struct Columns {
    routes: String,
    pub total: String,
    score: f64,
}

fn row(Generated { puzzle, tree, grade, score, .. }: Generated) -> Row<Puzzle> {
    let columns = Columns { routes: puzzle.to_string(), total: tree.total().to_string(), score };
    Row { puzzle, solution: Some(tree.to_string()), grade: Some(grade), columns }
}

impl Generated {
    /// The row of a data set, as a JSON object on one line.
    pub fn to_json(&self) -> String {
        row(self.clone()).to_json(false)
    }
}

impl Family for Puzzle {
    const NAME: &str = "network";

    type Spec = PuzzleSpec;
    type Set = SetSpec;
    type Columns = Columns;

    fn id(&self) -> String {
        self.id()
    }

    fn from_id(id: &str) -> Result<Self, InputError> {
        Self::from_id(id)
    }

    /// A file or a list of routes may start with that word too.
    fn is_id(text: &str) -> bool {
        Self::is_id(text)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint()
    }

    fn prompt(&self, may_be_unsolvable: bool) -> String {
        self.prompt(may_be_unsolvable)
    }

    fn mark(&self, response: &Response, budget: &Budget) -> Mark {
        let verdict =
            network::check::check_response(self.network(), response, self.options(), budget);
        Mark::of(response, &verdict.expect(TERMS_HOLD))
    }

    fn soundness(&self, budget: &Budget) -> Result<Soundness, Limit> {
        let explanation =
            network::explain(self.network(), self.options(), budget).expect(TERMS_HOLD);
        match explanation.report.status {
            Status::Incomplete(limit) => Err(limit),
            Status::Impossible => Ok(Soundness::Unsolvable),
            Status::Solved if explanation.is_unique() == Some(false) => Ok(Soundness::Ambiguous),
            Status::Solved => Ok(Soundness::Sound),
        }
    }

    fn grade(&self, budget: &Budget) -> Result<Grading, InputError> {
        Ok(network::grade(self, budget))
    }

    fn typed(&self) -> (String, Settings) {
        (self.to_string(), Settings::default())
    }
}
