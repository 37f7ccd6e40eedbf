//! Finding the answer in the text around it.

use crate::base::text::plain;
use crate::{Limit, Status};

/// The longest answer, in bytes, with all the text around it.
pub const MOST_BYTES: usize = 1_000_000;

pub const BOX: &str = r"\boxed{";

/// How every prompt ends.
pub const ASK_FOR_TAGS: &str = "as your final answer, inside <answer></answer> tags.";

pub const OFFER_NO_SOLUTION: &str = " If it cannot be done, your final answer is \"no solution\".";

/// Why there is no answer to mark.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unfit {
    #[error("it is longer than {MOST_BYTES} bytes")]
    TooLong,
    /// A choice of answers earns nothing.
    #[error("it offers more than one answer")]
    Several,
}

pub fn within_limit(text: &str) -> Result<&str, Unfit> {
    if text.len() > MOST_BYTES { Err(Unfit::TooLong) } else { Ok(text) }
}

/// What stands inside `<answer>` tags, after `Answer:` and inside `\boxed{}`, as far as the text
/// has these. Text outside them is working, and is not marked.
pub fn unwrap(text: &str) -> Result<&str, Unfit> {
    // Every wrapper has a letter, and most answers have none.
    if !has_letter(within_limit(text)?) {
        return Ok(text);
    }
    let text = after_thoughts(text);
    let text = only(tagged(text).filter(|offer| !offer.trim().is_empty()), text)?;
    let text = only(labelled(text), text)?;
    // A box around only the result, as in `4 × 6 = \boxed{24}`, is not the whole answer.
    only(boxed(text).filter(|offer| bare(offer).parse::<crate::Number>().is_err()), text)
}

/// The text that leads up to the first `Answer:`, unless the answer is in tags.
pub fn working(text: &str) -> Option<&str> {
    let text = after_thoughts(text);
    let (before, _) = split_at_label(text).filter(|_| tagged(text).next().is_none())?;
    Some(before.trim_end_matches(|symbol: char| symbol.is_alphabetic() || " *#".contains(symbol)))
}

/// An offer without its spaces, its markup and its full stop.
pub fn bare(offer: &str) -> String {
    let offer = boxed(offer).next().filter(|inside| !inside.contains(BOX)).unwrap_or(offer);
    let is_padding = |symbol: char| symbol.is_whitespace() || "$`".contains(symbol);
    let text: String = offer.chars().map(plain).filter(|&symbol| !is_padding(symbol)).collect();
    text.trim_start_matches('*').trim_end_matches(['*', '.']).to_owned()
}

/// Whether the answer is that there is no solution, and nothing besides.
pub fn denies(text: &str) -> bool {
    if !has_letter(text) {
        return false;
    }
    const DENIALS: &[&str] = &[
        "nosolution",
        "nosolutions",
        "thereisnosolution",
        "nosolutionexists",
        "nosolutionpossible",
        "nosolutionispossible",
        "novalidsolution",
        "novalidsolutionexists",
        "thereisnovalidsolution",
        "impossible",
        "unsolvable",
        "notpossible",
        "itisimpossible",
        "itsimpossible",
        "cannotbedone",
        "cantbedone",
        "itcannotbedone",
        "itcantbedone",
    ];
    unwrap(text).ok().filter(|text| text.len() < 100).is_some_and(|text| {
        let words = text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '\\');
        let letters: String = words
            .filter(|word| !word.starts_with('\\'))
            .flat_map(|word| word.split('\\'))
            .collect();
        DENIALS.iter().any(|denial| letters.eq_ignore_ascii_case(denial))
    })
}

/// The status and the words for the answer "no solution", given whether there is one.
pub fn mark_denial(is_solvable: Result<bool, Limit>) -> (Status, String) {
    let (status, message) = match is_solvable {
        Ok(false) => (Status::Solved, "there is no solution"),
        Ok(true) => (Status::Impossible, "it says that there is no solution, but there is one"),
        Err(limit) => (Status::Incomplete(limit), "the search for a solution met a limit"),
    };
    (status, message.to_owned())
}

fn has_letter(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_alphabetic())
}

