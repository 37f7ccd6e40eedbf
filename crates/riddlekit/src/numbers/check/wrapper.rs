//! Finding the answer in the text around it.

use super::{Fault, Reason};
use crate::text::plain;

/// What stands inside `<answer>` tags, after `Answer:` and inside `\boxed{}`, as far as the text
/// has these. Text outside them is working, and is not marked.
pub fn unwrap(text: &str) -> Result<&str, Fault> {
    let text = only(tagged(text), text)?;
    let text = only(labelled(text), text)?;
    // A box around only the result, as in `4 × 6 = \boxed{24}`, is not the whole answer.
    let is_working = |inside: &&str| inside.trim().parse::<crate::Number>().is_err();
    only(boxed(text).filter(is_working), text)
}

/// The one answer on offer, or else the whole text. Offering a choice earns nothing.
fn only<'a>(mut offers: impl Iterator<Item = &'a str>, whole: &'a str) -> Result<&'a str, Fault> {
    let Some(first) = offers.next() else { return Ok(whole) };
    if offers.any(|other| other.trim() != first.trim()) {
        return Err(Reason::Unreadable.because("it offers more than one answer"));
    }
    Ok(first)
}

/// The text before and after the first `mark`, in any letter case.
fn split_at_mark<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let mut windows = text.as_bytes().windows(mark.len());
    let start = windows.position(|window| window.eq_ignore_ascii_case(mark.as_bytes()))?;
    Some((&text[..start], &text[start + mark.len()..]))
}

fn tagged(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (_, rest) = split_at_mark(text, "<answer>")?;
        let inside;
        (inside, text) = split_at_mark(rest, "</answer>").unwrap_or((rest, ""));
        Some(inside)
    })
}

/// The text before and after the first `Answer:`, `**Answer**:` or `answer is`.
fn split_at_label(text: &str) -> Option<(&str, &str)> {
    let mut searched = 0;
    loop {
        let (before, after) = split_at_mark(&text[searched..], "answer")?;
        let after_word = after.trim_start_matches([' ', '*', '_']);
        let after_verb =
            after_word.strip_prefix("is").filter(|rest| rest.starts_with([' ', ':', '\n']));
        let rest = after_verb.unwrap_or(after_word);
        if let Some(rest) = rest.strip_prefix([':', '：']).or(after_verb) {
            // The label may close a LaTeX `\text{`.
            let rest = rest.trim_start().strip_prefix('}').unwrap_or(rest);
            return Some((&text[..searched + before.len()], rest));
        }
        searched = text.len() - after.len();
    }
}

fn labelled(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = split_at_label(text).map(|(_, after)| after);
    std::iter::from_fn(move || {
        let text = rest?;
        let next = split_at_label(text);
        rest = next.map(|(_, after)| after);
        // Words that lead up to the next label, such as `Final`, are on that label's line.
        Some(next.map_or(text, |(before, _)| {
            before.rsplit_once('\n').map_or(before, |(lines, _)| lines)
        }))
    })
    .filter(|offer| offer.contains(|symbol: char| symbol.is_alphanumeric()))
    .map(without_closing_remarks)
}

/// Drops the last lines while they are prose with no sign of arithmetic, so that they cannot be
/// offering another answer.
fn without_closing_remarks(mut offer: &str) -> &str {
    while let Some((earlier, last)) = offer.trim_end().rsplit_once('\n') {
        let words =
            last.split(' ').filter(|word| word.chars().all(char::is_alphabetic) && word.len() > 1);
        let is_sign = |symbol| "+-*/=\\".contains(plain(symbol));
        if words.count() < 2 || last.contains(is_sign) || earlier.trim().is_empty() {
            break;
        }
        offer = earlier;
    }
    offer
}

fn boxed(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (_, rest) = text.split_once(r"\boxed{")?;
        let mut open = 1;
        let end = rest.bytes().position(|byte| {
            open += i32::from(byte == b'{') - i32::from(byte == b'}');
            open == 0
        })?;
        text = &rest[end..];
        Some(&rest[..end])
    })
}
