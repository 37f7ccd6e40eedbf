//! `riddlekit.sets` and `riddlekit.rewards`: streams of rows, marks for responses, and audits.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use riddlekit::midend::options::{Given, Options, Settings};
use riddlekit::midend::sets::{
    Audit, Audited, Entry, FullReward, Mark, PartialCredit, Record, Requirements, Response,
    ResultColumns, RowDefaults,
};
use riddlekit::midend::{Context, Error, Family, Spec};
use riddlekit::{Budget, InputError, Limit};

use crate::error::{invalid, refusal};
use crate::files::with_context;
use crate::limits::Limits;
use crate::run::{LONG_TEXT_BYTES, run, run_long};
use crate::values::{Value, exactly, items};
use crate::verbs::{self, Action, to_json};
use crate::{keywords, row};

/// Rows are handed over in pieces of at most this many, and about this often.
const MOST_ROWS_A_PIECE: usize = 2048;
const PIECE_TIME: Duration = Duration::from_millis(100);

/// How long an answer that needs a search, such as "no solution", may take to mark.
const DENIAL_TIME: Duration = Duration::from_secs(2);

/// The next rows as a JSON list, or else `None`, the limit that was met, and any shortfall.
type Piece = (Option<String>, Option<&'static str>, Option<String>);

type Take = dyn FnMut(&Budget) -> Piece + Send;

#[pyclass(frozen, module = "riddlekit._native")]
pub struct Rows(Arc<Mutex<Take>>);

/// A family's set, and the JSON of the notes on its options.
pub fn start<F: Family>(settings: &Settings, budget: &Budget) -> PyResult<(Rows, String)> {
    let (mut set, notes) =
        with_context(budget, |context| F::Set::read(settings)?.resolve(context))?;
    let take = move |budget: &Budget| {
        let set = match &mut set {
            Ok(set) => set,
            Err(limit) => return (None, Some(limit.name()), None),
        };
        let (mut rows, started) = (Vec::new(), Instant::now());
        // A stream that has ended says so again, once these rows have been handed over.
        let mut stopped = None;
        while rows.is_empty() || (rows.len() < MOST_ROWS_A_PIECE && started.elapsed() < PIECE_TIME)
        {
            match set.next(budget) {
                Ok(Some(row)) => rows.push(
                    serde_json::to_string(&set.stored(&row))
                        .expect("a row has only strings for keys"),
                ),
                ended => {
                    stopped = ended.err().map(Limit::name);
                    break;
                }
            }
        }
        ((!rows.is_empty()).then(|| format!("[{}]", rows.join(","))), stopped, set.shortfall())
    };
    Ok((Rows(Arc::new(Mutex::new(take))), to_json(Ok(()), notes)))
}

#[pymethods]
impl Rows {
    #[staticmethod]
    fn start(verb: &str, options: &Bound<PyDict>, limits: &Limits) -> PyResult<(Self, String)> {
        let (description, Action::Generate(start)) = verbs::find(verb)? else {
            return Err(invalid("it makes no rows"));
        };
        let settings = keywords::settings(description, options)?;
        run_long(options.py(), limits, move |budget| start(&settings, budget))?
    }

    fn take(&self, py: Python<'_>, limits: &Limits) -> PyResult<Piece> {
        let take = self.0.clone();
        run_long(py, limits, move |budget| {
            take.lock().unwrap_or_else(PoisonError::into_inner)(budget)
        })
    }
}

/// The prompt, and whether tags, a box and closed reasoning are required.
type Terms<'py> = (Bound<'py, PyString>, bool, bool, bool);

fn mark(row: &Value, response: &Bound<PyString>, terms: Option<Terms>) -> PyResult<Mark> {
    let (py, text, record) = (row.py(), response.to_string_lossy(), row::record(row, false)?);
    let (mut prompt, mut required) = (Cow::from(""), Requirements::default());
    if let Some((given, tags, boxed, closed_reasoning)) = &terms {
        prompt = given.to_string_lossy();
        required.tags = *tags;
        required.boxed = *boxed;
        required.closed_reasoning = *closed_reasoning;
    }
    let read = || Response::replying_to(&prompt, &text).held_to(required);
    let limits = || Limits::on_one_thread(DENIAL_TIME);
    // A network is read and solved on a pool of threads, which only `run` makes safely.
    if record.is_network() {
        let response = py.detach(|| read().into_owned());
        let mark =
            move |budget: &Budget| Ok(record.clone().lone_puzzle(budget)?.mark(&response, budget));
        return run(py, &limits(), mark)?.map_err(refusal);
    }
    let puzzle = record.lone_puzzle(&Budget::default()).map_err(refusal)?;
    let quickly = || {
        let response = read();
        (!puzzle.searches_to_mark(&response)).then(|| puzzle.mark(&response, &Budget::default()))
    };
    match if text.len() < LONG_TEXT_BYTES { quickly() } else { py.detach(quickly) } {
        Some(mark) => Ok(mark),
        None => {
            let response = read().into_owned();
            run(py, &limits(), move |budget| puzzle.mark(&response, budget))
        }
    }
}

