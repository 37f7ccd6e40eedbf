//! A long UTF-8 file that is never held whole: its first lines are kept, and the others are fetched
//! in pieces, by any thread and in any order.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::{FileOptions, UTF_8, decode, is_packed};

/// The head has at least this many bytes and this many lines, unless the lines are very long.
const LEAST_HEAD_BYTES: u64 = 1 << 17;
const LEAST_HEAD_LINES: usize = 12_000;
const MOST_HEAD_BYTES: u64 = 1 << 24;

/// How far past a piece the end of its last line is looked for: at first, and at most.
const OVERHANGS: [u64; 2] = [1 << 10, 1 << 20];

/// Bytes that can be read from any offset, as those of a file on a disk can.
pub trait Stored: Sync {
    /// How many there are.
    fn size(&self) -> u64;

    /// Fills the buffer with those from an offset on.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

/// Threads take turns at the one handle.
impl<Handle: Read + Seek + Send> Stored for Mutex<Handle> {
    fn size(&self) -> u64 {
        self.lock().unwrap_or_else(PoisonError::into_inner).seek(SeekFrom::End(0)).unwrap_or(0)
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut handle = self.lock().unwrap_or_else(PoisonError::into_inner);
        handle.seek(SeekFrom::Start(offset))?;
        handle.read_exact(buffer)
    }
}

/// The text of a stored file. Nothing here says what is wrong with a file: where it gives `None`, the
/// file is to be read whole.
pub struct LongText<'a> {
    stored: &'a dyn Stored,
    head: String,
    /// The bytes of the file that come after the head.
    rest: Range<u64>,
}

impl<'a> LongText<'a> {
    /// A smaller file is better read whole.
    pub const LEAST_BYTES: u64 = 4 << 20;

    /// `None` unless the file starts as plain UTF-8, and has more lines than its head.
    pub fn open(stored: &'a dyn Stored, options: &FileOptions) -> Option<Self> {
        let (size, mut length) = (stored.size(), LEAST_HEAD_BYTES);
        let mut bytes = read(stored, 0..length)?;
        if is_packed(&bytes) || options.encoding.is_some_and(|stated| stated.0 != UTF_8) {
            return None;
        }
        while memchr::memchr_iter(b'\n', &bytes).count() < LEAST_HEAD_LINES {
            length = Some(2 * length).filter(|&length| length <= MOST_HEAD_BYTES)?;
            bytes.extend(read(stored, length / 2..length)?);
        }
        bytes.truncate(memchr::memrchr(b'\n', &bytes)? + 1);
        let rest = bytes.len() as u64..size;
        let head = decode(bytes, options, usize::MAX).ok().filter(|head| head.note.is_none())?;
        Some(Self { stored, head: head.text, rest })
    }

    /// The first lines, as [`decode`] gives them.
    pub fn head(&self) -> &str {
        &self.head
    }

    /// The bytes of the file that come after the head.
    pub(crate) fn rest(&self) -> Range<u64> {
        self.rest.clone()
    }

    /// Lends out the lines that start within some of the [rest](Self::rest), with their line ends as
    /// they are. Ranges that adjoin share no line, and miss none.
    pub(crate) fn with_lines<T>(
        &self,
        starts: Range<u64>,
        work: impl FnOnce(&str) -> T,
    ) -> Option<T> {
        // The byte before the range tells whether a line starts with the range.
        let (from, length) = (starts.start - 1, (starts.end - starts.start) as usize);
        let (bytes, end) = OVERHANGS.into_iter().find_map(|overhang| {
            let to = self.rest.end.min(starts.end + overhang);
            let bytes = read(self.stored, from..to)?;
            let last = (to == self.rest.end).then_some(bytes.len());
            let end = line_start_after(&bytes, length).or(last)?;
            Some((bytes, end))
        })?;
        let start = line_start_after(&bytes, 0).unwrap_or(end);
        str::from_utf8(&bytes[start..end]).ok().map(work)
    }
}

fn line_start_after(bytes: &[u8], at: usize) -> Option<usize> {
    memchr::memchr(b'\n', &bytes[at..]).map(|length| at + length + 1)
}

fn read(stored: &dyn Stored, range: Range<u64>) -> Option<Vec<u8>> {
    let mut bytes = vec![0; (range.end - range.start) as usize];
    (range.end <= stored.size() && stored.read_at(range.start, &mut bytes).is_ok()).then_some(bytes)
}
