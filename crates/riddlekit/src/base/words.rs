//! Words that every host writes as the library's messages do.

use std::borrow::Cow;
use std::fmt::Display;

pub use super::text::steers_display;

/// A user's text for a terminal, which would otherwise obey its control codes and direction marks.
/// Line ends are kept.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |symbol: char| symbol != '\n' && steers_display(symbol);
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let shown = |symbol: char| match is_unsafe(symbol) {
        true => symbol.escape_default().to_string(),
        false => symbol.to_string(),
    };
    text.chars().map(shown).collect()
}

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

/// The bytes in a size such as `512M` or `2 GiB`.
pub fn bytes_in(size: &str) -> Option<u64> {
    let digits = size.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let unit = size[digits.len()..].to_ascii_uppercase();
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(&unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&name| name == unit)?;
    let bytes = digits.trim().parse::<f64>().ok()? * 1024f64.powi(power as i32);
    (bytes >= 1.0).then_some(bytes as u64)
}