/// The fields of `rewards.Mark`.
type MarkFields = (bool, Option<&'static str>, bool, Option<f64>, bool);

#[pyfunction]
#[pyo3(signature = (row, response, terms = None))]
pub fn mark_response(
    row: &Value,
    response: &Bound<PyString>,
    terms: Option<Terms>,
) -> PyResult<MarkFields> {
    let mark = mark(row, response, terms)?;
    Ok((mark.correct, mark.reason, mark.well_formed, mark.distance, mark.attempted))
}

#[pyfunction]
#[pyo3(signature = (row, response, format_score, closeness_score, terms = None))]
pub fn score_response(
    row: &Value,
    response: &Bound<PyString>,
    format_score: f64,
    closeness_score: f64,
    terms: Option<Terms>,
) -> PyResult<f64> {
    let credit = PartialCredit::new(format_score, closeness_score).map_err(refusal)?;
    Ok(mark(row, response, terms)?.reward(credit))
}

#[pyfunction]
pub fn opens_reasoning(prompt: &Bound<PyString>) -> bool {
    Response::is_opened_by(&prompt.to_string_lossy())
}

/// A row with its answer, and the cell that has another scorer's reward.
type Answered = (Record, Option<String>, Given);

/// `rows` and `against` have a row, its answer and its reward in each item. `results` has the headings
/// of those two, and the full reward.
#[pyfunction]
pub fn audit(
    rows: &Value,
    against: &Value,
    results: (Option<String>, Option<String>, Option<f64>),
    defaults: &Bound<PyDict>,
    limits: &Limits,
) -> PyResult<String> {
    let py = rows.py();
    let defaults = keywords::settings(&RowDefaults::description(), defaults)?;
    RowDefaults::read(&defaults).map_err(refusal)?;
    let (answers, rewards, full_reward) = results;
    let columns = ResultColumns { answers: answers.as_deref(), rewards: rewards.as_deref() };
    let full_reward = columns.full_reward(full_reward).map_err(refusal)?;
    let records = |rows: &Value, what: &'static str| {
        let record = |(index, item): (u64, PyResult<Value>)| {
            let [row, answer, reward] = exactly(&item?, what, "a row, an answer and a reward")?;
            let record = row::record(&row, true)
                .map_err(|error| invalid(format!("{what}[{index}]: {}", error.value(py))))?;
            Ok((
                record,
                answer.cast::<PyString>().ok().map(|text| text.to_string_lossy().into_owned()),
                keywords::given(&reward, "rewards")?,
            ))
        };
        (0..).zip(items(rows, what)?).map(record).collect::<PyResult<Vec<_>>>()
    };
    let sets =
        Mutex::new([("against", records(against, "against")?), ("rows", records(rows, "rows")?)]);
    run_long(py, limits, move |budget| {
        let (audited, notes) = with_context(budget, |context| {
            let mut sets = sets.lock().unwrap_or_else(PoisonError::into_inner);
            let [others, own] = sets.each_mut().map(|(what, records)| {
                entries(
                    what,
                    std::mem::take(records),
                    &defaults,
                    full_reward.unwrap_or_default(),
                    context,
                )
            });
            let (others, own) = (others?, own?);
            let mut audit = full_reward.map_or_else(Audit::default, Audit::of_scorer);
            let ended = audit.avoid(&others, budget).and_then(|()| audit.examine(&own, budget));
            Ok(Audited::new(audit.finish(), ended.err(), Vec::new(), true, true, full_reward))
        })?;
        Ok(to_json(audited, notes))
    })?
}

fn entries(
    what: &str,
    records: Vec<Answered>,
    defaults: &Settings,
    full_reward: FullReward,
    context: &mut Context,
) -> Result<Vec<Entry>, Error> {
    let entry = |(index, (record, answer, reward)): (u64, Answered)| {
        let placed = |error: InputError| error.in_file(&format!("{what}[{index}]"));
        match record.entry(index, defaults, context) {
            Ok(mut entry) => {
                entry.answer = answer;
                entry.reward = full_reward.read(&reward).map_err(placed)?;
                Ok(entry)
            }
            Err(Error::Invalid(error)) => Err(placed(error).into()),
            Err(stopped) => Err(stopped),
        }
    };
    (0..).zip(records).map(entry).collect()
}
