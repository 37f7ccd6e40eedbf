//! The places in a response that are marked as an answer.

use std::ops::Range;

use super::denial::denies;
use super::markup::{BOX, closing_brace, is_fence};
use super::prose::{
    ALTERNATIVES, ASIDES, DOUBTS, has_sign, has_word, is_blank, is_one_of, is_plain_word,
    last_clause, last_sentence, near_end, near_start, sentence_ends, starts_with, words,
};
use crate::base::text::{plain, span_in};

const OPENING_TAG: &str = "<answer>";
const CLOSING_TAG: &str = "</answer>";
const LABEL: &str = "answer";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Tags,
    Box,
    /// The value of the key `answer`.
    Json,
    /// `Answer:` and the like. Only the puzzle's notation tells where such an answer ends.
    Label,
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub kind: Kind,
    /// With its marks. For a label, it takes in the answer's first line.
    pub whole: Range<usize>,
    /// For a label, all the text up to the next offer.
    pub inside: Range<usize>,
    /// Whether the words before it make it a guess or an aside.
    pub is_tentative: bool,
}

impl Offer {
    /// The answer, or for a label its first sentence.
    pub fn opening<'t>(&self, text: &'t str) -> &'t str {
        match self.kind {
            Kind::Label => first_sentence(&text[self.inside.start..self.whole.end]),
            _ => &text[self.inside.clone()],
        }
    }

    pub fn denies(&self, text: &str) -> bool {
        let opening = self.opening(text);
        opening.bytes().any(|byte| byte.is_ascii_alphabetic())
            && denies(first_sentence(opening.trim()))
    }
}

/// The first line that has anything on it.
fn first_line(text: &str) -> &str {
    let mut lines = text.split('\n');
    lines.find(|line| !is_blank(line) && !is_fence(line)).unwrap_or(&text[..0])
}

pub fn first_sentence(text: &str) -> &str {
    let line = first_line(text);
    &line[..sentence_ends(line).next().unwrap_or(line.len())]
}

/// Whether a text goes on as a sentence does, as in "the answer is correct" or "<answer> tags".
fn goes_on_in_words(text: &str) -> bool {
    let text = near_start(text).trim_start_matches([' ', '*']);
    let word = text.split([' ', '.', ',', '!', '\r', '\n']).next().unwrap_or_default();
    is_plain_word(word) && !denies(first_sentence(text))
}

/// Each pair of `<answer>` tags. One that is never closed runs to the next, or to the end.
pub fn tagged(text: &str) -> impl Iterator<Item = Offer> {
    let is_tag = |&at: &usize| starts_with(&text[at..], OPENING_TAG) || is_closing(text, at);
    let mut tags = memchr::memchr_iter(b'<', text.as_bytes()).filter(is_tag).peekable();
    std::iter::from_fn(move || {
        loop {
            let at = tags.find(|&at| !is_closing(text, at))?;
            let inside = at + OPENING_TAG.len()..tags.peek().copied().unwrap_or(text.len());
            let is_closed = is_closing(text, inside.end);
            let answer = &text[inside.clone()];
            let only_leads = || !has_sign(answer) && !answer.contains(char::is_numeric);
            let is_mention = is_blank(answer)
                || denies(answer) && states_condition(&text[..at])
                || !is_closed && inside.end < text.len() && only_leads()
                || if is_closed { answer.trim() == "and" } else { goes_on_in_words(answer) };
            if !is_mention {
                let whole = at..inside.end + if is_closed { CLOSING_TAG.len() } else { 0 };
                return Some(Offer { kind: Kind::Tags, whole, inside, is_tentative: false });
            }
        }
    })
}

/// Whether a text ends as an instruction does: "If there is none, write".
fn states_condition(before: &str) -> bool {
    let sentence = last_sentence(before);
    has_word(sentence, "if") && has_word(sentence, "no not none cannot impossible unsolvable")
}

fn is_closing(text: &str, at: usize) -> bool {
    starts_with(&text[at..], CLOSING_TAG)
}

/// Each box and label from a place on.
pub fn untagged(text: &str, from: usize) -> impl Iterator<Item = Offer> {
    let first = next(text, from);
    let mut offers = std::iter::successors(first, |offer| next(text, offer.whole.end)).peekable();
    std::iter::from_fn(move || {
        loop {
            let offer = offers.next()?;
            if offer.kind != Kind::Label {
                return Some(offer);
            }
            let end = offers.peek().map_or(text.len(), |next| next.whole.start);
            if let Some(offer) = label_up_to(text, offer, end) {
                return Some(offer);
            }
        }
    })
}

fn next(text: &str, from: usize) -> Option<Offer> {
    // The `w` is the rarest letter of the label.
    memchr::memchr3_iter(b'\\', b'w', b'W', &text.as_bytes()[from..]).find_map(|offset| {
        let at = from + offset;
        if text[at..].starts_with(BOX) {
            return Some(boxed(text, from, at));
        }
        let start = at.checked_sub("ans".len()).filter(|&start| start >= from)?;
        starts_with(text.get(start..)?, LABEL).then(|| labelled(text, start))?
    })
}

