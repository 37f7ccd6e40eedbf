//! Finding the final answer in the text around it, for every family's `check` and for rewards.
//!
//! 1. Thoughts are dropped ([`thoughts`]).
//! 2. The last `<answer>` counts; without one, the last `\boxed{}` or `Answer:` ([`offer`]); without
//!    those, the closing lines that are in the puzzle's notation ([`extent`]).
//! 3. An answer that is taken back, or is one of a choice, counts as none ([`judge`]).
//!
//! Which answer counts does not depend on which is right, so offering several never pays.

mod denial;
mod extent;
mod judge;
mod markup;
mod offer;
mod prose;
mod selection;
mod style;
mod thoughts;

use std::borrow::Cow;

pub use self::denial::mark_denial;
pub use self::judge::{Checker, Judged};
pub use self::markup::{BOX, closing_brace, is_bulleted, lone_number, without_latex};
pub use self::prose::{breaks_off, has_sign, has_word, retracts};
use self::selection::Selection;
pub use self::style::{ASK_FOR_TAGS, AnswerStyle, Requirements};
use self::thoughts::Reasoning;

/// The longest answer that a checker reads, in bytes.
pub const MOST_BYTES: usize = 1_000_000;

pub const OFFER_NO_SOLUTION: &str = " If it cannot be done, your final answer is \"no solution\".";

const UNCLOSED_REASONING: &str = "unclosed_reasoning";

/// Why there is no answer to mark.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unfit {
    #[error("it gives no final answer")]
    NoAnswer,
    #[error("it offers more than one answer")]
    Several,
}

impl Unfit {
    /// The reason as a mark spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoAnswer => "no_answer",
            Self::Several => "several_answers",
        }
    }
}

/// The text, or the message for one that is past the limit.
pub fn within_limit(text: &str) -> Result<&str, String> {
    if text.len() > MOST_BYTES {
        return Err(format!("it is longer than {MOST_BYTES} bytes"));
    }
    Ok(text)
}

/// A whole response, with its final answer found. Outside its thoughts, that is the last `<answer>`,
/// or else the last `\boxed{}` or `Answer:`, or else its closing lines. A choice of answers counts as
/// none.
#[derive(Clone, Debug)]
pub struct Response<'a> {
    /// The text without its thoughts.
    spoken: Cow<'a, str>,
    selection: Selection,
    gives_up: bool,
    reasoning: Reasoning,
    /// The reason for which it earns nothing, whatever its answer.
    fault: Option<&'static str>,
}

impl<'a> Response<'a> {
    /// Finds the final answer, in time linear in the length of the text.
    pub fn read(text: &'a str) -> Self {
        Self::replying_to("", text)
    }

    /// The same for the reply to a prompt. If the prompt ends inside reasoning that it has opened,
    /// with `<think>` or the like, a reply that never closes that earns nothing.
    pub fn replying_to(prompt: &str, text: &'a str) -> Self {
        let awaited = thoughts::left_open(prompt);
        let (spoken, reasoning) = thoughts::spoken(text, awaited);
        let is_all_thought = awaited.is_some() && reasoning == Reasoning::Open && spoken.is_empty();
        let selection = Selection::of(&spoken);
        let gives_up = match &selection {
            Selection { is_choice: true, .. } | Selection { result: Some(_), .. } => false,
            Selection { last: Some(offer), .. } => offer.denies(&spoken),
            _ => denial::ends_in_denial(&spoken),
        };
        let fault = is_all_thought.then_some(UNCLOSED_REASONING);
        Self { spoken, selection, gives_up, reasoning, fault }
    }

    /// Whether a prompt ends inside reasoning that it has opened.
    pub fn is_opened_by(prompt: &str) -> bool {
        thoughts::left_open(prompt).is_some()
    }

    /// The same response, which earns nothing unless it meets these requirements.
    #[must_use]
    pub fn held_to(self, required: Requirements) -> Self {
        let fault = if required.closed_reasoning && !self.has_closed_reasoning() {
            Some(UNCLOSED_REASONING)
        } else if required.tags && !self.selection.is_in_tags {
            Some("untagged")
        } else if required.boxed && !self.selection.is_boxed(&self.spoken) {
            Some("unboxed")
        } else {
            None
        };
        Self { fault: self.fault.or(fault), ..self }
    }

    /// Whether it closes its reasoning, and leaves none open.
    pub(crate) fn has_closed_reasoning(&self) -> bool {
        self.reasoning == Reasoning::Closed
    }

    /// The name of the requirement that it fails.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        self.fault
    }

    /// Whether the answer is "no solution", which takes a search to mark.
    pub fn gives_up(&self) -> bool {
        self.gives_up
    }

    /// The same, without a hold on the text.
    pub fn into_owned(self) -> Response<'static> {
        let Self { spoken, selection, gives_up, reasoning, fault } = self;
        Response { spoken: spoken.into_owned().into(), selection, gives_up, reasoning, fault }
    }

    /// Whether the answer is marked as one, by tags, a box or a label.
    pub(crate) fn is_marked(&self) -> bool {
        self.selection.last.is_some() || self.selection.result.is_some()
    }

    /// Whether the answer is in `<answer>` tags, which are meant as final.
    pub(crate) fn is_tagged(&self) -> bool {
        self.selection.last.as_ref().is_some_and(|offer| offer.kind == offer::Kind::Tags)
    }

    /// All that stands outside the thoughts.
    pub(crate) fn spoken(&self) -> &str {
        &self.spoken
    }
}
