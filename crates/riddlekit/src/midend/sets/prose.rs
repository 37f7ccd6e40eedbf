//! Telling the words around an answer from the answer itself.

use crate::base::answer::denies;
use crate::base::text::plain;

/// Words that offer one more answer.
const ALTERNATIVES: [&str; 7] = ["or", "alternatively", "either", "also", "and", "maybe", "option"];

pub fn starts_with(text: &str, mark: &str) -> bool {
    let start = text.as_bytes().get(..mark.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
}

pub fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// The letters at the start of a text, after any spaces and punctuation.
pub fn first_word(text: &str) -> &str {
    split_first_word(text).0
}

fn split_first_word(text: &str) -> (&str, &str) {
    let start = text.trim_start_matches(|symbol: char| !symbol.is_alphanumeric());
    start.split_at(start.bytes().take_while(u8::is_ascii_alphabetic).count())
}

pub fn is_alternative(word: &str) -> bool {
    ALTERNATIVES.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether a line is a remark, and not a step, some LaTeX, `S = 9` or `SEND = 9567`.
pub fn is_prose(line: &str) -> bool {
    let (word, rest) = split_first_word(line);
    let is_given_a_value = rest.trim_start().starts_with('=') && !word.contains(char::is_lowercase);
    let starts_a_sentence = match word.len() {
        0 => false,
        1 => rest.strip_prefix([' ', '\'']).is_some_and(|it| it.starts_with(char::is_lowercase)),
        _ => !word.eq_ignore_ascii_case("step") && !is_given_a_value,
    };
    starts_a_sentence && !line.trim_start().starts_with('\\')
}

/// Whether the text between two answers joins them, where a longer one would take the first back.
pub fn is_conjunction(between: &str) -> bool {
    let words = || between.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    match words().take(5).count() {
        0 => between.contains([',', ';', '/', '|']),
        1..=4 => words().any(|word| is_alternative(word) || word.ends_with("quad")),
        _ => false,
    }
}

/// Whether a text goes straight on to another answer, as in `or 6 * 4`.
pub fn offers_more(after: &str) -> bool {
    let (word, rest) = split_first_word(after);
    is_alternative(word)
        && !word.eq_ignore_ascii_case("and")
        && is_answer(rest.trim_start().lines().next().unwrap_or_default())
}

/// Whether one offer holds two answers with "or" between them.
pub fn holds_a_choice(offer: &str) -> bool {
    let parts = memchr::memmem::find(offer.as_bytes(), b" or ").map(|at| offer.split_at(at));
    parts.is_some_and(|(before, after)| is_answer(before) && offers_more(after))
}

fn is_answer(text: &str) -> bool {
    has_digit(text) && text.contains(|symbol| "+-*/=\\".contains(plain(symbol))) || denies(text)
}

/// Drops an opening such as "The equation is".
pub fn without_opening(offer: &str) -> &str {
    let words = offer.bytes().take_while(|it| it.is_ascii_alphabetic() || b" \n".contains(it));
    let opening = &offer[..words.count()];
    if opening.trim_start().starts_with("The ") && opening.trim_end().ends_with(" is") {
        offer[opening.len()..].trim_start_matches(':')
    } else {
        offer
    }
}
