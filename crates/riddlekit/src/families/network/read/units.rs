//! What follows a cost or heads its column, and would make it mean something else.

use crate::base::table::Heading;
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

/// The unit or the currency that a heading ends in, as it is written: `miles`, `Fare (£)`, `x_km`. A
/// heading that says more, as `cost per km` and `Cost (£ million)` do, gives none.
pub fn unit_in_heading(heading: &str) -> Option<String> {
    let mut words =
        heading.split([' ', '_', '(', ')', '[', ']', ',']).filter(|word| !word.is_empty());
    let last = words.next_back()?;
    let words: Vec<&str> = words.collect();
    let changes_unit = |word: &&str| {
        const SCALES: [&str; 9] =
            ["per", "of", "k", "sq", "square", "nautical", "hundred", "thousand", "million"];
        let singular = word.trim_end_matches('s');
        !word.chars().all(char::is_alphabetic)
            || measure(word).is_some()
            || SCALES.iter().any(|scale| scale.eq_ignore_ascii_case(singular))
    };
    let has =
        |test: fn(Heading) -> bool| words.iter().filter_map(|word| Heading::of(word)).any(test);
    // After `cost`, `m` is millions and `min` the least.
    let is_certain = match last.to_lowercase().as_str() {
        "m" => has(|role| role == Heading::Distance || role.is_axis()),
        "min" | "h" | "second" => has(|role| role == Heading::Duration),
        "p" => false,
        _ => true,
    };
    if !is_certain || words.iter().any(changes_unit) {
        return None;
    }
    unit(last).map(|_| last.to_lowercase()).or_else(|| currency(last).map(|_| last.to_owned()))
}

/// Whether a word is the `1/2` of `1 1/2`.
pub fn is_fraction(word: &str) -> bool {
    word.starts_with(['¼', '½', '¾', '⅓', '⅔'])
        || word.split_once('/').is_some_and(|(top, bottom)| is_integer(top) && is_integer(bottom))
}
