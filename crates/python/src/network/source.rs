//! A network as Python gave it, copied out so that it can be read with the GIL released.

use std::fmt;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyString};
use riddlekit::Budget;
use riddlekit::network::{GivenCost, Network, ReadError, ReadOptions};

use super::arrays;
use crate::error::{invalid, unfit};
use crate::values::{Value, each, exactly, integer, number, optional, text};

pub enum Name {
    Number(i64),
    Text(Box<str>),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

pub enum Source {
    Routes(Vec<(Name, Name, GivenCost)>),
    /// The columns of routes whose places are all integers.
    Numbered(Vec<i64>, Vec<i64>, Vec<GivenCost>),
    Graph {
        names: Vec<Name>,
        routes: Vec<(Name, Name, GivenCost)>,
    },
    Sparse {
        names: Vec<Name>,
        entries: Vec<(usize, usize, GivenCost)>,
    },
    Matrix {
        names: Vec<Name>,
        rows: Vec<Vec<Option<GivenCost>>>,
    },
    Points {
        names: Vec<Name>,
        points: Vec<Vec<f64>>,
    },
}

#[pyclass(frozen, module = "riddlekit._native")]
pub struct NetworkValues(pub Arc<Source>);

#[pymethods]
impl NetworkValues {
    #[staticmethod]
    fn routes(routes: &Value) -> PyResult<Self> {
        Ok(Source::Routes(each(routes, "a network", route)?).into())
    }

    #[staticmethod]
    fn arrays(from_: &Value, to: &Value, cost: &Value) -> PyResult<Self> {
        let costs = costs(cost)?;
        if let Some((from, to)) = arrays::integers(from_).zip(arrays::integers(to)) {
            same_lengths([from.len(), to.len(), costs.len()])?;
            return Ok(Source::Numbered(from, to, costs).into());
        }
        let (from, to) = (each(from_, "from_", name)?, each(to, "to", name)?);
        same_lengths([from.len(), to.len(), costs.len()])?;
        let routes = from.into_iter().zip(to).zip(costs);
        Ok(Source::Routes(routes.map(|((from, to), cost)| (from, to, cost)).collect()).into())
    }

    #[staticmethod]
    fn graph(places: &Value, routes: &Value) -> PyResult<Self> {
        let names = each(places, "places", name)?;
        Ok(Source::Graph { names, routes: each(routes, "a network", route)? }.into())
    }

    #[staticmethod]
    fn sparse(
        size: usize,
        rows: &Value,
        columns: &Value,
        cost: &Value,
        labels: &Value,
    ) -> PyResult<Self> {
        let indices = |array: &Value| {
            arrays::integers(array).ok_or_else(|| unfit(array, "indices", "integers"))
        };
        let cells = indices(rows)?.into_iter().zip(indices(columns)?).zip(costs(cost)?);
        let entries =
            cells.map(|((row, column), cost)| (row as usize, column as usize, cost)).collect();
        let names = names(labels, size)?;
        if names.len() != size {
            return Err(invalid(format!(
                "the matrix has {size} rows, and there are {} names",
                names.len()
            )));
        }
        Ok(Source::Sparse { names, entries }.into())
    }

    #[staticmethod]
    fn matrix(rows: &Value, labels: &Value) -> PyResult<Self> {
        let cell = |cell: &Value| optional(cell, "a cost", |cell, _| cost(cell));
        let rows = each(rows, "a matrix", |row| {
            row.py().check_signals().and_then(|()| each(row, "a row", cell))
        })?;
        Ok(Source::Matrix { names: names(labels, rows.len())?, rows }.into())
    }

