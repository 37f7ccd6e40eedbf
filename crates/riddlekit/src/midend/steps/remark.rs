//! A step among a few words, as in `Try 4 + 8 = 12 (too small)`.

use crate::base::answer::{has_sign, has_word};

/// Words before a step which say that it is not made. `t` is the end of "don't" and "can't".
const NEGATIONS: &str = "not no never t cannot avoid instead without undo reject skip if unless";

/// The line without the words before and after its step, if it has any. Those after it have no
/// digit and no sign, so that no claim goes unchecked.
pub fn stripped(line: &str) -> Option<&str> {
    let rest = without_lead(line);
    if has_word(&line[..line.len() - rest.len()], NEGATIONS) {
        return None;
    }
    let step = without_tail(rest);
    (!step.is_empty() && step.len() < line.len()).then_some(step)
}

fn without_lead(line: &str) -> &str {
    if let Some((lead, rest)) = line.split_once(": ")
        && is_wordy(lead)
        && !has_sign(lead)
    {
        return rest;
    }
    let mut rest = line;
    while let Some((word, after)) = rest.split_once(' ')
        && word.chars().all(|symbol| symbol.is_alphabetic() || "',’".contains(symbol))
        && (is_wordy(word) || word == "I" && after.starts_with(char::is_lowercase))
    {
        rest = after;
    }
    rest
}

fn without_tail(line: &str) -> &str {
    let last_claim = line.rfind(|symbol: char| symbol.is_numeric() || "=+-*/".contains(symbol));
    let from = last_claim.unwrap_or(line.len());
    match line[from..].find([' ', ',']).map(|gap| line.split_at(from + gap)) {
        Some((step, tail)) if is_wordy(tail) && !has_sign(tail) => step,
        _ => line.trim_end_matches('.'),
    }
}

fn is_wordy(text: &str) -> bool {
    text.contains(char::is_lowercase)
}
