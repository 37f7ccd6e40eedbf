//! A Python mapping as the library's record of a row.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use riddlekit::midend::options::Given;
use riddlekit::midend::sets::{Column, Record};

use crate::error::{refusal, unfit};
use crate::keywords::given;
use crate::values::{Value, integer};

/// A row may hold itself.
const MOST_DEPTH: usize = 8;

/// Whether a column helps to state a row's puzzle.
#[pyfunction]
pub fn is_puzzle_column(heading: &str) -> bool {
    matches!(Column::of(heading), Column::Option(_) | Column::Card | Column::Nest)
}

/// Whether a whole number in a column could be a target that is not known for one.
#[pyfunction]
pub fn is_unknown_column(heading: &str) -> bool {
    Column::of(heading) == Column::Unknown
}

/// Reads a mapping, one in JSON, or an id. Only an audit needs its labels.
pub fn record(row: &Value, with_labels: bool) -> PyResult<Record> {
    match row.cast::<PyString>() {
        Ok(text) => Record::from_text(text.to_str()?).map_err(refusal),
        Err(_) => from_mapping(row, with_labels, 0)?
            .ok_or_else(|| unfit(row, "a row", "a mapping or an id")),
    }
}

fn from_mapping(row: &Value, with_labels: bool, depth: usize) -> PyResult<Option<Record>> {
    let column = |key: &Value| {
        let column = Column::of(key.cast::<PyString>().ok()?.to_str().ok()?);
        let is_label = matches!(column, Column::Solvable | Column::Solution);
        (column != Column::Label && (with_labels || !is_label)).then_some(column)
    };
    // Reading a cell may run Python code, which must not change what is being walked.
    let mut cells = Vec::with_capacity(8);
    if let Ok(row) = row.cast_exact::<PyDict>() {
        cells.extend(row.iter().filter_map(|(key, value)| Some((column(&key)?, key, value))));
    } else if row.hasattr("keys")? && depth < MOST_DEPTH {
        for key in row.call_method0("keys")?.try_iter()? {
            let key = key?;
            if let Some(column) = column(&key) {
                cells.push((column, key.clone(), row.get_item(key)?));
            }
        }
    } else {
        return Ok(None);
    }
    let (mut record, mut nests) = (Record::default(), Vec::new());
    for (column, key, value) in cells {
        let heading = key.cast::<PyString>()?.to_str()?;
        match (column, value.cast::<PyString>()) {
            (Column::Nest, Ok(text)) => nests.extend(Record::from_text(text.to_str()?).ok()),
            (Column::Nest, _) if depth == MOST_DEPTH => {}
            (Column::Nest, _) => nests.extend(from_mapping(&value, with_labels, depth + 1)?),
            (Column::Unknown, _) => {
                record.add(heading, column, integer(&value).map_or(Given::Missing, Given::Integer))
            }
            _ => record.add(heading, column, given(&value, heading)?),
        }
    }
    nests.into_iter().for_each(|nest| record.fill_from(nest));
    Ok(Some(record))
}
