//! Reading a long list of routes without holding its text.
//!
//! The reader takes the file's head for its text, and [`routes`](super::routes) fetches the other lines
//! a piece at a time. That must give what the whole text would. So each step that would look beyond the
//! head either makes sure that nothing there could matter, or gives up. Any error gives up too, and the
//! caller then reads the file whole, which words the error and finds its line.

use super::announced::MOST_OPENING_LINES;
use super::{ReadError, ReadOptions, Reader, lines};
use crate::encoding::LongText;
use crate::network::graph::Graph;
use crate::{Budget, InputError, Limit};

/// `None` if the file has to be read whole.
pub fn read(
    file: &LongText,
    options: &ReadOptions,
    budget: &Budget,
) -> Result<Option<Graph>, Limit> {
    if lines(file.head()).nth(MOST_OPENING_LINES).is_none() {
        return Ok(None);
    }
    match super::any_format(Reader {
        long: Some(file),
        ..Reader::new(file.head(), options, budget)
    }) {
        Ok(graph) => Ok(Some(graph)),
        Err(ReadError::Invalid(_)) => Ok(None),
        Err(ReadError::Stopped(limit)) => Err(limit),
    }
}

/// The error that gives up. No user sees it.
pub fn needs_whole_text() -> ReadError {
    InputError::new("the whole text is needed").into()
}

impl Reader<'_> {
    /// Gives up if the text is only the head of a file.
    pub fn require_whole_text(&self) -> Result<(), ReadError> {
        self.long.map_or(Ok(()), |_| Err(needs_whole_text()))
    }
}
