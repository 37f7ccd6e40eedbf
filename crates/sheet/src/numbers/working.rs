//! How to find the solution of a number puzzle.

use riddlekit::numbers::{self, Puzzle, Stage};
use riddlekit::{Budget, ExplainOptions};

use super::key::with_bare_decimals;
use crate::Error;
use crate::entry::{Blocks, Figure};
use crate::layout::Paragraph;

/// The library's hints, in order, with every one of the key's `steps`. That the target can be made
/// goes without saying, and the solution stands above them.
pub fn working(puzzle: &Puzzle, steps: &[String], budget: &Budget) -> Result<Blocks, Error> {
    let mut hints = hints(puzzle, budget)?;
    if hints.len() > 1 {
        hints.retain(|hint| !matches!(hint.stage, Stage::Outlook | Stage::Solution));
    }
    // The hints leave the last step to the solution.
    let worked = hints.iter().filter(|hint| hint.stage == Stage::Working).count();
    let last = steps.last().filter(|_| (1..steps.len()).contains(&worked));
    let texts = hints.iter().map(|hint| with_bare_decimals(&hint.text.replace('-', "−")));
    let texts = texts.chain(last.map(|step| format!("Then {step}.")));
    let block = |(number, text)| Box::new(Paragraph::step(number, 0, text)) as Box<dyn Figure>;
    Ok((1..).zip(texts).map(block).collect())
}

/// Whether its solution has spare numbers to use up, which makes a poor first example.
pub fn is_roundabout(id: &str, budget: &Budget) -> Result<bool, Error> {
    Ok(hints(&Puzzle::from_id(id)?, budget)?.iter().any(|hint| hint.stage == Stage::Idea))
}

fn hints(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<numbers::Step>, Error> {
    let explanation = numbers::explain(puzzle, &ExplainOptions::default(), budget)?;
    explanation.status.is_solved()?;
    Ok(explanation.steps)
}
