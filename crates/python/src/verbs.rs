//! The library's verbs, by their names on the command line.

use std::sync::LazyLock;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use riddlekit::midend::options::{Description, Given, Options, Place, Settings, Shape};
use riddlekit::midend::views::Ending;
use riddlekit::midend::{
    self, Family, Grade, Notes, Reply, Spec, Verb, alphametic, board, network, numbers,
};
use riddlekit::{Budget, Limit};
use serde::Serialize;

use crate::error::{invalid, keyword};
use crate::files::with_context;
use crate::keywords;
use crate::limits::Limits;
use crate::run::{LONG_TEXT_BYTES, run, run_long};
use crate::sets::{self, Rows};
use crate::sheet;

/// A stopped search of a larger hand goes on looking for a while, which a first try would waste.
const SMALL_HAND: usize = 6;

#[derive(Clone, Copy)]
pub enum Action {
    /// It gives JSON.
    Call(fn(&Settings, &Budget) -> PyResult<String>),
    Generate(fn(&Settings, &Budget) -> PyResult<(Rows, String)>),
    Sheet(fn(&Settings, u64, &Budget) -> PyResult<sheet::Made>),
}

type Entry = (&'static str, Description, Action);

fn verb<V: Verb>(name: &'static str) -> Entry {
    let call = |settings: &Settings, budget: &Budget| {
        let (outcome, notes) = with_context(budget, |context| {
            let (spec, verb) = <(V::Spec, V)>::read(settings)?;
            verb.run(&spec.resolve(context)?, context)
        })?;
        Ok(to_json(outcome, notes))
    };
    (name, midend::describe::<V>(), Action::Call(call))
}

fn generate<F: Family>(name: &'static str) -> Entry {
    (name, F::Set::description(), Action::Generate(sets::start::<F>))
}

static VERBS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    vec![
        verb::<numbers::Solve>("numbers solve"),
        verb::<numbers::Check>("numbers check"),
        verb::<numbers::Explain>("numbers explain"),
        verb::<Grade<riddlekit::numbers::Puzzle>>("numbers grade"),
        generate::<riddlekit::numbers::Puzzle>("numbers generate"),
        verb::<numbers::Survey>("numbers survey"),
        verb::<numbers::Table>("numbers table"),
        verb::<numbers::Fewest>("numbers fewest"),
        verb::<alphametic::Solve>("alphametic solve"),
        verb::<alphametic::Check>("alphametic check"),
        verb::<alphametic::Explain>("alphametic explain"),
        verb::<Grade<riddlekit::alphametic::Puzzle>>("alphametic grade"),
        generate::<riddlekit::alphametic::Puzzle>("alphametic generate"),
        verb::<board::Solve>("board solve"),
        verb::<board::Check>("board check"),
        verb::<board::Explain>("board explain"),
        verb::<Grade<riddlekit::board::Puzzle>>("board grade"),
        generate::<riddlekit::board::Puzzle>("board generate"),
        verb::<board::Survey>("board survey"),
        verb::<network::Solve>("network solve"),
        verb::<network::Check>("network check"),
        verb::<network::Explain>("network explain"),
        verb::<Grade<riddlekit::network::Puzzle>>("network grade"),
        generate::<riddlekit::network::Puzzle>("network generate"),
        sheet::entry::<numbers::DealSpec>("sheet numbers"),
        sheet::entry::<alphametic::DealSpec>("sheet alphametic"),
        sheet::entry::<riddlekit_sheet::BoardSpec>("sheet board"),
        sheet::entry::<network::DealSpec>("sheet network"),
    ]
});

pub fn find(name: &str) -> PyResult<(&'static Description, Action)> {
    let entry = VERBS.iter().find(|(known, ..)| *known == name);
    entry
        .map(|(_, description, action)| (description, *action))
        .ok_or_else(|| invalid(format!("there is no verb {name:?}")))
}

/// A result, or the limit that left none, as the command prints it.
pub fn to_json(outcome: Result<impl Serialize, Limit>, notes: Notes) -> String {
    let json = match outcome {
        Ok(outcome) => serde_json::to_string(&Reply { outcome, notes }),
        Err(limit) => serde_json::to_string(&Reply { outcome: Ending::from(limit), notes }),
    };
    json.expect("a result has only strings for keys")
}

/// The keyword and the help of each option of a verb.
#[pyfunction]
pub fn describe(verb: &str) -> PyResult<Vec<(&'static str, String)>> {
    let options = find(verb)?.0.options.iter().filter(|option| option.place != Place::Row);
    let described = options.map(|option| match option.choices {
        [] => (keyword(option.name), option.help.to_owned()),
        choices => (keyword(option.name), format!("{} [{}]", option.help, choices.join(", "))),
    });
    Ok(described.collect())
}

#[pyfunction]
pub fn call(verb: &str, options: &Bound<PyDict>, limits: &Limits) -> PyResult<String> {
    let (description, Action::Call(call)) = find(verb)? else {
        return Err(invalid("it makes rows or a sheet"));
    };
    let settings = keywords::settings(description, options)?;
    if verb == "numbers check" && needs_no_search(&settings) {
        return call(&settings, &Budget::default());
    }
    let run = if is_long(description, &settings) { run_long } else { run };
    run(options.py(), limits, move |budget: &Budget| call(&settings, budget))?
}

/// Only "no solution" takes a search, and that has letters.
fn needs_no_search(settings: &Settings) -> bool {
    let Some(Given::Text(answer)) = settings.get("answer") else { return false };
    answer.len() < LONG_TEXT_BYTES
        && answer.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic())
}

/// Whether a first try would be wasted. A file may also be a pipe, which can be read only once.
pub fn is_long(description: &Description, settings: &Settings) -> bool {
    let names_file = description
        .options
        .iter()
        .any(|option| option.shape == Shape::File && settings.has(option.name));
    let hand_size = settings.get("numbers").map_or(0, |hand| match hand {
        Given::Text(text) => text.split([' ', ',']).filter(|number| !number.is_empty()).count(),
        list => list.items().len(),
    });
    names_file || hand_size > SMALL_HAND
}
