//! Finding the final answer in a language model's whole response.

use std::borrow::Cow;

use memchr::memmem;

use super::offer::{self, Offer};
use super::prose::{holds_a_choice, is_conjunction, offers_more, starts_with, without_opening};
use crate::base::answer::{are_alike, denies};

/// The final answer of a whole response: the last `<answer>`, `\boxed{}` or `Answer:` outside
/// `<think>` tags, or else all that is outside them. A choice of answers counts as none.
#[derive(Clone, Debug)]
pub struct Response<'a> {
    /// The answer, or the reason why there is none.
    pub(super) answer: Result<Cow<'a, str>, &'static str>,
    pub(super) is_marked: bool,
}

impl<'a> Response<'a> {
    /// Finds the final answer, in time linear in the length of the text.
    pub fn read(text: &'a str) -> Self {
        match spoken(text) {
            Cow::Borrowed(spoken) => final_answer(spoken),
            Cow::Owned(spoken) => final_answer(&spoken).into_owned(),
        }
    }

    /// Whether the answer is "no solution", which takes a search to mark.
    pub fn gives_up(&self) -> bool {
        self.answer.as_deref().is_ok_and(denies)
    }

    /// The same, without a hold on the text.
    pub fn into_owned(self) -> Response<'static> {
        Response {
            answer: self.answer.map(|answer| answer.into_owned().into()),
            is_marked: self.is_marked,
        }
    }
}

/// The response without what stands in `<think>` tags. A chat template may have written the opening
/// tag, and a response that was cut short lacks the closing one.
fn spoken(response: &str) -> Cow<'_, str> {
    if memchr::memchr(b'<', response.as_bytes()).is_none() {
        return response.into();
    }
    let (mut kept, mut depth, mut from) = (Cow::from(""), 0usize, 0);
    for at in memchr::memchr_iter(b'<', response.as_bytes()) {
        if starts_with(&response[at..], "<think>") {
            if depth == 0 {
                kept += &response[from..at];
                kept += "\n";
            }
            depth += 1;
        } else if starts_with(&response[at..], "</think>") {
            if depth == 0 {
                kept = "".into();
            }
            (depth, from) = (0, at + "</think>".len());
        }
    }
    if depth == 0 {
        kept += &response[from..];
    }
    kept
}

fn final_answer(spoken: &str) -> Response<'_> {
    let (mut last, mut is_choice, mut from): (Option<Offer>, _, _) = (None, false, 0);
    let inside = |offer: &Offer| &spoken[offer.inside.clone()];
    while let Some(offer) = offer::next(spoken, from) {
        from = offer.whole.end;
        if offer.is_mention {
            continue;
        }
        if let Some(earlier) = &last {
            let is_joined = is_conjunction(&spoken[earlier.whole.end..offer.whole.start]);
            is_choice = is_joined && (is_choice || !are_alike(inside(earlier), inside(&offer)));
        }
        last = Some(offer);
    }
    let answer = match &last {
        None if spoken.trim().is_empty() => Err("no_answer"),
        None => Ok(spoken),
        Some(it)
            if is_choice || holds_a_choice(inside(it)) || offers_more(&spoken[it.whole.end..]) =>
        {
            Err("several_answers")
        }
        Some(offer) => Ok(without_opening(inside(offer))),
    };
    let is_marked = last.is_some();
    Response { answer: answer.map(|answer| before_end_token(answer).into()), is_marked }
}

/// A decoder may leave its end token on the text.
fn before_end_token(text: &str) -> &str {
    let find = |token: &str| memmem::find(text.as_bytes(), token.as_bytes());
    if !text.contains('<') {
        return text;
    }
    let ends = ["<|", "<｜", "</s>", "<eos>", "<end_of_turn>"].into_iter().filter_map(find);
    &text[..ends.min().unwrap_or(text.len())]
}
