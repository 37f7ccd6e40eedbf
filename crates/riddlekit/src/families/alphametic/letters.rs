//! What counts as one letter, whatever its script, case or Unicode composition.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::puzzle::Problem;
use crate::base::text::plain;

/// Whether a character can be part of a letter.
pub fn is_letter(symbol: char) -> bool {
    symbol.is_ascii_alphabetic()
        || !symbol.is_ascii()
            && !symbol.is_numeric()
            && plain(symbol) != ' '
            && (symbol.is_alphabetic() || is_combining_mark(symbol))
}

/// The text in upper case and composed form, so that equal letters are equal strings.
pub fn normalised(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_uppercase();
    }
    // The usual upper case of ß is SS, which would make two places of one.
    let single = |symbol| if symbol == 'ß' { 'ẞ' } else { symbol };
    text.chars().map(plain).nfkd().map(single).flat_map(char::to_uppercase).nfc().collect()
}

/// What the capital of `i` is. Turkish has two letters, `ı I` and `i İ`, where others have `i I`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Casing {
    Usual,
    Turkish,
}

impl Casing {
    /// Turkish for a puzzle or a list that has `ı` or `İ` anywhere.
    pub fn of(text: &str) -> Self {
        let is_turkish =
            !text.is_ascii() && (text.contains(['ı', 'İ']) || text.contains("I\u{307}"));
        if is_turkish { Self::Turkish } else { Self::Usual }
    }

    /// As [`normalised`], for one word of such a text.
    pub fn normalised(self, word: &str) -> String {
        match self {
            Self::Usual => normalised(word),
            Self::Turkish => {
                let dotted = places(word).map(|place| if place == "i" { "İ" } else { place });
                normalised(&dotted.collect::<String>())
            }
        }
    }
}

/// An answer in which a small `i` is written `İ` where it names that letter of the puzzle: alone,
/// or in one of the puzzle's words. Other words, such as "is", stay as they are.
pub fn with_dotted_capitals<'a>(answer: &'a str, problem: &Problem) -> Cow<'a, str> {
    // Outside Turkey the small `İ` is an `i` with a second dot, and a plain `i` is then `I`.
    if problem.unknown_named("İ").is_none() || answer.contains("i\u{307}") {
        return answer.into();
    }
    let words: FxHashSet<String> =
        problem.words.iter().map(|&word| problem.spell_word(word, None)).collect();
    let mut dotted = String::new();
    for piece in answer.split_inclusive(|symbol| !is_letter(symbol)) {
        let (word, rest) = piece.split_at(piece.trim_end_matches(|end| !is_letter(end)).len());
        let capitals = Casing::Turkish.normalised(word);
        dotted += if word == "i" || words.contains(&capitals) { &capitals } else { word };
        dotted += rest;
    }
    dotted.into()
}

/// Whether it is a raised or lowered letter, which [`normalised`] would put on the line.
pub fn is_off_the_line(symbol: char) -> bool {
    matches!(symbol, 'ʰ'..='ʸ' | 'ˠ'..='ˤ' | 'ᴬ'..='ᵪ' | 'ᶛ'..='ᶿ' | 'ⁱ' | 'ⁿ' | 'ₐ'..='ₜ')
}

/// The places of a normalised word: each character with the accents that follow it.
pub fn places(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut symbols = word.char_indices();
        symbols.next()?;
        let next = symbols.find(|&(_, symbol)| symbol.is_ascii() || !is_combining_mark(symbol));
        let place;
        (place, word) = word.split_at(next.map_or(word.len(), |(start, _)| start));
        Some(place)
    })
}

/// Whether one of [`places`] is a letter.
pub fn is_lettered(place: &str) -> bool {
    place.starts_with(char::is_alphabetic) && place.chars().all(is_letter)
}
