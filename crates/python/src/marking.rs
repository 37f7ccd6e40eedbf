//! `riddlekit.mark`: the marks of a class.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use riddlekit::midend::marking::{self, Class, Paper};
use riddlekit::midend::options::{Options, TableDecoding};

use crate::files::with_context;
use crate::keywords;
use crate::limits::Limits;
use crate::run::run_long;
use crate::verbs::to_json;

#[derive(FromPyObject)]
pub enum Puzzles {
    File(String),
    Json((String,)),
}

#[derive(FromPyObject)]
pub enum Answers {
    File(String),
    /// The headings, if they are known, and the rows.
    Rows(Option<Vec<String>>, Vec<Vec<String>>),
}

/// The marks as JSON and as CSV.
#[pyfunction]
pub fn mark_class(
    puzzles: Puzzles,
    answers: Answers,
    options: &Bound<PyDict>,
    limits: &Limits,
) -> PyResult<(String, String)> {
    let settings = keywords::settings(&TableDecoding::description(), options)?;
    run_long(options.py(), limits, move |budget| {
        let (marks, notes) = with_context(budget, |context| {
            let decoding = TableDecoding::read(&settings)?;
            let paper = match &puzzles {
                Puzzles::File(name) => marking::read_paper(name, context)?,
                Puzzles::Json((text,)) => Paper::read(text, budget)?,
            };
            let class = match &answers {
                Answers::File(name) => marking::read_class(name, &decoding, &paper, context)?,
                Answers::Rows(headings, rows) => {
                    let class = Class::from_rows(&paper, headings.as_deref(), rows, budget)?;
                    context.note_reading(None, class.reading());
                    class
                }
            };
            let marks = marking::mark(&class, budget);
            context.notes.warnings.clone_from(&marks.warnings);
            Ok(marks)
        })?;
        let csv = marks.as_ref().map(|marks| marks.csv()).unwrap_or_default();
        Ok((to_json(marks, notes), csv))
    })?
}
