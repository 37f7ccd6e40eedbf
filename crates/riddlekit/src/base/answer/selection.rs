//! Which of the offers in a response is the final one.

use super::markup::{BOX, are_alike, closing_brace, lone_number};
use super::offer::{self, Kind, Offer};
use super::prose::{has_word, is_blank, is_conjunction, words};

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub last: Option<Offer>,
    /// Another offer that the last one does not replace. It may repeat that, check it or contest it.
    pub rival: Option<Offer>,
    /// A closing offer that is only a number, such as `\boxed{24}`. It sums up what came before.
    pub result: Option<Offer>,
    /// Whether the last offer is one of a list of different ones.
    pub is_choice: bool,
    /// Whether the final answer is in tags, of which the closing one is there too.
    pub is_in_tags: bool,
}

impl Selection {
    pub fn of(text: &str) -> Self {
        let mut selection = Self::default();
        offer::tagged(text).for_each(|offer| selection.replace(text, offer));
        match selection.last.clone() {
            Some(tags) => {
                selection.is_in_tags = tags.whole.end > tags.inside.end;
                if tags.whole.end < text.len() {
                    let later = offer::untagged(text, tags.whole.end);
                    selection.rival = later.filter(|offer| !is_result(text, offer)).last();
                }
                selection.look_inside(text, &tags);
            }
            None => {
                let hashed = offer::hashed(text);
                let mut offers = offer::untagged(text, 0).peekable();
                let hashed = hashed.filter(|_| offers.peek().is_none());
                offers.chain(hashed).for_each(|offer| selection.consider(text, offer));
            }
        }
        selection
    }

    /// Whether the final answer, or the number that sums it up, is in a box that is closed.
    pub fn is_boxed(&self, text: &str) -> bool {
        let is_box = |offer: &Offer| {
            let marked = &text[offer.whole.clone()];
            marked.find(BOX).is_some_and(|start| closing_brace(&marked[start..]).is_some())
        };
        self.last.iter().chain(&self.result).any(is_box)
    }

    fn consider(&mut self, text: &str, offer: Offer) {
        if !is_result(text, &offer) {
            if offer.is_tentative {
                self.rival = Some(offer);
            } else {
                self.replace(text, offer);
            }
        } else if !offer.is_tentative {
            // A result that is only said again has no working of its own.
            let repeats = self.result.as_ref().is_some_and(|earlier| {
                let between = &text[earlier.whole.end..offer.whole.start];
                !between.contains(char::is_numeric)
                    && lone_number(earlier.opening(text)) == lone_number(offer.opening(text))
            });
            if !repeats {
                self.result = Some(offer);
            }
        }
    }

    fn replace(&mut self, text: &str, offer: Offer) {
        self.result = None;
        self.rival = None;
        if let Some(earlier) = self.last.take() {
            let between = &text[earlier.whole.end..offer.whole.start];
            let is_next = is_blank(between);
            let is_listed = is_conjunction(between) || is_next && earlier.kind == offer.kind;
            let differs = || !are_alike(earlier.opening(text), offer.opening(text));
            self.is_choice = is_listed && (self.is_choice || differs());
            // The same answer is kept in its fuller form, so that a result that it states is marked.
            let is_fuller =
                earlier.opening(text).contains('=') && !offer.opening(text).contains('=');
            if is_listed && !self.is_choice && is_fuller || is_next && !is_listed {
                self.rival = Some(earlier);
            }
        }
        self.last = Some(offer);
    }

    /// Tags may hold some working, and then the answer in a box or after a label.
    fn look_inside(&mut self, text: &str, tags: &Offer) {
        let inside = &text[tags.inside.clone()];
        if !inside.bytes().any(|byte| byte.is_ascii_alphabetic()) {
            return;
        }
        let offers = offer::untagged(&text[..tags.inside.end], tags.inside.start);
        let mut offers = offers.filter(|offer| !is_result(text, offer));
        let Some(first) = offers.next() else { return };
        self.is_choice |= has_word(inside, "or alternatively")
            || offers.any(|other| !are_alike(first.opening(text), other.opening(text)));
        self.last = Some(first);
    }
}

fn is_result(text: &str, offer: &Offer) -> bool {
    let opening = offer.opening(text);
    let end = crate::base::text::span_in(text, opening).end.max(offer.inside.start);
    // A list of pieces or of steps may also start with a number on its own.
    let goes_on = || {
        let next = words(&text[end..offer.inside.end]).next();
        next.is_some_and(|word| word.starts_with(char::is_numeric))
    };
    offer.kind != Kind::Json && lone_number(opening).is_some() && !goes_on()
}
