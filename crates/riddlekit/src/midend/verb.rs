//! A verb of a family: its options, its work and its result.

use serde::Serialize;

use super::options::{Description, Options, Settings};
use super::{Context, Error, Files, Notes};
use crate::{Budget, InputError, Status};

/// Options that state something to work on: a puzzle, a position, a deal or a set.
pub trait Spec: Options {
    type Value: Send + Sync + 'static;

    /// Applies the defaults, reads any file, and holds the options to an id.
    fn resolve(self, context: &mut Context) -> Result<Self::Value, Error>;
}

/// A verb, which is the struct of its own options.
pub trait Verb: Options {
    type Spec: Spec;
    type Outcome: Outcome;

    fn run(&self, subject: &Subject<Self>, context: &mut Context) -> Result<Self::Outcome, Error>;
}

/// What a verb works on.
pub type Subject<V> = <<V as Verb>::Spec as Spec>::Value;

/// A verb's result. As JSON it is the same in every host.
pub trait Outcome: Serialize + Send + 'static {
    /// How the work ended. A correct answer counts as solved, and a wrong one as impossible.
    fn status(&self) -> Status;
}

/// A result, with what the user should know of how the input was read.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply<T> {
    #[serde(flatten)]
    pub outcome: T,
    #[serde(flatten)]
    pub notes: Notes,
}

/// The options of a verb, after those that state its puzzle.
pub fn describe<V: Verb>() -> Description {
    <(V::Spec, V)>::description()
}

/// Does all that a verb does, from the settings to the result.
pub fn call<V: Verb>(
    settings: &Settings,
    files: &dyn Files,
    budget: &Budget,
) -> Result<Reply<V::Outcome>, Error> {
    let (spec, verb) = <(V::Spec, V)>::read(settings)?;
    let mut context = Context::new(files, budget);
    let outcome = verb.run(&spec.resolve(&mut context)?, &mut context)?;
    Ok(Reply { outcome, notes: context.notes })
}

/// The answer to check, which a line of a batch may have left out.
pub(super) fn require_answer<T>(answer: &Option<T>) -> Result<&T, InputError> {
    answer.as_ref().ok_or_else(|| InputError::new("there is no answer to check").give("answer"))
}

/// Refuses the first option that was given beside an id, and has another value than the id's.
pub(super) fn require_agreement<const N: usize>(
    disagreements: [(&'static str, bool); N],
) -> Result<(), InputError> {
    match disagreements.into_iter().find(|&(_, disagrees)| disagrees) {
        Some((option, _)) => {
            Err(InputError::new("it disagrees with the id, which states the whole puzzle")
                .about(option))
        }
        None => Ok(()),
    }
}

/// Whether an option was given, with another value than this.
pub(super) fn differs<T: PartialEq>(given: &Option<T>, value: &T) -> bool {
    given.as_ref().is_some_and(|given| given != value)
}
