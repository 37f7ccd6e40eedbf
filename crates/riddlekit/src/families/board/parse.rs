//! Reading a position's cells from text.

use std::ops::Range;

use super::grid::Grid;
use crate::InputError;
use crate::base::text::{plain, quoted, span_in, steers_display};

const MOST_PLACES: usize = 4096;
const MOST_NAME_BYTES: usize = 40;

pub fn is_empty_mark(name: &str) -> bool {
    matches!(name, "0" | "_" | ".")
}

fn is_separator(symbol: char) -> bool {
    matches!(plain(symbol), ' ' | '\t' | ',' | '/' | ';' | '\n' | '\r' | '[' | ']')
}

/// The names in a text, with their places in it.
pub fn names<'a>(text: &'a str) -> impl Iterator<Item = (&'a str, Range<usize>)> {
    let inside = |text: &'a str, open, close| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.is_empty())
    };
    let list = inside(text.trim(), '(', ')').filter(|list| list.contains(',')).unwrap_or(text);
    list.split(is_separator).filter(|name| !name.is_empty()).map(move |mut name| {
        // Every pair of quotes goes, so that a name reads back as it is printed.
        while let Some(inner) = inside(name, '"', '"').or(inside(name, '\'', '\'')) {
            name = inner;
        }
        (name, span_in(text, name))
    })
}

/// A position as it is typed.
pub struct Typed<'a> {
    pub grid: Grid,
    /// What stands in each cell, and where that is in the text.
    pub cells: Vec<(&'a str, Range<usize>)>,
    /// Whether a `/` at its end says that it is meant as one row.
    pub is_one_row: bool,
}

/// `what` names the position in messages, such as `the goal`.
pub fn typed<'a>(text: &'a str, what: &str) -> Result<Typed<'a>, InputError> {
    let (mut rows, mut end) = (Vec::<Vec<_>>::new(), 0);
    for (count, (name, span)) in names(text).enumerate() {
        let fault = match name.len() {
            _ if count == MOST_PLACES => Some(format!("{what} has more than {MOST_PLACES} cells")),
            length if length > MOST_NAME_BYTES => {
                Some(format!("a piece's name has at most {MOST_NAME_BYTES} bytes"))
            }
            _ if name.contains(steers_display) => Some(format!(
                "{} cannot be a piece's name: it has a control code or a direction mark",
                quoted(name)
            )),
            _ => None,
        };
        fault.map_or(Ok(()), |message| Err(InputError::new(message).at(span.clone())))?;
        let starts_row = text[end..span.start]
            .contains(|symbol| matches!(plain(symbol), '/' | ';' | '\n' | '\r' | ']'));
        end = span.end;
        match rows.last_mut().filter(|_| !starts_row) {
            Some(row) => row.push((name, span)),
            None => rows.push(vec![(name, span)]),
        }
    }
    let columns = rows.first().map_or(0, Vec::len);
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != columns) {
        let message = format!(
            "row {number} of {what} is {} wide, and row 1 is {columns}: `#` fills a place that is no cell",
            row.len()
        );
        return Err(InputError::new(message).at(row[0].1.start..row[row.len() - 1].1.end));
    }
    let grid = Grid::new(columns, rows.iter().flatten().map(|(name, _)| *name != "#"));
    let cells: Vec<_> = rows.into_iter().flatten().filter(|(name, _)| *name != "#").collect();
    let is_run =
        |(name, _): &&(&str, _)| columns == 1 && name.len() > 1 && name.contains(['0', '_', '.']);
    match cells.iter().find(is_run).filter(|_| !cells.iter().any(|(name, _)| is_empty_mark(name))) {
        _ if cells.is_empty() => {
            Err(InputError::new(format!("{what} has no cells")).at(0..text.len()))
        }
        Some((_, span)) => Err(InputError::new(format!(
            "a row of {what} is one cell: separate its cells by spaces or commas"
        ))
        .at(span.clone())),
        None => {
            Ok(Typed { is_one_row: grid.rows() == 1 && text[end..].contains('/'), grid, cells })
        }
    }
}

/// Reads another position of a board. The board's rows are known, so it may be on one line.
pub fn typed_on<'a>(grid: &Grid, text: &'a str, what: &str) -> Result<Typed<'a>, InputError> {
    let mut typed = typed(text, what)?;
    if typed.grid.rows() == 1 && typed.grid.places.len() == grid.places.len() {
        typed.grid = Grid::new(grid.columns, typed.grid.places.iter().map(Option::is_some));
    }
    let size = |grid: &Grid| match grid.rows() {
        1 => crate::base::words::counted(grid.columns, "cell"),
        rows => format!("{rows} rows of {}", grid.columns),
    };
    let message = match &typed.grid {
        other if other == grid => return Ok(typed),
        other if size(other) == size(grid) => {
            format!("{what} has its `#` in other places than the board")
        }
        other => format!("{what} has {}, and the board has {}", size(other), size(grid)),
    };
    Err(InputError::new(message).at(0..text.len()))
}
