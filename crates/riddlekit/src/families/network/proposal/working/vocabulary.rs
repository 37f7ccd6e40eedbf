//! The words that mean something in a working.

use super::decision::{Choice, Decision};
use crate::network::proposal::words::is_one_of;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Decision(Decision),
    /// It turns a decision or a cycle round, and rejects if it stands alone.
    Not,
    Cycle,
    /// It opens a list of routes that are only in view, and not steps.
    Options,
    /// The clause is not about the last route, as in "reject the rest".
    Others,
    Start,
    And,
}

/// Each decision's words, and whether they usually stand before their route.
const DECISIONS: [(&str, Choice, bool); 4] = [
    ("accept add take took choose chose select include pick keep use", Choice::Accept, true),
    ("reject rej skip discard omit ignore exclude leave", Choice::Reject, true),
    (
        "✓ accepted added taken chosen selected included picked kept used yes y ok",
        Choice::Accept,
        false,
    ),
    ("✗ x r n no rejected skipped discarded omitted ignored excluded", Choice::Reject, false),
];

const OTHER_WORDS: [(&str, Meaning); 6] = [
    (
        "not never without avoid avoids avoiding cannot can't don't doesn't won't wouldn't isn't",
        Meaning::Not,
    ),
    ("cycle cycles loop loops circuit circuits already", Meaning::Cycle),
    ("options candidates choices available sorted ascending increasing", Meaning::Options),
    ("rest all remaining other others each every any more further next", Meaning::Others),
    ("start starts starting begin beginning from", Meaning::Start),
    ("and", Meaning::And),
];

/// Words that could be taken for a route between two places that are named by letters.
const SHORT_WORDS: &str = "an as at be by do go he if in is it me my no of ok on or so to up us we";

pub fn meaning(word: &str) -> Option<Meaning> {
    let word = word.replace('’', "'");
    let other = OTHER_WORDS.iter().find(|(words, _)| is_one_of(&word, words));
    let decision = || {
        let &(_, choice, leads) = DECISIONS.iter().find(|(words, ..)| is_one_of(&word, words))?;
        Some(Meaning::Decision(Decision { choice, leads }))
    };
    other.map(|&(_, meaning)| meaning).or_else(decision)
}

pub fn is_short_word(word: &str) -> bool {
    is_one_of(word, SHORT_WORDS)
}
