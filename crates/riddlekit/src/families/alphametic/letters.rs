//! What counts as one letter, whatever its script, case or Unicode composition.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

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
