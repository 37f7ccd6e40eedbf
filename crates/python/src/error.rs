//! Bad input, which is always a `ValueError`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use riddlekit::InputError;
use riddlekit::network::{DecimalMark, Format};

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

/// An error in a text, with its line if the text has several.
pub fn located(text: &str, error: InputError) -> PyErr {
    invalid(with_line(text, error))
}

pub fn with_line(text: &str, error: InputError) -> String {
    match error.clone().within(text).line().filter(|_| text.trim_end().contains('\n')) {
        Some(line) => format!("line {line}: {error}"),
        None => error.to_string(),
    }
}

pub trait OrInvalid<T> {
    fn or_invalid(self) -> PyResult<T>;
}

impl<T> OrInvalid<T> for Result<T, InputError> {
    fn or_invalid(self) -> PyResult<T> {
        self.map_err(invalid)
    }
}

/// The network reader's advice, which names the command's options, with Python's keywords instead.
pub fn with_keywords(advice: &str) -> String {
    let mut advice = advice.replace("--zero-is-none", "zero_is_none=True");
    let choices = [("format", Format::NAMES), ("decimal", DecimalMark::NAMES)];
    for (option, name) in
        choices.iter().flat_map(|(it, names)| names.iter().map(move |name| (it, name)))
    {
        advice = advice.replace(&format!("--{option} {name}"), &format!("{option}={name:?}"));
    }
    let keywords =
        [("--from", "from_="), ("--to", "to="), ("--cost", "cost="), ("--require", "require=")];
    keywords.iter().fold(advice, |advice, (option, keyword)| advice.replace(option, keyword))
}
