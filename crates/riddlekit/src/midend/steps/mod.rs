//! Exact labels for the steps of a solution, and episodes that pay by them.
//!
//! A family's `Position` says what a move does, through the same code as in
//! [`play`](super::play), and how far the goal then is. `line` reads what all families share: a
//! step's number, `undo`, `dead end` and a final answer. The [`Labeller`] puts the two together.

mod episode;
mod guide;
mod instructions;
mod label;
mod labeller;
mod line;
mod position;
mod remark;
mod reply;
mod split;
mod trace;
mod trace_verb;
mod verb;
pub mod views;

pub use self::episode::{Episode, EpisodeOptions, Transition};
pub use self::label::{Kind, Label, Labels};
pub use self::labeller::{Labeller, Successor};
pub use self::trace::{Trace, TraceOptions, trace};
pub use self::trace_verb::{TraceSearch, TraceSpec, Traced};
pub use self::verb::{LabelSteps, Steps};
use super::sets::Puzzle;
pub use crate::base::outlook::Outlook;
use crate::base::words::grouped;
use crate::{Budget, InputError};

/// The most steps that are labelled at once, or made in one episode.
const MOST_STEPS: usize = 10_000;

/// Labels each item of a list. An item may hold several moves, which stand or fall together.
///
/// A false or unreadable step is a label and no error. It changes nothing, and the steps after it
/// are labelled from the position before it. The error is for more than 10,000 steps, or for a
/// network of more than 400 places.
pub fn label(
    puzzle: &Puzzle,
    steps: &[impl AsRef<str>],
    budget: &Budget,
) -> Result<Labels, InputError> {
    label_all(Labeller::new(puzzle)?, steps, budget)
}

/// As [`label`], for a text with a step on each line. A line that lists several steps, such as
/// `2-3 4-2`, gets a label for each.
pub fn label_text(puzzle: &Puzzle, text: &str, budget: &Budget) -> Result<Labels, InputError> {
    let labeller = Labeller::new(puzzle)?;
    let steps = split::steps(text, labeller.now());
    label_all(labeller, &steps, budget)
}

fn label_all(
    mut labeller: Labeller,
    steps: &[impl AsRef<str>],
    budget: &Budget,
) -> Result<Labels, InputError> {
    if steps.len() > MOST_STEPS {
        return Err(InputError::new(format!("there are more than {} steps", grouped(MOST_STEPS))));
    }
    let start = labeller.outlook(budget);
    let steps: Vec<Label> =
        steps.iter().map(|step| labeller.label(step.as_ref(), budget)).collect();
    let last = steps.iter().rfind(|step| step.kind == Kind::Answer || step.legal == Some(true));
    let ends_well = last.is_none_or(|step| step.legal == Some(true));
    Ok(Labels::new(start, steps, ends_well && labeller.is_solved(budget) == Ok(true)))
}
