//! The form in which a prompt asks for the answer, and what a reward may require of that form.

use crate::base::named::named;

/// How every prompt ends, unless it is given another style.
pub const ASK_FOR_TAGS: &str = "as your final answer, inside <answer></answer> tags.";

const ASK_FOR_BOX: &str = r"as your final answer, inside \boxed{}.";

/// What a prompt asks a model to put around its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnswerStyle {
    /// `<answer></answer>`.
    #[default]
    Tags,
    /// `\boxed{}`.
    Boxed,
}

named!(AnswerStyle, "a style of answer", Tags = "tags", Boxed = "boxed" | "box");

impl AnswerStyle {
    /// An answer as this style marks it.
    pub fn wrap(self, answer: &str) -> String {
        match self {
            Self::Tags => format!("<answer>{answer}</answer>"),
            Self::Boxed => format!(r"\boxed{{{answer}}}"),
        }
    }

    /// A puzzle's prompt, made to ask for this style.
    pub fn reword(self, prompt: String) -> String {
        match prompt.strip_suffix(ASK_FOR_TAGS) {
            Some(task) if self == Self::Boxed => task.to_owned() + ASK_FOR_BOX,
            _ => prompt,
        }
    }
}

/// What a response must have, besides a right answer, to earn anything. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// The final answer stands between `<answer>` and `</answer>`.
    pub tags: bool,
    /// The final answer stands in a `\boxed{}`.
    pub boxed: bool,
    /// It closes its reasoning, with `</think>` or the like, and leaves none open.
    pub closed_reasoning: bool,
}
