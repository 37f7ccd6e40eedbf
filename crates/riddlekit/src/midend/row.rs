//! The rows that `generate` makes, in every family.

use serde::Serialize;

use super::Family;
use crate::{Budget, GENERATOR, Grade, Limit, Selection, Stream};

/// A generated puzzle, with a solution that its checker has accepted.
pub struct Row<F: Family> {
    pub puzzle: F,
    /// `None` if there is proved to be none.
    pub solution: Option<String>,
    pub grade: Option<Grade>,
    pub columns: F::Columns,
}

/// A stream of any family's own generated puzzles, seen as rows.
trait Source<F: Family>: Send + Sync {
    fn next(&mut self, budget: &Budget) -> Result<Option<Row<F>>, Limit>;
    fn shortfall(&self) -> Option<String>;
    fn has_given_up(&self) -> bool;
}

impl<F: Family, T, Convert: Fn(T) -> Row<F> + Send + Sync> Source<F> for (Stream<T>, Convert) {
    fn next(&mut self, budget: &Budget) -> Result<Option<Row<F>>, Limit> {
        let (stream, convert) = self;
        Ok(stream.next(budget)?.map(convert))
    }

    fn shortfall(&self) -> Option<String> {
        self.0.shortfall()
    }

    fn has_given_up(&self) -> bool {
        self.0.has_given_up()
    }
}

/// A set that is made as it is read.
pub struct Rows<F: Family> {
    source: Box<dyn Source<F>>,
    /// Every prompt of such a set offers "no solution", so that none gives its label away.
    may_be_unsolvable: bool,
}

impl<F: Family> Rows<F> {
    pub(super) fn new<T: 'static>(
        stream: Stream<T>,
        selection: &Selection,
        convert: impl Fn(T) -> Row<F> + Send + Sync + 'static,
    ) -> Self {
        Self { source: Box::new((stream, convert)), may_be_unsolvable: selection.unsolvable > 0.0 }
    }

    /// The next row, or `None` at the end of the set. A set that has met a limit gives no more.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Row<F>>, Limit> {
        self.source.next(budget)
    }

    /// Once the set has ended with fewer puzzles than were asked for, or none: how many exist or
    /// turned up, and what to change.
    pub fn shortfall(&self) -> Option<String> {
        self.source.shortfall()
    }

    /// Whether the set has ended without a proof that no more puzzles exist.
    pub fn has_given_up(&self) -> bool {
        self.source.has_given_up()
    }

    /// A row of this set, as a data set stores it.
    pub fn stored<'a>(&self, row: &'a Row<F>) -> impl Serialize + use<'a, F> {
        row.stored(self.may_be_unsolvable)
    }
}

impl<F: Family> Row<F> {
    fn stored(&self, may_be_unsolvable: bool) -> Stored<'_, F::Columns> {
        Stored {
            id: self.puzzle.id(),
            columns: &self.columns,
            solvable: self.solution.is_some(),
            solution: self.solution.as_deref(),
            grade: self.grade.map(Grade::name),
            prompt: self.puzzle.prompt(may_be_unsolvable),
            generator: GENERATOR,
        }
    }

    pub(super) fn to_json(&self, may_be_unsolvable: bool) -> String {
        serde_json::to_string(&self.stored(may_be_unsolvable))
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
