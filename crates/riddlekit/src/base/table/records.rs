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

    /// The byte between two fields, if it is a space or one of the [delimiters](Self::DELIMITERS).
    #[inline(always)]
    pub fn usual_byte(self) -> Option<u8> {
        match self {
            Self::Spaces => Some(b' '),
            Self::Byte(byte @ (b',' | b'|' | b';' | b'\t')) => Some(byte),
            _ => None,
        }
    }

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
    /// How many fields the last record had with its last empty ones, unless it was plain and spaced.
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

/// The first byte from `at` on that is the delimiter, comes before `&`, or is not printable ASCII. Eight
/// are tested at once, so the last few of a text are never found.
#[inline(always)]
fn next_stop(bytes: &[u8], mut at: usize, delimiter: Option<u8>) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    loop {
        let word = u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?);
        // A borrow or a carry spoils only the bytes after the first stop.
        let (low, high) = (word.wrapping_sub(ONES * u64::from(b'&')), word.wrapping_add(ONES));
        let equal =
            delimiter.map_or(0, |byte| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES));
        let stops = (low | high | equal | word) & (ONES << 7);
        if stops != 0 {
            return Some(at + stops.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
}

/// The closing byte or the line end after some words of printable ASCII, with no quote among them,
/// and with single spaces between them.
#[inline(always)]
fn end_of_words(bytes: &[u8], mut at: usize, closing: u8) -> Option<usize> {
    loop {
        at = next_stop(bytes, at, Some(closing))?;
        let starts_word = |&byte: &u8| byte.is_ascii_graphic() && byte != closing;
        match bytes[at] {
            byte if byte == closing || is_line_end(byte) => return Some(at),
            b' ' if bytes.get(at + 1).is_some_and(starts_word) => at += 1,
            b'!' | b'#' | b'$' | b'%' => at += 1,
            _ => return None,
        }
    }
}

/// A field without the spaces, control codes and characters of no width at its ends.
#[inline]
pub fn trimmed(field: &str) -> &str {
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
            self.was_plain = match self.separator.usual_byte() {
                Some(b' ') => self.plain_spaced_line(fields).is_some(),
                Some(delimiter) => self.plain_delimited_line(delimiter, fields).is_some(),
                None => false,
            };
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

    /// The next record, if it is three words of printable ASCII with one byte between them, which is the
    /// separator's [usual one](Separator::usual_byte). Otherwise the cursor stays where it is.
    #[inline(always)]
    pub fn next_triple(&mut self, separator: u8) -> Option<[&'a str; 3]> {
        let (text, bytes, mut start) = (self.text, self.text.as_bytes(), self.at);
        // This is the second half of a CR LF, or a blank line.
        while bytes.get(start) == Some(&b'\n') {
            start += 1;
        }
        if start >= self.end || matches!(bytes[start], b'/' | b'`' | b'|') {
            return None;
        }
        let end_of_word = |at| next_stop(bytes, at, Some(separator)).filter(|&end| end > at);
        let first = end_of_word(start).filter(|&end| bytes[end] == separator)?;
        let second = end_of_word(first + 1).filter(|&end| bytes[end] == separator)?;
        let third = end_of_word(second + 1).filter(|&end| is_line_end(bytes[end]))?;
        self.at = third + 1;
        Some([&text[start..first], &text[first + 1..second], &text[second + 1..third]])
    }

    /// Reads the commonest kind of line: printable ASCII with no quote or comment, separated by spaces.
    #[inline(always)]
    fn plain_spaced_line(&mut self, fields: &mut Vec<&'a str>) -> Option<()> {
        let (bytes, mut start) = (self.text.as_bytes(), self.at);
        if matches!(bytes[start], b'/' | b'`' | b'|') {
            return None;
        }
        loop {
            let end = next_stop(bytes, start, None)?;
            if end > start {
                fields.push(&self.text[start..end]);
            }
            if is_line_end(bytes[end]) {
                self.at = end;
                return Some(());
            }
            start = is_space(bytes[end]).then_some(end + 1)?;
        }
    }

    /// The same between delimiters, where a field may have single spaces inside, and quotes around it.
    #[inline(always)]
    fn plain_delimited_line(&mut self, delimiter: u8, fields: &mut Vec<&'a str>) -> Option<()> {
        let (bytes, mut start) = (self.text.as_bytes(), self.at);
        if matches!(bytes[start], b'/' | b'`' | b'|' | b'#' | b'%' | b' ') {
            return None;
        }
        loop {
            while *bytes.get(start)? == b' ' {
                start += 1;
            }
            let is_quoted = bytes[start] == b'"';
            let end = if is_quoted {
                let closing = end_of_words(bytes, start + 1, b'"')?;
                (bytes[closing] == b'"' && bytes[start + 1] != b' ').then_some(())?;
                fields.push(&self.text[start + 1..closing]);
                closing + 1
            } else {
                let end = end_of_words(bytes, start, delimiter)?;
                fields.push(&self.text[start..end]);
                end
            };
            if is_line_end(*bytes.get(end)?) {
                self.at = end;
                self.drop_last_empty(fields);
                return Some(());
            }
            start = (bytes[end] == delimiter).then_some(end + 1)?;
        }
    }

    #[inline(always)]
    fn drop_last_empty(&mut self, fields: &mut Vec<&'a str>) {
        self.width = fields.len();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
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
        self.drop_last_empty(fields);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::base::text::span_in;

    #[test]
    fn a_plain_delimited_line_is_cut_as_any_line_is() {
        let usual = ["a", "York", "1234567", ",", ",", ";", "\t", "|", " ", "\"", "\"a, b\"", "\n"];
        let rare = ["#", "%", "//", "```", "---", "$", "!", "é", "\r", "\x7F", "\0", "\"\""];
        let (mut random, mut plain_lines) = (Random::new(1), 0);
        for _ in 0..100_000 {
            let mut text = String::new();
            for _ in 0..random.below(8) {
                text += if random.below(6) == 0 { rare } else { usual }[random.below(12)];
            }
            text += "\nthe next line";
            let delimiter = b",;|\t"[random.below(4)];
            let mut quick = Records::new(&text, Separator::Byte(delimiter));
            let (mut slow, mut fields, mut expected) = (quick.clone(), Vec::new(), Vec::new());
            if quick.plain_delimited_line(delimiter, &mut fields).is_some() {
                slow.any_line(&mut expected).unwrap();
                let spans = |all: &[&str]| {
                    all.iter().map(|field| span_in(&text, field)).collect::<Vec<_>>()
                };
                assert_eq!(spans(&fields), spans(&expected), "{text:?}");
                assert_eq!((quick.at, quick.width), (slow.at, slow.width), "{text:?}");
                let is_name = |field: &&str| !field.contains('"') && !field.contains("  ");
                assert!(fields.iter().all(is_name), "{text:?}");
                plain_lines += 1;
            }
        }
        assert!(plain_lines > 20_000, "{plain_lines}");
    }

    #[test]
    fn a_triple_is_the_record_that_comes_next() {
        let words =
            ["a", "n123456", "a-rather-long-name", "7", "", "/", "//", "#", "|", "é", "\"", " "];
        let (mut random, mut triples) = (Random::new(2), 0);
        for _ in 0..50_000 {
            let separator = Separator::DELIMITERS.get(random.below(5)).copied();
            let separator = separator.unwrap_or(Separator::Spaces);
            let byte = separator.usual_byte().unwrap();
            let mut word = || [4, 12].map(|bound| words[random.below(bound)]);
            let [a, b, c] = [word()[1..].concat(), word()[0].to_owned(), word().concat()];
            let (between, end) = (char::from(byte), ["\n", "\r\n", "\r", ",\n"][random.below(4)]);
            let text = format!("{a}{between}{b}{between}{c}{end}the next line");
            let mut quick = Records::new(&text, separator);
            let (mut slow, mut fields) = (quick.clone(), Vec::new());
            if let Some(triple) = quick.next_triple(byte) {
                slow.any_line(&mut fields).unwrap();
                assert_eq!((&triple[..], quick.at), (&fields[..], slow.at + 1));
                triples += 1;
            }
        }
        assert!(triples > 5000, "{triples}");
    }
}
