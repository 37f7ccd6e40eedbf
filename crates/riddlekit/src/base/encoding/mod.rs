//! Turning a file into text: gzipped or not, in any encoding, with any line ends, or a workbook.
//!
//! ```
//! use riddlekit::encoding::{self, FileOptions};
//!
//! let saved = b"Z\xFCrich,Bern,95\r\n";
//! let file = encoding::read(&saved[..], &FileOptions::default(), 1 << 20)?;
//! assert_eq!(file.text, "Zürich,Bern,95\n");
//! assert_eq!(file.note.as_deref(), Some("read as windows-1252"));
//! # Ok::<(), encoding::FileError>(())
//! ```

mod long;
mod stream;
mod workbook;

use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

#[doc(hidden)]
pub use self::long::{LongText, Stored};
pub use self::stream::TextStream;
use super::text::quoted;
use crate::InputError;

const GZIP: &[u8] = &[0x1F, 0x8B];
const ZIP: &[u8] = b"PK\x03\x04";

/// How the files of office programs start: in the older binary form, as PDF or as RTF.
const DOCUMENTS: [&[u8]; 3] = [b"\xD0\xCF\x11\xE0", b"%PDF", br"{\rtf"];

/// The detector is slow, and is sure long before this.
const MOST_DETECTED_BYTES: usize = 1 << 18;

/// A text encoding, by any of its usual names: `utf-8`, `cp1251`, `latin2`, `gbk`, `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        // Python and Windows spell some names in their own ways.
        let dashed = name.trim().to_lowercase().replace('_', "-");
        let label = match dashed.as_str() {
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "latin-1" => "latin1",
            "mac-roman" | "macroman" => "macintosh",
            "utf-8-sig" => "utf-8",
            "utf-16-le" => "utf-16le",
            "utf-16-be" => "utf-16be",
            other => other,
        };
        let known = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known(label).or_else(|| known(name)).map(Self).ok_or_else(|| {
            let examples = "utf-8, windows-1252, gbk or shift_jis";
            InputError::new(format!("{} is not an encoding, such as {examples}", quoted(name)))
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

/// What to take as given about a file. The default works it out from the bytes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FileOptions {
    /// The encoding of a text that has no byte order mark.
    pub encoding: Option<Encoding>,
    /// The sheet of a workbook, by its name or its number from 1.
    pub sheet: Option<String>,
    /// Whether a workbook's formula that uses no other cell, such as `=(7-1)*(9-5)`, is read as it
    /// was typed, and not as its value.
    pub formulas: bool,
}

/// The text of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// It has LF for every line end, and no byte order mark. A workbook's sheet is CSV, with one
    /// line for each row.
    pub text: String,
    /// Names the encoding, if that was detected and is not Unicode: `read as windows-1251`.
    pub note: Option<String>,
}

/// Why a file gave no text.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// It could not be read or unzipped.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its content is at fault.
    #[error(transparent)]
    Invalid(#[from] InputError),
    /// It unpacks to more bytes than were allowed.
    #[error("the file is too long")]
    TooLong,
}

/// The text of a whole source, which may unpack to `most_bytes`.
pub fn read(
    source: impl Read,
    options: &FileOptions,
    most_bytes: usize,
) -> Result<Decoded, FileError> {
    decode(read_within(source, most_bytes)?, options, most_bytes)
}

/// As [`read`], for bytes that are at hand. UTF-8 stays where it is, and is not copied.
pub fn decode(
    mut bytes: Vec<u8>,
    options: &FileOptions,
    most_bytes: usize,
) -> Result<Decoded, FileError> {
    if bytes.starts_with(GZIP) {
        bytes = read_within(MultiGzDecoder::new(&bytes[..]), most_bytes)?;
    }
    if bytes.len() > most_bytes {
        return Err(FileError::TooLong);
    }
    if bytes.starts_with(ZIP) {
        let text = workbook::as_csv(&bytes, options, most_bytes)?;
        return Ok(Decoded { text, note: None });
    }
    let (stated, mark_length) = stated_encoding(&bytes, options)?;
    bytes.drain(..mark_length);
    let (text, note) = match stated {
        Some(encoding) if encoding != UTF_8 => (transcoded(&bytes, encoding)?, None),
        _ => match String::from_utf8(with_line_feeds(bytes)) {
            Ok(text) => return Ok(Decoded { text, note: None }),
            Err(error) => {
                let encoding = stated.unwrap_or_else(|| detected(error.as_bytes()));
                (transcoded(error.as_bytes(), encoding)?, Some(note_of(encoding)))
            }
        },
    };
    let text = String::from_utf8(with_line_feeds(text.into_bytes()));
    Ok(Decoded { text: text.expect("only line ends were changed"), note })
}

