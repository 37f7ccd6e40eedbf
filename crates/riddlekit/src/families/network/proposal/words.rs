//! Cutting a line into words, and telling costs from names.

use super::pairing::Item;
use crate::base::text::plain;
use crate::network::read::unit;

/// Words that name nothing.
pub const FILLERS: &str = "from and then the route routes edge edges tree is are of with it this that which \
    minimum maximum spanning mst";

/// Words before a number that is the cost of one route, or of all.
pub const MEASURES: &str = "cost costs weight weighs length distance price value";

/// Words before a number that is the cost of all routes.
pub const TOTALS: &str = "total totals totalling totaling sum overall altogether";

/// The most words, such as `New York`, that are tried as one name.
const MOST_WORDS: usize = 8;

/// Longer digits with commas or spaces are a list, which is not to be read again for each of its items.
const MOST_GROUPED_BYTES: usize = 40;

pub fn is_one_of(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn is_unit(word: &str) -> bool {
    unit(word).is_some() || is_one_of(word, "unit units")
}

pub fn is_link(symbol: char) -> bool {
    matches!(plain(symbol), '-' | '>' | '→' | '↔')
}

pub fn separates(symbol: char) -> bool {
    " \t,;-\"'()[]{}<>→↔:|=*`!≈".contains(plain(symbol))
}

/// Where a name that starts a text could end.
pub fn word_ends(text: &str) -> Vec<usize> {
    let is_stop = |at: usize| {
        text[at..].strip_prefix('.').is_some_and(|rest| rest.chars().next().is_none_or(separates))
    };
    let ends = text.char_indices().skip(1).filter(|&(at, symbol)| separates(symbol) || is_stop(at));
    ends.map(|(at, _)| at).chain([text.len()]).take(2 * MOST_WORDS).collect()
}

pub fn pair(word: &str, find: impl Fn(&str) -> Option<u32>) -> Option<Item> {
    let (from, to) = word.split_at(word.chars().next()?.len_utf8());
    let is_letters = to.chars().count() == 1 && word.chars().all(char::is_alphabetic);
    is_letters.then(|| Some(Item::Pair(find(from)?, find(to)?)))?
}

/// The number that a text starts with, without its currency, and the text after it.
pub fn figure(text: &str) -> Option<(String, &str)> {
    let unsigned = text.strip_prefix(['-', '−']);
    let digits = unsigned.unwrap_or(text).trim_start_matches(['$', '£', '€', '~', '≈']);
    let bytes = digits.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let run = |from: usize| (from..).take_while(|&at| is_digit(at)).count();
    let mut end = run(0);
    let mut may_group = (1..=3).contains(&end);
    loop {
        let next = match bytes.get(end) {
            Some(b'.') => end + 1,
            Some(b',' | b'/') if end > 0 => end + 1,
            Some(b' ') if may_group && run(end + 1) == 3 && !bytes[end + 4..].starts_with(b"-") => {
                end + 1
            }
            Some(b'e' | b'E') if end > 0 => {
                end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')))
            }
            _ => break,
        };
        // In `5,2-3`, the next route starts after the comma.
        let starts_route = bytes[end] == b',' && digits[next + run(next)..].starts_with(is_link);
        let is_list = end > MOST_GROUPED_BYTES && b", ".contains(&bytes[end]);
        if !is_digit(next) || starts_route || is_list {
            break;
        }
        may_group &= bytes[end] == b' ';
        end = next + run(next);
    }
    let sign = if unsigned.is_some() { "-" } else { "" };
    (end > 0).then(|| (format!("{sign}{}", &digits[..end]), &digits[end..]))
}

/// The `(5)`, `= 5` or `: 5` that gives a route's cost, even where 5 is a place, and the text after it.
pub fn marked_cost(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start();
    let (cost, rest) = figure(text.strip_prefix(['(', '=', ':'])?.trim_start())?;
    let rest = match text.starts_with('(') {
        true => rest.strip_prefix(')'),
        false => Some(rest).filter(|rest| !rest.starts_with(is_link) && !is_sum(rest)),
    };
    Some((cost, rest?))
}

/// Whether the text after a number adds another to it.
pub fn is_sum(after: &str) -> bool {
    after.trim_start().strip_prefix('+').is_some_and(|term| figure(term.trim_start()).is_some())
}
