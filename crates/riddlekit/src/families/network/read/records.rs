//! Cutting a table into records and fields.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{ReadError, fault};
use crate::base::text::plain;

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Byte(u8),
    Spaces,
    /// Two or more spaces, so that a name may have single ones.
    Gaps,
}

/// A cursor over the rows of a text that are not blank or comments. A field is a piece of the text,
/// without its quotes and outer spaces.
#[derive(Clone)]
pub struct Records<'a> {
    pub text: &'a str,
    pub separator: Separator,
    pub at: usize,
    pub end: usize,
    /// Whether the last record was so plain that each field is a name as it stands.
    pub was_plain: bool,
}

fn is_space(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

#[inline]
fn trimmed(field: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_plain(field.as_bytes().first()) && is_plain(field.as_bytes().last()) {
        return field;
    }
    field.trim_matches(|symbol| plain(symbol).is_ascii_whitespace() || symbol.is_control())
}

/// A field as a name: with doubled quotes made single, and composed as Unicode's usual form is.
#[inline]
pub fn name(field: &str) -> Cow<'_, str> {
    let is_plain = |byte| (b' '..0x7F).contains(&byte) && byte != b'"';
    if field.bytes().all(is_plain) && !field.as_bytes().windows(2).any(|pair| pair == b"  ") {
        return field.into();
    }
    let spaced =
        |symbol: char| if symbol.is_whitespace() || symbol.is_control() { ' ' } else { symbol };
    let mut symbols: Vec<char> = field.replace("\"\"", "\"").chars().map(spaced).nfc().collect();
    symbols.dedup_by(|a, b| [*a, *b] == [' '; 2]);
    symbols.into_iter().collect()
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        Self {
            text,
            separator,
            at: text.len() - text.trim_start_matches('\u{FEFF}').len(),
            end: text.len(),
            was_plain: false,
        }
    }

    /// Reads the next record into `fields`, without its last empty ones, and gives its line.
    #[inline]
    pub fn next(&mut self, fields: &mut Vec<&'a str>) -> Result<Option<&'a str>, ReadError> {
        while self.at < self.end {
            let start = self.at;
            fields.clear();
            self.was_plain = self.separator == Separator::Spaces && self.plain_line(fields);
            if !self.was_plain {
                fields.clear();
                self.any_line(fields)?;
            }
            let line = &self.text[start..self.at];
            self.at += 1;
            if !fields.is_empty() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Reads the commonest kind of line: printable ASCII with no quote or comment, parted by spaces.
    /// Eight bytes are tested at once for the first that ends a field or is unusual.
    #[inline(always)]
    fn plain_line(&mut self, fields: &mut Vec<&'a str>) -> bool {
        const ONES: u64 = u64::MAX / 255;
        let (bytes, mut start, mut at) = (self.text.as_bytes(), self.at, self.at);
        if bytes[at] == b'/' {
            return false;
        }
        while let Some(eight) = bytes[at..].first_chunk() {
            let word = u64::from_le_bytes(*eight);
            let (low, high) = (word.wrapping_sub(ONES * u64::from(b'&')), word.wrapping_add(ONES));
            let stops = (low | high | word) & (ONES << 7);
            at += stops.trailing_zeros() as usize / 8;
            if stops == 0 {
                continue;
            }
            if !is_space(bytes[at]) && !is_line_end(bytes[at]) {
                return false;
            }
            if at > start {
                fields.push(&self.text[start..at]);
            }
            if is_line_end(bytes[at]) {
                self.at = at;
                return true;
            }
            (start, at) = (at + 1, at + 1);
        }
        false
    }

    fn skip(&mut self, test: impl Fn(&[u8]) -> bool) {
        let bytes = self.text.as_bytes();
        while self.at < bytes.len() && test(&bytes[self.at..]) {
            self.at += 1;
        }
    }

    fn any_line(&mut self, fields: &mut Vec<&'a str>) -> Result<(), ReadError> {
        let (text, separator) = (self.text, self.separator);
        let parts = move |rest: &[u8]| match separator {
            Separator::Byte(byte) => rest[0] == byte,
            Separator::Spaces => is_space(rest[0]) || rest.starts_with("\u{A0}".as_bytes()),
            Separator::Gaps => rest[0] == b'\t' || rest.starts_with(b"  "),
        };
        let is_delimited = matches!(separator, Separator::Byte(_));
        loop {
            self.skip(|rest| is_space(rest[0]) && !(is_delimited && parts(rest)));
            let (start, rest) = (self.at, &text[self.at..]);
            if !is_delimited && rest.starts_with('\u{A0}') {
                self.at += 2;
                continue;
            }
            // A heading such as `#`, or a name such as `#1`, is no comment.
            let after = rest.as_bytes().get(1..).filter(|after| !after.is_empty());
            let is_heading = is_delimited
                && after.is_some_and(|after| parts(after) || after[0].is_ascii_digit());
            let opens_comment = fields.is_empty()
                && !is_heading
                && (rest.starts_with(['#', '%']) || rest.starts_with("//"));
            if opens_comment || !is_delimited && rest.starts_with("# ") {
                self.skip(|rest| !is_line_end(rest[0]));
                break;
            }
            let quoted = rest.starts_with('"').then(|| self.quoted()).transpose()?;
            let after = self.at;
            self.skip(|rest| !parts(rest) && !is_line_end(rest[0]));
            fields.push(trimmed(
                quoted
                    .filter(|_| trimmed(&text[after..self.at]).is_empty())
                    .unwrap_or(&text[start..self.at]),
            ));
            if text.as_bytes().get(self.at).is_none_or(|&byte| is_line_end(byte)) {
                break;
            }
            self.at += usize::from(is_delimited);
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Ok(())
    }

    fn quoted(&mut self) -> Result<&'a str, ReadError> {
        let start = self.at + 1;
        self.at = start;
        loop {
            let Some(length) = self.text[self.at..].find('"') else {
                return Err(fault(
                    self.text,
                    &self.text[start - 1..start],
                    "this quotation mark is never closed",
                ));
            };
            self.at += length + 1;
            if !self.text[self.at..].starts_with('"') {
                return Ok(&self.text[start..self.at - 1]);
            }
            self.at += 1;
        }
    }

    /// Cuts off about this many bytes of whole records.
    pub fn take(&mut self, bytes: usize) -> Result<Self, ReadError> {
        let (piece, all) = (self.clone(), self.text.as_bytes());
        let target = self.end.min(self.at + bytes);
        let end = memchr::memchr2(b'\n', b'\r', &all[target..])
            .map_or(self.end, |length| target + length);
        // A quoted field may hold a line end.
        if memchr::memchr(b'"', &all[self.at..end]).is_some() {
            let mut fields = Vec::new();
            while self.at < target && self.next(&mut fields)?.is_some() {}
        } else {
            self.at = end;
        }
        Ok(Self { end: self.at.min(self.end), ..piece })
    }
}
