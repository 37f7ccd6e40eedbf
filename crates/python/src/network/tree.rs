//! A tree whose routes become Python's values only when they are asked for.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use riddlekit::network::{Cost, Tree};

use super::arrays::array;
use crate::values::Value;

#[pyclass(frozen, module = "riddlekit._native")]
pub struct NetworkTree {
    pub tree: Tree,
    pub is_numbered: bool,
}

#[pymethods]
impl NetworkTree {
    fn __len__(&self) -> usize {
        self.tree.edges().len()
    }

    /// A route's places and cost, as its JSON has them.
    fn __getitem__(&self, index: usize) -> PyResult<(&str, &str, String)> {
        let edge = self.tree.edge(index).ok_or_else(|| PyIndexError::new_err(index))?;
        Ok((edge.from, edge.to, edge.cost.to_string()))
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, Value<'py>, Value<'py>)> {
        let edges = self.tree.edges();
        if self.is_numbered {
            let number = |name: &str| name.parse::<i64>().expect("it was given so").to_ne_bytes();
            let (from, to, costs): (Vec<_>, Vec<_>, Vec<_>) = edges
                .map(|edge| (number(edge.from), number(edge.to), double(&edge.cost)))
                .collect();
            return Ok((array(py, 'q', &from)?, array(py, 'q', &to)?, array(py, 'd', &costs)?));
        }
        let (from, to, costs): (Vec<_>, Vec<_>, Vec<_>) =
            edges.map(|edge| (edge.from, edge.to, double(&edge.cost))).collect();
        Ok((from.into_bound_py_any(py)?, to.into_bound_py_any(py)?, array(py, 'd', &costs)?))
    }
}

fn double(cost: &Cost) -> [u8; 8] {
    cost.to_f64().to_ne_bytes()
}
