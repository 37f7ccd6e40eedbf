//! Number puzzles, as the mid-end sees them.

mod spec;
mod usual_row;
mod verbs;
pub mod views;

use serde::Serialize;

pub use self::spec::{CopiesSpec, DealSpec, HandSpec, PuzzleSpec, RuleSpec, SetSpec};
pub use self::verbs::{By, Check, Explain, Fewest, Solve, Survey, Table};
use super::options::Settings;
use super::sets::{Mark, Response};
use super::{Family, Row, Soundness};
use crate::base::selection::Fingerprint;
use crate::numbers::{self, Game, Generated, Puzzle, Rules};
use crate::{Budget, Count, Grading, InputError, Limit, Number};

#[derive(Serialize)]
pub struct Columns {
    numbers: Vec<Option<i64>>,
    target: Option<i64>,
    r#use: &'static str,
    steps: &'static str,
    ops: String,
    #[serde(flatten)]
    digit_rules: Option<DigitRules>,
    score: Option<f64>,
    needs_fractions: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution_count: Option<Count>,
}

/// The columns that only a set of digit puzzles has.
#[derive(Serialize)]
struct DigitRules {
    allow: String,
    in_order: bool,
    no_brackets: bool,
    /// It is text, since JSON's readers round an integer of this size.
    bound: Option<String>,
}

fn row(
    Generated { puzzle, solution, grade, score, needs_fractions, count, .. }: Generated,
) -> Row<Puzzle> {
    let rules = puzzle.rules();
    let columns = Columns {
        numbers: puzzle.numbers().iter().map(Number::to_i64).collect(),
        target: puzzle.target().to_i64(),
        r#use: rules.usage.name(),
        steps: rules.steps.name(),
        ops: rules.ops.to_string(),
        digit_rules: rules.are_for_digits().then(|| DigitRules {
            allow: rules.allow.to_string(),
            in_order: rules.in_order,
            no_brackets: rules.no_brackets,
            bound: rules.bound.map(|bound| bound.to_string()),
        }),
        score,
        needs_fractions,
        solution_count: count,
    };
    Row { puzzle, solution: solution.map(|solution| solution.to_string()), grade, columns }
}

impl Generated {
    /// The row of a data set, as a JSON object on one line.
    pub fn to_json(&self) -> String {
        row(self.clone()).to_json(self.may_be_unsolvable)
    }
}

impl Family for Puzzle {
    const NAME: &str = "numbers";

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
        let verdict = numbers::check::check_response(self, response, budget);
        let distance = verdict.as_ref().ok().and_then(|verdict| verdict.distance(self));
        Mark { distance, ..Mark::of(response, &verdict) }
    }

    fn soundness(&self, budget: &Budget) -> Result<Soundness, Limit> {
        Ok(match numbers::needs_fractions(self, budget)? {
            None => Soundness::Unsolvable,
            Some(true) => Soundness::NeedsFractions,
            Some(false) => Soundness::Sound,
        })
    }

    fn grade(&self, budget: &Budget) -> Result<Grading, InputError> {
        Ok(numbers::grade(self, budget))
    }

    fn typed(&self) -> (String, Settings) {
        let numbers: Vec<String> = self.numbers().iter().map(Number::to_string).collect();
        let is_usual = self.rules() == Rules::default()
            && Game::default().target().as_ref() == Some(self.target());
        let mut settings = Settings::default();
        settings.set_any("target", (!is_usual).then_some(self.target()));
        RuleSpec::print(self.rules(), self.rules().nearest_game(), &mut settings);
        (numbers.join(" "), settings)
    }
}
