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
mod thoughts;

use std::borrow::Cow;

pub use self::denial::mark_denial;
pub use self::judge::{Checker, Judged};
pub use self::markup::{is_bulleted, without_latex};
use self::selection::Selection;

/// The longest answer that a checker reads, in bytes.
pub const MOST_BYTES: usize = 1_000_000;

/// How every prompt ends.
pub const ASK_FOR_TAGS: &str = "as your final answer, inside <answer></answer> tags.";

pub const OFFER_NO_SOLUTION: &str = " If it cannot be done, your final answer is \"no solution\".";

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
}

impl<'a> Response<'a> {
    /// Finds the final answer, in time linear in the length of the text.
    pub fn read(text: &'a str) -> Self {
        let spoken = thoughts::spoken(text);
        let selection = Selection::of(&spoken);
        let gives_up = match &selection {
            Selection { is_choice: true, .. } | Selection { result: Some(_), .. } => false,
            Selection { last: Some(offer), .. } => offer.denies(&spoken),
            _ => denial::ends_in_denial(&spoken),
        };
        Self { spoken, selection, gives_up }
    }

    /// Whether the answer is "no solution", which takes a search to mark.
    pub fn gives_up(&self) -> bool {
        self.gives_up
    }

    /// The same, without a hold on the text.
    pub fn into_owned(self) -> Response<'static> {
        let Self { spoken, selection, gives_up } = self;
        Response { spoken: spoken.into_owned().into(), selection, gives_up }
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