fn after_thoughts(text: &str) -> &str {
    let after = text.rsplit_once("</think>").map(|(_, after)| after);
    after.filter(|after| !after.trim().is_empty()).unwrap_or(text)
}

/// The one answer on offer, or else the whole text. It may be given again, with or without its
/// result.
fn only<'a>(mut offers: impl Iterator<Item = &'a str>, whole: &'a str) -> Result<&'a str, Unfit> {
    let Some(mut fullest) = offers.next() else { return Ok(whole) };
    let mut known = None;
    for offer in offers {
        let (known, other) = (known.get_or_insert_with(|| bare(fullest)), bare(offer));
        if adds_result(&other, known) {
            (fullest, *known) = (offer, other);
        } else if other != *known && !adds_result(known, &other) {
            return Err(Unfit::Several);
        }
    }
    Ok(fullest)
}

fn adds_result(long: &str, short: &str) -> bool {
    let result = long.strip_prefix(short).and_then(|rest| rest.strip_prefix('='));
    result.is_some_and(|result| result.len() < 40 && result.parse::<crate::Number>().is_ok())
}

/// Whether two offers differ only in their markup, or in stating the result.
pub fn are_alike(one: &str, other: &str) -> bool {
    let (one, other) = (bare(one), bare(other));
    one == other || adds_result(&one, &other) || adds_result(&other, &one)
}

/// The text before and after the first `mark`, in any letter case.
pub fn split_at_mark<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let mut windows = text.as_bytes().windows(mark.len());
    let start = windows.position(|window| window.eq_ignore_ascii_case(mark.as_bytes()))?;
    Some((&text[..start], &text[start + mark.len()..]))
}

fn tagged(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (_, rest) = split_at_mark(text, "<answer>")?;
        let mut inside;
        (inside, text) = split_at_mark(rest, "</answer>").unwrap_or((rest, ""));
        // A tag that is only spoken of, with no answer after it, opens nothing.
        while let Some((_, later)) = split_at_mark(inside, "<answer>")
            .filter(|(before, _)| !before.contains(|symbol: char| symbol.is_numeric()))
        {
            inside = later;
        }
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
        let is_heading = before
            .trim_end_matches(|symbol: char| symbol.is_alphabetic() || symbol == ' ')
            .ends_with(['#', '*']);
        let under_heading = rest.strip_prefix(['\r', '\n']).filter(|_| is_heading);
        if let Some(rest) = rest.strip_prefix([':', '：']).or(after_verb).or(under_heading) {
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

/// Drops the last lines and sentences while they are prose with no sign of arithmetic, so that they cannot be
/// offering another answer.
pub fn without_closing_remarks(mut offer: &str) -> &str {
    let is_break = |pair: &[u8]| pair[0] == b'\n' || pair == b". ";
    while let Some(end) = offer.trim_end().as_bytes().windows(2).rposition(is_break) {
        let (earlier, last) = (&offer[..end], &offer[end + 1..]);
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

/// Where the first brace of a text is closed.
pub fn closing_brace(text: &str) -> Option<usize> {
    let mut open = 0;
    text.bytes().position(|byte| {
        open += i64::from(byte == b'{') - i64::from(byte == b'}');
        byte == b'}' && open == 0
    })
}

/// What is in each box, or the box with the arithmetic that carries on after it.
fn boxed(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let whole = &text[text.find(BOX)?..];
        let end = closing_brace(whole)?;
        text = &whole[end + 1..];
        Some(match carried_length(text) {
            0 => &whole[BOX.len()..end],
            carried => &whole[..end + 1 + carried],
        })
    })
}

/// The length of the arithmetic that carries on after a box, up to its last digit.
pub fn carried_length(text: &str) -> usize {
    let is_arithmetic =
        |symbol| matches!(plain(symbol), '0'..='9' | ' ' | '=' | '+' | '-' | '*' | '/');
    let mut rest = text.trim_start_matches(is_arithmetic);
    while let Some(after) =
        [r"\times", r"\cdot", r"\div"].iter().find_map(|it| rest.strip_prefix(it))
    {
        rest = after.trim_start_matches(is_arithmetic);
    }
    let attached = &text[..text.len() - rest.len()];
    attached.trim_end_matches(|symbol| !plain(symbol).is_ascii_digit()).len()
}
