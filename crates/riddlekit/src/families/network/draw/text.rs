//! How much room a text takes. The viewer picks the font, so widths are generous guesses for Arial and
//! the fonts that stand in for it.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::geometry::Size;

pub const FONT: f64 = 13.0;
pub const LINE: f64 = 16.0;

const COST_FONT: f64 = 12.0;
const COST_LINE: f64 = 14.0;

/// A wider name goes on to another line, if it has a space or a hyphen.
const NAME_WIDTH: f64 = 140.0;

/// A longer name or cost is cut short.
const MOST_CHARACTERS: usize = 64;

/// A label's text, with a line break wherever it is wrapped.
#[derive(Clone)]
pub struct Text {
    pub content: String,
    pub size: Size,
    pub is_cut: bool,
}

impl Text {
    pub fn name(name: &str) -> Self {
        let (name, is_cut) = shortened(name);
        let lines = wrapped(&name, NAME_WIDTH);
        let width = lines.iter().map(|line| text_width(line)).fold(0.0, f64::max);
        Self { content: lines.join("\n"), size: [width + 2.0, LINE * lines.len() as f64], is_cut }
    }

    pub fn cost(cost: &str) -> Self {
        let (content, is_cut) = shortened(cost);
        Self { size: [text_width(&content) * COST_FONT / FONT + 4.0, COST_LINE], content, is_cut }
    }
}

fn shortened(text: &str) -> (String, bool) {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => (format!("{}…", &text[..end]), true),
        None => (text.to_owned(), false),
    }
}

/// Lines that together are the text. Only a single word may be wider than `most`.
pub fn wrapped(text: &str, most: f64) -> Vec<&str> {
    let (mut lines, mut start, mut end, mut width) = (Vec::new(), 0, 0, 0.0);
    let may_end_line = |symbol: char| " -–".contains(symbol) || symbol.width() == Some(2);
    for word in text.split_inclusive(may_end_line) {
        if end > start && width + text_width(word.trim_end()) > most {
            lines.push(&text[start..end]);
            start = end;
            width = 0.0;
        }
        end += word.len();
        width += text_width(word);
    }
    lines.push(&text[start..]);
    lines
}

pub fn text_width(text: &str) -> f64 {
    FONT * text.nfd().map(ems).sum::<f64>()
}

/// A character's width as a share of the font's size. Its accents have been taken off it.
fn ems(symbol: char) -> f64 {
    match symbol {
        'i' | 'j' | 'l' | 'f' | 't' | 'I' | ' ' | '.' | ',' | ':' | '\'' | '/' => 0.3,
        'r' | '-' | '(' | ')' => 0.36,
        'm' | 'w' | 'M' | 'æ' | 'ж' | 'м' | 'ф' | 'ш' | 'щ' | 'ы' | 'ю' | 'ω' | 'ψ' => {
            0.86
        }
        'W' | '@' | '%' | 'Æ' | 'Œ' | 'œ' | 'Ж' | 'Ш' | 'Щ' | 'Ы' | 'Ю' | '…' | '—' => {
            1.04
        }
        'a'..='z' | '0'..='9' => 0.57,
        '\0'..='\x7F' => 0.78,
        // The vowels and final consonants of Korean share a square with the first consonant.
        '\u{1160}'..='\u{11FF}' => 0.0,
        _ if symbol.width() == Some(0) => 0.0,
        _ if symbol.is_lowercase() => 0.64,
        _ if symbol.is_uppercase() => 0.84,
        // Hebrew and Arabic.
        '\u{590}'..='\u{6FF}' => 0.72,
        _ if symbol.is_alphabetic() => 1.02,
        _ => 1.3,
    }
}
