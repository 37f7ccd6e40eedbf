//! Costs as people read them: distances rounded, and amounts with their unit.

use std::ops::Range;

use crate::base::table::number::currency;

/// Outside this range, a distance is written with an exponent.
const PLAIN: Range<f64> = 1e-6..1e15;

/// A distance to at least three digits and `least_places` decimal places, unless it has fewer.
pub fn to_places(distance: f64, least_places: usize) -> String {
    if distance != 0.0 && !PLAIN.contains(&distance) {
        return format!("{distance:.2e}");
    }
    let places = (2.0 - libm::log10(distance).floor()).clamp(least_places as f64, 8.0) as usize;
    let full = distance.to_string();
    match full.split_once('.') {
        Some((_, fraction)) if fraction.len() > places => format!("{distance:.places$}"),
        _ => full,
    }
}

pub fn rounded_distance(distance: f64) -> String {
    to_places(distance, 2)
}

/// A currency's sign goes before the number, and any other unit after it.
pub fn with_unit(number: &str, unit: Option<&str>) -> String {
    let Some(unit) = unit else { return number.to_owned() };
    let is_sign = currency(unit).is_some()
        && !unit.ends_with(|last: char| last.is_alphabetic() || "¢.".contains(last));
    if !is_sign {
        return format!("{number} {unit}");
    }
    let (sign, size) = number.split_at(usize::from(number.starts_with('-')));
    let has_one_place = size.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 1);
    format!("{sign}{unit}{size}{}", if has_one_place { "0" } else { "" })
}