    #[staticmethod]
    fn points(points: &Value, labels: &Value) -> PyResult<Self> {
        let coordinate = |value: &Value| match value.cast::<PyFloat>() {
            Ok(double) => Ok(double.value()),
            Err(_) => number(value, "a coordinate").map(|number| number.to_f64()),
        };
        let points = each(points, "points", |point| each(point, "a point", coordinate))?;
        Ok(Source::Points { names: names(labels, points.len())?, points }.into())
    }
}

impl From<Source> for NetworkValues {
    fn from(source: Source) -> Self {
        Self(Arc::new(source))
    }
}

impl Source {
    /// Whether every place was named by an integer.
    pub fn is_numbered(&self) -> bool {
        let is_number = |name: &Name| matches!(name, Name::Number(_));
        match self {
            Self::Numbered(..) => true,
            Self::Routes(routes) => {
                routes.iter().all(|(from, to, _)| is_number(from) && is_number(to))
            }
            Self::Graph { names, .. }
            | Self::Sparse { names, .. }
            | Self::Matrix { names, .. }
            | Self::Points { names, .. } => names.iter().all(is_number),
        }
    }

    pub fn read(&self, options: &ReadOptions, budget: &Budget) -> Result<Network, ReadError> {
        fn lent((from, to, cost): &(Name, Name, GivenCost)) -> (&Name, &Name, GivenCost) {
            (from, to, cost.clone())
        }
        match self {
            Self::Routes(routes) => {
                Network::from_routes_with(routes.iter().map(lent), options, budget)
            }
            Self::Numbered(from, to, costs) => Network::from_numbered(
                from.iter().zip(to).zip(costs).map(|((&from, &to), cost)| (from, to, cost.clone())),
                budget,
            ),
            Self::Graph { names, routes } => {
                Network::from_graph(names, routes.iter().map(lent), budget)
            }
            Self::Sparse { names, entries } => {
                Network::from_sparse(entries.iter().cloned(), names, options, budget)
            }
            Self::Matrix { names, rows } => Network::from_matrix(rows, names, options, budget),
            Self::Points { names, points } => Network::from_points(points, names, budget),
        }
    }
}

fn route(route: &Value) -> PyResult<(Name, Name, GivenCost)> {
    let [from, to, price] = exactly(route, "a route", "(from, to, cost)")?;
    Ok((name(&from)?, name(&to)?, cost(&price)?))
}

fn costs(array: &Value) -> PyResult<Vec<GivenCost>> {
    Ok(match (arrays::integers(array), arrays::doubles(array)) {
        (Some(wholes), _) => wholes.into_iter().map(GivenCost::from).collect(),
        (_, Some(doubles)) => doubles.into_iter().map(GivenCost::from).collect(),
        _ => each(array, "cost", cost)?,
    })
}

fn same_lengths([from, to, costs]: [usize; 3]) -> PyResult<()> {
    let message = || format!("from_, to and cost differ in length: {from}, {to} and {costs}");
    if from == to && to == costs { Ok(()) } else { Err(invalid(message())) }
}

/// A string or an integer. An array of triples holds its integers as floats if its costs are floats.
pub fn name(value: &Value) -> PyResult<Name> {
    if value.is_instance_of::<PyString>() {
        return Ok(Name::Text(text(value, "a place")?.into()));
    }
    let whole = integer(value).or_else(|| number(value, "a place").ok()?.to_i64());
    whole.map(Name::Number).ok_or_else(|| unfit(value, "a place", "a string or a 64-bit integer"))
}

/// The given names, or else the indices.
fn names(labels: &Value, count: usize) -> PyResult<Vec<Name>> {
    let given = optional(labels, "names", |labels, what| each(labels, what, name))?;
    Ok(given.unwrap_or_else(|| (0..count as i64).map(Name::Number).collect()))
}

fn cost(value: &Value) -> PyResult<GivenCost> {
    if let Ok(double) = value.cast::<PyFloat>() {
        return Ok(double.value().into());
    }
    number(value, "a cost").map(GivenCost::from).or_else(|error| {
        // Infinity of another type than `float` is a gap in a matrix too.
        if value.eq(f64::INFINITY).unwrap_or(false) { Ok(f64::INFINITY.into()) } else { Err(error) }
    })
}
