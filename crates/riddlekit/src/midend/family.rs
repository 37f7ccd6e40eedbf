//! What a puzzle of any family can do.

use std::marker::PhantomData;

use serde::Serialize;

use super::options::{Description, Options, Settings};
use super::sets::{Mark, Response};
use super::views::Graded;
use super::{Context, Error, Rows, Spec, Verb};
use crate::base::selection::Fingerprint;
use crate::{Budget, Grading, InputError, Limit};

/// The puzzle of a family. Sets, audits, rewards and play use nothing else of it.
pub trait Family: Clone + Send + Sync + 'static {
    /// The name of its command, which also starts its ids.
    const NAME: &str;

    /// The options that state a puzzle.
    type Spec: Spec<Value = Self>;
    /// The options of `generate`.
    type Set: Spec<Value = Rows<Self>>;
    /// The columns of a generated row that other families do not have.
    type Columns: Serialize + Send;

    /// Text that spells out the puzzle and its rules.
    fn id(&self) -> String;

    fn from_id(id: &str) -> Result<Self, InputError>;

    /// A digest that is the same for puzzles that differ only in order or in names.
    fn fingerprint(&self) -> Fingerprint;

    /// The task in words, for a language model.
    fn prompt(&self, may_be_unsolvable: bool) -> String;

    /// Marks a model's whole response. Only "no solution", or a question of value, may take a search.
    fn mark(&self, response: &Response, budget: &Budget) -> Mark;

    /// Whether it is fit for a set.
    fn soundness(&self, budget: &Budget) -> Result<Soundness, Limit>;

    fn grade(&self, budget: &Budget) -> Result<Grading, InputError>;

    /// The puzzle as a line of a set states it: its text, and the options that go with that.
    fn typed(&self) -> (String, Settings);

    /// Whether a text is meant as an id of this family.
    fn is_id(text: &str) -> bool {
        text.trim_start().strip_prefix(Self::NAME).is_some_and(|rest| rest.starts_with(':'))
    }
}

/// What an audit finds of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Soundness {
    Sound,
    Unsolvable,
    /// It should have one solution, and has several.
    Ambiguous,
    NeedsFractions,
}

/// The verb `grade`, which has no options of its own.
pub struct Grade<F>(PhantomData<F>);

impl<F: Family> Options for Grade<F> {
    fn describe(_: &mut Description) {}

    fn read(_: &Settings) -> Result<Self, InputError> {
        Ok(Self(PhantomData))
    }
}

impl<F: Family> Verb for Grade<F> {
    type Spec = F::Spec;
    type Outcome = Graded;

    fn run(&self, puzzle: &F, context: &mut Context) -> Result<Graded, Error> {
        Ok(puzzle.grade(context.budget)?.into())
    }
}
