//! Cutting a line into words, and telling costs from names.

use super::pairing::Item;
use crate::base::text::plain;

/// The most words, such as `New York`, that are tried as one name.
const MOST_WORDS: usize = 8;

pub fn parts(symbol: char) -> bool {
    " \t,;-\"'()[]{}<>→↔:|=*`".contains(plain(symbol))
}

/// Where a name that starts a text could end.
pub fn word_ends(text: &str) -> Vec<usize> {
    let is_stop = |at: usize| {
        text[at..].strip_prefix('.').is_some_and(|it| it.chars().next().is_none_or(parts))
    };
    let ends = text.char_indices().skip(1).filter(|&(at, symbol)| parts(symbol) || is_stop(at));
    ends.map(|(at, _)| at).chain([text.len()]).take(2 * MOST_WORDS).collect()
}

pub fn pair(word: &str, find: impl Fn(&str) -> Option<u32>) -> Option<Item> {
    let (from, to) = word.split_at(word.chars().next()?.len_utf8());
    let is_letters = to.chars().count() == 1 && word.chars().all(char::is_alphabetic);
    is_letters.then(|| Some(Item::Pair(find(from)?, find(to)?)))?
}

pub fn is_number(word: &str) -> bool {
    word.trim_start_matches(['$', '£', '€']).parse::<f64>().is_ok_and(f64::is_finite)
}

/// The text after the `(5)`, `= 5` or `: 5` that gives a route's cost, even where 5 is a place.
pub fn after_cost(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let inside = text.strip_prefix(['(', '=', ':'])?.trim_start();
    let rest = inside
        .strip_prefix('-')
        .unwrap_or(inside)
        .trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let rest = is_number(&inside[..inside.len() - rest.len()]).then_some(rest)?;
    match text.starts_with('(') {
        true => rest.strip_prefix(')'),
        false => Some(rest).filter(|it| it.is_empty() || it.starts_with([',', ';', ' '])),
    }
}
