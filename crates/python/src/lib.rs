//! `riddlekit._native`: Python's values in, the library's verbs, and their JSON out. The signatures,
//! their documentation and the dataclasses are in `python/riddlekit`.

mod error;
mod files;
mod keywords;
mod limits;
mod marking;
mod network;
mod row;
mod run;
mod sets;
mod sheet;
mod steps;
mod values;
mod verbs;

use pyo3::pymodule;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        limits::Limits,
        marking::mark_class,
        network::{NetworkTree, NetworkValues, call_network},
        row::{is_puzzle_column, is_unknown_column},
        sets::{Rows, audit, mark_response, opens_reasoning, score_response},
        sheet::make_sheet,
        steps::{Episode, label_steps, trace_search},
        verbs::{call, describe},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| riddlekit_cli::command(arguments))
    }
}
