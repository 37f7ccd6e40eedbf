//! The verb `label`, which is the same in every family.

use std::marker::PhantomData;

use super::views::Labelled;
use super::{Labels, label, label_text};
use crate::midend::options::{Description, Given, Options, Setting, Settings, Shape};
use crate::midend::sets::Puzzle;
use crate::midend::{Context, Error, Family, Verb};
use crate::{Budget, InputError, options};

/// Steps as a host was given them.
#[derive(Clone, Debug)]
pub enum Steps {
    Text(String),
    List(Vec<String>),
}

impl Steps {
    pub fn label(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Labels, InputError> {
        match self {
            Self::Text(text) => label_text(puzzle, text, budget),
            Self::List(steps) => label(puzzle, steps, budget),
        }
    }
}

impl Setting for Steps {
    const SHAPE: Shape = Shape::Signed;

    /// A step may be a list too, of two cells or of two places.
    fn read(given: &Given) -> Result<Self, InputError> {
        let Given::List(steps) = given else { return String::read(given).map(Self::Text) };
        steps.iter().map(|step| step.joined("\t")).collect::<Result<_, _>>().map(Self::List)
    }
}

options! {
    pub struct GivenSteps {
        /// The steps, one a line; also undo, dead end, and a final answer
        #[option(value = "STEPS")]
        given: Option<Steps>,
    }
}

pub struct LabelSteps<F>(GivenSteps, PhantomData<F>);

impl<F: Family> Options for LabelSteps<F> {
    fn describe(description: &mut Description) {
        GivenSteps::describe(description);
    }

    fn read(settings: &Settings) -> Result<Self, InputError> {
        Ok(Self(GivenSteps::read(settings)?, PhantomData))
    }
}

impl<F: Family + Into<Puzzle>> Verb for LabelSteps<F> {
    type Spec = F::Spec;
    type Outcome = Labelled;

    fn run(&self, puzzle: &F, context: &mut Context) -> Result<Labelled, Error> {
        let missing = || InputError::new("there are no steps to label").give("given");
        let steps = self.0.given.as_ref().ok_or_else(missing)?;
        Ok(steps.label(&puzzle.clone().into(), context.budget)?.into())
    }
}
