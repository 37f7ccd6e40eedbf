//! Reading text as people save it: gzipped or not; in UTF-8, UTF-16 or Windows-1252; with any line ends.
//!
//! ```
//! let saved = b"Z\xFCrich,Bern,95\r\n";
//! let text = riddlekit::encoding::read(&saved[..], 1 << 20)?;
//! assert_eq!(text.as_deref(), Some("Zürich,Bern,95\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

const GZIP: &[u8] = &[0x1F, 0x8B];

/// How the files of office programs start: zipped, in the older binary form, as PDF or as RTF.
const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"%PDF-", br"{\rtf"];

/// A whole text with LF for every line end, or `None` if it unpacks to more than `most_bytes`.
pub fn read(source: impl Read, most_bytes: usize) -> io::Result<Option<String>> {
    let (mut source, mut bytes) = (unpacked(source)?, Vec::new());
    while bytes.len() <= most_bytes {
        // The room doubles, but never goes past the limit.
        let more = bytes.len().max(1 << 16).min((most_bytes - bytes.len()).saturating_add(1));
        bytes.try_reserve_exact(more)?;
        if source.by_ref().take(more as u64).read_to_end(&mut bytes)? < more {
            return Ok(Some(decode(bytes)));
        }
    }
    Ok(None)
}

/// The bytes of a source, unzipped, turned from UTF-16 into UTF-8, and without a byte order mark.
pub fn unpacked<'a>(source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut source = BufReader::new(source);
    let mut source: Box<dyn BufRead + 'a> = match source.fill_buf()?.starts_with(GZIP) {
        true => Box::new(BufReader::new(MultiGzDecoder::new(source))),
        false => Box::new(source),
    };
    let start = source.fill_buf()?;
    if DOCUMENTS.iter().any(|mark| start.starts_with(mark)) {
        let message = "it is a spreadsheet, a document or an archive: save it as CSV or plain text";
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    if !is_marked_or_wide(start) {
        return Ok(source);
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(unmarked_utf16(start)).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(decoder.build(source)))
}

/// Whether [`unpacked`] would change a source that starts with these four bytes or more.
pub fn is_packed(start: &[u8]) -> bool {
    start.starts_with(GZIP) || is_marked_or_wide(start)
}

/// Unpacked bytes as text, with LF for every line end. A line that is not UTF-8 is taken as
/// Windows-1252, since files that were pasted together may change their encoding.
pub fn decode(bytes: Vec<u8>) -> String {
    let bytes =
        if memchr::memchr(b'\r', &bytes).is_some() { with_line_feeds(bytes) } else { bytes };
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let lines = error.as_bytes().split_inclusive(|&byte| byte == b'\n');
        let legacy = |line| WINDOWS_1252.decode_without_bom_handling(line).0;
        lines.map(|line| str::from_utf8(line).map_or_else(|_| legacy(line), Into::into)).collect()
    })
}

fn is_marked_or_wide(start: &[u8]) -> bool {
    Encoding::for_bom(start).is_some() || unmarked_utf16(start).is_some()
}

/// UTF-16 with no byte order mark shows in the zeros of its first two characters.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn with_line_feeds(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut after_return = false;
    bytes.retain_mut(|byte| {
        let is_second_half = std::mem::replace(&mut after_return, *byte == b'\r') && *byte == b'\n';
        *byte = if after_return { b'\n' } else { *byte };
        !is_second_half
    });
    bytes
}
