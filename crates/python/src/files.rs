//! Reading the files that callers name.

use std::fs::File;
use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use riddlekit::encoding;

use crate::error::invalid;

/// A file's text, or `None` if it is longer than `most_bytes`.
#[pyfunction]
pub fn read_text(py: Python<'_>, path: PathBuf, most_bytes: u64) -> PyResult<Option<String>> {
    let most_bytes = usize::try_from(most_bytes).unwrap_or(usize::MAX);
    match py.detach(|| encoding::read(File::open(&path)?, &Default::default(), most_bytes)) {
        Ok(file) => Ok(Some(file.text)),
        Err(encoding::FileError::TooLong) => Ok(None),
        Err(encoding::FileError::Io(error)) if error.raw_os_error().is_some() => {
            let cause = error.kind().to_string();
            Err(PyOSError::new_err((error.raw_os_error(), cause, path.into_os_string())))
        }
        Err(error) => Err(invalid(format!("cannot read {}: {error}", path.display()))),
    }
}
