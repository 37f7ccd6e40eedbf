//! What a host lends to a verb: its files and its budget.

use serde::Serialize;

use crate::encoding::{Decoded, FileError, FileOptions, Stored};
use crate::network::ReadError;
use crate::{Budget, InputError, Limit};

/// Why a verb has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Invalid(#[from] InputError),
    /// A limit was met before there was anything to report.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Invalid(error) => Self::Invalid(error),
            ReadError::Stopped(limit) => Self::Stopped(limit),
        }
    }
}

/// The files that options may name. The library opens none itself.
pub trait Files: Sync {
    /// The text of a file that unpacks to at most `most_bytes`.
    fn read(
        &self,
        name: &str,
        options: &FileOptions,
        most_bytes: usize,
    ) -> Result<Decoded, FileError>;

    /// A file that is so large that it is better read in pieces, if the host can do that.
    fn stored(&self, _name: &str) -> Option<Box<dyn Stored>> {
        None
    }

    /// The file as a message names it.
    fn label(&self, name: &str) -> String {
        name.to_owned()
    }
}

impl FileError {
    /// The error as bad input, with the file as a message names it.
    #[doc(hidden)]
    pub fn in_file(self, label: &str) -> InputError {
        match self {
            Self::Invalid(error) => error.in_file(label),
            error => InputError::new(format!("cannot be read: {error}")).in_file(label),
        }
    }
}

/// For work that must open no file, such as a reward.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str, _: &FileOptions, _: usize) -> Result<Decoded, FileError> {
        Err(FileError::Invalid(InputError::new("no file is read here: give the puzzle's id")))
    }
}

/// What the user should know beside a result.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Notes {
    /// How a file was read, if anything was inferred.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub reading: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>", optional))]
    pub warnings: Vec<String>,
}

/// One run of a verb.
pub struct Context<'a> {
    files: &'a dyn Files,
    pub budget: &'a Budget,
    pub notes: Notes,
}

/// The text of a file.
pub struct Document {
    /// The file as a message names it.
    pub label: String,
    pub text: String,
}

impl Document {
    /// An error in the text, with the file and the line.
    pub fn locate(&self, error: InputError) -> InputError {
        error.within(&self.text).in_file(&self.label)
    }
}

impl<'a> Context<'a> {
    pub fn new(files: &'a dyn Files, budget: &'a Budget) -> Self {
        Self { files, budget, notes: Notes::default() }
    }

    /// Reads a file whose size has a fixed limit.
    pub fn read(
        &mut self,
        name: &str,
        options: &FileOptions,
        most_bytes: usize,
    ) -> Result<Document, InputError> {
        self.read_within(name, options, most_bytes)?.ok_or_else(|| {
            let label = self.files.label(name);
            InputError::new(format!("{label} is longer than {} MB", most_bytes >> 20))
        })
    }

    /// The same, but a longer file is `None` and no error.
    pub fn read_within(
        &mut self,
        name: &str,
        options: &FileOptions,
        most_bytes: usize,
    ) -> Result<Option<Document>, InputError> {
        let label = self.files.label(name);
        match self.files.read(name, options, most_bytes) {
            Ok(Decoded { text, note }) => {
                self.note_reading(Some(&label), note.as_deref());
                Ok(Some(Document { label, text }))
            }
            Err(FileError::TooLong) => Ok(None),
            Err(error) => Err(error.in_file(&label)),
        }
    }

    /// A large file that can be read in pieces, and how a message names it.
    pub fn stored(&self, name: &str) -> Option<(Box<dyn Stored>, String)> {
        Some((self.files.stored(name)?, self.files.label(name)))
    }

    /// Adds to the one line that says how the input was read.
    pub fn note_reading(&mut self, file: Option<&str>, how: Option<&str>) {
        let Some(how) = how else { return };
        let lead = file.map_or(String::new(), |file| format!("{file}: "));
        self.notes.reading = Some(match self.notes.reading.take() {
            Some(earlier) if earlier.starts_with(&lead) => format!("{earlier}; {how}"),
            Some(earlier) => format!("{earlier}; {lead}{how}"),
            None => format!("{lead}{how}"),
        });
    }

    /// The budget's memory, as a limit on the size of a file.
    pub fn memory(&self) -> usize {
        self.budget.memory().and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX)
    }
}
