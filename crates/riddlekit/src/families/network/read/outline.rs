//! The columns that a user could choose from, for a host that offers them in a menu.

use super::announced::Announced;
use super::attributes::{Walk, numeric_attributes};
use super::frame::Frame;
use super::{Format, ReadError, ReadOptions, Reader};
use super::{edge_list, graphml, kind_of, lines, margins, sample};
use crate::Budget;

/// A wider table is a matrix.
const MOST_COLUMNS: usize = 500;

/// What the options of a reading could name.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// From left to right.
    pub columns: Vec<Column>,
    /// Whether they are attributes of routes, of which only the cost can be chosen.
    pub are_attributes: bool,
}

/// A column of a table, or an attribute.
#[derive(Clone, Debug)]
pub struct Column {
    /// What names it in an option: its heading, or else its number.
    pub key: String,
    /// Its heading, or else its number and its first value.
    pub label: String,
}

/// A text that is at fault before its columns are known has none.
pub fn outline(text: &str, options: &ReadOptions, budget: &Budget) -> Outline {
    let reader = Reader::new(text, options, budget);
    let walked = |walk: Walk| attributes(numeric_attributes(&reader, walk).unwrap_or_default());
    match kind_of(text, options) {
        Some(Announced::EdgeList) => walked(edge_list::walk),
        Some(Announced::GraphMl) => walked(graphml::walk),
        Some(Announced::Format(Format::Dimacs)) => {
            let is_flow = lines(text).any(|line| line.split_whitespace().take(2).eq(["p", "max"]));
            attributes(is_flow.then(|| "capacity".to_owned()))
        }
        None | Some(Announced::Format(Format::Routes | Format::Points | Format::LatLon)) => {
            Outline { columns: columns(reader).unwrap_or_default(), are_attributes: false }
        }
        Some(_) => Outline::default(),
    }
}

fn attributes(keys: impl IntoIterator<Item = String>) -> Outline {
    let columns = keys.into_iter().map(|key| Column { label: key.clone(), key });
    Outline { columns: columns.take(MOST_COLUMNS).collect(), are_attributes: true }
}

fn columns(mut reader: Reader) -> Result<Vec<Column>, ReadError> {
    if lines(reader.text).next().is_none() || sample::long_line(reader.text).is_some() {
        return Ok(Vec::new());
    }
    let sample = margins::sample(&mut reader)?;
    let frame = Frame::of(&reader, &sample);
    let (headings, first) = frame.map_or((Vec::new(), 0), |frame| (frame.headings, frame.first));
    let values = sample.rows.get(first).map_or(&[][..], |row| &row.fields[..]);
    let column = |index: usize| {
        let is_own = |heading: &&&str| {
            !heading.is_empty() && headings.iter().filter(|other| other == heading).count() == 1
        };
        if let Some(heading) = headings.get(index).filter(is_own) {
            return Column { key: heading.to_string(), label: heading.to_string() };
        }
        let (number, value) = (index + 1, values.get(index).copied().unwrap_or_default());
        let start: String = value.chars().take(20).collect();
        Column { key: number.to_string(), label: format!("Column {number}: {start}") }
    };
    let width = if headings.is_empty() { values.len() } else { headings.len() };
    Ok((0..width.min(MOST_COLUMNS)).map(column).collect())
}
