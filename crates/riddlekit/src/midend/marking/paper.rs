//! The puzzles that a class was set.

use serde_json::Value;

use crate::base::table::cells_of_line;
use crate::base::text::quoted;
use crate::base::words::grouped;
use crate::midend::sets::{Puzzle, Record, Response, TableRecords};
use crate::{Budget, InputError};

const MOST_PUZZLES: usize = 10_000;

/// Versions are named by the letters.
const MOST_VERSIONS: usize = 26;

/// The puzzles that a class was set, in one version or several.
#[derive(Clone, Debug)]
pub struct Paper {
    versions: Vec<Vec<Puzzle>>,
    targets: Option<Vec<i64>>,
}

impl Paper {
    /// The puzzles of versions A, B and so on, each in the order of its questions. All versions
    /// have equally many.
    pub fn new(versions: Vec<Vec<Puzzle>>) -> Result<Self, InputError> {
        let questions = versions.first().map_or(0, Vec::len);
        if versions.iter().any(|version| version.len() != questions) {
            return Err(InputError::new("the versions have different numbers of puzzles"));
        }
        if questions == 0 {
            return Err(InputError::new("there are no puzzles"));
        }
        if versions.len() > MOST_VERSIONS {
            return Err(InputError::new(format!("there are more than {MOST_VERSIONS} versions")));
        }
        require_few(questions * versions.len())?;
        Ok(Self { targets: targets_of_one_hand(&versions), versions })
    }

    /// Reads an id a line, a set as JSON or as a table, or the JSON of a sheet, whose `versions`
    /// are lists of ids.
    pub fn read(text: &str, budget: &Budget) -> Result<Self, InputError> {
        let text = text.trim_start_matches('\u{FEFF}');
        let first_line = text.trim_start().lines().next().unwrap_or_default().trim_end();
        let is_one_value = first_line == "{" || first_line.starts_with('[');
        let versions = match serde_json::from_str(text) {
            Ok(Value::Object(mut sheet)) if sheet.contains_key("versions") => {
                read_versions(sheet["versions"].take(), budget)?
            }
            Ok(Value::Array(rows)) => read_versions(rows.into(), budget)?,
            Ok(row @ Value::Object(_)) => vec![vec![puzzle_of(row, budget)?]],
            Err(error) if is_one_value => {
                return Err(InputError::new(format!("bad JSON: {error}")));
            }
            _ => vec![read_rows(text, budget)?],
        };
        Self::new(versions)
    }

    /// The puzzles of each version.
    pub fn versions(&self) -> &[Vec<Puzzle>] {
        &self.versions
    }

    /// How many puzzles each pupil has.
    pub fn questions(&self) -> usize {
        self.versions[0].len()
    }

    /// The targets, if the puzzles could be a table of one hand, whose lines are numbered by them.
    pub(super) fn targets(&self) -> Option<&[i64]> {
        self.targets.as_deref()
    }

    /// The letter of a version, if there are several.
    pub(super) fn letter(&self, version: usize) -> Option<char> {
        ('A'..='Z').nth(version).filter(|_| self.versions.len() > 1)
    }

    /// Whether a text solves any of the puzzles, as far as that shows without a search.
    pub(super) fn is_solution(&self, text: &str, budget: &Budget) -> bool {
        let response = Response::read(text);
        let mut puzzles = self.versions.iter().flatten();
        puzzles.any(|puzzle| {
            !puzzle.searches_to_mark(&response) && puzzle.mark(&response, budget).correct
        })
    }

    /// Whether a text really works a question of any version, rightly or not. No heading does.
    pub(super) fn is_attempt(&self, question: usize, text: &str, budget: &Budget) -> bool {
        let response = Response::read(text);
        let mut puzzles = self.versions.iter().filter_map(|version| version.get(question));
        response.gives_up() || puzzles.any(|puzzle| puzzle.mark(&response, budget).attempted)
    }
}

