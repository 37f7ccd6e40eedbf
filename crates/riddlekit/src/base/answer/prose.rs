//! What the words around an answer say about it.

use crate::base::text::plain;

/// Words that offer one more answer.
pub const ALTERNATIVES: &str = "or alternatively either also maybe perhaps option";

/// Words that make a guess of what follows.
pub const DOUBTS: &str =
    "maybe perhaps possibly might guess try trying suppose whether not don doubt wrong";

/// Words that bring in something other than the answer.
pub const ASIDES: &str = "check checking verify verifying verification why";

/// Words that open a remark on an answer that has been given.
const EXPLANATIONS: &str =
    "this that it which because since indeed check checking verify verification explanation";

/// Words that take back what came before.
const RETRACTIONS: [&str; 17] = [
    "no wait",
    "wait no",
    "actually no",
    "nope",
    "that is wrong",
    "that s wrong",
    "this is wrong",
    "that is incorrect",
    "that is not right",
    "that s not right",
    "that doesn t work",
    "that does not work",
    "scratch that",
    "try again",
    "try something",
    "keep trying",
    "give up",
];

/// How far the words that bear on an answer may be from it.
const NEAR_BYTES: usize = 200;

#[inline]
pub fn starts_with(text: &str, mark: &str) -> bool {
    let start = text.as_bytes().get(..mark.len());
    // The exact comparison is much quicker, and most marks are in their usual case.
    start.is_some_and(|start| {
        start == mark.as_bytes() || start.eq_ignore_ascii_case(mark.as_bytes())
    })
}

/// The start of a text, short enough to be looked at for each of many answers.
pub fn near_start(text: &str) -> &str {
    let end = (NEAR_BYTES..text.len()).find(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(text.len())]
}

pub fn near_end(text: &str) -> &str {
    let start = (0..text.len().saturating_sub(NEAR_BYTES)).rfind(|&at| text.is_char_boundary(at));
    &text[start.unwrap_or(0)..]
}

/// The runs of letters and digits.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub fn is_blank(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

/// Whether a word is in a list that is separated by spaces.
pub fn is_one_of(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn has_word(text: &str, list: &str) -> bool {
    words(text).any(|word| is_one_of(word, list))
}

/// Whether a word belongs to a sentence, as names, moves and numbers do not.
pub fn is_plain_word(word: &str) -> bool {
    word.len() > 1 && word.chars().all(|letter| letter.is_alphabetic() && !letter.is_uppercase())
}

/// Whether a line is a sentence or a heading, and not a garbled part of an answer.
pub fn is_prose(line: &str) -> bool {
    let is_closed = line.trim_end_matches([' ', '*', '\r', '\n']).ends_with([':', '.', '!', '?']);
    let is_heading = line.trim_start().starts_with(['#', '*']);
    let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let has_label = line
        .split_once(':')
        .is_some_and(|(label, _)| label.trim_end_matches('*').ends_with(char::is_lowercase));
    words(line).any(if is_closed || is_heading || has_label { is_word } else { is_plain_word })
}

/// Where each sentence but the last ends.
pub fn sentence_ends(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let stops = text.match_indices(['.', '!', '。']).map(|(at, stop)| (at + stop.len(), stop));
    let ends = |&(end, stop): &(usize, &str)| {
        stop == "。" || text[end..].starts_with(' ') && !is_factorial(text, end)
    };
    stops.filter(ends).map(|(end, _)| end)
}

/// Whether a `!` and a space stand inside some arithmetic, as in `4! + 4`.
fn is_factorial(text: &str, end: usize) -> bool {
    let ends_operand = |symbol: char| symbol.is_numeric() || ")]}".contains(symbol);
    let rest = &text[end + 1..];
    let mut next = rest.chars().map(plain);
    let has_sign = next.next().is_some_and(|sign| "+-*/=^x)".contains(sign))
        && next.next().is_some_and(|after| after.is_numeric() || " (.√".contains(after));
    text[..end].strip_suffix('!').is_some_and(|before| before.ends_with(ends_operand))
        && (has_sign || [r"\times", r"\cdot", r"\div"].iter().any(|sign| rest.starts_with(sign)))
}

/// The sentence that a text ends in. A line that stops at a word runs on into the next.
pub fn last_sentence(text: &str) -> &str {
    let text = near_end(text);
    let runs_on =
        |at: usize| text[..at].trim_end_matches([' ', '\r']).ends_with(char::is_lowercase);
    let line = text.rmatch_indices('\n').map(|(at, _)| at).find(|&at| !runs_on(at));
    let sentence = sentence_ends(text).rfind(|&end| !is_blank(&text[end..]));
    &text[line.max(sentence).unwrap_or(0)..]
}

/// The words that lead straight up to the end of a text.
pub fn last_clause(text: &str) -> &str {
    let text = near_end(text).trim_end_matches([' ', ':', '：', '*', '$']);
    text.rsplit(['\n', '.', ',', ';', ':', '!', '?']).next().unwrap_or_default()
}

/// Whether the text between two answers joins them, where a longer one would take the first back.
pub fn is_conjunction(between: &str) -> bool {
    let joins = |word: &str| is_one_of(word, ALTERNATIVES) || is_one_of(word, "and quad qquad");
    match words(between).take(5).count() {
        0 => between.contains([',', ';', '/', '|']),
        1..=4 => words(between).any(joins),
        _ => false,
    }
}

/// The rest of the line, if a text opens with words such as "or perhaps".
pub fn after_alternative(text: &str) -> Option<&str> {
    let opening = words(text).take_while(|word| is_one_of(word, ALTERNATIVES)).last()?;
    let rest = &text[crate::base::text::span_in(text, opening).end..];
    rest.trim_start_matches([' ', ',', ':', '\r', '\n']).lines().next()
}

pub fn has_sign(text: &str) -> bool {
    text.trim_matches(['*', '-', ' ', '\r', '\n'])
        .contains(|symbol| "+-*/=→".contains(plain(symbol)))
}

/// Whether some words after an answer leave it as it is: they explain it, or have no working.
pub fn is_idle(remark: &str) -> bool {
    let explains = words(remark).next().is_some_and(|word| is_one_of(word, EXPLANATIONS));
    is_blank(remark) || is_prose(remark) && (explains || !has_sign(remark))
}

/// Whether the text after an answer takes it back.
pub fn retracts(after: &str) -> bool {
    if is_blank(after) {
        return false;
    }
    let opening = after.trim_start_matches(|symbol: char| !symbol.is_alphanumeric());
    let spaced: String = words(after).flat_map(|word| [" ", word]).chain([" "]).collect();
    let spaced = spaced.to_ascii_lowercase();
    ["no,", "no.", "no!", "is wrong", "wrong"].iter().any(|start| starts_with(opening, start))
        || RETRACTIONS.iter().any(|phrase| spaced.contains(&format!(" {phrase} ")))
}

/// Whether a text goes on thinking, and stops in the middle of a sentence.
pub fn breaks_off(text: &str) -> bool {
    text.trim_end().ends_with(|last: char| last.is_lowercase() || ",:+-=(".contains(last))
        && goes_on_thinking(text)
}

pub fn goes_on_thinking(text: &str) -> bool {
    has_word(text, "wait hmm but try maybe actually")
        || has_word(text, "let") && !text.contains("et me know")
}

/// Whether some words bring in a part of the puzzle, as "The goal is" does in a prompt.
pub fn restates_puzzle(lead: &str) -> bool {
    let subject = words(lead).find(|word| !is_one_of(word, "the"));
    subject.is_some_and(|word| is_one_of(word, "goal")) || has_word(lead, "numbered")
}
