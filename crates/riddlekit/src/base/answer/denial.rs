//! The answer "no solution".

use super::prose::{has_word, is_one_of, last_sentence, words};
use crate::{Limit, Status};

const MOST_BYTES: usize = 150;

const DENIALS: [&str; 14] = [
    "no solution",
    "no solutions",
    "nosolution",
    "no valid solution",
    "no valid solutions",
    "no possible solution",
    "no such expression",
    "impossible",
    "unsolvable",
    "not possible",
    "not solvable",
    "cannot be done",
    "can t be done",
    "cannot be solved",
];

/// Words that may stand around a denial without weakening it.
const COMPANY: &str = "there is are it its s this that the puzzle problem has exists exist possible \
    so therefore thus hence conclusion i we conclude unfortunately sorry to for make reach solve \
    from with using these given numbers text textbf textit texttt textrm mathrm mathbf \
    displaystyle boxed";

/// Whether a text says that there is no solution, and nothing besides.
pub fn denies(text: &str) -> bool {
    let has_letter = || text.bytes().any(|byte| byte.is_ascii_alphabetic());
    if text.len() > MOST_BYTES || !has_letter() || text.contains(['?', '+', '=', '/']) {
        return false;
    }
    if text.contains(char::is_numeric) && text.trim_matches('*').contains(['*', '×', '-', '(']) {
        return false;
    }
    let spaced: String = words(text).flat_map(|word| [" ", word]).chain([" "]).collect();
    let spaced = spaced.to_ascii_lowercase();
    let is_company = |word: &str| is_one_of(word, COMPANY) || word.parse::<u64>().is_ok();
    DENIALS.iter().filter_map(|denial| spaced.split_once(denial)).any(|(before, after)| {
        before.ends_with(' ')
            && after.starts_with(' ')
            && words(before).chain(words(after)).all(is_company)
    })
}

/// Whether a text with no marked answer comes to the conclusion that there is no solution. After
/// some working, a bare "not possible" may speak of the last try alone.
pub fn ends_in_denial(text: &str) -> bool {
    let text = text.trim();
    let sentence = last_sentence(text);
    let concludes = "solution solutions unsolvable solvable puzzle so therefore thus hence";
    denies(text) || denies(sentence) && has_word(sentence, concludes)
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
