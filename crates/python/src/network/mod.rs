//! `riddlekit.network`.

mod arrays;
mod source;
mod tree;
mod writer;

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use riddlekit::network::{
    self, Explanation, GenerateOptions, ReadOptions, Reason, SolveOptions, Tree,
};
use riddlekit::{Budget, Grade, InputError, Limit, Status};

use self::source::{Source, name};
pub use self::tree::NetworkTree;
use self::writer::Writer;
use crate::arguments::{self, Value, each, exactly, named, optional, positive, whole, word};
use crate::error::{OrInvalid, invalid, with_keywords};
use crate::limits::Limits;
use crate::results::{limit, mark, record, tuple};
use crate::run::run;
use crate::sets::{Rows, selection};

/// What is asked of a tree.
#[pyclass(frozen, module = "riddlekit._native")]
pub struct NetworkTerms(SolveOptions);

#[pymethods]
impl NetworkTerms {
    #[new]
    fn new(max: bool, require: &Value, forbid: &Value, connected: bool) -> PyResult<Self> {
        let mut options = SolveOptions::default();
        (options.max, options.connected) = (max, connected);
        options.require = each(require, "require", |it| pair(it, "a required route"))?;
        options.forbid = each(forbid, "forbid", |it| pair(it, "a forbidden route"))?;
        Ok(Self(options))
    }
}

#[pyclass(frozen, module = "riddlekit._native")]
pub struct Network(Arc<Source>);

/// A verb's result, or the limit that stopped the reading, with what was odd about the input.
struct Read<T> {
    result: Result<T, Limit>,
    warnings: Vec<String>,
}

impl<T> Read<T> {
    fn status(&self, of: impl FnOnce(&T) -> Status) -> Status {
        self.result.as_ref().map_or_else(|&limit| Status::Incomplete(limit), of)
    }
}

#[pymethods]
impl Network {
    #[staticmethod]
    fn text(
        text: &Value,
        format: &Value,
        from: &Value,
        to: &Value,
        cost: &Value,
        decimal: &Value,
        zero_is_none: bool,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.format = optional(format, "format", named)?;
        options.from = optional(from, "from_", word)?;
        options.to = optional(to, "to", word)?;
        options.cost = optional(cost, "cost", word)?;
        options.decimal = optional(decimal, "decimal", named)?;
        options.zero_is_none = zero_is_none;
        let text: Option<_> = text.extract()?;
        Ok(Self(text.map_or(Source::TooLong, |text| Source::Text(text, options)).into()))
    }

    #[staticmethod]
    fn routes(routes: &Value) -> PyResult<Self> {
        Ok(Self(Source::routes(routes)?.into()))
    }

    #[staticmethod]
    fn arrays(from: &Value, to: &Value, cost: &Value) -> PyResult<Self> {
        Ok(Self(Source::arrays(from, to, cost)?.into()))
    }

    #[staticmethod]
    fn matrix(rows: &Value, names: &Value, zero_is_none: bool) -> PyResult<Self> {
        Ok(Self(Source::matrix(rows, names, zero_is_none)?.into()))
    }

    #[staticmethod]
    fn points(points: &Value, names: &Value) -> PyResult<Self> {
        Ok(Self(Source::points(points, names)?.into()))
    }

