//! Files as text and as tables, through the public API.

mod encodings;
mod tables;
mod words;
mod workbooks;

use std::io::Read;

use riddlekit::encoding::{self, Decoded, FileError, FileOptions, TextStream};

fn whole(bytes: &[u8], options: &FileOptions) -> Result<Decoded, FileError> {
    encoding::read(bytes, options, 1 << 24)
}

/// The text of a stream, and its note.
fn streamed(source: impl Read, options: &FileOptions) -> (String, Option<String>) {
    let (mut stream, mut text) = (TextStream::new(source, options).unwrap(), String::new());
    stream.read_to_string(&mut text).unwrap();
    (text, stream.note())
}
