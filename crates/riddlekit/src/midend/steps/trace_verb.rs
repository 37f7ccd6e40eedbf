//! The verb `trace`, which is the same in every family that has it.

use std::marker::PhantomData;

use super::{Trace, TraceOptions, trace};
use crate::midend::options::{Description, Options, Settings};
use crate::midend::sets::{AnswerStyle, Puzzle};
use crate::midend::views::{Ending, outcomes};
use crate::midend::{Context, Error, Family, Verb};
use crate::{InputError, options, views};

options! {
    pub struct TraceSpec {
        /// Where the wrong turns are taken [default: 0]
        #[option(value = "S")]
        seed: Option<u64>,
        /// How many wrong turns to take, if the puzzle has so many [default: 2]
        wrong_turns: Option<usize>,
        /// Whether the answer stands in <answer></answer> tags or in \boxed{} [default: tags]
        #[option(value = "STYLE")]
        answer_style: Option<AnswerStyle>,
    }
}

impl TraceSpec {
    pub fn options(&self) -> TraceOptions {
        let usual = TraceOptions::default();
        TraceOptions {
            seed: self.seed.unwrap_or(usual.seed),
            wrong_turns: self.wrong_turns.unwrap_or(usual.wrong_turns),
            answer_style: self.answer_style.unwrap_or(usual.answer_style),
        }
    }
}

views! {
    pub struct Traced {
        #[serde(flatten)]
        pub ending: Ending,
        /// The steps and the answer, a line each.
        pub text: String,
        pub steps: Vec<String>,
        pub answer: Option<String>,
        pub wrong_turns: usize,
    }
}

outcomes!(Traced: ending);

impl From<Trace> for Traced {
    fn from(trace: Trace) -> Self {
        let text = trace.text();
        let Trace { status, steps, answer, wrong_turns } = trace;
        Self { ending: status.into(), text, steps, answer, wrong_turns }
    }
}

pub struct TraceSearch<F>(TraceSpec, PhantomData<F>);

impl<F: Family> Options for TraceSearch<F> {
    fn describe(description: &mut Description) {
        TraceSpec::describe(description);
    }

    fn read(settings: &Settings) -> Result<Self, InputError> {
        Ok(Self(TraceSpec::read(settings)?, PhantomData))
    }
}

impl<F: Family + Into<Puzzle>> Verb for TraceSearch<F> {
    type Spec = F::Spec;
    type Outcome = Traced;

    fn run(&self, puzzle: &F, context: &mut Context) -> Result<Traced, Error> {
        Ok(trace(&puzzle.clone().into(), &self.0.options(), context.budget)?.into())
    }
}
