//! Cutting a table into records and fields.

use crate::InputError;
use crate::base::text::plain;

/// What a spreadsheet writes in a cell that it cannot work out. These are no comments.
pub const CELL_ERRORS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Byte(u8),
    Spaces,
    /// Two or more spaces, so that a name may have single ones.
    Gaps,
}

impl Separator {
    /// From the likeliest to be part of a cell to the least.
    pub const DELIMITERS: [Self; 4] =
        [Self::Byte(b','), Self::Byte(b'|'), Self::Byte(b';'), Self::Byte(b'\t')];

    /// The separator that a spreadsheet named in a first line of its own, as `sep=;`.
    pub fn stated_in(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(['\u{FEFF}', '"']);
        let byte = text.strip_prefix("sep=")?.bytes().next()?;
        (byte.is_ascii_punctuation() || byte == b'\t').then_some(Self::Byte(byte))
    }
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
    /// How many fields the last record had with its last empty ones, unless it was plain.
    pub width: usize,
    /// Whether a line such as `#A,B,5` is a record. With a space after the mark it never is.
    pub reads_marked_lines: bool,
    /// Whether comments and the lines of Markdown are records too.
    pub reads_every_line: bool,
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

/// An error at a piece of a text. A piece from elsewhere gives it no place.
pub fn fault_at(text: &str, piece: &str, message: impl Into<String>) -> InputError {
    let start = piece.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    let error = InputError::new(message);
    if start <= text.len() { error.at(start..start + piece.len()) } else { error }
}

/// Whether a line starts as a comment does.
pub fn is_marked(line: &str) -> bool {
    let line = line.trim_start_matches(' ');
    line.starts_with(['#', '%']) || line.starts_with("//")
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        let at = match Separator::stated_in(text) {
            Some(_) => text.find(['\n', '\r']).unwrap_or(text.len()),
            None => text.len() - text.trim_start_matches('\u{FEFF}').len(),
        };
        let end = text.len();
        Self {
            text,
            separator,
            at,
            end,
            was_plain: false,
            width: 0,
            reads_marked_lines: false,
            reads_every_line: false,
        }
    }

    /// Reads the next record into `fields`, without its last empty ones, and gives its line.
    #[inline]
    pub fn next(&mut self, fields: &mut Vec<&'a str>) -> Result<Option<&'a str>, InputError> {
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

    /// Reads the commonest kind of line: printable ASCII with no quote or comment, separated by spaces.
    /// Eight bytes are tested at once for the first that ends a field or is unusual.
    #[inline(always)]
    fn plain_line(&mut self, fields: &mut Vec<&'a str>) -> bool {
        const ONES: u64 = u64::MAX / 255;
        let (bytes, mut start, mut at) = (self.text.as_bytes(), self.at, self.at);
        if matches!(bytes[at], b'/' | b'`' | b'|') {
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

    fn any_line(&mut self, fields: &mut Vec<&'a str>) -> Result<(), InputError> {
        let (text, separator) = (self.text, self.separator);
        let separates = move |rest: &[u8]| match separator {
            Separator::Byte(byte) => rest[0] == byte,
            Separator::Spaces => is_space(rest[0]) || rest.starts_with("\u{A0}".as_bytes()),
            Separator::Gaps => rest[0] == b'\t' || rest.starts_with(b"  "),
        };
        let is_delimited = matches!(separator, Separator::Byte(_));
        loop {
            self.skip(|rest| is_space(rest[0]) && !(is_delimited && separates(rest)));
            let (start, rest) = (self.at, &text[self.at..]);
            if !is_delimited && rest.starts_with('\u{A0}') {
                self.at += 2;
                continue;
            }
            let opens_comment = fields.is_empty() && is_marked(rest) && {
                let after = rest.trim_start_matches(['#', '%', '/']).as_bytes();
                let is_word = after.first().is_some_and(|byte| !byte.is_ascii_whitespace());
                // A column of row numbers may be headed `#`.
                let is_heading = is_delimited && rest.len() > 1 && separates(&rest.as_bytes()[1..]);
                let is_error = CELL_ERRORS.iter().any(|error| rest.starts_with(error));
                !(is_heading || is_error || is_word && self.reads_marked_lines)
            };
            // Markdown puts a fence around a pasted table, or a rule under its headings.
            let is_markdown = fields.is_empty()
                && rest.starts_with(['`', '|'])
                && (rest.starts_with("```")
                    || rest.trim_start_matches(['|', ' ', ':']).starts_with("---"));
            let is_skipped =
                opens_comment || is_markdown || !is_delimited && rest.starts_with("# ");
            if is_skipped && !self.reads_every_line {
                self.skip(|rest| !is_line_end(rest[0]));
                break;
            }
            let quoted = rest.starts_with('"').then(|| self.quoted()).transpose()?;
            let after = self.at;
            self.skip(|rest| !separates(rest) && !is_line_end(rest[0]));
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
        self.width = fields.len();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Ok(())
    }

    fn quoted(&mut self) -> Result<&'a str, InputError> {
        let start = self.at + 1;
        self.at = start;
        loop {
            let Some(length) = self.text[self.at..].find('"') else {
                return Err(fault_at(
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
    pub fn take(&mut self, bytes: usize) -> Result<Self, InputError> {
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