/// Whether a file that starts with these four bytes is zipped or is UTF-16, so that its size is not
/// that of its text.
pub fn is_packed(start: &[u8]) -> bool {
    let is_wide = encoding_rs::Encoding::for_bom(start).is_some_and(|(marked, _)| marked != UTF_8);
    start.starts_with(GZIP) || start.starts_with(ZIP) || is_wide
}

fn read_within(mut source: impl Read, most_bytes: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    while bytes.len() <= most_bytes {
        // The room doubles, but never goes past the limit.
        let more = bytes.len().max(1 << 16).min((most_bytes - bytes.len()).saturating_add(1));
        bytes.try_reserve_exact(more).map_err(io::Error::from)?;
        if source.by_ref().take(more as u64).read_to_end(&mut bytes)? < more {
            return Ok(bytes);
        }
    }
    Err(FileError::TooLong)
}

/// The encoding that a byte order mark or the options state, and the length of the mark.
fn stated_encoding(
    start: &[u8],
    options: &FileOptions,
) -> Result<(Option<&'static encoding_rs::Encoding>, usize), InputError> {
    if DOCUMENTS.iter().any(|mark| start.starts_with(mark)) {
        let message = "it is a document or an old kind of workbook: save it as xlsx, CSV or text";
        return Err(InputError::new(message));
    }
    if options.sheet.is_some() {
        return Err(InputError::new("the file is text, and has no sheets").about("sheet"));
    }
    match (encoding_rs::Encoding::for_bom(start), options.encoding) {
        (Some((marked, length)), _) => Ok((Some(marked), length)),
        (None, Some(given)) => Ok((Some(given.0), 0)),
        (None, None) => match start.iter().take(4).position(|&byte| byte == 0) {
            Some(at) => Err(InputError::new("it is not text, unless it is unmarked UTF-16")
                .give_as("encoding", if at % 2 == 0 { UTF_16BE } else { UTF_16LE }.name())),
            None => Ok((None, 0)),
        },
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The encoding of bytes that are not all UTF-8. It is UTF-8 still if half of the telling lines
/// are, since any other encoding would garble those.
fn detected(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut room, mut lead_of_utf8) = (MOST_DETECTED_BYTES, 0isize);
    let mut has_words = false;
    for line in bytes.split_inclusive(is_line_end).filter(|line| !line.is_ascii()) {
        lead_of_utf8 += if str::from_utf8(line).is_ok() { 1 } else { -1 };
        let fed = &line[..line.len().min(room)];
        if !fed.is_empty() {
            detector.feed(fed, false);
            has_words |= fed.windows(2).any(is_in_word);
            room -= fed.len();
        }
    }
    match (lead_of_utf8, has_words) {
        (0.., _) => UTF_8,
        (_, true) => detector.guess(None, Utf8Detection::Deny),
        (_, false) => WINDOWS_1252,
    }
}

/// Whether two bytes show a letter beyond ASCII. The detector weighs words, and makes
/// letters of signs that stand alone, as in `£5` and `3×8`.
fn is_in_word(pair: &[u8]) -> bool {
    let is_sign = |byte: &u8| b"\x80\x96\xA0\xA3\xB0\xD7\xF7".contains(byte);
    let is_letter = |byte: &u8| !byte.is_ascii() || byte.is_ascii_alphabetic();
    pair.iter().any(|byte| !byte.is_ascii() && !is_sign(byte))
        || !pair.is_ascii() && pair.iter().all(is_letter)
}

fn note_of(encoding: &'static encoding_rs::Encoding) -> String {
    format!("read as {}", encoding.name())
}

fn transcoded(
    bytes: &[u8],
    encoding: &'static encoding_rs::Encoding,
) -> Result<String, InputError> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut text, mut rest) = (String::new(), bytes);
    loop {
        text.reserve(rest.len() + 16);
        let (result, read) = decoder.decode_to_string_without_replacement(rest, &mut text, true);
        rest = &rest[read..];
        match result {
            DecoderResult::InputEmpty => return Ok(text),
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => {
                let error = InputError::new(format!("this line is not {}", encoding.name()));
                return Err(error.on_line(super::text::line_after(&text)).give("encoding"));
            }
        }
    }
}

fn with_line_feeds(mut bytes: Vec<u8>) -> Vec<u8> {
    if memchr::memchr(b'\r', &bytes).is_none() {
        return bytes;
    }
    let mut after_return = false;
    bytes.retain_mut(|byte| {
        let is_second_half = std::mem::replace(&mut after_return, *byte == b'\r') && *byte == b'\n';
        *byte = if after_return { b'\n' } else { *byte };
        !is_second_half
    });
    bytes
}
