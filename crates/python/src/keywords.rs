//! Python's keywords as the library's settings.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyMapping, PyRange, PyString, PyTuple};
use riddlekit::midend::options::{Declared, Description, Given, Place, Settings, Shape};

use crate::error::{keyword, refusal, unfit};
use crate::values::{Value, integer, is_number, items};

/// An endless iterable is refused once it has given this many.
const MOST_ITEMS: usize = 1 << 20;

/// A list may hold itself.
const MOST_DEPTH: usize = 4;

/// The settings of the keywords that are not `None`.
pub fn settings(description: &Description, keywords: &Bound<PyDict>) -> PyResult<Settings> {
    let mut settings = Settings::default();
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        let name = name.cast_into::<PyString>()?;
        let name = name.to_str()?;
        let option = description
            .options
            .iter()
            .find(|option| keyword(option.name) == name && option.place != Place::Row);
        let option = option
            .ok_or_else(|| PyTypeError::new_err(format!("unexpected keyword argument '{name}'")))?;
        settings.set(option.name, read(option, &value)?);
    }
    Ok(settings)
}

fn read(option: &Declared, value: &Value) -> PyResult<Given> {
    let what = keyword(option.name);
    match option.shape {
        Shape::Flag => Ok(Given::Flag(value.is_truthy()?)),
        Shape::Range if value.is_instance_of::<PyRange>() => {
            if !value.getattr("step")?.eq(1)? {
                return Err(unfit(value, what, "a range with steps of 1"));
            }
            Ok(format!("{}..{}", value.getattr("start")?, value.getattr("stop")?.sub(1)?).into())
        }
        Shape::Mix if value.cast::<PyMapping>().is_ok() => {
            given(&value.call_method0("items")?, what)
        }
        // A pair is a range, as it is for every other option.
        Shape::Mix if value.cast::<PyTuple>().is_ok_and(|pair| pair.len() == 2) => {
            Ok(given(value, what)?.joined("..").map_err(refusal)?.into())
        }
        Shape::File if value.hasattr("__fspath__")? => {
            given(&value.call_method0("__fspath__")?, what)
        }
        _ if option.place == Place::Positional && is_number(value)? => {
            Err(unfit(value, what, "a string or a list"))
        }
        _ => given(value, what),
    }
}

/// A string, a number as it prints, or a list of these.
pub fn given(value: &Value, what: &str) -> PyResult<Given> {
    nested(value, what, 0)
}

fn nested(value: &Value, what: &str, depth: usize) -> PyResult<Given> {
    // Nearly every reward has a short list of integers.
    if let Some(list) = value.cast_exact::<PyList>().ok().filter(|list| list.len() <= 16) {
        let mut integers = Vec::with_capacity(list.len());
        integers.extend(list.iter().map_while(|item| integer(&item).map(Given::Integer)));
        if integers.len() == list.len() {
            return Ok(Given::List(integers));
        }
    }
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(text.to_string_lossy().into_owned().into());
    }
    if let Some(integer) = integer(value) {
        return Ok(Given::Integer(integer));
    }
    if let Ok(flag) = value.cast::<PyBool>() {
        return Ok(Given::Flag(flag.is_true()));
    }
    if value.is_none() || value.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan()) {
        return Ok(Given::Missing);
    }
    let is_list =
        value.is_exact_instance_of::<PyList>() || value.hasattr("__iter__")? && !is_number(value)?;
    if !is_list || depth == MOST_DEPTH {
        let text = value.str()?.to_string_lossy().into_owned();
        // These are how NumPy and pandas print a missing cell.
        return Ok(if matches!(text.as_str(), "nan" | "<NA>") {
            Given::Missing
        } else {
            text.into()
        });
    }
    let list = items(value, what)?.take(MOST_ITEMS + 1).map(|item| nested(&item?, what, depth + 1));
    let list: Vec<Given> = list.collect::<PyResult<_>>()?;
    if list.len() > MOST_ITEMS {
        return Err(unfit(value, what, &format!("a list of at most {MOST_ITEMS} items")));
    }
    Ok(Given::List(list))
}
