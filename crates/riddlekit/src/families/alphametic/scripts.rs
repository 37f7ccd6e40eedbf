//! Letters of one script that pass for those of another, as the Cyrillic О does for O.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_security::{MixedScript, skeleton};

use super::letters::Spelling;
use crate::base::text::quoted;

/// The first of some normalised words that has such a letter, and what is wrong with it.
///
/// Scripts may mix, as in `A+Ω=ЖЖ`, unless two of the letters look the same or a word has a
/// letter that passes for Latin beside a Latin one.
pub fn look_alike(words: &[impl AsRef<str>]) -> Option<(usize, String)> {
    let words = || words.iter().map(AsRef::as_ref);
    if words().all(str::is_ascii) {
        return None;
    }
    let places = |word| Spelling::default().places(word);
    let is_lettered = |place| Spelling::default().is_lettered(place);
    let mut letters: IndexMap<&str, (&str, String)> = IndexMap::new();
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    for letter in words().flat_map(places).filter(|place| is_lettered(place)) {
        let describe = || (script(letter), skeleton(letter).collect());
        *uses.entry(letters.entry(letter).or_insert_with(describe).0).or_default() += 1;
    }
    let fault = |one: &str, other: &str| {
        let mut pair = [one, other];
        pair.sort_by_key(|letter| (uses[letters[letter].0], letters[letter].0 == "Latin"));
        let [stray, usual] = pair;
        let (index, word) =
            words().enumerate().find(|(_, word)| places(word).any(|place| place == stray))?;
        let message = format!(
            "the {} of {} is {}, among {} letters: type them all in one script",
            quoted(stray),
            quoted(word),
            letters[stray].0,
            letters[usual].0
        );
        Some((index, message))
    };
    // Words that are counted by code point are not composed, so `É` may be there as `E` and `´` too.
    let mut by_composed: FxHashMap<String, &str> = FxHashMap::default();
    for &letter in letters.keys() {
        if *by_composed.entry(letter.nfc().collect()).or_insert(letter) != letter {
            let index = words().position(|word| places(word).any(|place| place == letter))?;
            let letter = quoted(letter);
            let message =
                format!("{letter} is typed with other code points here: type it in one way");
            return Some((index, message));
        }
    }
    let mut by_look: FxHashMap<&str, &str> = FxHashMap::default();
    for (&letter, (_, look)) in &letters {
        let twin = *by_look.entry(look).or_insert(letter);
        if !format!("{twin}{letter}").is_single_script() {
            return fault(letter, twin);
        }
    }
    let is_latin = |place: &&str| letters.get(place).is_some_and(|(script, _)| *script == "Latin");
    let passes_for_latin = |place: &&str| {
        !is_latin(place)
            && letters.get(place).is_some_and(|(script, look)| {
                *script != "Common" && look.starts_with(|first: char| first.is_ascii_alphabetic())
            })
    };
    words()
        .find_map(|word| fault(places(word).find(passes_for_latin)?, places(word).find(is_latin)?))
}

fn script(letter: &str) -> &'static str {
    letter.resolve_script_set().base.iter().next().map_or("Common", |script| script.full_name())
}
