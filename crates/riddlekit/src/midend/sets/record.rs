//! A row of anyone's data set, and the puzzle that it states.

use serde_json::{Map, Value};

use super::column::{SPLIT_SUM, is_whole_number};
use super::{Column, Entry, Puzzle};
use crate::midend::numbers::RuleSpec;
use crate::midend::options::{Given, Options, Setting, Settings};
use crate::midend::{Context, Error, Family, NoFiles, Spec};
use crate::{Budget, InputError, Number, alphametic, board, network, numbers, options};

options! {
    /// What holds for a row of numbers that does not say.
    pub struct RowDefaults {
        /// The target of rows that have none [default: 24 for four numbers, in a set with no such column]
        #[option(short = 't')]
        target: Option<Number>,
        ..rules: RuleSpec,
    }
}

/// The cells of a row that bear on its puzzle.
#[derive(Clone, Debug, Default)]
pub struct Record {
    cells: Settings,
    cards: Vec<Given>,
    /// A second column that gives the target, and another one than the first does.
    has_two_targets: bool,
    pub(super) answer: Option<String>,
}

impl Record {
    /// Takes a cell. A nest is read as a record of its own, and given to [`Record::fill_from`].
    pub fn add(&mut self, heading: &str, column: Column, value: Given) {
        let value = match value {
            Given::Text(text) if text.trim().is_empty() => Given::Missing,
            value => value,
        };
        let name = match column {
            Column::Option(name) => name,
            Column::Solvable => "solvable",
            Column::Solution => "solution",
            Column::Card => return self.cards.push(value),
            Column::Unknown if is_whole_number(&value) => {
                return self.cells.set("unknown_column", heading);
            }
            Column::Unknown | Column::Label | Column::Nest => return,
        };
        match self.cells.get(name) {
            Some(earlier) if *earlier != Given::Missing => {
                self.has_two_targets |= name == "target" && are_two_numbers(earlier, &value);
                if value != Given::Missing && heading.eq_ignore_ascii_case(name) {
                    self.cells.set(name, value);
                }
            }
            _ => self.cells.set(name, value),
        }
    }

    /// A row that is just an id.
    pub fn of_id(id: &str) -> Self {
        Self { cells: Settings::from_iter([("puzzle", id)]), ..Self::default() }
    }

    /// Takes what a row within this one has, and this one lacks.
    pub fn fill_from(&mut self, nest: Self) {
        self.has_two_targets |= nest.has_two_targets;
        for (name, value) in nest.cells.iter() {
            if self.cells.get(name).is_none_or(|own| *own == Given::Missing) {
                self.cells.set(name, value.clone());
            }
        }
    }

    pub fn from_json(object: Map<String, Value>) -> Self {
        let (mut record, mut nests) = (Self::default(), Vec::new());
        for (heading, value) in object {
            match (Column::of(&heading), value) {
                (Column::Nest, Value::Object(nest)) => nests.push(Self::from_json(nest)),
                (Column::Nest, Value::String(text)) => nests.extend(Self::from_text(&text).ok()),
                (column, value) => record.add(&heading, column, value.into()),
            }
        }
        nests.into_iter().for_each(|nest| record.fill_from(nest));
        record
    }

    /// A row that is kept in a string: as a JSON object, or as an id.
    pub fn from_text(text: &str) -> Result<Self, InputError> {
        if text.trim_start().starts_with('{') {
            let bad_json = |error| InputError::new(format!("bad JSON: {error}"));
            return serde_json::from_str(text).map(Self::from_json).map_err(bad_json);
        }
        Puzzle::family_of(text).map(|_| Self::of_id(text)).ok_or_else(|| Puzzle::no_id(text))
    }

    /// Whether it has the column of answers that was asked for.
    pub fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    /// Whether it states a network, which may be large, and is then read on a pool of threads.
    pub fn is_network(&self) -> bool {
        let is_id = |name| matches!(self.cells.get(name), Some(Given::Text(text)) if network::Puzzle::is_id(text));
        !self.cells.has("numbers") && (self.cells.has("routes") || is_id("id") || is_id("puzzle"))
    }

