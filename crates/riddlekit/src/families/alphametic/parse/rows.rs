//! Cutting a stacked puzzle into rows, and finding the columns that their places stand in.

use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

use super::builder::{Span, fault};
use crate::InputError;
use crate::base::text::plain;

/// A line that holds a word.
pub struct TypedRow {
    /// `+`, `-`, `*` or `=`, before the word or at the end of the row above.
    pub sign: Option<char>,
    pub word: Span,
    pub under_rule: bool,
}

pub fn is_space(symbol: char) -> bool {
    plain(symbol).is_ascii_whitespace()
}

/// The part of `span` that is left when spaces are taken off its ends.
pub fn trimmed(text: &str, span: Span) -> Span {
    let start = span.end - text[span.clone()].trim_start_matches(is_space).len();
    start..start + text[start..span.end].trim_end_matches(is_space).len()
}

/// The lines that are not blank, without their comments.
pub fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    let span = move |line: &str| {
        let span = start..start + line.find('#').unwrap_or(line.len());
        start += line.len() + 1;
        trimmed(text, span)
    };
    text.split(['\n', '\r']).map(span).filter(|span| !span.is_empty())
}

pub fn is_rule(line: &str) -> bool {
    let is_stroke = |symbol| matches!(plain(symbol), '-' | '_' | '=' | '─' | '━' | '═' | '‾' | '¯');
    line.contains(is_stroke)
        && line
            .chars()
            .all(|symbol| is_stroke(symbol) || is_space(symbol) || "+,┌".contains(symbol))
}

/// Whether a text of several lines is set out in columns, with no equation on any line.
pub fn is_stacked(text: &str) -> bool {
    if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_none() {
        return false;
    }
    let rows: Vec<&str> =
        lines(text).map(|span| &text[span]).filter(|line| !is_rule(line)).collect();
    let has_inner_sign = |row: &&str| {
        let is_sign = |symbol| matches!(plain(symbol), '+' | '=');
        row.trim_matches(is_sign).contains(is_sign)
            || row.ends_with('=')
                && row[..row.len() - 1]
                    .trim_start_matches(|symbol| "-*×".contains(symbol))
                    .contains(|symbol| "-*/^".contains(plain(symbol)))
    };
    rows.len() > 1 && !rows.iter().any(has_inner_sign)
}

pub fn rows(text: &str, dots_hide: bool) -> Result<Vec<TypedRow>, InputError> {
    let (mut rows, mut under_rule, mut carried) = (Vec::<TypedRow>::new(), false, None);
    for mut word in lines(text) {
        let line = &text[word.clone()];
        if is_rule(line) {
            // A sign at the end of the last row over a rule can only be that row's own.
            if let Some(last) =
                rows.last_mut().filter(|last| last.sign.is_none() && carried != Some('='))
            {
                last.sign = carried.take();
            }
            under_rule = !rows.is_empty();
            continue;
        }
        let sign_of = |typed: char| match plain(typed) {
            '*' if dots_hide && typed != '×' => None,
            sign => Some(sign).filter(|sign| "+-*/=".contains(*sign)),
        };
        let mut sign = carried.take();
        let first = line.chars().next().unwrap_or_default();
        let is_second = rows.len() == 1 && sign.is_none() && !under_rule;
        let is_times = is_second && starts_with_times(text, line);
        if is_times && could_be_letter(text, line) {
            return fault(
                "this X could be a letter or a times sign: start the row with + or ×",
                &word,
            );
        }
        if let Some(leading) = if is_times { Some('*') } else { sign_of(first) } {
            if sign.is_some_and(|carried| carried != leading) {
                return fault(
                    "this row has a sign, and another at the end of the row above",
                    &word,
                );
            }
            (sign, word) = (Some(leading), trimmed(text, word.start + first.len_utf8()..word.end));
        }
        if let Some((at, last)) = text[word.clone()].char_indices().next_back() {
            let is_times = rows.len() < 2 && ends_with_times(&text[word.clone()]);
            carried = if is_times { Some('*') } else { sign_of(last) };
            if carried.is_some() {
                word = trimmed(text, word.start..word.start + at);
            }
        }
        if [sign, carried].contains(&Some('/')) {
            return fault(
                "a division is written on one line, or as `divisor ) dividend` under its quotient",
                &word,
            );
        }
        rows.push(TypedRow { sign, word, under_rule: std::mem::take(&mut under_rule) });
    }
    match rows.last() {
        Some(last) if carried.is_some() => {
            fault("a row is missing after this one's sign", &last.word)
        }
        _ => Ok(rows),
    }
}

