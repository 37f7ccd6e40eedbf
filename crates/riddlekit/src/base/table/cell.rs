//! What a spreadsheet makes of the text of a cell, and how to stop it.

use std::borrow::Cow;

use super::CELL_ERRORS;

/// How the names of months start, in English, French, German and Spanish.
const MONTHS: &str = "jan ene feb fév mar mär mrz apr avr abr may mai jun juin jul juil aug aoû \
                      ago sep oct okt nov dec déc dez dic";

const TRUTH_VALUES: [&str; 8] =
    ["TRUE", "FALSE", "WAHR", "FALSCH", "VRAI", "FAUX", "VERDADERO", "FALSO"];

/// A spreadsheet rounds a number with more digits.
const MOST_EXACT_DIGITS: usize = 15;

/// The text with a `'` in front, if a spreadsheet would take it for a formula.
pub fn guard_formula(text: &str) -> Cow<'_, str> {
    guard_if(text, is_formula)
}

/// The same, and also if a spreadsheet would rewrite it as a date or a number: `2/3`, `007`.
pub fn guard_text(text: &str) -> Cow<'_, str> {
    guard_if(text, |text| is_formula(text) || is_rewritten(text))
}

fn guard_if(text: &str, test: fn(&str) -> bool) -> Cow<'_, str> {
    // A text that has apostrophes of its own gets one more, so that no two texts become one.
    if test(text.trim_start_matches('\'').trim_start()) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// What was typed after the `'` that keeps a cell as text. One that opens a quotation stays.
pub fn without_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| !rest.ends_with('\'')).unwrap_or(cell)
}

fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

fn is_rewritten(text: &str) -> bool {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.len() > MOST_EXACT_DIGITS || text.len() > 1 && text.starts_with('0');
    }
    // Accountants write a negative number in brackets.
    let bare = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let bare = bare.to_lowercase().replace("e+", "e");
    let mut words = bare.split(|symbol: char| !symbol.is_alphabetic());
    let is_value = bare.contains(|symbol: char| symbol.is_ascii_digit())
        && bare.chars().all(|symbol| symbol.is_alphanumeric() || " -/.,:%$€£".contains(symbol))
        && !bare.starts_with('e')
        && words.all(|word| matches!(word, "" | "e" | "t" | "am" | "pm") || is_month(word));
    is_value || is_error_or_truth(text)
}

fn is_month(word: &str) -> bool {
    let word = word.to_lowercase();
    word.chars().all(char::is_alphabetic) && MONTHS.split(' ').any(|month| word.starts_with(month))
}

fn is_error_or_truth(cell: &str) -> bool {
    let mut values = CELL_ERRORS.iter().chain(&TRUTH_VALUES).chain(&["#ERROR!"]);
    values.any(|value| cell.eq_ignore_ascii_case(value))
}

/// Whether a cell is what a spreadsheet leaves in place of the text that was typed: a date for
/// `2-3`, `TRUE` for `=21+81=102`, or an error for `=A+K`.
pub fn is_converted(cell: &str) -> bool {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_small = |part: &str| (1..=2).contains(&part.len()) && is_digits(part);
    let is_year = |part: &str| part.len() == 4 && matches!(part.parse(), Ok(1900..2100));
    let date = cell.strip_suffix("T00:00:00").unwrap_or(cell);
    let parts = date.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty());
    match parts.take(4).collect::<Vec<_>>()[..] {
        _ if is_error_or_truth(cell) => cell != cell.to_lowercase(),
        [day, month] | [month, day] if is_small(day) && is_month(month) => true,
        [year, month, day] | [day, month, year] if is_year(year) && is_small(day) => {
            is_small(month) || is_month(month)
        }
        _ => false,
    }
}
