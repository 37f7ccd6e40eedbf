//! The rows of other people's sets, which are marked under the rules that their own prompts state.
//!
//! Each source's file knows its headings, and restates its rows in the options of our families.

pub(super) mod enigmata;
mod reasoning_gym;

use crate::InputError;
use crate::base::text::quoted;
use crate::midend::options::{Given, Settings};

/// The heading under which verl keeps the name of a row's set.
const DATA_SOURCE: &str = "data_source";

/// The headings under which a row has its task in words.
pub(super) const QUESTION: &str = "question";
pub(super) const PROMPT: &str = "prompt";

/// The heading of a set's own answer.
pub(super) const ANSWER: &str = "answer";

/// The headings that mean something only in the rows of some source.
pub(super) fn headings() -> impl Iterator<Item = &'static str> {
    [DATA_SOURCE, QUESTION].into_iter().chain(reasoning_gym::HEADINGS).chain(enigmata::HEADINGS)
}

/// Whether a table with this one of those headings may have puzzles.
pub(super) fn may_state_puzzle(heading: &str) -> bool {
    reasoning_gym::STATING.contains(&heading) || enigmata::NAMING.contains(&heading)
}

/// Where a row comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    ReasoningGym,
    Enigmata,
}

/// A row's cells, as a source restates them.
pub(super) struct Row<'a> {
    /// Those under [`headings`].
    pub foreign: &'a Settings,
    /// Those that give our options.
    pub options: &'a mut Settings,
    /// Whether those alone state a puzzle.
    pub states_puzzle: bool,
}

impl Row<'_> {
    /// Adds the options that the row's source implies, if it has one. A task whose rules we do not
    /// have is an error.
    pub fn restate(mut self) -> Result<Option<Source>, InputError> {
        if reasoning_gym::restate(&mut self)? {
            return Ok(Some(Source::ReasoningGym));
        }
        Ok(enigmata::restate(&mut self)?.then_some(Source::Enigmata))
    }

    /// Gives an option a value, unless the row has a column of its own for that.
    fn imply(&mut self, name: &'static str, value: impl Into<Given>) {
        if !self.options.has(name) {
            self.options.set(name, value);
        }
    }
}

/// Whether a row's rules depend on the wording of its prompt.
pub(super) fn needs_prompt(foreign: &Settings) -> bool {
    reasoning_gym::needs_prompt(foreign)
}

fn text<'a>(cells: &'a Settings, heading: &str) -> Option<&'a str> {
    match cells.get(heading) {
        Some(Given::Text(text)) => Some(text.trim()),
        _ => None,
    }
}

/// The task in a name such as `enigmata/countdown`, if that opens with one of a source's names.
fn task_after<'a>(name: &'a str, sources: &[&str]) -> Option<&'a str> {
    let after = |source: &&str| {
        let (opening, task) = name.split_at_checked(source.len())?;
        opening.eq_ignore_ascii_case(source).then_some(task)
    };
    sources.iter().find_map(after)?.strip_prefix(['/', '_', '-', ':', '.'])
}

fn unknown_task(task: &str, known: &str) -> InputError {
    InputError::new(format!(
        "riddlekit does not have the rules of the task {}: it takes {known}",
        quoted(task)
    ))
}

fn lacking(task: &str, heading: &str) -> InputError {
    InputError::new(format!("a row of the task {} needs its `{heading}`", quoted(task)))
}
