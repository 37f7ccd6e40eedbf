//! Flat arrays of machine numbers, which cross as bytes and not an item at a time.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::values::Value;

/// The items of a NumPy array of integers that all fit.
pub fn integers(array: &Value) -> Option<Vec<i64>> {
    let is_fit = |kind, size| kind == 'i' || kind == 'u' && size < 8;
    items(array, is_fit, "int64", i64::from_ne_bytes)
}

/// The items of a NumPy array of doubles. Shorter floats would print differently once widened.
pub fn doubles(array: &Value) -> Option<Vec<f64>> {
    items(array, |kind, size| kind == 'f' && size == 8, "float64", f64::from_ne_bytes)
}

fn items<T>(
    array: &Value,
    is_fit: impl Fn(char, usize) -> bool,
    machine_type: &str,
    read: impl Fn([u8; 8]) -> T,
) -> Option<Vec<T>> {
    let bytes = || -> PyResult<Option<Bound<PyBytes>>> {
        let dtype = array.getattr("dtype")?;
        // The bytes of a subclass may not be its values: a masked array's hide its gaps.
        let is_plain = array.get_type().fully_qualified_name()? == "numpy.ndarray"
            && array.getattr("ndim")?.eq(1)?
            && is_fit(dtype.getattr("kind")?.extract()?, dtype.getattr("itemsize")?.extract()?);
        if !is_plain {
            return Ok(None);
        }
        let widened = array.py().import("numpy")?.call_method1("asarray", (array, machine_type))?;
        Ok(Some(widened.call_method0("tobytes")?.cast_into()?))
    };
    let bytes = bytes().ok()??;
    Some(bytes.as_bytes().as_chunks().0.iter().map(|&item| read(item)).collect())
}

/// An `array.array` of the type that `code` names.
pub fn array<'py>(py: Python<'py>, code: char, items: &[[u8; 8]]) -> PyResult<Value<'py>> {
    py.import("array")?.call_method1("array", (code, PyBytes::new(py, items.as_flattened())))
}
