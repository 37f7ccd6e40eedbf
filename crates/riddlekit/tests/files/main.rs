//! Files as text and as tables, through the public API.

mod encodings;
mod tables;
mod words;
mod workbooks;

use std::io::{BufRead, Read};

use riddlekit::InputError;
use riddlekit::encoding::{self, Decoded, FileError, FileOptions, TextStream};
use riddlekit::table::{Heading, Table};

fn whole(bytes: &[u8], options: &FileOptions) -> Result<Decoded, FileError> {
    encoding::read(bytes, options, 1 << 24)
}

/// The text of a stream, and its note.
fn streamed(source: impl Read, options: &FileOptions) -> (String, Option<String>) {
    let (mut stream, mut text) = (TextStream::new(source, options).unwrap(), String::new());
    stream.read_to_string(&mut text).unwrap();
    (text, stream.note())
}

/// The table that has one of these headings.
fn headed<R: BufRead>(source: R, wanted: &[Heading]) -> Result<Option<Table<R>>, InputError> {
    let is_wanted = |cell: &&str| Heading::of(cell).is_some_and(|named| wanted.contains(&named));
    Table::headed_by(source, |cells| cells.iter().any(is_wanted))
}
