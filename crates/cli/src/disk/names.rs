//! Options are text, but the name of a file need not be.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::OnceLock;

/// The arguments that are not Unicode.
static RAW: OnceLock<Vec<OsString>> = OnceLock::new();

/// The arguments as text, from which [`path_of`] finds each file again.
pub fn as_text(arguments: Vec<OsString>) -> Vec<String> {
    let texts = arguments.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    RAW.get_or_init(|| arguments.into_iter().filter(|word| word.to_str().is_none()).collect());
    texts
}

pub fn path_of(name: &str) -> &Path {
    let raw = RAW.get().into_iter().flatten().find(|word| word.to_string_lossy() == name);
    Path::new(raw.map_or(OsStr::new(name), OsString::as_os_str))
}
