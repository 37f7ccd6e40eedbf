//! What every family's `check` prints.

use std::io::{self, Write};

use riddlekit::Status;

use crate::failure::Failure;
use crate::json::Object;
use crate::output::{BAD, FAINT, GOOD};

/// The answer, which a line of a batch may have left out.
pub fn answer(given: Option<&str>) -> Result<&str, Failure> {
    given.ok_or_else(|| Failure::new("there is no `answer` to check"))
}

pub fn fill(object: &mut Object, status: Status, reason: Option<&str>) -> io::Result<()> {
    if matches!(status, Status::Incomplete(_)) {
        return object.status(status);
    }
    object.field("status", if reason.is_none() { "correct" } else { "wrong" })?;
    object.field("correct", reason.is_none())?;
    reason.map_or(Ok(()), |reason| object.field("reason", reason))
}

pub fn write(
    out: &mut dyn Write,
    status: Status,
    reason: Option<&str>,
    message: &str,
) -> io::Result<()> {
    match (status, reason) {
        (Status::Incomplete(_), _) => writeln!(out, "Undecided: {message}."),
        (_, None) => writeln!(out, "{GOOD}Correct:{GOOD:#} {message}."),
        (_, Some(reason)) => {
            writeln!(out, "{BAD}Wrong:{BAD:#} {message}. {FAINT}[{reason}]{FAINT:#}")
        }
    }
}
