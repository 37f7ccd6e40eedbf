//! Reading files and standard input, in the encodings that people save them in.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use rayon::prelude::*;
use riddlekit::InputError;
use riddlekit::encoding::{self, FileError, FileOptions, TextStream};

use crate::failure::{Failure, Place, spelled};

/// The longest line that is kept, in bytes.
pub const MOST_LINE_BYTES: usize = 16 << 20;

/// Past these, a file is given up, since one that is zipped may go on like that for hours.
const MOST_SKIPPED_BYTES: usize = 256 << 20;
const MOST_BLANK_LINES: u64 = 1_000_000;

const LEAST_SHARED_BYTES: u64 = 16 << 20;

pub struct Line {
    /// Counted from 1, with blank lines.
    pub number: u64,
    /// The text, or `None` if the line is too long.
    pub text: Option<String>,
}

impl Line {
    pub fn text(&self) -> Result<&str, Failure> {
        let too_long =
            || Failure::new(format!("the line is longer than {} MB", MOST_LINE_BYTES >> 20));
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
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (name, size, source) = open(path)?;
        Self::new(name, size, source)
    }

    pub fn new(name: String, size: Option<u64>, source: Source) -> Result<Self, Failure> {
        let reader = TextStream::new(source, &FileOptions::default())
            .map_err(|error| unreadable(&name, &error))?;
        Ok(Self { name, size, bytes_read: 0, reader, number: 0, filled: 0, after_return: false })
    }

    /// Whether another line can be had without waiting for input.
    pub fn is_ready(&self) -> bool {
        let buffer = self.reader.buffer();
        let rest = buffer.strip_prefix(b"\n").filter(|_| self.after_return).unwrap_or(buffer);
        memchr::memchr2(b'\n', b'\r', rest).is_some()
    }

    /// The next line that is not blank.
    pub fn read_filled(&mut self) -> Result<Option<Line>, Failure> {
        loop {
            match self.read()? {
                Some(line) if line.text.as_ref().is_some_and(|text| text.trim().is_empty()) => {}
                line => return Ok(line),
            }
        }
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
                let text = (length <= MOST_LINE_BYTES)
                    .then(|| String::from_utf8_lossy(&bytes).into_owned());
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

    fn give_up<T>(&self, after_line: u64, message: &str) -> Result<T, Failure> {
        Err(Failure::new(format!("{}, line {}: {message}", self.name, after_line + 1)))
    }
}

type Source = Box<dyn Read>;

/// The name, the size if it is that of the text, and the bytes of a file, or of standard input for `-`.
fn open(path: &Path) -> Result<(String, Option<u64>, Source), Failure> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), None, Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let mut file = BufReader::new(File::open(path).map_err(|error| unreadable(&name, &error))?);
    let is_packed =
        encoding::is_packed(file.fill_buf().map_err(|error| unreadable(&name, &error))?);
    let data = file.get_ref().metadata().ok().filter(|data| data.is_file() && !is_packed);
    Ok((name, data.map(|data| data.len()), Box::new(file)))
}

/// A whole file, unzipped and decoded, with LF for every line end.
pub struct Text {
    /// The file as a message names it.
    pub name: String,
    pub text: String,
}

impl Text {
    pub fn read(path: &Path, most_bytes: usize) -> Result<Self, Failure> {
        let (name, text) = read_within(path, most_bytes)?;
        let too_long = || Failure::new(format!("{name} is longer than {} MB", most_bytes >> 20));
        Ok(Self { text: text.ok_or_else(too_long)?, name })
    }

    /// The same, but a longer text is `None` and no error.
    pub fn read_within(path: &Path, most_bytes: u64) -> Result<Option<Self>, Failure> {
        let most_bytes = usize::try_from(most_bytes).unwrap_or(usize::MAX);
        read_within(path, most_bytes).map(|(name, text)| text.map(|text| Self { name, text }))
    }

    /// An error that the library found in the text, with the file and the line.
    pub fn fault(&self, error: InputError) -> Failure {
        let Some((span, line)) = error.span().zip(error.clone().within(&self.text).line()) else {
            return Failure::new(format!("{}: {}", self.name, spelled(&error)));
        };
        let start = self.text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let end =
            self.text[span.end..].find('\n').map_or(self.text.len(), |length| span.end + length);
        let place = Place {
            text: self.text[start..end].to_owned(),
            span: span.start - start..span.end - start,
            line,
        };
        Failure::Invalid {
            message: format!("{}, line {line}: {}", self.name, spelled(&error)),
            place: Some(place).filter(|it| it.text.len() < 1 << 16),
        }
    }
}

fn read_within(path: &Path, most_bytes: usize) -> Result<(String, Option<String>), Failure> {
    let (name, size, source) = open(path)?;
    let options = FileOptions::default();
    let file = match size {
        Some(size) if size > most_bytes as u64 => Err(FileError::TooLong),
        Some(size @ LEAST_SHARED_BYTES..) => read_on_all_threads(path, size as usize)
            .map_err(FileError::Io)
            .and_then(|bytes| encoding::decode(bytes, &options, most_bytes)),
        _ => encoding::read(source, &options, most_bytes),
    };
    match file {
        Ok(file) => Ok((name, Some(file.text))),
        Err(FileError::TooLong) => Ok((name, None)),
        Err(error) => Err(unreadable(&name, &error)),
    }
}

/// Most of the time of reading a large file goes on fresh memory, which threads can share.
fn read_on_all_threads(path: &Path, size: usize) -> io::Result<Vec<u8>> {
    const PIECE: usize = 4 << 20;
    let mut bytes = vec![0; size];
    bytes.par_chunks_mut(PIECE).enumerate().try_for_each(|(index, piece)| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start((index * PIECE) as u64))?;
        file.read_exact(piece)
    })?;
    Ok(bytes)
}

fn unreadable(name: &str, error: &dyn std::error::Error) -> Failure {
    Failure::new(format!("cannot read {name}: {error}"))
}
