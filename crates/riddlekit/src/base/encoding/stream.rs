//! The text of a source that is too long to hold, or that is still being written.

use std::io::{self, BufRead, Cursor, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use super::{
    FileError, FileOptions, GZIP, ZIP, detected, is_line_end, note_of, read, stated_encoding,
};

const CHUNK_BYTES: usize = 1 << 18;

/// A workbook cannot be streamed, and is read whole.
const MOST_WORKBOOK_BYTES: usize = 1 << 30;

/// A source as UTF-8, with its line ends as they were. It never waits for more than the line that
/// is being read, so a program may write one line and wait for the answer.
pub struct TextStream<'a> {
    source: Box<dyn Read + 'a>,
    /// The first `held` bytes were read, and are not yet text.
    raw: Vec<u8>,
    held: usize,
    text: String,
    consumed: usize,
    /// Set if the encoding was stated. Otherwise it is detected at the first line that is not UTF-8.
    decoder: Option<Decoder>,
    /// UTF-8, once that has been seen beyond ASCII.
    encoding: Option<&'static Encoding>,
    is_damaged: bool,
    is_finished: bool,
}

/// The first bytes of a source, and the source with those still to come.
fn peeked<'a>(mut source: Box<dyn Read + 'a>) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let (mut start, mut length) = (vec![0; CHUNK_BYTES], 0);
    while length < 5 && !start[..length].iter().any(is_line_end) {
        match read_some(&mut source, &mut start[length..])? {
            0 => return Ok((start[..length].to_vec(), Box::new(io::empty()))),
            more => length += more,
        }
    }
    start.truncate(length);
    Ok((start, source))
}

fn read_some(source: &mut impl Read, room: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(room) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

impl<'a> TextStream<'a> {
    /// Opens a source, which may be gzipped or be a workbook.
    pub fn new(source: impl Read + 'a, options: &FileOptions) -> Result<Self, FileError> {
        let (mut start, mut rest) = peeked(Box::new(source))?;
        if start.starts_with(GZIP) {
            (start, rest) = peeked(Box::new(MultiGzDecoder::new(Cursor::new(start).chain(rest))))?;
        }
        if start.starts_with(ZIP) {
            let sheet = read(Cursor::new(start).chain(rest), options, MOST_WORKBOOK_BYTES)?;
            return Ok(Self::in_encoding(Box::new(Cursor::new(sheet.text)), Some(UTF_8)));
        }
        let (stated, mark_length) = stated_encoding(&start, options)?;
        start.drain(..mark_length);
        Ok(Self::in_encoding(Box::new(Cursor::new(start).chain(rest)), stated))
    }

    fn in_encoding(source: Box<dyn Read + 'a>, stated: Option<&'static Encoding>) -> Self {
        Self {
            source,
            raw: vec![0; CHUNK_BYTES],
            held: 0,
            text: String::new(),
            consumed: 0,
            decoder: stated.map(Encoding::new_decoder_without_bom_handling),
            encoding: stated,
            is_damaged: false,
            is_finished: false,
        }
    }

    /// Names an encoding that was detected and is not Unicode, or tells of bytes that were not
    /// text, in what has been read so far.
    pub fn note(&self) -> Option<String> {
        let encoding = self.encoding?;
        if self.is_damaged {
            let name = encoding.name();
            return Some(format!("some bytes are not {name}, and are read as \u{FFFD}"));
        }
        (self.decoder.is_none() && encoding != UTF_8).then(|| note_of(encoding))
    }

    /// The text that can be had without waiting for the source.
    pub fn buffer(&self) -> &[u8] {
        &self.text.as_bytes()[self.consumed..]
    }

    fn refill(&mut self) -> io::Result<()> {
        self.text.clear();
        self.consumed = 0;
        let count = read_some(&mut self.source, &mut self.raw[self.held..])?;
        self.is_finished = count == 0;
        self.held += count;
        let bytes = &self.raw[..self.held];
        if let Some(decoder) = &mut self.decoder {
            self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            self.is_damaged |= decoder.decode_to_string(bytes, &mut self.text, self.is_finished).2;
            self.held = 0;
            return Ok(());
        }
        let end = match memchr::memrchr2(b'\n', b'\r', bytes) {
            _ if self.is_finished => bytes.len(),
            Some(line_end) => line_end + 1,
            None if bytes.len() < CHUNK_BYTES => 0,
            None => between_characters(bytes),
        };
        self.decode_lines(end);
        self.raw.copy_within(end..self.held, 0);
        self.held -= end;
        Ok(())
    }

    fn decode_lines(&mut self, end: usize) {
        let lines = &self.raw[..end];
        let may_be_utf8 = self.encoding.is_none_or(|encoding| encoding == UTF_8);
        if may_be_utf8 && let Ok(text) = str::from_utf8(lines) {
            if self.encoding.is_none() && !text.is_ascii() {
                self.encoding = Some(UTF_8);
            }
            return self.text.push_str(text);
        }
        let encoding = *self.encoding.get_or_insert_with(|| detected(lines));
        for line in lines.split_inclusive(is_line_end) {
            // The guess may rest on one stray byte, and must not garble the UTF-8 that follows.
            let is_utf8 = encoding.is_single_byte() && str::from_utf8(line).is_ok();
            let (text, is_damaged) =
                if is_utf8 { UTF_8 } else { encoding }.decode_without_bom_handling(line);
            self.text.push_str(&text);
            self.is_damaged |= is_damaged;
        }
    }
}

/// Where a long line can be cut. No encoding has a byte below `0` inside a character.
fn between_characters(bytes: &[u8]) -> usize {
    let after_sign = bytes.iter().rposition(|&byte| byte < b'0').map(|at| at + 1);
    let before_lead = || bytes.iter().rposition(|&byte| byte & 0xC0 != 0x80).filter(|&at| at > 0);
    after_sign.or_else(before_lead).unwrap_or(bytes.len())
}

impl BufRead for TextStream<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.buffer().is_empty() && !self.is_finished {
            self.refill()?;
        }
        Ok(self.buffer())
    }

    fn consume(&mut self, count: usize) {
        self.consumed += count;
    }
}

impl Read for TextStream<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(room)?;
        self.consume(count);
        Ok(count)
    }
}
