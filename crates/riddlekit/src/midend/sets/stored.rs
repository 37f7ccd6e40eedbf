//! Rows as files hold them, in JSON or in a table, with the responses beside their puzzles.

use std::io::BufRead;

use serde_json::{Map, Value};

use super::column::is_whole_number;
use super::{Column, Record};
use crate::InputError;
use crate::base::table::{Table, same_heading};
use crate::midend::options::Given;

impl Record {
    /// A JSON row, with the response in its column `answers`.
    pub fn answered(row: Value, answers: Option<&str>) -> Result<Self, InputError> {
        let Value::Object(mut row) = row else {
            return Err(InputError::new("it is not a JSON object"));
        };
        let Some(name) = answers else { return Ok(Self::from_json(row)) };
        let several =
            || InputError::new(format!("`{name}` holds a list of responses: give each a row"));
        let answer = find(&row, name).map(|cell| said(cell).ok_or_else(several)).transpose()?;
        row.retain(|heading, _| {
            !same_heading(heading, name) || Column::of(heading) != Column::Unknown
        });
        let mut record = Self::from_json(row);
        record.answer = answer;
        Ok(record)
    }
}

/// A cell of a row, or of a row within it.
fn find<'a>(row: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    let own = row.iter().find(|(heading, _)| same_heading(heading, name)).map(|(_, cell)| cell);
    let mut nests = row.iter().filter(|(heading, _)| Column::of(heading) == Column::Nest);
    let nested = || nests.find_map(|(_, nest)| find(nest.as_object()?, name));
    own.filter(|cell| !cell.is_null()).or_else(nested).or(own)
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
}

impl<R: BufRead> TableRecords<R> {
    /// Reads up to the headings. `answers` is the heading of a column of responses.
    pub fn new(source: R, answers: Option<&str>) -> Result<Self, InputError> {
        let unheaded = format!(
            "it is not JSON, and its headings name none of the columns {}",
            Record::STATING
        );
        let table =
            Table::headed_by(source, |cells| cells.iter().any(|cell| Record::states_puzzle(cell)))?;
        let table = table.ok_or_else(|| InputError::new(unheaded))?;
        let mut columns: Vec<Column> =
            table.headings().iter().map(|heading| Column::of(heading)).collect();
        let answers = answers.and_then(|name| {
            table.headings().iter().position(|heading| same_heading(heading, name))
        });
        if let Some(column @ Column::Unknown) = answers.map(|index| &mut columns[index]) {
            *column = Column::Label;
        }
        Ok(Self { table, columns, answers })
    }

    /// What was left out, once all rows have been read.
    pub fn note(&self) -> Option<String> {
        self.table.note()
    }

    fn record(&mut self, cells: Vec<String>) -> Result<Record, InputError> {
        let (mut record, mut nests) = (Record::default(), Vec::new());
        record.answer = self.answers.map(|index| cells[index].clone());
        for ((heading, column), text) in
            self.table.headings().iter().zip(&mut self.columns).zip(cells)
        {
            let cell = match column {
                Column::Nest => {
                    nests.extend(Record::from_text(&text).ok());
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
        nests.into_iter().for_each(|nest| record.fill_from(nest));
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
