//! Reading the files that callers name.

use std::fs::{self, File};
use std::sync::{Mutex, OnceLock};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use riddlekit::encoding::{self, Decoded, FileError, FileOptions, LongText, Stored};
use riddlekit::midend::{Context, Error, Files, Notes};
use riddlekit::{Budget, Limit};

use crate::error::refusal;

/// It keeps the `OSError` of a file that could not be opened.
#[derive(Default)]
struct Disk(OnceLock<PyErr>);

impl Files for Disk {
    fn read(
        &self,
        name: &str,
        options: &FileOptions,
        most_bytes: usize,
    ) -> Result<Decoded, FileError> {
        let file = File::open(name).map_err(FileError::Io);
        file.and_then(|file| encoding::read(file, options, most_bytes)).inspect_err(|error| {
            if let FileError::Io(error) = error
                && let Some(code) = error.raw_os_error()
            {
                let _ = self.0.set(PyOSError::new_err((
                    code,
                    error.kind().to_string(),
                    name.to_owned(),
                )));
            }
        })
    }

    fn stored(&self, name: &str) -> Option<Box<dyn Stored>> {
        // A named pipe can be opened only once.
        fs::metadata(name)
            .ok()
            .filter(|data| data.is_file() && data.len() >= LongText::LEAST_BYTES)?;
        Some(Box::new(Mutex::new(File::open(name).ok()?)))
    }
}

/// Does some work of the library's. It gives the result or the limit that was met, and the notes.
pub fn with_context<T>(
    budget: &Budget,
    work: impl FnOnce(&mut Context) -> Result<T, Error>,
) -> PyResult<(Result<T, Limit>, Notes)> {
    let disk = Disk::default();
    let mut context = Context::new(&disk, budget);
    match work(&mut context) {
        Ok(result) => Ok((Ok(result), context.notes)),
        Err(Error::Stopped(limit)) => Ok((Err(limit), context.notes)),
        Err(Error::Invalid(error)) => Err(disk.0.into_inner().unwrap_or_else(|| refusal(error))),
    }
}
