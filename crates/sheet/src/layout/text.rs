//! Styles of text, and its width. The layout reads no font, so that it is the same with and
//! without one.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::canvas::{BLACK, Ink};
use super::powers::SUPERSCRIPTS;

/// The advances of DejaVu Sans from the space to the tilde, in hundredths of the size. Few other
/// fonts are as wide.
const REGULAR: [u8; 95] = [
    32, 40, 46, 84, 64, 95, 78, 27, 39, 39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 53, 100, 68, 69, 70, 77, 63, 58, 77, 75, 29, 29, 66, 56, 86, 75,
    79, 60, 79, 69, 63, 61, 73, 68, 99, 69, 61, 69, 39, 34, 39, 84, 50, 50, 61, 63, 55, 63, 62, 35,
    63, 63, 28, 28, 58, 28, 97, 63, 61, 63, 63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84,
];

const BOLD: [u8; 95] = [
    35, 46, 52, 84, 70, 100, 87, 31, 46, 46, 52, 84, 38, 42, 38, 37, 70, 70, 70, 70, 70, 70, 70,
    70, 70, 70, 40, 40, 84, 84, 84, 58, 100, 77, 76, 73, 83, 68, 68, 82, 84, 37, 37, 77, 64, 100,
    84, 85, 73, 85, 77, 72, 68, 81, 77, 110, 77, 72, 73, 46, 37, 46, 84, 50, 50, 67, 72, 59, 72,
    68, 44, 72, 71, 34, 34, 67, 34, 104, 71, 69, 72, 72, 49, 60, 48, 71, 65, 92, 65, 65, 58, 71,
    37, 71, 84,
];

/// Whether a character is in one of the ranges that the font has whole.
pub fn is_in_font(symbol: char) -> bool {
    let is_letter = matches!(symbol, ' '..='\u{24F}' | 'Ά'..='ώ' | 'Ѐ'..='ӿ' | 'Ḁ'..='ỹ');
    is_letter && !symbol.is_control() || matches!(symbol, '‐'..='…' | '€' | '−' | '√')
}

/// The pieces between which a line may end. `D = 8` is one, and so is an exponent in brackets.
pub fn words(text: &str) -> Vec<&str> {
    let (mut words, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, symbol) in text.char_indices() {
        let (before, after) = text.split_at(at);
        match symbol {
            '(' if depth > 0 || before.ends_with(['^', '√']) => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ' ' if depth == 0 && !before.ends_with('=') && !after.starts_with(" =") => {
                words.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    words.push(&text[start..]);
    words
}

/// Which part of a text stands at its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub size: f32,
    pub is_bold: bool,
    pub ink: Ink,
    pub anchor: Anchor,
}

impl Type {
    pub const fn regular(size: f32) -> Self {
        Self { size, is_bold: false, ink: BLACK, anchor: Anchor::Start }
    }

    pub const fn bold(size: f32) -> Self {
        Self { is_bold: true, ..Self::regular(size) }
    }

    pub const fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: Anchor::Middle, ..self }
    }

    pub const fn flush_right(self) -> Self {
        Self { anchor: Anchor::End, ..self }
    }

    /// Exact for Latin letters and the signs of arithmetic, and generous for the rest.
    pub fn width(self, text: &str) -> f32 {
        let table = if self.is_bold { &BOLD } else { &REGULAR };
        let advance = |symbol: char| match symbol {
            ' '..='~' => table[symbol as usize - 32].into(),
            '−' | '×' | '÷' => 84,
            '√' => 67,
            '–' | '·' | '‘' | '’' => 50,
            _ if SUPERSCRIPTS.contains(&symbol) => 40 + 4 * u32::from(self.is_bold),
            _ if is_combining_mark(symbol) => 0,
            _ if symbol.is_lowercase() && !self.is_bold => 75,
            _ => 100,
        };
        text.nfd().map(advance).sum::<u32>() as f32 * self.size / 100.0
    }

    /// The same, made smaller if the text would else be wider than `width`.
    pub fn within(self, text: &str, width: f32) -> Self {
        Self { size: self.size * (width / self.width(text)).min(1.0), ..self }
    }

    /// Lines of whole [`words`].
    pub fn paragraph(self, text: &str, width: f32) -> Vec<String> {
        self.wrap(words(text), " ", width)
    }

    /// Lines of whole pieces, with `joint` between those that share a line.
    pub fn wrap<'a>(
        self,
        pieces: impl IntoIterator<Item = &'a str>,
        joint: &str,
        width: f32,
    ) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for piece in pieces {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line}{joint}{piece}")) <= width => {
                    line.extend([joint, piece]);
                }
                _ => lines.push(piece.to_owned()),
            }
        }
        lines
    }
}
