//! The time, memory and threads that a search may take.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::error::unfit;
use crate::values::{Value, optional, positive, text};

#[pyclass(frozen, module = "riddlekit._native")]
pub struct Limits {
    /// It is fixed once for each call, however many searches that makes.
    pub deadline: Option<Instant>,
    pub max_memory: u64,
    /// By default, one for each core.
    pub threads: Option<u16>,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(timeout: &Value, max_memory: &Value, threads: &Value) -> PyResult<Self> {
        let timeout = optional(timeout, "timeout", seconds)?;
        Ok(Self {
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            max_memory: optional(max_memory, "max_memory", size)?.unwrap_or(2 << 30),
            threads: optional(threads, "threads", positive)?,
        })
    }
}

impl Limits {
    pub fn on_one_thread(time: Duration) -> Self {
        Self { deadline: Some(Instant::now() + time), max_memory: 1 << 30, threads: Some(1) }
    }
}

fn seconds(value: &Value, what: &str) -> PyResult<Duration> {
    let seconds = value.extract::<f64>().ok().filter(|_| !value.is_instance_of::<PyBool>());
    let seconds = seconds.filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or_else(|| unfit(value, what, "a number of seconds, 0 or more"))?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn size(value: &Value, what: &str) -> PyResult<u64> {
    if !value.is_instance_of::<PyString>() {
        return positive(value, what);
    }
    let bytes = riddlekit::words::bytes_in(text(value, what)?);
    bytes.ok_or_else(|| unfit(value, what, "bytes, or a size such as '512M' or '2G'"))
}