    fn solve<'py>(
        &self,
        terms: &NetworkTerms,
        clusters: &Value<'py>,
        limits: &Limits,
    ) -> PyResult<Value<'py>> {
        let (py, mut options) = (clusters.py(), terms.0.clone());
        options.clusters = optional(clusters, "clusters", positive)?;
        let read = self.read(py, limits, move |network, budget| {
            let report = network::solve(network, &options, budget)?;
            Ok((report.tree.as_ref().map(Tree::total), report))
        })?;
        let (status, writer) = (read.status(|(_, report)| report.status), self.writer(py));
        let (total, report) = read.result.ok().unzip();
        let (tree, message) = report.map_or((None, None), |report| (report.tree, report.message));
        let (nodes, components) = tree.as_ref().map(|it| (it.nodes(), it.components())).unzip();
        let routes = match tree {
            Some(tree) => {
                NetworkTree { tree, is_numbered: writer.is_numbered }.into_bound_py_any(py)?
            }
            None => PyTuple::empty(py).into_any(),
        };
        record!(py, network.Report {
            status: status.name(),
            limit: limit(status),
            total: total.flatten().map(|total| writer.cost(&total)).transpose()?,
            nodes: nodes,
            components: components,
            edges: record!(py, network.Edges { routes: routes })?,
            message: message,
            warnings: PyTuple::new(py, read.warnings)?,
        })
    }

    fn check<'py>(
        &self,
        terms: &NetworkTerms,
        answer: &Value<'py>,
        limits: &Limits,
    ) -> PyResult<Value<'py>> {
        let (py, options, answer) =
            (answer.py(), terms.0.clone(), arguments::answer(answer)?.to_owned());
        let read = self.read(py, limits, move |network, budget| {
            network::check(network, &answer, &options, budget)
        })?;
        let (status, writer) = (read.status(|verdict| verdict.status), self.writer(py));
        let verdict = read.result.as_ref().ok();
        let ends = |(from, to): &(String, String)| tuple(py, [from, to], |it| writer.place(it));
        record!(py, network.Verdict {
            status: mark(status),
            correct: status == Status::Solved,
            reason: verdict.and_then(|it| it.reason).map(Reason::name),
            message: verdict.map_or("the network was not read to its end", |it| &it.message),
            limit: limit(status),
            total: verdict.and_then(|it| it.total.as_ref()).map(|it| writer.cost(it)).transpose()?,
            remove: verdict.and_then(|it| it.remove.as_ref()).map(ends).transpose()?,
            add: verdict.and_then(|it| it.add.as_ref()).map(ends).transpose()?,
            warnings: PyTuple::new(py, &read.warnings)?,
        })
    }

    fn explain<'py>(
        &self,
        terms: &NetworkTerms,
        route: &Value<'py>,
        most: &Value,
        limits: &Limits,
    ) -> PyResult<Value<'py>> {
        let (py, options) = (route.py(), terms.0.clone());
        let (route, most) = (optional(route, "route", pair)?, whole(most, "limit")?);
        let read = self
            .read(py, limits, move |network, budget| network::explain(network, &options, budget))?;
        let (status, writer) = (read.status(|it| it.report.status), self.writer(py));
        let explanation = read.result.as_ref().ok();
        let (chosen, rejected, unlisted) = match (explanation, &route) {
            (None, _) => (Vec::new(), Vec::new(), 0),
            (Some(it), None) => {
                let unlisted = it.rejected().len().saturating_sub(most);
                (it.chosen().collect(), it.rejected().take(most).collect(), unlisted)
            }
            (Some(it), Some((from, to))) => {
                let (chosen, rejected) = it.route(from, to).or_invalid()?;
                (Vec::from_iter(chosen), Vec::from_iter(rejected), 0)
            }
        };
        let tree = explanation.and_then(|it| it.report.tree.as_ref());
        record!(py, network.Explanation {
            status: status.name(),
            limit: limit(status),
            total: tree.map(|tree| writer.cost(&tree.total())).transpose()?,
            nodes: tree.map(Tree::nodes),
            components: tree.map(Tree::components),
            unique: explanation.and_then(Explanation::is_unique),
            edges: record!(py, network.Edges { routes: tuple(py, chosen, |it| writer.chosen(it))? })?,
            rejected: tuple(py, rejected, |it| writer.rejected(it))?,
            unlisted: unlisted,
            message: explanation.and_then(|it| it.report.message.as_ref()),
            warnings: PyTuple::new(py, &read.warnings)?,
        })
    }
}

impl Network {
    /// Reads the network, and does a verb's work on it.
    fn read<T: Send + 'static>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        verb: impl Fn(&network::Network, &Budget) -> Result<T, InputError> + Send + Sync + 'static,
    ) -> PyResult<Read<T>> {
        let source = self.0.clone();
        run(py, limits, move |budget| {
            Ok(match source.read(budget)? {
                Ok(network) => Read {
                    result: Ok(verb(&network, budget).or_invalid()?),
                    warnings: network.warnings().iter().map(|it| with_keywords(it)).collect(),
                },
                Err(limit) => Read { result: Err(limit), warnings: Vec::new() },
            })
        })?
    }

    fn writer<'py>(&self, py: Python<'py>) -> Writer<'py> {
        Writer { py, is_numbered: self.0.is_numbered() }
    }
}

#[pyfunction]
pub fn network_rows(
    grade: &Value,
    places: &Value,
    routes: &Value,
    chosen: &Bound<PyTuple>,
) -> PyResult<Rows> {
    let grade = optional(grade, "grade", named::<Grade>)?;
    if grade.is_some() && !places.is_none() {
        return Err(invalid("grade takes the place of places"));
    }
    let mut options = GenerateOptions::default();
    options.grade = grade;
    options.places = optional(places, "places", whole)?;
    (options.routes, options.selection) = (optional(routes, "routes", whole)?, selection(chosen)?);
    Ok(Rows::new(network::generate(&options).or_invalid()?, network::Generated::to_json))
}

fn pair(route: &Value, what: &str) -> PyResult<(String, String)> {
    let [from, to] = exactly(route, what, "a pair of places")?;
    Ok((name(&from)?.to_string(), name(&to)?.to_string()))
}
