//! Reading text as people type it, and quoting it back to them.

use std::ops::Range;

/// The ASCII character that a typographic or full-width one stands for.
///
/// Unicode's compatibility forms would go too far: they turn the power in `5²` into the digit 2.
pub(crate) fn plain(symbol: char) -> char {
    match symbol {
        '\0'..='\x7F' => symbol,
        '！'..='～' => char::from((symbol as u32 - 0xFEE0) as u8),
        '−' | '–' | '—' | '‐' | '‑' | '‒' | '―' | '﹣' | '➖' => '-',
        '×' | '·' | '⋅' | '∙' | '•' | '∗' | '✕' | '✖' | '⨯' | '⨉' | '・' | '﹡' => {
            '*'
        }
        '÷' | '∕' | '⁄' | '➗' => '/',
        '➕' | '﹢' => '+',
        '﹦' => '=',
        '、' => ',',
        '。' => '.',
        '【' | '〔' | '⟦' | '〖' => '[',
        '】' | '〕' | '⟧' | '〗' => ']',
        '⟨' | '〈' | '﹙' | '❨' => '(',
        '⟩' | '〉' | '﹚' | '❩' => ')',
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        // Characters of no width, which come along when text is pasted.
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{FE0F}' => ' ',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    }
}

/// Whether a terminal would obey a character and not show it: a control code, or a mark that turns
/// the direction of the text around it.
pub fn steers_display(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(symbol, '\u{2066}'..='\u{2069}')
}

/// A user's text as it may stand in a message: short, on one line, and with no control codes.
pub(crate) fn quoted(text: &str) -> String {
    const MOST: usize = 60;
    let mut shown = String::from("`");
    for (index, symbol) in text.chars().enumerate() {
        match symbol {
            _ if index == MOST => {
                shown.push('…');
                break;
            }
            _ if symbol.is_whitespace() => shown.push(' '),
            _ if steers_display(symbol) => shown.extend(symbol.escape_default()),
            _ => shown.push(symbol),
        }
    }
    shown + "`"
}

/// Items as a sentence lists them: `1, 2 and 3`.
pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    joined_by("and", items)
}

/// Items as a sentence offers them: `1, 2 or 3`.
pub(crate) fn either<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    joined_by("or", items)
}

fn joined_by<T: ToString>(word: &str, items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Where a slice of a text lies in it.
pub(crate) fn span_in(text: &str, piece: &str) -> Range<usize> {
    let start = piece.as_ptr().addr() - text.as_ptr().addr();
    start..start + piece.len()
}

/// The number of the line on which the start of a text ends, whatever ends its lines.
pub(crate) fn line_after(start: &str) -> usize {
    1 + start.matches(['\n', '\r']).count() - start.matches("\r\n").count()
}

/// A user's text as it may stand in XML, in an element or in an attribute.
pub(crate) fn escaped_xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '&' | '<' | '>' | '"' | '\'' => escaped += &format!("&#{};", u32::from(symbol)),
            // XML has no way to write these.
            '\0'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => escaped.push('\u{FFFD}'),
            _ => escaped.push(symbol),
        }
    }
    escaped
}
