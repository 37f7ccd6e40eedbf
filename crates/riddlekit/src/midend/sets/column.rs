//! What the columns of anyone's data set mean, under the headings that are in common use.

use std::cell::RefCell;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::{Puzzle, foreign};
use crate::base::table::{Heading, same_heading};
use crate::midend::Family;
use crate::midend::options::{Declared, Description, Given, Options, Place, Settings};
use crate::{InputError, alphametic, board, network, numbers};

/// The columns in which reasoning-gym and verl keep a row within the row.
const NESTS: [&str; 3] = ["metadata", "reward_model", "ground_truth"];

/// The columns in which Enigmata and verl keep whatever else there is to say of a row.
const EXTRAS: [&str; 2] = ["meta", "extra_info"];

/// What a generated row says of its puzzle, and what trainers keep beside one.
const LABELS: [&str; 15] = [
    "solvable",
    "solution",
    "grade",
    "score",
    "needs_fractions",
    "solution_count",
    "length",
    "total",
    "prompt",
    "generator",
    "source_index",
    "source_dataset",
    "data_source",
    "style",
    "seed",
];

const MOST_REMEMBERED: usize = 1024;
const LONGEST_REMEMBERED: usize = 100;

/// What a column of a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// It gives the option with this name.
    Option(&'static str),
    /// It has one number of the hand.
    Card,
    /// It has a row within the row.
    Nest,
    /// The same, but that may be anything, and so changes no puzzle that the row itself states.
    Extras,
    /// It has a meaning, under this heading, in the rows of another source.
    Foreign(&'static str),
    /// It has the task in words, which only a few rows need: see [`Record::needs_prompt`].
    ///
    /// [`Record::needs_prompt`]: super::Record::needs_prompt
    Prompt,
    Solvable,
    Solution,
    /// It says nothing of what the puzzle is.
    Label,
    /// Only a whole number in it matters, since that could be the target.
    Unknown,
}

/// Every heading that has a meaning as it stands. An option of any family is one.
static COLUMNS: LazyLock<FxHashMap<&str, Column>> = LazyLock::new(|| {
    fn options<F: Family>() -> Vec<Declared> {
        F::Spec::description().options
    }
    let families = [
        options::<numbers::Puzzle>(),
        options::<alphametic::Puzzle>(),
        options::<board::Puzzle>(),
        options::<network::Puzzle>(),
    ];
    let is_column =
        |option: &&Declared| matches!(option.place, Place::Anywhere | Place::Positional);
    let names = families.iter().flatten().filter(is_column).map(|option| option.name);
    (LABELS.map(|name| (name, Column::Label)).into_iter())
        .chain([("solvable", Column::Solvable), ("solution", Column::Solution)])
        .chain(NESTS.map(|name| (name, Column::Nest)))
        .chain(EXTRAS.map(|name| (name, Column::Extras)))
        .chain(foreign::headings().map(|name| (name, Column::Foreign(name))))
        .chain([(foreign::PROMPT, Column::Prompt)])
        .chain(names.chain(["id"]).map(|name| (name, Column::Option(name))))
        .collect()
});

impl Column {
    /// The column under a heading, in any letter case.
    pub fn of(heading: &str) -> Self {
        thread_local! {
            /// A reward meets the same few headings in every row.
            static MET: RefCell<FxHashMap<Box<str>, Column>> = RefCell::default();
        }
        // Nearly every row has these two.
        match heading {
            "numbers" => return Self::Option("numbers"),
            "target" => return Self::Option("target"),
            _ => {}
        }
        MET.with_borrow_mut(|met| {
            if let Some(&column) = met.get(heading) {
                return column;
            }
            let alike = COLUMNS.iter().find(|(name, _)| same_heading(heading, name));
            let column = alike.map_or_else(|| Self::by_meaning(heading), |(_, &column)| column);
            if met.len() < MOST_REMEMBERED && heading.len() < LONGEST_REMEMBERED {
                met.insert(heading.into(), column);
            }
            column
        })
    }

    /// Whether it has a row within the row.
    pub fn is_nest(self) -> bool {
        matches!(self, Self::Nest | Self::Extras)
    }

    fn by_meaning(heading: &str) -> Self {
        match Heading::of(heading) {
            Some(Heading::Numbers) => Self::Option("numbers"),
            Some(Heading::Target) => Self::Option("target"),
            Some(Heading::Puzzle) => Self::Option("puzzle"),
            Some(Heading::Card) => Self::Card,
            Some(Heading::Solvable) => Self::Solvable,
            Some(Heading::Solution) => Self::Solution,
            None if heading.trim().is_empty() => Self::Label,
            Some(Heading::Answer) | None => Self::Unknown,
            Some(_) => Self::Label,
        }
    }
}

pub(super) fn is_whole_number(cell: &Given) -> bool {
    match cell {
        Given::Integer(_) => true,
        Given::Text(text) => text.trim().parse::<i64>().is_ok(),
        _ => false,
    }
}

impl Description {
    /// The settings of a JSON line of a batch, and its keys that mean nothing here.
    pub fn read_json(
        &self,
        object: Map<String, Value>,
    ) -> Result<(Settings, Vec<String>), InputError> {
        let (mut settings, mut ignored) = (Settings::default(), Vec::new());
        for (key, value) in object.into_iter().filter(|(_, value)| !value.is_null()) {
            if same_heading(&key, "id") {
                settings.set("id", value);
                continue;
            }
            let alike = || self.options.iter().find(|option| same_heading(&key, option.name));
            let by_meaning = || match Column::of(&key) {
                Column::Option(name) => self.find(name),
                _ => None,
            };
            let value = Given::from(value);
            match self.find(&key).or_else(alike).or_else(by_meaning) {
                Some(option)
                    if settings.get(option.name).is_some_and(|earlier| *earlier != value) =>
                {
                    return Err(
                        InputError::new("two keys give it different values").about(option.name)
                    );
                }
                Some(option) => settings.set(option.name, value),
                None if LABELS.contains(&key.as_str()) => {}
                None => {
                    let could_be_target =
                        matches!(Column::of(&key), Column::Unknown | Column::Card);
                    if could_be_target && is_whole_number(&value) {
                        settings.set("unknown_column", key.as_str());
                    }
                    ignored.push(key);
                }
            }
        }
        if let Some(id) = settings.remove("id") {
            self.take_id(id, &mut settings);
        }
        Ok((settings, ignored))
    }

    /// Makes a line's id its puzzle, or holds the puzzle that it states to the id. An id of the
    /// line's own, such as 17, says nothing of the puzzle.
    pub fn take_id(&self, id: Given, settings: &mut Settings) {
        let is_puzzle = id.text().is_ok_and(|id| Puzzle::family_of(&id).is_some());
        if let Some(positional) = self.positional().filter(|_| is_puzzle) {
            let is_stated = settings.has(positional.name) || settings.has("routes");
            settings.set(if is_stated { "id" } else { positional.name }, id);
        }
    }
}