/// Whether the second row starts with an `x` that is set apart, by a space or by being the only
/// small letter, or with a `*` that is set apart from a row of stars.
fn starts_with_times(text: &str, line: &str) -> bool {
    let rest = line.get(1..).unwrap_or_default();
    let is_only_small =
        || lines(text).flat_map(|span| text[span].matches(char::is_lowercase)).count() == 1;
    match line.as_bytes()[0] {
        // Here it is the divisor, or its first place.
        _ if line.contains(DIVISION_BRACKETS) => false,
        // Among spaced letters it may be one of them, as a later row with `+` would show.
        b'x' | b'X' if rest.starts_with(is_space) => {
            let is_spaced =
                rest.trim_start().chars().count() == 1 || rest.trim_start().contains(is_space);
            let mut third = lines(text)
                .map(|span| &text[span])
                .skip_while(|other| !std::ptr::eq(*other, line))
                .skip(1);
            !(is_spaced
                && line.starts_with('X')
                && third.next().is_some_and(|row| row.starts_with('+')))
        }
        b'x' => !rest.is_empty() && is_only_small(),
        b'*' => {
            rest.starts_with(is_space)
                && !rest.trim_start().contains(is_space)
                && !text.contains(DIVISION_BRACKETS)
        }
        _ => false,
    }
}

/// Whether a capital X is spaced as the letters after it are, with no partial products to tell.
fn could_be_letter(text: &str, line: &str) -> bool {
    let rows = lines(text).filter(|span| !is_rule(&text[span.clone()]));
    line.starts_with("X ")
        && line
            .split(' ')
            .all(|place| place.chars().count() == 1 && place.starts_with(char::is_alphabetic))
        && line.split(' ').count() > 2
        && rows.count() == 3
}

/// Whether a row ends with a small `x` that is set apart from a word with no small letters.
fn ends_with_times(row: &str) -> bool {
    row.strip_suffix('x')
        .is_some_and(|word| word.ends_with(is_space) && !word.contains(char::is_lowercase))
}

/// Whether the puzzle is a long multiplication or division in which `*` can only be a hidden digit.
pub fn dots_hide(text: &str) -> bool {
    let mut lines = lines(text).map(|span| &text[span]).filter(|line| !is_rule(line));
    text.contains(DIVISION_BRACKETS)
        || lines.nth(1).is_some_and(|line| line.starts_with('×') || starts_with_times(text, line))
}

pub const DIVISION_BRACKETS: [char; 4] = [')', '|', '⟌', '│'];

/// The column of each place of a word, from the units.
pub fn columns(text: &str, word: &Span) -> Vec<usize> {
    let line_start = text[..word.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let (mut column, mut columns) = (0, Vec::new());
    for (at, symbol) in text[line_start..word.end].char_indices() {
        let width = if symbol == '\t' { 8 - column % 8 } else { symbol.width().unwrap_or(0) };
        if line_start + at >= word.start
            && width > 0
            && !is_space(symbol)
            && !is_combining_mark(symbol)
        {
            columns.push(column);
        }
        column += width;
    }
    columns.reverse();
    columns
}

/// The place of a guide, such as the dividend, under or over which a row ends.
pub fn shift(text: &str, row: &Span, guide: &[usize]) -> Option<usize> {
    let units = *columns(text, row).first()?;
    guide.iter().position(|&column| column == units)
}
