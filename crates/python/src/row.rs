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
    let column = Column::of(heading);
    column.is_nest() || matches!(column, Column::Option(_) | Column::Card | Column::Foreign(_))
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
    let (mut record, mut nests, mut prompt) = (Record::default(), Vec::new(), None);
    for (column, key, value) in cells {
        let heading = key.cast::<PyString>()?.to_str()?;
        match (column, value.cast::<PyString>()) {
            (Column::Nest | Column::Extras, Ok(text)) => {
                nests.extend(Record::nest_in(column, text.to_str()?));
            }
            (Column::Nest | Column::Extras, _) if depth == MOST_DEPTH => {}
            (Column::Nest | Column::Extras, _) => {
                let nest = from_mapping(&value, with_labels, depth + 1)?;
                nests.extend(nest.map(|nest| (column, nest)));
            }
            (Column::Prompt, _) => prompt = Some(value.clone()),
            (Column::Unknown, _) if !(with_labels && Record::is_own_answer(heading)) => {
                if let Some(number) = integer(&value) {
                    record.add(heading, column, Given::Integer(number));
                }
            }
            _ => record.add(heading, column, given(&value, heading)?),
        }
    }
    record.fill_from(nests);
    if let Some(prompt) = prompt.filter(|_| record.needs_prompt()) {
        // A chat is searched as it prints.
        record.add("prompt", Column::Prompt, prompt.str()?.to_string_lossy().as_ref().into());
    }
    Ok(Some(record))
}
