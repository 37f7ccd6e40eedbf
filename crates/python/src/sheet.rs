//! `riddlekit.sheets`: printable sheets.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use riddlekit::midend::options::{Description, Options, Settings};
use riddlekit::{Budget, InputError};
use riddlekit_sheet::{Deal, Error, Request, Sheet, SheetOptions};
use serde_json::json;

use crate::error::{invalid, refusal, spelled};
use crate::files::with_context;
use crate::keywords;
use crate::limits::Limits;
use crate::run::run_long;
use crate::verbs::{self, Action, to_json};

/// The sheet's JSON, and its PDF unless a limit was met.
pub type Made = (String, Vec<u8>);

pub fn entry<D: Deal>(name: &'static str) -> (&'static str, Description, Action) {
    (name, SheetOptions::<D>::description(), Action::Sheet(make::<D>))
}

/// `seed` stands in for one that the options do not give.
#[pyfunction]
pub fn make_sheet<'py>(
    verb: &str,
    options: &Bound<'py, PyDict>,
    seed: u64,
    limits: &Limits,
) -> PyResult<(String, Bound<'py, PyBytes>)> {
    let (description, Action::Sheet(make)) = verbs::find(verb)? else {
        return Err(invalid("it makes no sheet"));
    };
    let settings = keywords::settings(description, options)?;
    let (reply, pdf) =
        run_long(options.py(), limits, move |budget| make(&settings, seed, budget))??;
    Ok((reply, PyBytes::new(options.py(), &pdf)))
}

fn make<D: Deal>(settings: &Settings, seed: u64, budget: &Budget) -> PyResult<Made> {
    let (read, mut notes) =
        with_context(budget, |context| Request::read::<D>(settings, seed, context))?;
    let made = read.map_err(Error::Stopped).and_then(|(request, source)| {
        let sheet = Sheet::from_source(&request, &source, budget)?;
        Ok((sheet.pdf()?, sheet))
    });
    let (pdf, sheet) = match made {
        Ok(made) => made,
        Err(Error::Stopped(limit)) => return Ok((to_json(Err::<(), _>(limit), notes), Vec::new())),
        Err(Error::Input(error)) => return Err(refusal(error)),
        Err(Error::Refused(faults)) => {
            return Err(invalid(faults.iter().map(spelled).collect::<Vec<_>>().join("\n")));
        }
        Err(other) => return Err(refusal(InputError::new(other.to_string()))),
    };
    notes.warnings.extend(sheet.warnings().iter().map(spelled));
    let written = json!({
        "title": sheet.title(),
        "puzzle_pages": sheet.puzzle_pages(),
        "key_pages": sheet.key_pages(),
        "command": sheet.command(),
        "versions": sheet.ids(),
    });
    Ok((to_json(Ok(written), notes), pdf))
}
