//! A network as Python gave it, copied out so that it can be read with the GIL released.

use std::fmt;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyFloat, PyString};
use riddlekit::network::{GivenCost, Network, ReadError, ReadOptions};
use riddlekit::{Budget, Limit};

use super::arrays;
use crate::arguments::{Value, each, exactly, integer, number, optional, text};
use crate::error::{invalid, unfit, with_keywords, with_line};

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
    Text(PyBackedStr, ReadOptions),
    /// A file that outgrew the memory.
    TooLong,
    Routes(Vec<(Name, Name, GivenCost)>),
    /// The columns of routes whose places are all integers.
    Numbered(Vec<i64>, Vec<i64>, Vec<GivenCost>),
    Matrix {
        rows: Vec<Vec<Option<GivenCost>>>,
        names: Vec<Name>,
        zero_is_none: bool,
    },
    Points {
        points: Vec<Vec<f64>>,
        names: Vec<Name>,
    },
}

impl Source {
    pub fn routes(routes: &Value) -> PyResult<Self> {
        let route = |route: &Value| {
            let [from, to, price] = exactly(route, "a route", "(from, to, cost)")?;
            Ok((name(&from)?, name(&to)?, cost(&price)?))
        };
        each(routes, "a network", route).map(Self::Routes)
    }

    pub fn arrays(from: &Value, to: &Value, costs: &Value) -> PyResult<Self> {
        let costs = match (arrays::integers(costs), arrays::doubles(costs)) {
            (Some(wholes), _) => wholes.into_iter().map(GivenCost::from).collect(),
            (_, Some(doubles)) => doubles.into_iter().map(GivenCost::from).collect(),
            _ => each(costs, "cost", cost)?,
        };
        if let Some((from, to)) = arrays::integers(from).zip(arrays::integers(to)) {
            same_lengths([from.len(), to.len(), costs.len()])?;
            return Ok(Self::Numbered(from, to, costs));
        }
        let (from, to) = (each(from, "from_", name)?, each(to, "to", name)?);
        same_lengths([from.len(), to.len(), costs.len()])?;
        let routes = from.into_iter().zip(to).zip(costs);
        Ok(Self::Routes(routes.map(|((from, to), cost)| (from, to, cost)).collect()))
    }

    pub fn matrix(rows: &Value, labels: &Value, zero_is_none: bool) -> PyResult<Self> {
        let cell = |cell: &Value| optional(cell, "a cost", |cell, _| cost(cell));
        let rows = each(rows, "a matrix", |row| {
            row.py().check_signals().and_then(|()| each(row, "a row", cell))
        })?;
        Ok(Self::Matrix { names: names(labels, rows.len())?, rows, zero_is_none })
    }

    pub fn points(points: &Value, labels: &Value) -> PyResult<Self> {
        let coordinate = |value: &Value| match value.cast::<PyFloat>() {
            Ok(double) => Ok(double.value()),
            Err(_) => number(value, "a coordinate", str::parse).map(|it| it.to_f64()),
        };
        let points = each(points, "points", |point| each(point, "a point", coordinate))?;
        Ok(Self::Points { names: names(labels, points.len())?, points })
    }

    /// Whether every place was named by an integer.
    pub fn is_numbered(&self) -> bool {
        let is_number = |name: &Name| matches!(name, Name::Number(_));
        match self {
            Self::Text(..) | Self::TooLong => false,
            Self::Numbered(..) => true,
            Self::Routes(routes) => {
                routes.iter().all(|(from, to, _)| is_number(from) && is_number(to))
            }
            Self::Matrix { names, .. } | Self::Points { names, .. } => names.iter().all(is_number),
        }
    }

    /// The network, or the limit that stopped its reading.
    pub fn read(&self, budget: &Budget) -> PyResult<Result<Network, Limit>> {
        let read = match self {
            Self::Text(text, _) if riddlekit::network::Puzzle::is_id(text) => {
                riddlekit::network::Puzzle::from_id(text)
                    .map(|puzzle| puzzle.network().clone())
                    .map_err(Into::into)
            }
            Self::Text(text, options) => Network::parse(text, options, budget),
            Self::TooLong => Err(Limit::Memory.into()),
            Self::Routes(routes) => Network::from_routes(
                routes.iter().map(|(from, to, cost)| (from, to, cost.clone())),
                budget,
            ),
            Self::Numbered(from, to, costs) => Network::from_numbered(
                from.iter().zip(to).zip(costs).map(|((&from, &to), cost)| (from, to, cost.clone())),
                budget,
            ),
            Self::Matrix { rows, names, zero_is_none } => {
                let mut options = riddlekit::network::ReadOptions::default();
                options.zero_is_none = *zero_is_none;
                Network::from_matrix(rows, names, &options, budget)
            }
            Self::Points { points, names } => Network::from_points(points, names, budget),
        };
        match (read, self) {
            (Ok(network), _) => Ok(Ok(network)),
            (Err(ReadError::Stopped(limit)), _) => Ok(Err(limit)),
            (Err(ReadError::Invalid(error)), Self::Text(text, _)) => {
                Err(invalid(with_keywords(&with_line(text, error))))
            }
            (Err(error), _) => Err(invalid(error)),
        }
    }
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
    let whole = integer(value).or_else(|| number(value, "a place", str::parse).ok()?.to_i64());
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
    number(value, "a cost", str::parse).map(GivenCost::from).or_else(|error| {
        // Infinity of another type than `float` is a gap in a matrix too.
        if value.eq(f64::INFINITY).unwrap_or(false) { Ok(f64::INFINITY.into()) } else { Err(error) }
    })
}
