//! What is said of a step, and of a list of steps.

use super::Outlook;
use crate::Limit;
use crate::base::named::named;

/// What a step sets out to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// An operation, a digit, a move or a route; or a line that cannot be read.
    Move,
    /// It takes back the last move that still stands.
    Undo,
    /// It claims that the goal cannot be reached from here.
    DeadEnd,
    /// A whole final answer, which may be "no solution".
    Answer,
}

named!(
    Kind,
    "a kind of step",
    Move = "move",
    Undo = "undo",
    DeadEnd = "dead_end",
    Answer = "answer"
);

/// The label of one step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The step, as it was written.
    pub text: String,
    /// What it sets out to do.
    pub kind: Kind,
    /// Whether it is true and keeps the rules. It is `None` for a claim that a limit left open.
    pub legal: Option<bool>,
    /// Why it is not legal: the name of the checker's reason, or `nothing_to_undo`, `false_step` for
    /// a false `dead end`, `gave_up` for a false "no solution", or `finished` after a right answer.
    pub reason: Option<&'static str>,
    /// The same in words, or the verdict on a final answer.
    pub message: Option<String>,
    /// How far the goal is after it.
    pub outlook: Outlook,
    /// Whether the goal could be reached before it, and cannot after it. `None` if that is unknown.
    pub losing: Option<bool>,
    /// The position after it.
    pub position: String,
}

/// The labels of a list of steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// How far the goal is before any step.
    pub start: Outlook,
    /// A label for each step.
    pub steps: Vec<Label>,
    /// Whether the steps end in a right final answer, or at the goal with no wrong answer after that.
    pub solved: bool,
    /// The first step that is not legal, counted from 1.
    pub first_illegal: Option<usize>,
    /// The first losing step, counted from 1, even if it was taken back. It is `None` too if a limit
    /// left it open whether an earlier one loses.
    pub first_losing: Option<usize>,
    /// The first limit that left anything unknown.
    pub limit: Option<Limit>,
}

impl Labels {
    pub(super) fn new(start: Outlook, steps: Vec<Label>, solved: bool) -> Self {
        let first_illegal = steps.iter().position(|step| step.legal == Some(false));
        let first_losing = steps.iter().position(|step| step.losing != Some(false));
        let first_losing = first_losing.filter(|&index| steps[index].losing.is_some());
        let limit = start.limit.or_else(|| steps.iter().find_map(|step| step.outlook.limit));
        let [first_illegal, first_losing] =
            [first_illegal, first_losing].map(|index| index.map(|index| index + 1));
        Self { start, steps, solved, first_illegal, first_losing, limit }
    }
}