    /// The row as an audit takes it.
    pub fn entry(
        mut self,
        row: u64,
        defaults: &Settings,
        context: &mut Context,
    ) -> Result<Entry, Error> {
        let mut take = |name| self.cells.remove(name).filter(|cell| *cell != Given::Missing);
        let (solvable, solution) = (take("solvable"), take("solution"));
        let solvable = solvable.map(|cell| bool::read(&cell)).transpose();
        Ok(Entry {
            solvable: solvable
                .map_err(|_| InputError::new("`solvable` is neither true nor false"))?,
            answer: self.answer.take(),
            solution: solution.and_then(|cell| cell.joined("\n").ok()),
            ..Entry::new(row, self.puzzle(defaults, context)?)
        })
    }

    /// The puzzle of a row that stands alone: it has no defaults, and may name no file.
    pub fn lone_puzzle(self, budget: &Budget) -> Result<Puzzle, InputError> {
        let puzzle = self.puzzle(&Settings::default(), &mut Context::new(&NoFiles, budget));
        puzzle.map_err(|error| match error {
            Error::Invalid(error) => error,
            Error::Stopped(limit) => {
                InputError::new(format!("the puzzle is too large to read: {limit}"))
            }
        })
    }

    /// The row's puzzle. What its columns leave out comes from its id or, for a number puzzle with
    /// no id, from `defaults`.
    fn puzzle(mut self, defaults: &Settings, context: &mut Context) -> Result<Puzzle, Error> {
        let has_blank_target =
            [self.cells.get("target"), self.cells.get("goal")].contains(&Some(&Given::Missing));
        self.tidy()?;
        let (family, mut cells) = (self.family()?, self.cells);
        if family != board::Puzzle::NAME {
            cells.remove("file");
        }
        Ok(match family {
            numbers::Puzzle::NAME => {
                let target = merged(&mut cells, "target", "goal");
                if self.has_two_targets
                    || target.is_some_and(|(first, second)| are_two_numbers(&first, &second))
                {
                    return Err(InputError::new("two columns give different targets").into());
                }
                merged(&mut cells, "numbers", "puzzle");
                resolved::<numbers::Puzzle>(
                    number_settings(cells, defaults, has_blank_target)?,
                    "numbers",
                    context,
                )?
                .into()
            }
            alphametic::Puzzle::NAME => {
                resolved::<alphametic::Puzzle>(cells, "puzzle", context)?.into()
            }
            board::Puzzle::NAME => {
                merged(&mut cells, "start", "puzzle");
                merged(&mut cells, "goal", "target");
                resolved::<board::Puzzle>(cells, "start", context)?.into()
            }
            _ => {
                merged(&mut cells, "routes", "puzzle");
                resolved::<network::Puzzle>(cells, "routes", context)?.into()
            }
        })
    }

    /// Drops what is blank or another set's own, and joins what several columns state together.
    fn tidy(&mut self) -> Result<(), InputError> {
        let is_name = |text: &str| text.trim().chars().all(char::is_alphabetic);
        self.cells.retain(|name, value| match (name, value) {
            ("id", Given::Text(id)) => Puzzle::family_of(id).is_some(),
            // Some sets keep a worked solution, or its length, under that name.
            ("steps", Given::Text(steps)) => is_name(steps),
            ("id" | "steps", _) | (_, Given::Missing) => false,
            _ => true,
        });
        // A set with hands of several sizes leaves its last columns blank.
        while self.cards.pop_if(|card| *card == Given::Missing).is_some() {}
        if !self.cards.is_empty() && !self.cells.has("numbers") {
            if self.cards.contains(&Given::Missing) {
                return Err(InputError::new("one of the row's cards is blank"));
            }
            self.cells.set("numbers", Given::List(std::mem::take(&mut self.cards)));
        }
        if let Some(words) = self.cells.remove(SPLIT_SUM[0]).filter(|_| !self.cells.has("puzzle")) {
            let total = self.cells.remove(SPLIT_SUM[1]).unwrap_or(Given::Missing);
            let words = words.joined(" ")?.split_whitespace().collect::<Vec<_>>().join("+");
            self.cells.set("puzzle", format!("{words}={}", total.text()?));
        }
        Ok(())
    }

