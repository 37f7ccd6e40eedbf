//! `riddlekit.steps` and `riddlekit.env`: the labels of steps, search traces and episodes.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use riddlekit::midend::Notes;
use riddlekit::midend::options::Options;
use riddlekit::midend::sets::Puzzle;
use riddlekit::midend::steps::{self, EpisodeOptions, Label, Labels, Steps, TraceSpec, Traced};
use riddlekit::{Budget, Limit};

use crate::error::{refusal, unfit};
use crate::limits::Limits;
use crate::run::{LONG_TEXT_BYTES, run};
use crate::values::{Value, items};
use crate::verbs::to_json;
use crate::{keywords, row};

/// Under classic rules, no search of a hand of this size is long or uses threads.
const SMALL_HAND: usize = 4;

/// The fields of `steps.Label`.
type LabelFields = (
    String,
    &'static str,
    Option<bool>,
    Option<&'static str>,
    Option<String>,
    Option<bool>,
    Option<usize>,
    Option<bool>,
    String,
);

/// The fields of `steps.Labels`.
type LabelsFields = (
    Vec<LabelFields>,
    bool,
    Option<usize>,
    Option<usize>,
    Option<bool>,
    Option<usize>,
    Option<&'static str>,
);

fn label_fields(label: Label) -> LabelFields {
    let Label { text, kind, legal, reason, message, outlook, losing, position, .. } = label;
    (
        text,
        kind.name(),
        legal,
        reason,
        message,
        outlook.reachable,
        outlook.distance,
        losing,
        position,
    )
}

#[pyfunction]
pub fn label_steps(row: &Value, steps: &Value, limits: &Limits) -> PyResult<LabelsFields> {
    let (puzzle, steps) = (puzzle(row, limits)?, read_steps(steps)?);
    let bytes = match &steps {
        Steps::Text(text) => text.len(),
        Steps::List(steps) => steps.iter().map(String::len).sum(),
    };
    let labels = match is_small(&puzzle) && bytes < LONG_TEXT_BYTES {
        true => steps.label(&puzzle, &Budget::default()),
        false => run(row.py(), limits, move |budget| steps.label(&puzzle, budget))?,
    };
    let Labels { start, steps, solved, first_illegal, first_losing, limit, .. } =
        labels.map_err(refusal)?;
    let (steps, limit) = (steps.into_iter().map(label_fields).collect(), limit.map(Limit::name));
    Ok((steps, solved, first_illegal, first_losing, start.reachable, start.distance, limit))
}

/// The JSON of a search trace.
#[pyfunction]
pub fn trace_search(row: &Value, options: &Bound<PyDict>, limits: &Limits) -> PyResult<String> {
    let settings = keywords::settings(&TraceSpec::description(), options)?;
    let options = TraceSpec::read(&settings).map_err(refusal)?.options();
    let puzzle = puzzle(row, limits)?;
    let trace = run(row.py(), limits, move |budget| steps::trace(&puzzle, &options, budget))?;
    Ok(to_json(Ok(Traced::from(trace.map_err(refusal)?)), Notes::default()))
}

fn puzzle(row: &Value, limits: &Limits) -> PyResult<Puzzle> {
    let record = row::record(row, false)?;
    // A network is read on a pool of threads, which only `run` makes safely.
    let puzzle = match record.is_network() {
        true => run(row.py(), limits, move |budget| record.clone().lone_puzzle(budget))?,
        false => record.lone_puzzle(&Budget::default()),
    };
    puzzle.map_err(refusal)
}

/// Whether its steps take less time to label than to hand to a pool.
fn is_small(puzzle: &Puzzle) -> bool {
    let Puzzle::Numbers(puzzle) = puzzle else { return false };
    let numbers = puzzle.numbers();
    numbers.len() <= SMALL_HAND
        && !puzzle.rules().are_for_digits()
        && numbers.iter().all(|number| number.to_i64().is_some())
}

fn read_steps(steps: &Value) -> PyResult<Steps> {
    if let Ok(text) = steps.cast::<PyString>() {
        return Ok(Steps::Text(text.to_string_lossy().into_owned()));
    }
    let steps: PyResult<_> = match steps.cast_exact::<PyList>() {
        Ok(list) => list.iter().map(|step| read_step(&step)).collect(),
        Err(_) => items(steps, "steps")?.map(|step| read_step(&step?)).collect(),
    };
    steps.map(Steps::List)
}

/// A text, or a pair of cells or of places.
fn read_step(step: &Value) -> PyResult<String> {
    if let Ok(text) = step.cast::<PyString>() {
        return Ok(text.to_string_lossy().into_owned());
    }
    let is_list = step.is_instance_of::<PyTuple>() || step.is_instance_of::<PyList>();
    if !is_list || step.len()? != 2 {
        return Err(unfit(step, "a step", "a string, or a pair of cells or of places"));
    }
    Ok(format!("{}\t{}", step.get_item(0)?.str()?, step.get_item(1)?.str()?))
}

/// The observation, the reward, terminated, truncated, solved, the step, its kind, whether it is
/// legal, the reason, and its label.
type TransitionFields = (
    String,
    f64,
    bool,
    bool,
    bool,
    String,
    &'static str,
    Option<bool>,
    Option<&'static str>,
    Option<LabelFields>,
);

#[pyclass(frozen, module = "riddlekit._native")]
pub struct Episode {
    #[pyo3(get)]
    id: String,
    is_small: bool,
    state: Mutex<steps::Episode>,
}

#[pymethods]
impl Episode {
    #[new]
    fn new(
        row: &Value,
        max_steps: usize,
        switches: [bool; 5],
        answer_style: &str,
        limits: &Limits,
    ) -> PyResult<Self> {
        let (puzzle, mut options) = (puzzle(row, limits)?, EpisodeOptions::default());
        options.max_steps = max_steps;
        options.answer_style = answer_style.parse().map_err(refusal)?;
        [
            options.dense,
            options.labels,
            options.may_be_unsolvable,
            options.repeat_rules,
            options.require_closed_reasoning,
        ] = switches;
        let state = steps::Episode::new(&puzzle, &options).map_err(refusal)?.into();
        Ok(Self { id: puzzle.id(), is_small: is_small(&puzzle), state })
    }

    fn observation(&self) -> String {
        self.state().observation()
    }

    fn position(&self) -> String {
        self.state().position()
    }

    fn legal_actions(&self) -> Vec<String> {
        self.state().legal_actions()
    }

    fn step(&self, action: &Bound<PyString>, limits: &Limits) -> PyResult<TransitionFields> {
        let (before, text) = (self.state().clone(), action.to_string_lossy().into_owned());
        let is_quick = self.is_small && text.len() < LONG_TEXT_BYTES;
        // The search may be started twice, and so works on a copy.
        let step = move |budget: &Budget| {
            let mut episode = before.clone();
            episode.step(&text, budget).map(|transition| (episode, transition))
        };
        let stepped =
            if is_quick { step(&Budget::default()) } else { run(action.py(), limits, step)? };
        let (episode, made) = stepped.map_err(refusal)?;
        *self.state() = episode;
        Ok((
            made.observation,
            made.reward,
            made.terminated,
            made.truncated,
            made.solved,
            made.step,
            made.kind.name(),
            made.legal,
            made.reason,
            made.label.map(label_fields),
        ))
    }
}

impl Episode {
    fn state(&self) -> MutexGuard<'_, steps::Episode> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