/// A box that is part of a longer expression is marked with the rest of that.
fn boxed(text: &str, from: usize, at: usize) -> Offer {
    let brace = closing_brace(&text[at..]).map(|brace| at + brace);
    let close = brace.map_or(text.len(), |brace| brace + 1);
    let whole = at - arithmetic_before(&text[from..at])..close + arithmetic_after(&text[close..]);
    let inside = match brace {
        Some(brace) if whole == (at..close) => at + BOX.len()..brace,
        _ => whole.clone(),
    };
    let is_tentative =
        has_word(last_clause(&text[..at]), DOUBTS) && !is_blank(near_start(&text[whole.end..]));
    Offer { kind: Kind::Box, whole, inside, is_tentative }
}

fn is_arithmetic(symbol: char) -> bool {
    matches!(plain(symbol), '0'..='9' | ' ' | '+' | '-' | '*' | '/')
}

/// The length of an operand and its sign, or of a minus, at the end of a text.
fn arithmetic_before(text: &str) -> usize {
    let attached = text[text.trim_end_matches(is_arithmetic).len()..].trim_start();
    let last = attached.trim_end().chars().next_back().map(plain);
    let is_operation = attached.contains(char::is_numeric)
        && matches!(last, Some('+' | '-' | '*' | '/'))
        && !attached.ends_with("**");
    if is_operation || attached == "-" { attached.len() } else { 0 }
}

/// The length of the arithmetic at the start of a text, up to its last digit.
fn arithmetic_after(text: &str) -> usize {
    let carries_on = |symbol| is_arithmetic(symbol) || plain(symbol) == '=';
    let mut rest = text.trim_start_matches(carries_on);
    while let Some(after) =
        [r"\times", r"\cdot", r"\div"].iter().find_map(|sign| rest.strip_prefix(sign))
    {
        rest = after.trim_start_matches(carries_on);
    }
    let attached = &text[..text.len() - rest.len()];
    attached.trim_end_matches(|symbol| !plain(symbol).is_ascii_digit()).len()
}

/// The label whose word "answer" starts at a place: `Answer:`, `answer is`, a heading or a JSON key.
fn labelled(text: &str, start: usize) -> Option<Offer> {
    let (before, after) = (&text[..start], &text[start + LABEL.len()..]);
    if let Some(value) = after.strip_prefix('"') {
        return json_value(text, start, value.trim_start().strip_prefix(':')?.trim_start());
    }
    let after = after.trim_start_matches([' ', '*', '_']);
    let after_verb = after.strip_prefix("is").filter(|rest| rest.starts_with([' ', ':', '\n']));
    let rest = after_verb.unwrap_or(after);
    let under_heading = rest.strip_prefix(['\r', '\n']).filter(|_| {
        let line = near_end(before).rsplit('\n').next().unwrap_or_default();
        line.starts_with(['#', '*']) || words(line).all(|word| is_one_of(word, "final"))
    });
    let rest = rest.strip_prefix([':', '：']).or(after_verb).or(under_heading)?;
    // The label may close bold type, or a LaTeX `\text{`.
    let rest = ["**", "__"].iter().find_map(|bold| rest.strip_prefix(bold)).unwrap_or(rest);
    let rest = rest.trim_start_matches(' ').strip_prefix('}').unwrap_or(rest);

    let is_in_sentence = after_verb.is_some() || text[start..].starts_with(LABEL);
    let is_conditional = || has_word(last_sentence(before), "if unless otherwise your");
    if is_in_sentence && goes_on_in_words(rest)
        || denies(first_sentence(near_start(rest))) && is_conditional()
    {
        return None;
    }
    let lead = last_clause(before);
    let is_tentative = [DOUBTS, ASIDES, "if"].iter().any(|list| has_word(lead, list));
    let end = text.len() - rest.len();
    Some(Offer { kind: Kind::Label, whole: start..end, inside: end..end, is_tentative })
}

fn json_value(text: &str, start: usize, rest: &str) -> Option<Offer> {
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<serde_json::Value>();
    values.next()?.ok()?;
    let inside = span_in(text, &rest[..values.byte_offset()]);
    Some(Offer { kind: Kind::Json, whole: start..inside.end, inside, is_tentative: false })
}

/// A label with the text that follows it, unless that only leads up to the next offer.
fn label_up_to(text: &str, label: Offer, end: usize) -> Option<Offer> {
    let section = &text[label.inside.start..end];
    let is_followed = end < text.len();
    let only_leads = is_followed
        && !has_sign(section)
        && !section.contains(char::is_numeric)
        && words(section).any(is_plain_word)
        && !denies(first_sentence(without_joint(section)));
    if is_blank(section) || only_leads {
        return None;
    }
    let section = if is_followed { without_joint(section) } else { section };
    let whole = label.whole.start..span_in(text, first_line(section)).end;
    Some(Offer { whole, inside: span_in(text, section), ..label })
}

/// Drops the comma or the "or" that leads on to the next offer.
fn without_joint(text: &str) -> &str {
    let text = text.trim_end_matches([' ', '*', '$']);
    let rest = text.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let text = if is_one_of(&text[rest.len()..], ALTERNATIVES) { rest } else { text };
    text.trim_end_matches([' ', ',', ';'])
}

/// A last line such as `#### 24`, with which some sets end their answers.
pub fn hashed(text: &str) -> Option<Offer> {
    let line = text.trim_end().rsplit('\n').next()?;
    let inside = span_in(text, line.strip_prefix("#### ")?);
    Some(Offer { kind: Kind::Label, whole: span_in(text, line), inside, is_tentative: false })
}
