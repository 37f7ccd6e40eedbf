//! Rows as files hold them, in JSON or in a table, with the responses beside their puzzles.

use std::io::BufRead;

use serde_json::{Map, Value};

use super::column::is_whole_number;
use super::{Column, FullReward, Record};
use crate::InputError;
use crate::base::table::{Table, same_heading};
use crate::midend::options::Given;

/// The headings of the columns that hold what came of each puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResultColumns<'a> {
    /// The answers, or whole responses.
    pub answers: Option<&'a str>,
    /// What another scorer paid for them.
    pub rewards: Option<&'a str>,
}

impl ResultColumns<'_> {
    /// The other scorer's full reward, if there is a column of its rewards.
    pub fn full_reward(self, given: Option<f64>) -> Result<Option<FullReward>, InputError> {
        match (self.answers, self.rewards) {
            (_, None) if given.is_none() => Ok(None),
            (_, None) => {
                Err(InputError::new("there are no rewards").about("full_reward").give("rewards"))
            }
            (None, Some(_)) => Err(InputError::new("there are no answers to compare them with")
                .about("rewards")
                .give("answers")),
            (Some(answers), Some(rewards)) if same_heading(answers, rewards) => {
                Err(InputError::new("they name the same column").about("answers").about("rewards"))
            }
            (Some(_), Some(_)) => FullReward::new(given).map(Some),
        }
    }
}

impl Record {
    /// A JSON row, with its response and its reward.
    pub fn answered(row: Value, columns: ResultColumns) -> Result<Self, InputError> {
        let Value::Object(mut row) = row else {
            return Err(InputError::new("it is not a JSON object"));
        };
        let mut answer = None;
        if let Some(name) = columns.answers {
            let several =
                || InputError::new(format!("`{name}` holds a list of responses: give each a row"));
            answer =
                take(&mut row, name).map(|cell| said(&cell).ok_or_else(several)).transpose()?;
        }
        let reward = columns.rewards.and_then(|name| take(&mut row, name)).map(Given::from);
        let mut record = Self::from_json(row);
        record.answer = answer;
        record.reward = reward;
        Ok(record)
    }
}

/// A cell of a row, or of a row within it. One under an unknown heading is taken out, so that a whole
/// number in it is not suspected of being the target.
fn take(row: &mut Map<String, Value>, name: &str) -> Option<Value> {
    let heading = row.keys().find(|heading| same_heading(heading, name)).cloned();
    let own = heading.and_then(|heading| match Column::of(&heading) {
        Column::Unknown => row.remove(&heading),
        _ => row.get(&heading).cloned(),
    });
    if own.as_ref().is_some_and(|cell| !cell.is_null()) {
        return own;
    }
    // A row's own column, though blank, is not to be filled from a set's notes on its answer.
    let is_nest = |heading: &str| match Column::of(heading) {
        Column::Extras => own.is_none(),
        column => column.is_nest(),
    };
    let mut nests = row.iter_mut().filter(|(heading, _)| is_nest(heading));
    nests.find_map(|(_, nest)| take(nest.as_object_mut()?, name)).or(own)
}

/// The text of a string, of a chat message or its parts, or of the model's last message.
fn said(cell: &Value) -> Option<String> {
    match cell {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        Value::Object(message) => match message.get("content").unwrap_or(&Value::Null) {
            Value::Array(parts) => {
                // A part of another type, such as `reasoning`, is not said.
                let is_said = |part: &&Value| {
                    part["type"].as_str().is_none_or(|kind| matches!(kind, "text" | "output_text"))
                };
                Some(
                    parts.iter().filter(is_said).filter_map(|part| part["text"].as_str()).collect(),
                )
            }
            content => said(content),
        },
        Value::Array(messages) if messages.iter().all(Value::is_object) => {
            let is_own =
                |message: &&Value| message.get("role").is_none_or(|role| role == "assistant");
            said(messages.iter().rfind(is_own).unwrap_or(&Value::Null))
        }
        Value::Array(responses) => {
            responses.first().filter(|_| responses.len() == 1).and_then(said)
        }
        other => Some(other.to_string()),
    }
}

/// The rows of a table of puzzles, each with its line.
pub struct TableRecords<R> {
    table: Table<R>,
    columns: Vec<Column>,
    answers: Option<usize>,
    rewards: Option<usize>,
}

impl<R: BufRead> TableRecords<R> {
    /// Reads up to the headings.
    pub fn new(source: R, results: ResultColumns) -> Result<Self, InputError> {
        let unheaded = format!(
            "it is not JSON, and its headings name none of the columns {}",
            Record::STATING
        );
        let table =
            Table::headed_by(source, |cells| cells.iter().any(|cell| Record::states_puzzle(cell)))?;
        let table = table.ok_or_else(|| InputError::new(unheaded))?;
        let columns: Vec<Column> =
            table.headings().iter().map(|heading| Column::of(heading)).collect();
        let place = |name| table.headings().iter().position(|heading| same_heading(heading, name));
        let (answers, rewards) = (results.answers.and_then(place), results.rewards.and_then(place));
        Ok(Self { table, columns, answers, rewards })
    }

    /// What was left out, once all rows have been read.
    pub fn note(&self) -> Option<String> {
        self.table.note()
    }

    fn record(&mut self, cells: Vec<String>) -> Result<Record, InputError> {
        let (mut record, mut nests) = (Record::default(), Vec::new());
        record.answer = self.answers.map(|index| cells[index].clone());
        record.reward = self.rewards.map(|index| {
            let cell = &cells[index];
            self.table.number_style().plain(cell).unwrap_or(cell.into()).as_ref().into()
        });
        let headed = self.table.headings().iter().zip(&mut self.columns).zip(cells);
        for (index, ((heading, column), text)) in headed.enumerate() {
            let cell = match column {
                Column::Unknown if [self.answers, self.rewards].contains(&Some(index)) => continue,
                Column::Nest | Column::Extras => {
                    nests.extend(Record::nest_in(*column, &text));
                    continue;
                }
                Column::Card | Column::Option("target" | "goal") => {
                    self.table.number_style().plain(&text)?.as_ref().into()
                }
                _ => Given::Text(text),
            };
            // A column of times or shares holds no targets, even where one of them is whole.
            if *column == Column::Unknown && !is_whole_number(&cell) && cell != "".into() {
                *column = Column::Label;
            }
            record.add(heading, *column, cell);
        }
        record.fill_from(nests);
        Ok(record)
    }
}

impl<R: BufRead> Iterator for TableRecords<R> {
    type Item = (u64, Result<Record, InputError>);

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.table.next()? {
            Ok(row) => (row.line as u64, self.record(row.cells)),
            Err(error) => (error.line().unwrap_or(0) as u64, Err(InputError::new(error.message()))),
        })
    }
}
