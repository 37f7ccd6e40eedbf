//! A row of anyone's data set, and the puzzle that it states.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::column::is_whole_number;
use super::foreign::{self, Source};
use super::json::Cells;
use super::{Column, Entry, Puzzle};
use crate::midend::numbers::{PuzzleSpec, RuleSpec};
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

/// The options of which a row with no id needs one.
const STATING_OPTIONS: [&str; 5] = ["numbers", "puzzle", "start", "preset", "routes"];

/// What is known of a row beyond its options.
#[derive(Clone, Copy)]
struct Origin {
    source: Option<Source>,
    has_blank_target: bool,
}

/// The cells of a row that bear on its puzzle.
#[derive(Clone, Debug, Default)]
pub struct Record {
    cells: Settings,
    /// Those that only another source's rows give a meaning. None is blank.
    foreign: Settings,
    cards: Vec<Given>,
    /// A second column that gives the target, and another one than the first does.
    has_two_targets: bool,
    pub(super) answer: Option<String>,
    pub(super) reward: Option<Given>,
}

/// A row within a row, and the column that it is in.
pub type Nest = (Column, Record);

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
            Column::Foreign(name) => return self.add_foreign(name, value),
            Column::Prompt => return self.add_foreign(foreign::PROMPT, value),
            Column::Unknown if is_whole_number(&value) => {
                return self.cells.set("unknown_column", heading);
            }
            Column::Unknown | Column::Label if Self::is_own_answer(heading) => {
                return self.add_foreign(foreign::ANSWER, value);
            }
            Column::Unknown | Column::Label | Column::Nest | Column::Extras => return,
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

    fn add_foreign(&mut self, heading: &'static str, value: Given) {
        if value != Given::Missing {
            self.foreign.set(heading, value);
        }
    }

    /// Whether a column may have the set's own answer, which some sources use as their label.
    pub fn is_own_answer(heading: &str) -> bool {
        heading == foreign::ANSWER
    }

    /// Whether its rules depend on its prompt. A host need not read that for any other row.
    pub fn needs_prompt(&self) -> bool {
        foreign::needs_prompt(&self.foreign)
    }

    /// A row that is just an id.
    pub fn of_id(id: &str) -> Self {
        Self { cells: Settings::from_iter([("puzzle", id)]), ..Self::default() }
    }

    /// Takes what the rows within this one have, and this one lacks.
    pub fn fill_from(&mut self, mut nests: Vec<Nest>) {
        nests.sort_by_key(|(column, _)| *column == Column::Extras);
        for (column, mut nest) in nests {
            if column == Column::Extras && self.has_puzzle() {
                let is_hand = self.has("numbers") && !self.has_id();
                nest.cells.retain(|name, _| {
                    matches!(name, "solvable" | "solution") || name == "target" && is_hand
                });
            } else {
                self.has_two_targets |= nest.has_two_targets;
            }
            fill(&mut self.cells, nest.cells);
            // A source's own cells are the innermost: its `question` is a hand, where the row's is a prompt.
            let outer = std::mem::replace(&mut self.foreign, nest.foreign);
            fill(&mut self.foreign, outer);
        }
    }

    fn has(&self, name: &str) -> bool {
        self.cells.get(name).is_some_and(|cell| *cell != Given::Missing)
    }

    fn has_id(&self) -> bool {
        let is_id = |name| matches!(self.cells.get(name), Some(Given::Text(id)) if Puzzle::family_of(id).is_some());
        is_id("id") || is_id("puzzle")
    }

    /// Whether it states a puzzle in our own columns.
    fn has_puzzle(&self) -> bool {
        STATING_OPTIONS.iter().any(|name| self.has(name)) || !self.cards.is_empty() || self.has_id()
    }

    pub fn from_json(object: Map<String, Value>) -> Self {
        Self::from_cells(object.into_iter().map(|(heading, value)| {
            let column = Column::of(&heading);
            (heading.into(), column, value)
        }))
    }

    fn from_cells<'a>(cells: impl IntoIterator<Item = (Cow<'a, str>, Column, Value)>) -> Self {
        let (mut record, mut nests) = (Self::default(), Vec::new());
        for (heading, column, value) in cells {
            match (column, value) {
                (column, Value::Object(nest)) if column.is_nest() => {
                    nests.push((column, Self::from_json(nest)));
                }
                (column, Value::String(text)) if column.is_nest() => {
                    nests.extend(Self::nest_in(column, &text));
                }
                (Column::Label, _) | (Column::Unknown, Value::Object(_)) => {}
                (column, value) => record.add(&heading, column, value.into()),
            }
        }
        record.fill_from(nests);
        record
    }

    /// The row that a nest keeps in a string, if it keeps one and not some other text.
    pub fn nest_in(column: Column, text: &str) -> Option<Nest> {
        Some((column, Self::from_text(text).ok()?))
    }

    /// A row that is kept in a string: as a JSON object, or as an id.
    pub fn from_text(text: &str) -> Result<Self, InputError> {
        if text.trim_start().starts_with('{') {
            let bad_json = |error| InputError::new(format!("bad JSON: {error}"));
            let Cells(cells) = serde_json::from_str(text).map_err(bad_json)?;
            return Ok(Self::from_cells(cells));
        }
        Puzzle::family_of(text).map(|_| Self::of_id(text)).ok_or_else(|| Puzzle::no_id(text))
    }

    /// Whether it has the column of answers that was asked for.
    pub fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    /// The cell in the column of rewards that was asked for, if it has that column.
    pub fn take_reward(&mut self) -> Option<Given> {
        self.reward.take()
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
        let origin = self.tidy()?;
        let mut take = |name| self.cells.remove(name);
        let (solvable, solution) = (take("solvable"), take("solution"));
        let solvable = solvable.map(|cell| bool::read(&cell)).transpose();
        Ok(Entry {
            solvable: solvable
                .map_err(|_| InputError::new("`solvable` is neither true nor false"))?,
            answer: self.answer.take(),
            solution: solution.and_then(|cell| cell.joined("\n").ok()),
            ..Entry::new(row, self.puzzle(origin, defaults, context)?)
        })
    }

    /// The puzzle of a row that stands alone: it has no defaults, and may name no file.
    pub fn lone_puzzle(mut self, budget: &Budget) -> Result<Puzzle, InputError> {
        let origin = self.tidy()?;
        let puzzle = self.puzzle(origin, &Settings::default(), &mut Context::new(&NoFiles, budget));
        puzzle.map_err(|error| match error {
            Error::Invalid(error) => error,
            Error::Stopped(limit) => {
                InputError::new(format!("the puzzle is too large to read: {limit}"))
            }
        })
    }

    /// The puzzle of a tidy row. What its columns leave out comes from its id or, for a number puzzle
    /// with no id, from `defaults`. Another source's row has all its own rules.
    fn puzzle(
        self,
        origin: Origin,
        defaults: &Settings,
        context: &mut Context,
    ) -> Result<Puzzle, Error> {
        let defaults = if origin.source.is_some() { &Settings::default() } else { defaults };
        let puzzle = self.stated(defaults, origin.has_blank_target, context)?;
        Ok(match origin.source {
            Some(Source::Enigmata) => puzzle.wanting_code_block(),
            _ => puzzle,
        })
    }

    fn stated(
        self,
        defaults: &Settings,
        has_blank_target: bool,
        context: &mut Context,
    ) -> Result<Puzzle, Error> {
        if defaults.iter().next().is_none()
            && !self.has_two_targets
            && let Some(spec) = PuzzleSpec::of_usual_row(&self.cells)
        {
            return Ok(spec.resolve(context)?.into());
        }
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

    /// Drops what is blank or another set's own, joins what several columns state together, and adds
    /// what the row's source implies.
    fn tidy(&mut self) -> Result<Origin, InputError> {
        let has_blank_target =
            [self.cells.get("target"), self.cells.get("goal")].contains(&Some(&Given::Missing));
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
        // An id has all the rules, wherever the row has been.
        if self.foreign.iter().next().is_none() || self.has_id() {
            return Ok(Origin { source: None, has_blank_target });
        }
        let states_puzzle = self.has_puzzle();
        let row = foreign::Row { foreign: &self.foreign, options: &mut self.cells, states_puzzle };
        Ok(Origin { source: row.restate()?, has_blank_target })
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
        match Column::of(heading) {
            Column::Card | Column::Nest | Column::Extras => true,
            Column::Option(name) => name == "id" || STATING_OPTIONS.contains(&name),
            Column::Foreign(name) => foreign::may_state_puzzle(name),
            _ => false,
        }
    }
}

/// Adds the cells that are lacking or blank.
fn fill(cells: &mut Settings, others: Settings) {
    if cells.iter().next().is_none() {
        *cells = others;
        return;
    }
    for (name, value) in others {
        if cells.get(name).is_none_or(|own| *own == Given::Missing) {
            cells.set(name, value);
        }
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
