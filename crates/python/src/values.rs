//! Reading Python's values. `what` names a value in the message that refuses it.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple, PyType,
};
use riddlekit::Number;

use crate::error::{refusal, unfit};

/// Any Python object.
pub type Value<'py> = Bound<'py, PyAny>;

const ITEMS_BETWEEN_SIGNAL_CHECKS: usize = 1 << 12;

/// Reads a value that may be `None`.
pub fn optional<'a, 'py, T>(
    value: &'a Value<'py>,
    what: &str,
    read: impl FnOnce(&'a Value<'py>, &str) -> PyResult<T>,
) -> PyResult<Option<T>> {
    (!value.is_none()).then(|| read(value, what)).transpose()
}

pub fn text<'a>(value: &'a Value, what: &str) -> PyResult<&'a str> {
    value.cast::<PyString>().map_err(|_| unfit(value, what, "a string"))?.to_str()
}

/// An `int` that fits, or anything else with `__index__` but a `bool`.
pub fn integer(value: &Value) -> Option<i64> {
    // Asking first spares the cost of an exception for each of these types.
    let may_be = value.is_exact_instance_of::<PyInt>()
        || !(value.is_instance_of::<PyBool>()
            || value.is_instance_of::<PyFloat>()
            || value.is_instance_of::<PyString>()
            || value.is_instance_of::<PyList>()
            || value.is_instance_of::<PyTuple>()
            || value.is_instance_of::<PyDict>()
            || value.is_none());
    may_be.then(|| value.extract().ok()).flatten()
}

pub fn positive<T: TryFrom<u64>>(value: &Value, what: &str) -> PyResult<T> {
    let read =
        value.extract::<u64>().ok().filter(|&read| read > 0 && !value.is_instance_of::<PyBool>());
    let read = read.ok_or_else(|| unfit(value, what, "a 64-bit whole number, 1 or more"))?;
    read.try_into().map_err(|_| unfit(value, what, "smaller"))
}

/// Whether it is a number of any type but `bool`.
pub fn is_number(value: &Value) -> PyResult<bool> {
    static ANY_NUMBER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let any_number = ANY_NUMBER.import(value.py(), "numbers", "Number")?;
    Ok(!value.is_instance_of::<PyBool>()
        && !value.is_instance_of::<PyString>()
        && value.is_instance(any_number)?)
}

/// Any kind of number as it prints, or a string that has one.
pub fn number(value: &Value, what: &str) -> PyResult<Number> {
    if let Some(integer) = integer(value) {
        return Ok(integer.into());
    }
    if !value.is_instance_of::<PyString>() && !is_number(value)? {
        return Err(unfit(value, what, "a number"));
    }
    value.str()?.to_str()?.parse().map_err(refusal)
}

/// The items of an iterable or an array. A long list of them obeys Ctrl-C.
pub fn items<'py>(
    value: &Value<'py>,
    what: &str,
) -> PyResult<impl Iterator<Item = PyResult<Value<'py>>> + use<'py>> {
    let (py, refused) = (value.py(), || unfit(value, what, "a list or an array"));
    let iterator = if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        value.try_iter()?
    } else if value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
    {
        return Err(refused());
    } else {
        as_list(value).as_ref().unwrap_or(value).try_iter().map_err(|_| refused())?
    };
    Ok(iterator.zip(1usize..).map(move |(item, count)| {
        if count.is_multiple_of(ITEMS_BETWEEN_SIGNAL_CHECKS) {
            py.check_signals()?;
        }
        item
    }))
}

/// Reads each item of an iterable or an array.
pub fn each<'py, T>(
    value: &Value<'py>,
    what: &str,
    mut read: impl FnMut(&Value<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    items(value, what)?.map(|item| read(&item?)).collect()
}

/// The items of a pair or a triple, which `shape` describes.
pub fn exactly<'py, const N: usize>(
    value: &Value<'py>,
    what: &str,
    shape: &str,
) -> PyResult<[Value<'py>; N]> {
    let refused = || unfit(value, what, shape);
    let items = items(value, what).map_err(|_| refused())?.take(N + 1);
    items.collect::<PyResult<Vec<_>>>()?.try_into().map_err(|_| refused())
}

/// A flat array as a list, which is far faster to read. Short floats are left out, since widening
/// would change how they print.
fn as_list<'py>(array: &Value<'py>) -> Option<Value<'py>> {
    let py = array.py();
    let kind: char = array
        .getattr(intern!(py, "dtype"))
        .ok()?
        .getattr(intern!(py, "char"))
        .ok()?
        .extract()
        .ok()?;
    let is_flat = array.getattr(intern!(py, "ndim")).ok()?.extract::<usize>().ok()? == 1;
    (is_flat && !matches!(kind, 'e' | 'f'))
        .then(|| array.call_method0(intern!(py, "tolist")).ok())?
}
