//! Alphametics, as the mid-end sees them.

mod deal;
mod spec;
mod verbs;
pub mod views;

use serde::Serialize;

pub use self::deal::{DealSpec, SetSpec, Words};
pub use self::spec::{PuzzleSpec, RuleSpec};
pub use self::verbs::{Check, Explain, Solve};
use super::options::Settings;
use super::sets::{Mark, Response};
use super::{Family, Row, Soundness};
use crate::alphametic::{self, Generated, Puzzle};
use crate::base::selection::Fingerprint;
use crate::{Budget, Grading, InputError, Limit};

#[derive(Serialize)]
pub struct Columns {
    puzzle: String,
    base: u32,
}

fn row(Generated { puzzle, solution, grade, .. }: Generated) -> Row<Puzzle> {
    let columns = Columns { puzzle: puzzle.to_string(), base: puzzle.rules().base };
    Row { puzzle, solution: solution.map(|solution| solution.to_string()), grade, columns }
}

impl Generated {
    /// The row of a data set, as a JSON object on one line.
    pub fn to_json(&self) -> String {
        row(self.clone()).to_json(self.may_be_unsolvable)
    }
}

impl Family for Puzzle {
    const NAME: &str = "alphametic";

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
        Mark::of(response, &alphametic::check::check_response(self, response, budget))
    }

    fn soundness(&self, budget: &Budget) -> Result<Soundness, Limit> {
        Ok(match alphametic::answers_up_to_two(self, budget)? {
            0 => Soundness::Unsolvable,
            1 => Soundness::Sound,
            _ => Soundness::Ambiguous,
        })
    }

    fn grade(&self, budget: &Budget) -> Result<Grading, InputError> {
        alphametic::grade(self, budget)
    }

    fn typed(&self) -> (String, Settings) {
        let mut settings = Settings::default();
        deal::print_rules(&self.rules(), &mut settings);
        settings.set_any("hidden_digits", self.rules().hidden_digits);
        if let Some((asked, expression)) = self.question() {
            settings.set(asked.name(), expression);
        }
        (self.to_string(), settings)
    }
}
