//! Bad input, which is always a `ValueError`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use riddlekit::InputError;

const MOST_SHOWN: usize = 60;

pub fn invalid(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// An argument that is not what it must be.
pub fn unfit(value: &Bound<PyAny>, what: &str, wanted: &str) -> PyErr {
    let mut shown = value.repr().map_or_else(|_| "this".into(), |repr| repr.to_string());
    if let Some((end, _)) = shown.char_indices().nth(MOST_SHOWN) {
        shown.replace_range(end.., "…");
    }
    invalid(format!("{what} must be {wanted}, not {shown}"))
}

/// An option's name as a keyword.
pub fn keyword(option: &str) -> &str {
    if option == "from" { "from_" } else { option }
}

/// The library's error with its options as keywords.
pub fn spelled(error: &InputError) -> String {
    error.spelled(|mention| match (keyword(mention.option), mention.value.as_deref()) {
        (keyword, None) => format!("{keyword}="),
        (keyword, Some("true")) => format!("{keyword}=True"),
        (keyword, Some(value)) => format!("{keyword}={value:?}"),
    })
}

/// That as an exception, with its place as attributes.
pub fn refusal(error: InputError) -> PyErr {
    let exception = invalid(spelled(&error));
    let described = Python::attach(|py| {
        let value = exception.value(py);
        value.setattr("option", error.option().map(keyword))?;
        value.setattr("line", error.line())?;
        value.setattr("column", error.column())
    });
    described.err().unwrap_or(exception)
}
