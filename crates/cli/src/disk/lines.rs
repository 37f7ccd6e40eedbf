//! The lines of a file that is read as it comes.

use std::io::{self, BufRead};
use std::string::FromUtf8Error;

use riddlekit::InputError;
use riddlekit::encoding::{FileError, TextStream};

/// The longest line that is kept, in bytes.
const MOST_LINE_BYTES: usize = 16 << 20;

/// Past these, a file is given up, since one that is zipped may go on like that for hours.
const MOST_SKIPPED_BYTES: usize = 256 << 20;
const MOST_BLANK_LINES: u64 = 1_000_000;

pub struct Line {
    /// Counted from 1, with blank lines.
    pub number: u64,
    /// The text, or `None` if the line is too long.
    pub text: Option<String>,
}

impl Line {
    pub fn text(&self) -> Result<&str, InputError> {
        let too_long =
            || InputError::new(format!("the line is longer than {} MB", MOST_LINE_BYTES >> 20));
        self.text.as_deref().ok_or_else(too_long)
    }
}

/// The lines of a file, which may end in LF, CR LF or CR.
pub struct Lines {
    /// The file as a message names it.
    pub name: String,
    /// The size of the file, if it has one.
    pub size: Option<u64>,
    pub bytes_read: u64,
    reader: TextStream<'static>,
    number: u64,
    /// The number of the last line that was not blank.
    filled: u64,
    after_return: bool,
}

impl Lines {
    pub fn new(name: String, size: Option<u64>, reader: TextStream<'static>) -> Self {
        Self { name, size, bytes_read: 0, reader, number: 0, filled: 0, after_return: false }
    }

    /// The text itself, for a reader of tables.
    pub fn text(&mut self) -> &mut TextStream<'static> {
        &mut self.reader
    }

    /// How the text has been decoded so far, if that is worth saying.
    pub fn note(&self) -> Option<String> {
        self.reader.note().map(|note| format!("{}: {note}", self.name))
    }

    /// Whether another line can be had without waiting for input.
    pub fn is_ready(&self) -> bool {
        let buffer = self.reader.buffer();
        let rest = buffer.strip_prefix(b"\n").filter(|_| self.after_return).unwrap_or(buffer);
        memchr::memchr2(b'\n', b'\r', rest).is_some()
    }

    /// The next line that is not blank.
    pub fn read_filled(&mut self) -> Result<Option<Line>, InputError> {
        loop {
            match self.read()? {
                Some(line) if line.text.as_ref().is_some_and(|text| text.trim().is_empty()) => {}
                line => return Ok(line),
            }
        }
    }

    pub fn read(&mut self) -> Result<Option<Line>, InputError> {
        let (mut bytes, mut length) = (Vec::new(), 0);
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                filled => filled.map_err(|error| FileError::Io(error).in_file(&self.name))?,
            };
            if buffer.is_empty() && length == 0 {
                return Ok(None);
            }
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let piece = &buffer[..end.unwrap_or(buffer.len())];
            length += piece.len();
            if length <= MOST_LINE_BYTES {
                bytes.extend_from_slice(piece);
            } else if length > MOST_SKIPPED_BYTES {
                let most = MOST_SKIPPED_BYTES >> 20;
                return self.give_up(self.number, &format!("the line has no end within {most} MB"));
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let (used, finished) =
                (end.map_or(buffer.len(), |end| end + 1), end.is_some() || buffer.is_empty());
            self.reader.consume(used);
            self.bytes_read += used as u64;
            if finished {
                self.number += 1;
                let mended =
                    |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into();
                let text = (length <= MOST_LINE_BYTES)
                    .then(|| String::from_utf8(bytes).unwrap_or_else(mended));
                if text.as_ref().is_none_or(|text| !text.trim().is_empty()) {
                    self.filled = self.number;
                } else if self.number - self.filled > MOST_BLANK_LINES {
                    let message = format!("more than {MOST_BLANK_LINES} blank lines start here");
                    return self.give_up(self.filled, &message);
                }
                return Ok(Some(Line { number: self.number, text }));
            }
        }
    }

    fn give_up<T>(&self, after_line: u64, message: &str) -> Result<T, InputError> {
        Err(InputError::new(format!("{}, line {}: {message}", self.name, after_line + 1)))
    }
}
