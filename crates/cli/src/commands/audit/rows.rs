//! The rows of a data set in JSON lines, a JSON list, a table or a list of ids, one at a time.

use std::io::BufRead;
use std::ops::ControlFlow;

use riddlekit::InputError;
use riddlekit::encoding::FileError;
use riddlekit::midend::sets::{Puzzle, Record, ResultColumns, TableRecords};
use serde_json::Value;

use crate::disk::Lines;
use crate::run::line::bad_json;

/// A JSON list is read whole, and takes many times its size.
const MOST_LIST_BYTES: usize = 128 << 20;

/// Takes a row's number, and the row or what is wrong with it.
pub type Take<'a> = &'a mut dyn FnMut(u64, Result<Record, InputError>) -> ControlFlow<()>;

/// Hands over each row with its response and its reward, and tells what a row's number counts.
pub fn read(
    lines: &mut Lines,
    results: ResultColumns,
    take: Take,
) -> Result<&'static str, InputError> {
    let name = lines.name.clone();
    let start = lines
        .text()
        .fill_buf()
        .map_err(|error| FileError::Io(error).in_file(&name))?
        .trim_ascii_start();
    let in_file = |error: InputError| error.in_file(&name);
    match start.first() {
        _ if start.starts_with(b"PAR1") => Err(in_file(InputError::new(
            "Parquet is read in Python: riddlekit.sets.audit(pandas.read_parquet(FILE))",
        ))),
        Some(b'[') => read_list(lines, results, take).map(|()| "item"),
        Some(b'{') | None => read_lines(lines, results, take).map(|()| "line"),
        _ if starts_with_id(start) => read_ids(lines, take).map(|()| "line"),
        // No table has such a line, so what stands above it is a bad row and no heading.
        _ if memchr::memmem::find(start, b"\n{\"").is_some() => {
            read_lines(lines, results, take).map(|()| "line")
        }
        Some(_) => {
            let mut table = TableRecords::new(lines.text(), results).map_err(in_file)?;
            let _ = table.try_for_each(|(line, record)| take(line, record));
            table
                .note()
                .into_iter()
                .for_each(|note| crate::terminal::output::note(format_args!("{name}: {note}")));
            Ok("line")
        }
    }
}

fn starts_with_id(start: &[u8]) -> bool {
    let line = start.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    str::from_utf8(line).is_ok_and(|line| Puzzle::from_id(line).is_ok())
}

fn read_ids(lines: &mut Lines, take: Take) -> Result<(), InputError> {
    while let Some(line) = lines.read_filled()? {
        if take(line.number, line.text().and_then(Record::from_text)).is_break() {
            break;
        }
    }
    Ok(())
}

fn read_lines(lines: &mut Lines, results: ResultColumns, take: Take) -> Result<(), InputError> {
    while let Some(line) = lines.read_filled()? {
        if line.text.as_deref().is_some_and(|text| text.trim() == "{") {
            return Err(InputError::new(
                "it is one JSON object: give a list of rows, or one row a line",
            )
            .in_file(&lines.name));
        }
        let row = line.text().and_then(|text| from_json(text).map_err(bad_json));
        if take(line.number, row.and_then(|row| Record::answered(row, results))).is_break() {
            break;
        }
    }
    Ok(())
}

fn read_list(lines: &mut Lines, results: ResultColumns, take: Take) -> Result<(), InputError> {
    let mut whole = String::new();
    while let Some(line) = lines.read()? {
        whole += line.text().map_err(|error| error.in_file(&lines.name))?;
        whole += "\n";
        if whole.len() > MOST_LIST_BYTES {
            return Err(InputError::new("a JSON list may have 128 MB: save it as JSON lines")
                .in_file(&lines.name));
        }
    }
    let bad_list = |error| InputError::new(format!("bad JSON: {error}")).in_file(&lines.name);
    let rows: Vec<Value> = from_json(&whole).map_err(bad_list)?;
    let _ =
        (1..).zip(rows).try_for_each(|(number, row)| take(number, Record::answered(row, results)));
    Ok(())
}

/// Python writes `NaN` for a missing cell, though JSON has no such word.
fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    let with_nulls = || text.replace(": NaN", ": null").replace(":NaN", ":null");
    serde_json::from_str(text).or_else(|error| serde_json::from_str(&with_nulls()).or(Err(error)))
}
