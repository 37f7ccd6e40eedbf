//! The places in a response that are marked as an answer.

use std::ops::Range;

use super::prose::{first_word, has_digit, is_alternative, is_prose, starts_with};
use crate::base::answer::{
    BOX, carried_length, closing_brace, denies, split_at_mark, without_closing_remarks,
};

/// A box around only a result reaches back for its equation, but no further than this.
const MOST_EQUATION_BYTES: usize = 2000;

pub struct Offer {
    /// With its marks.
    pub whole: Range<usize>,
    pub inside: Range<usize>,
    /// Whether it only speaks of the format, as in "I used <answer> tags".
    pub is_mention: bool,
}

/// The first `<answer>`, `\boxed{}` or `Answer:` from a place on. One that stands inside another
/// belongs to it.
pub fn next(text: &str, from: usize) -> Option<Offer> {
    memchr::memchr3_iter(b'<', b'\\', b':', &text.as_bytes()[from..]).find_map(|offset| {
        let at = from + offset;
        match text.as_bytes()[at] {
            b'<' => starts_with(&text[at..], "<answer>").then(|| tagged(text, at)),
            b'\\' => text[at..].starts_with(BOX).then(|| boxed(text, from, at)),
            _ => labelled(text, from, at),
        }
    })
}

fn answers_nothing(inside: &str) -> bool {
    !has_digit(inside) && !denies(inside)
}

/// A tag that is never closed runs to the next, or to the end.
fn tagged(text: &str, at: usize) -> Offer {
    let start = at + "<answer>".len();
    let ends = memchr::memchr_iter(b'<', &text.as_bytes()[start..]).find_map(|offset| {
        let (end, rest) = (start + offset, &text[start + offset..]);
        let closing = starts_with(rest, "</answer>").then_some("</answer>".len());
        Some((end, closing.or(starts_with(rest, "<answer>").then_some(0))?))
    });
    let (end, closing) = ends.unwrap_or((text.len(), 0));
    let inside = &text[start..end];
    let is_mention = inside.trim().is_empty() || closing == 0 && answers_nothing(inside);
    Offer { whole: at..end + closing, inside: start..end, is_mention }
}

/// The checker reads the box itself, and any `= 24` after it.
fn boxed(text: &str, from: usize, at: usize) -> Offer {
    let close = closing_brace(&text[at..]).map_or(text.len(), |brace| at + brace + 1);
    let end = close + carried_length(&text[close..]);
    let holds_result = text[at + BOX.len()..close].bytes().all(|it| b"0123456789 -}".contains(&it));
    let equation = if holds_result { equation_length(&text[from..at]) } else { 0 };
    Offer { whole: at - equation..end, inside: at - equation..end, is_mention: false }
}

/// The length of the arithmetic at the end of a text, if that ends in `=`.
fn equation_length(before: &str) -> usize {
    if !before.trim_end_matches(' ').ends_with('=') {
        return 0;
    }
    // A line that opens with `=` carries on the one above.
    let above = before.trim_end_matches([' ', '=', '&']).trim_end_matches(['\n', '\r']);
    let start = above.rfind(['\n', ':', ',', '$']).map_or(0, |at| at + 1);
    let line = &before[start..];
    let is_word = |piece: &str| {
        piece.trim_end().len() > 1 && !piece.contains('\\') && first_word(piece).len() > 1
    };
    let length = line.split_inclusive(' ').rev().take_while(|it| !is_word(it)).map(str::len).sum();
    if length <= MOST_EQUATION_BYTES { length } else { 0 }
}

fn labelled(text: &str, from: usize, colon: usize) -> Option<Offer> {
    let label = text[from..colon].trim_end_matches([' ', '*', '_']);
    let start = label.len().checked_sub("answer".len())?;
    let word = label.get(start..).filter(|word| starts_with(word, "answer"))?;
    let after = text[colon + 1..].trim_start_matches(['*', '_', '}']);
    let inside = without_closing_remarks(&after[..label_length(after)]);
    let is_mention = inside.trim().is_empty() || word == "answer" && answers_nothing(inside);
    let inside = text.len() - after.len()..text.len() - after.len() + inside.len();
    Some(Offer { whole: from + start..inside.end, inside, is_mention })
}

/// The length of what follows `Answer:`: its lines, up to a blank one, prose, or another offer.
fn label_length(text: &str) -> usize {
    let (mut length, mut has_begun) = (0, false);
    // Looking no further than the next label keeps a line of many labels linear.
    let text = split_at_mark(text, "answer").map_or(text, |(before, _)| without_joint(before));
    for line in text.split_inclusive('\n') {
        if has_begun && (line.trim().is_empty() || is_prose(line) || line.contains(BOX)) {
            break;
        }
        has_begun |=
            !line.starts_with("```") && line.contains(|symbol: char| symbol.is_alphanumeric());
        length += line.len();
    }
    length
}

/// Drops the comma or the "or" that leads on to the next offer.
fn without_joint(text: &str) -> &str {
    let text = text.trim_end_matches(['<', ' ', '*']);
    let rest = text.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let text = if is_alternative(&text[rest.len()..]) { rest } else { text };
    text.trim_end_matches([' ', ',', ';'])
}