    fn family(&self) -> Result<&'static str, InputError> {
        let text = |name| match self.cells.get(name) {
            Some(Given::Text(text)) => Some(text.as_str()),
            _ => None,
        };
        let is_equation = |text: &str| {
            (text.contains('=') || alphametic::has_condition(text))
                && !numbers::parse_puzzle(text).is_ok_and(|(hand, _)| hand.len() > 1)
        };
        let has = |name| self.cells.has(name);
        if has("numbers") {
            return Ok(numbers::Puzzle::NAME);
        }
        if let Some(family) =
            ["id", "puzzle"].into_iter().find_map(|name| Puzzle::family_of(text(name)?))
        {
            Ok(family)
        } else if text("puzzle").is_some_and(is_equation) {
            Ok(alphametic::Puzzle::NAME)
        } else if has("puzzle") {
            Ok(numbers::Puzzle::NAME)
        } else if has("start") || has("preset") {
            Ok(board::Puzzle::NAME)
        } else if has("routes") {
            Ok(network::Puzzle::NAME)
        } else {
            let columns = Self::STATING;
            Err(InputError::new(format!("there is no puzzle in any of the columns {columns}")))
        }
    }

    /// The columns of which a row needs one.
    pub const STATING: &str = "id, numbers, nums, hand, puzzle, equation, start, preset and routes";

    /// Whether a table with this heading has puzzles.
    pub fn states_puzzle(heading: &str) -> bool {
        matches!(
            Column::of(heading),
            Column::Card
                | Column::Nest
                | Column::Option(
                    "id" | "numbers" | "puzzle" | "words_letters" | "start" | "preset" | "routes"
                )
        )
    }
}

/// Moves a cell to the name that this family has for it. If that is taken, it gives both values.
fn merged(cells: &mut Settings, name: &'static str, alias: &str) -> Option<(Given, Given)> {
    let moved = cells.remove(alias)?;
    let own = cells.get(name).cloned();
    if own.is_none() {
        cells.set(name, moved);
        return None;
    }
    own.zip(Some(moved))
}

fn number_settings(
    mut cells: Settings,
    defaults: &Settings,
    has_blank_target: bool,
) -> Result<Settings, InputError> {
    let is_id = |cell: &Given| matches!(cell, Given::Text(text) if numbers::Puzzle::is_id(text));
    if cells.has("id") || cells.get("numbers").is_some_and(is_id) {
        return Ok(cells);
    }
    // A game that the row names has all its own rules.
    let has_game = cells.has("rules");
    for (name, value) in defaults.iter() {
        if !cells.has(name) && (name == "target" || !has_game) {
            cells.set(name, value.clone());
        }
    }
    if has_blank_target && !cells.has("target") {
        return Err(InputError::new("the row's target is blank").give("target"));
    }
    cells.set("in_set", Given::Flag(true));
    Ok(cells)
}

fn resolved<F: Family>(
    mut cells: Settings,
    text: &'static str,
    context: &mut Context,
) -> Result<F, Error> {
    if !cells.has(text)
        && let Some(id) = cells.remove("id")
    {
        cells.set(text, id);
    }
    F::Spec::read(&cells)?.resolve(context)
}

fn are_two_numbers(first: &Given, second: &Given) -> bool {
    matches!((Number::read(first), Number::read(second)), (Ok(first), Ok(second)) if first != second)
}
