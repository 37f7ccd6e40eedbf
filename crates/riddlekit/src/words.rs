//! Counts in words, so that every host writes them as the library's messages do.

use std::fmt::Display;

/// A count with commas between the thousands.
pub fn grouped(count: impl Display) -> String {
    let mut text = count.to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// A count and its noun, such as `1 hand` or `1,820 hands`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
