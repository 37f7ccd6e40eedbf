//! The verbs of networks, which may come as Python's values, and whose trees stay native.

mod arrays;
mod source;
mod tree;

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use riddlekit::Budget;
use riddlekit::midend::network::views::Edges;
use riddlekit::midend::network::{Check, Explain, PuzzleSpec, Solve};
use riddlekit::midend::options::{Options, Settings};
use riddlekit::midend::{Grade, Spec, Verb};
use riddlekit::network::{Puzzle, Tree};

pub use self::source::NetworkValues;
use self::source::Source;
pub use self::tree::NetworkTree;
use crate::files::with_context;
use crate::keywords;
use crate::limits::Limits;
use crate::run::{run, run_long};
use crate::verbs::{self, is_long, to_json};

/// The JSON without a tree's routes; the tree; whether costs are exact; whether all places are integers.
type Answered = (String, Option<NetworkTree>, bool, bool);

/// `numbered` says that places which read as integers were given so, in a table that came as text.
#[pyfunction]
pub fn call_network(
    verb: &str,
    values: Option<&NetworkValues>,
    numbered: bool,
    options: &Bound<PyDict>,
    limits: &Limits,
) -> PyResult<Answered> {
    let description = verbs::find(verb)?.0;
    let settings = keywords::settings(description, options)?;
    let source: Option<Arc<Source>> = values.map(|values| values.0.clone());
    let answer = match verb {
        "network solve" => |stated: Stated| {
            stated.answer::<Solve>(|solved| solved.edges.take().map(|Edges(tree)| tree))
        },
        "network check" => |stated: Stated| stated.answer::<Check>(|_| None),
        "network explain" => |stated: Stated| stated.answer::<Explain>(|_| None),
        _ => |stated: Stated| stated.answer::<Grade<Puzzle>>(|_| None),
    };
    let run = if is_long(description, &settings) { run_long } else { run };
    run(options.py(), limits, move |budget: &Budget| {
        answer(Stated { settings: &settings, source: source.as_deref(), numbered, budget })
    })?
}

struct Stated<'a> {
    settings: &'a Settings,
    source: Option<&'a Source>,
    numbered: bool,
    budget: &'a Budget,
}

impl Stated<'_> {
    fn answer<V: Verb<Spec = PuzzleSpec>>(
        self,
        take_tree: fn(&mut V::Outcome) -> Option<Tree>,
    ) -> PyResult<Answered> {
        let (mut is_exact, mut is_numbered) = (true, self.source.is_some_and(Source::is_numbered));
        let (mut outcome, notes) = with_context(self.budget, |context| {
            let (spec, verb) = <(PuzzleSpec, V)>::read(self.settings)?;
            let puzzle = match self.source {
                Some(source) => spec.with_network(
                    source.read(&spec.reading.options(), self.budget)?,
                    None,
                    context,
                ),
                None => spec.resolve(context),
            }?;
            let is_integer =
                |name: &str| name.parse::<i64>().is_ok_and(|number| number.to_string() == name);
            is_numbered |= self.numbered && puzzle.network().places().all(is_integer);
            is_exact = puzzle.network().has_exact_costs();
            verb.run(&puzzle, context)
        })?;
        let tree =
            outcome.as_mut().ok().and_then(take_tree).map(|tree| NetworkTree { tree, is_numbered });
        Ok((to_json(outcome, notes), tree, is_exact, is_numbered))
    }
}
