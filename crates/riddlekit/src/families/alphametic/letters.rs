//! What counts as one letter, whatever its script, case or Unicode composition.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Rules;
use super::puzzle::Problem;
use crate::base::text::plain;

/// What a vowel sign or an accent is drawn on when it stands alone.
const DOTTED_CIRCLE: char = '◌';

/// Whether a character can be part of a letter.
pub fn is_letter(symbol: char) -> bool {
    symbol.is_ascii_alphabetic()
        || !symbol.is_ascii()
            && !symbol.is_numeric()
            && plain(symbol) != ' '
            && (symbol.is_alphabetic() || is_combining_mark(symbol) || symbol == DOTTED_CIRCLE)
}

/// Whether the text has a vowel sign or an accent that is a code point of its own.
pub fn has_marks(text: &str) -> bool {
    !text.is_ascii() && text.contains(is_combining_mark)
}

/// A letter as it is shown alone: a vowel sign or an accent stands on a dotted circle.
pub fn drawn(letter: &str) -> Cow<'_, str> {
    match letter.starts_with(is_combining_mark) {
        true => format!("{DOTTED_CIRCLE}{letter}").into(),
        false => letter.into(),
    }
}

/// The text in upper case and composed form, so that equal letters are equal strings.
fn composed_capitals(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_uppercase();
    }
    text.chars().map(plain).nfkd().flat_map(upper_case).nfc().collect()
}

fn upper_case(symbol: char) -> std::char::ToUppercase {
    // The usual upper case of ß is SS, which would make two places of one.
    if symbol == 'ß' { 'ẞ' } else { symbol }.to_uppercase()
}

/// The text in upper case, with no code point of a letter split or joined to another.
fn capitals_as_typed(text: &str) -> String {
    let mut capitals = String::new();
    for symbol in text.chars().map(plain).filter(|&symbol| symbol != DOTTED_CIRCLE) {
        match upper_case(symbol) {
            _ if !is_letter(symbol) => capitals.extend(symbol.nfkc()),
            capital if capital.len() == 1 => capitals.extend(capital),
            _ => capitals.push(symbol),
        }
    }
    capitals
}

/// How a text is cut into letters, and what their capitals are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spelling {
    /// Each code point is a letter. Otherwise a character and the marks after it are one.
    pub by_code_point: bool,
    /// Turkish has two letters, `ı I` and `i İ`, where others have `i I`.
    pub is_turkish: bool,
}

impl Spelling {
    pub fn of(rules: &Rules) -> Self {
        Self { by_code_point: rules.code_points, is_turkish: false }
    }

    /// Turkish for a puzzle or a list that has `ı` or `İ` anywhere.
    pub fn for_text(self, text: &str) -> Self {
        let is_turkish = !text.is_ascii()
            && (text.contains(['ı', 'İ']) || !self.by_code_point && text.contains("I\u{307}"));
        Self { is_turkish, ..self }
    }

    /// A word in upper case, and in a form in which equal letters are equal strings.
    pub fn normalised(self, word: &str) -> String {
        let capitals = if self.by_code_point { capitals_as_typed } else { composed_capitals };
        if !self.is_turkish {
            return capitals(word);
        }
        let dotted = self.places(word).map(|place| if place == "i" { "İ" } else { place });
        capitals(&dotted.collect::<String>())
    }

    /// The places of a normalised word.
    pub fn places(self, mut word: &str) -> impl Iterator<Item = &str> {
        let starts_place = move |symbol: char| {
            self.by_code_point || symbol.is_ascii() || !is_combining_mark(symbol)
        };
        std::iter::from_fn(move || {
            let mut symbols = word.char_indices();
            symbols.next()?;
            let next = symbols.find(|&(_, symbol)| starts_place(symbol));
            let place;
            (place, word) = word.split_at(next.map_or(word.len(), |(start, _)| start));
            Some(place)
        })
    }

    /// Whether one of [`Self::places`] is a letter.
    pub fn is_lettered(self, place: &str) -> bool {
        place.starts_with(|first: char| self.by_code_point || first.is_alphabetic())
            && place.chars().all(is_letter)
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
        let capitals =
            Spelling { is_turkish: true, ..Spelling::of(&problem.rules) }.normalised(word);
        dotted += if word == "i" || words.contains(&capitals) { &capitals } else { word };
        dotted += rest;
    }
    dotted.into()
}

/// Whether it is a raised or lowered letter, which [`Spelling::normalised`] would put on the line.
pub fn is_off_the_line(symbol: char) -> bool {
    matches!(symbol, 'ʰ'..='ʸ' | 'ˠ'..='ˤ' | 'ᴬ'..='ᵪ' | 'ᶛ'..='ᶿ' | 'ⁱ' | 'ⁿ' | 'ₐ'..='ₜ')
}
