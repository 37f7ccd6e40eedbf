//! The words and signs of a working: its decisions, the reasons for them, and where it starts.

use super::decision::{Cue, Decision};
use super::words::{is_link, is_one_of, word_ends};
use super::{Places, Reader};
use crate::base::text::plain;

const TICKS: [&str; 7] = ["✓", "✔", "✅", "☑", "🗸", "√", r"\checkmark"];
const CROSSES: [&str; 9] = ["✗", "✘", "❌", "❎", "☒", "✕", "✖", "×", r"\times"];

/// The words for each decision. The verbs stand before their route, and the others after it.
const DECISIONS: [(&str, Decision); 4] = [
    (
        "accept add take choose select include pick keep use",
        Decision { accepts: true, leads: true },
    ),
    ("reject skip discard omit ignore exclude", Decision { accepts: false, leads: true }),
    (
        "✓ accepted added taken chosen selected included picked kept used yes ok",
        Decision { accepts: true, leads: false },
    ),
    (
        "✗ x rejected skipped discarded omitted ignored excluded no",
        Decision { accepts: false, leads: false },
    ),
];

const NEGATIONS: &str = "not don't don’t doesn't doesn’t can't can’t cannot";

const CYCLES: &str = "cycle cycles loop loops circuit";

/// Words that may lead up to one of [`CYCLES`].
const REASONS: &str = "it this that as because since would will does no without a the any form \
    forms forming make makes making create creates creating close closes closing complete completes";

const MOST_REASON_WORDS: usize = 8;

const STARTS: &str = "start starts starting begin beginning";

/// Words that name nothing in a working.
const FILLERS: &str = "kruskal prim s algorithm method using by working order step first next \
    finally last so but we i do can be arc arcs decision action formed created done stop";

/// The text with a plain tick or cross, set apart, for each that is no part of a name. What is struck
/// out as Markdown does it is rejected.
pub fn with_plain_signs(places: &Places, text: &str) -> String {
    let is_sign = |sign: &str| text.contains(sign) && !places.any_has(sign);
    let mut plain = text.to_owned();
    if is_sign("~~") {
        let piece = |(index, piece): (usize, &str)| match index % 2 {
            0 => piece.to_owned(),
            _ => format!(" (reject {piece}) "),
        };
        plain = text.split("~~").enumerate().map(piece).collect();
    }
    for (signs, usual) in [(&TICKS[..], " ✓ "), (&CROSSES[..], " ✗ ")] {
        for sign in signs.iter().filter(|sign| is_sign(sign)) {
            plain = plain.replace(sign, usual);
        }
    }
    plain
}

/// The word that a text starts with after any spaces, and the text after it.
fn next_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let is_part = |symbol: char| symbol.is_alphanumeric() || "'’✓✗".contains(symbol);
    text.split_at(text.find(|symbol| !is_part(symbol)).unwrap_or(text.len()))
}

fn decision(word: &str) -> Option<Decision> {
    DECISIONS.iter().find(|(words, _)| is_one_of(word, words)).map(|&(_, decision)| decision)
}

impl Reader<'_> {
    /// Notes what a mark of punctuation means for the decisions.
    pub(super) fn note_punctuation(&mut self, symbol: char) {
        let cue = match plain(symbol) {
            ',' => Cue::Comma,
            ';' | '.' => Cue::Stop,
            ':' => Cue::Colon,
            '(' | '[' => Cue::Open,
            ')' | ']' => Cue::Close,
            _ => return,
        };
        if matches!(cue, Cue::Open | Cue::Close | Cue::Stop) {
            self.is_in_brackets = cue == Cue::Open;
        }
        self.note(cue);
    }

    pub(super) fn note(&mut self, cue: Cue) {
        if self.places.reads_working {
            self.cues.push(cue);
        }
    }

    /// Reads a phrase of a working, if the text starts with one, and gives the text after it.
    pub(super) fn phrase<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if let Some(rest) = self.reason(text) {
            return Some(rest);
        }
        let (word, rest) = next_word(text);
        if is_one_of(word, NEGATIONS) {
            let (next, after) = next_word(rest);
            let (denied, rest) = match decision(next) {
                Some(denied) if self.places.exact(next).is_none() => (denied, after),
                _ => (Decision { accepts: true, leads: true }, rest),
            };
            self.note(Cue::Decision(Decision { accepts: !denied.accepts, ..denied }));
            return Some(rest);
        }
        if let Some(decision) = decision(word) {
            self.note(Cue::Decision(decision));
        } else if is_one_of(word, STARTS) {
            return Some(self.start(rest));
        } else if word.eq_ignore_ascii_case("and") {
            self.note(Cue::And);
        } else if is_one_of(word, "prim prim's prim’s") && self.proposal.pairs.is_empty() {
            return Some(self.start(rest));
        } else if !word.split(['\'', '’']).all(|piece| is_one_of(piece, FILLERS)) {
            return None;
        }
        Some(rest)
    }

    /// Reads words such as "as it forms a cycle" or "no cycle".
    fn reason<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (mut rest, mut is_denied) = (text, false);
        for _ in 0..MOST_REASON_WORDS {
            let word;
            (word, rest) = next_word(rest);
            if is_one_of(word, CYCLES) {
                if !is_denied {
                    self.note(Cue::Cycle);
                }
                return Some(self.after_cycle(rest).unwrap_or(rest));
            }
            is_denied |= is_one_of(word, NEGATIONS) || is_one_of(word, "no without");
            if !is_one_of(word, REASONS) && !is_one_of(word, NEGATIONS) {
                break;
            }
        }
        None
    }

    /// The text after the places of a cycle, if it starts with them: `A–B–F–A`, `(A, B, F)`, `ABF` or
    /// `with AB and BF`.
    fn after_cycle<'t>(&self, text: &'t str) -> Option<&'t str> {
        let opened = text.trim_start().strip_prefix('(');
        let takes_commas = opened.is_some() || self.is_in_brackets;
        let is_between = |symbol| {
            symbol == ' ' || symbol == ':' || is_link(symbol) || symbol == ',' && takes_commas
        };
        let (mut rest, mut named) = (opened.unwrap_or(text), 0);
        loop {
            let next = rest.trim_start_matches(is_between);
            let (word, after) = next.split_at(word_ends(next)[0]);
            let is_letter = |letter: char| self.places.exact(&letter.to_string()).is_some();
            if let Some((_, after)) = self.places.at_start_in_any_case(next) {
                named += 1;
                rest = after;
            } else if !word.is_empty() && word.chars().all(is_letter) {
                named += word.chars().count();
                rest = after;
            } else if is_one_of(word, "with through via and") {
                rest = after;
            } else {
                break;
            }
        }
        let rest = if opened.is_some() { rest.trim_start().strip_prefix(')')? } else { rest };
        (named >= 3).then_some(rest)
    }

    /// Reads the place in "starting at A", if one follows, and gives the text after it.
    fn start<'t>(&mut self, text: &'t str) -> &'t str {
        let mut rest = text.trim_start_matches([' ', ':']);
        while is_one_of(next_word(rest).0, "algorithm method at from with vertex node place") {
            rest = next_word(rest).1.trim_start();
        }
        match self.places.at_start_in_any_case(rest) {
            Some((place, after)) if !after.trim_start().starts_with(is_link) => {
                self.proposal.start = Some(place);
                after
            }
            _ => rest,
        }
    }
}
