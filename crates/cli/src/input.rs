//! Reading files and standard input, in the encodings that people save them in.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use riddlekit::InputError;

use crate::failure::Failure;

/// The longest line that is kept, in bytes.
pub const MOST_LINE_BYTES: usize = 16 << 20;

pub struct Line {
    /// Counted from 1, with blank lines.
    pub number: u64,
    /// The text, or `None` if the line is too long.
    pub text: Option<String>,
}

/// The lines of a file, which may end in LF, CR LF or CR.
pub struct Lines {
    /// The file as a message names it.
    pub name: String,
    /// The size of the file, if it has one.
    pub size: Option<u64>,
    pub bytes_read: u64,
    reader: BufReader<Box<dyn Read>>,
    number: u64,
    after_return: bool,
}

impl Lines {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (name, size, source): (_, _, Box<dyn Read>) = if path == Path::new("-") {
            ("standard input".to_owned(), None, Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
            let size = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
            (name, size, Box::new(file))
        };
        // A byte order mark tells UTF-16, which is turned into UTF-8.
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let reader = BufReader::with_capacity(1 << 18, Box::new(decoded) as Box<dyn Read>);
        Ok(Self { name, size, bytes_read: 0, reader, number: 0, after_return: false })
    }

    /// Whether another line can be had without waiting for input.
    pub fn is_ready(&self) -> bool {
        let buffer = self.reader.buffer();
        let rest = buffer.strip_prefix(b"\n").filter(|_| self.after_return).unwrap_or(buffer);
        memchr::memchr2(b'\n', b'\r', rest).is_some()
    }

    pub fn read(&mut self) -> Result<Option<Line>, Failure> {
        let (mut bytes, mut length) = (Vec::new(), 0);
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                filled => filled.map_err(|error| unreadable(&self.name, &error))?,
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
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let (used, finished) =
                (end.map_or(buffer.len(), |end| end + 1), end.is_some() || buffer.is_empty());
            self.reader.consume(used);
            self.bytes_read += used as u64;
            if finished {
                self.number += 1;
                let text = (length <= MOST_LINE_BYTES).then(|| decode(bytes));
                return Ok(Some(Line { number: self.number, text }));
            }
        }
    }
}

/// A whole file, with LF for every line end.
pub struct Text {
    /// The file as a message names it.
    pub name: String,
    pub text: String,
}

impl Text {
    pub fn read(path: &Path, most_bytes: usize) -> Result<Self, Failure> {
        let (mut lines, mut text) = (Lines::open(path)?, String::new());
        while let Some(line) = lines.read()? {
            let Some(line) = line.text.filter(|line| text.len() + line.len() <= most_bytes) else {
                let message = format!("{}, line {}: the file is too long", lines.name, line.number);
                return Err(Failure::new(message));
            };
            text.extend([&line, "\n"]);
        }
        Ok(Self { name: lines.name, text })
    }

    /// An error that the library found in the text, with the file and the line.
    pub fn fault(&self, error: InputError) -> Failure {
        let line = error.span().map(|span| 1 + self.text[..span.start].matches('\n').count());
        let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
        let place = error.span().map(|span| (self.text.clone(), span));
        Failure::Invalid { message: format!("{}{line}: {error}", self.name), place }
    }
}

/// UTF-8, or failing that Windows-1252, in which any bytes are text.
fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        encoding_rs::WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
    })
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::new(format!("cannot read {name}: {error}"))
}