fn targets_of_one_hand(versions: &[Vec<Puzzle>]) -> Option<Vec<i64>> {
    let [puzzles] = versions else { return None };
    let Puzzle::Numbers(first) = &puzzles[0] else { return None };
    let target_of = |puzzle: &Puzzle| match puzzle {
        Puzzle::Numbers(puzzle) if puzzle.numbers() == first.numbers() => puzzle.target().to_i64(),
        _ => None,
    };
    let targets: Vec<i64> = puzzles.iter().map(target_of).collect::<Option<_>>()?;
    targets.is_sorted_by(|earlier, later| earlier < later).then_some(targets)
}

fn require_few(puzzles: usize) -> Result<(), InputError> {
    if puzzles > MOST_PUZZLES {
        let most = grouped(MOST_PUZZLES);
        return Err(InputError::new(format!("there are more than {most} puzzles")));
    }
    Ok(())
}

/// A list of puzzles, or a list of such lists.
fn read_versions(list: Value, budget: &Budget) -> Result<Vec<Vec<Puzzle>>, InputError> {
    let Value::Array(items) = list else {
        return Err(InputError::new("`versions` is not a list"));
    };
    let versions: Vec<&Vec<Value>> = match items.iter().map(Value::as_array).collect() {
        Some(versions) => versions,
        None => vec![&items],
    };
    require_few(versions.iter().map(|version| version.len()).sum())?;
    let read = |(index, row): (usize, &Value)| {
        puzzle_of(row.clone(), budget)
            .map_err(|error| InputError::new(format!("puzzle {}: {error}", index + 1)))
    };
    versions.iter().map(|version| version.iter().enumerate().map(read).collect()).collect()
}

fn puzzle_of(row: Value, budget: &Budget) -> Result<Puzzle, InputError> {
    match row {
        Value::String(text) => Record::from_text(&text)?.lone_puzzle(budget),
        Value::Object(mut row) => {
            // The file that a generated board was made from may have moved since.
            if row.contains_key("generator") {
                row.remove("file");
            }
            Record::from_json(row).lone_puzzle(budget)
        }
        _ => Err(InputError::new("it is neither an id nor a row of a set")),
    }
}

/// A table with headings, or else a puzzle a line.
fn read_rows(text: &str, budget: &Budget) -> Result<Vec<Puzzle>, InputError> {
    let lines = (1..).zip(text.lines().map(|line| line.trim().trim_end_matches([',', ';', '\t'])));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let is_listed = lines.clone().next().is_none_or(|(_, line)| row_of_line(line).is_ok());
    let on_line = |line: u64, puzzle: Result<Puzzle, InputError>| {
        puzzle.map_err(|error| InputError::new(error.message()).on_line(line as usize))
    };
    if !is_listed && let Ok(table) = TableRecords::new(text.as_bytes(), Default::default()) {
        let records: Vec<_> = table.take(MOST_PUZZLES + 1).collect();
        require_few(records.len())?;
        let read = |(line, record): (u64, Result<Record, _>)| {
            on_line(line, record.and_then(|record| record.lone_puzzle(budget)))
        };
        return records.into_iter().map(read).collect();
    }
    require_few(lines.clone().count())?;
    let read =
        |(number, line)| on_line(number, row_of_line(line).and_then(|row| puzzle_of(row, budget)));
    lines.map(read).collect()
}

/// A JSON object or an id, which a spreadsheet may have put in quotes.
fn row_of_line(line: &str) -> Result<Value, InputError> {
    if line.starts_with('{') {
        return serde_json::from_str(line).map_err(|_| InputError::new("it is not valid JSON"));
    }
    let cells = if line.starts_with('"') { cells_of_line(line)? } else { vec![line.to_owned()] };
    match &cells[..] {
        [id] if Puzzle::family_of(id).is_some() => Ok(id.as_str().into()),
        _ => Err(InputError::new(format!(
            "{} is not the id of a puzzle: the JSON of a sheet or of a set has the ids",
            quoted(line)
        ))),
    }
}
