//! What follows a cost, and would make it mean something else.

use crate::base::table::number::{currency, is_integer};

const UNITS: [&[&str]; 13] = [
    &["km", "kms", "kilometre", "kilometres", "kilometer", "kilometers"],
    &["m", "metre", "metres", "meter", "meters"],
    &["cm"],
    &["mi", "mile", "miles"],
    &["ft", "foot", "feet"],
    &["yd", "yard", "yards"],
    &["h", "hr", "hrs", "hour", "hours"],
    &["sec", "secs", "second", "seconds"],
    &["min", "mins", "minute", "minutes"],
    &["p", "pence", "cent", "cents"],
    &["£", "pound", "pounds"],
    &["$", "dollar", "dollars"],
    &["€", "euro", "euros"],
];

/// The unit that a word names, by its shortest name.
pub fn unit(word: &str) -> Option<&'static str> {
    let word = word.trim_end_matches(['.', ',']);
    // A capital on its own is more likely a code.
    let is_named = |name: &&str| *name == word || word.len() > 1 && name.eq_ignore_ascii_case(word);
    UNITS.iter().find(|names| names.iter().any(is_named)).map(|names| names[0])
}

/// The unit or the currency that a word names.
pub fn measure(word: &str) -> Option<&'static str> {
    unit(word).or_else(|| currency(word))
}

/// Whether a word is the `1/2` of `1 1/2`.
pub fn is_fraction(word: &str) -> bool {
    word.starts_with(['¼', '½', '¾', '⅓', '⅔'])
        || word.split_once('/').is_some_and(|(top, bottom)| is_integer(top) && is_integer(bottom))
}
