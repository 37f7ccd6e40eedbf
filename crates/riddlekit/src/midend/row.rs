//! The rows that `generate` makes, in every family.

use serde::Serialize;

use super::options::Order;
use super::sets::AnswerStyle;
use super::{Error, Family};
use crate::{Budget, GENERATOR, Grade, Limit, Stream};

/// A generated puzzle, with a solution that its checker has accepted.
pub struct Row<F: Family> {
    pub puzzle: F,
    /// `None` if there is proved to be none.
    pub solution: Option<String>,
    pub grade: Option<Grade>,
    pub columns: F::Columns,
}

/// A set that is made as it is read.
pub struct Rows<F: Family> {
    stream: Stream<Row<F>>,
    style: AnswerStyle,
}

impl<F: Family> Rows<F> {
    /// `deal` gives the set for one grade, or for any.
    pub(super) fn new(
        order: &Order,
        mut deal: impl FnMut(Option<Grade>) -> Result<Stream<Row<F>>, Error>,
    ) -> Result<Self, Error> {
        let stream = match &order.grade {
            Some(grades) => grades.mix(|grade| deal(Some(grade)), |row| row.puzzle.fingerprint()),
            None => deal(None),
        };
        Ok(Self { stream: stream?, style: order.answer_style.unwrap_or_default() })
    }

    /// The next row, or `None` at the end of the set. A set that has met a limit gives no more.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Row<F>>, Limit> {
        self.stream.next(budget)
    }

    /// Once the set has ended with fewer puzzles than were asked for, or none: how many exist or
    /// turned up, and what to change.
    pub fn shortfall(&self) -> Option<String> {
        self.stream.shortfall()
    }

    /// Whether the set has ended without a proof that no more puzzles exist.
    pub fn has_given_up(&self) -> bool {
        self.stream.has_given_up()
    }

    /// A row of this set, as a data set stores it.
    pub fn stored<'a>(&self, row: &'a Row<F>) -> impl Serialize + use<'a, F> {
        // Every prompt of a set with unsolvable rows offers "no solution", so that none gives its
        // label away.
        row.stored(self.stream.may_be_unsolvable(), self.style)
    }
}

impl<F: Family> Row<F> {
    fn stored(&self, may_be_unsolvable: bool, style: AnswerStyle) -> Stored<'_, F::Columns> {
        Stored {
            id: self.puzzle.id(),
            columns: &self.columns,
            solvable: self.solution.is_some(),
            solution: self.solution.as_deref(),
            grade: self.grade.map(Grade::name),
            prompt: style.reword(self.puzzle.prompt(may_be_unsolvable)),
            generator: GENERATOR,
        }
    }

    pub(super) fn to_json(&self, may_be_unsolvable: bool) -> String {
        serde_json::to_string(&self.stored(may_be_unsolvable, AnswerStyle::Tags))
            .expect("a row has only strings for keys")
    }
}

#[derive(Serialize)]
struct Stored<'a, Columns> {
    id: String,
    #[serde(flatten)]
    columns: &'a Columns,
    solvable: bool,
    solution: Option<&'a str>,
    grade: Option<&'static str>,
    prompt: String,
    generator: u32,
}
