//! How to find the solution of a number puzzle.

use riddlekit::numbers::{self, Puzzle, Stage};
use riddlekit::{Budget, ExplainOptions};

use crate::Error;
use crate::entry::{Blocks, Figure};
use crate::layout::Paragraph;

/// The library's hints, in order. That the target can be made goes without saying on a key.
pub fn working(puzzle: &Puzzle, budget: &Budget) -> Result<Blocks, Error> {
    let explanation = numbers::explain(puzzle, &ExplainOptions::default(), budget)?;
    explanation.status.is_solved()?;
    let steps = explanation.steps.into_iter().filter(|step| step.stage != Stage::Outlook);
    let block = |(number, step): (usize, numbers::Step)| -> Box<dyn Figure> {
        Box::new(Paragraph::step(number, 0, step.text))
    };
    Ok((1..).zip(steps).map(block).collect())
}
