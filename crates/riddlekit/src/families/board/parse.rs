//! Reading a position's cells from text.

use std::ops::Range;

use super::grid::Grid;
use crate::InputError;
use crate::base::text::{plain, quoted, span_in, steers_display};

pub const MOST_PLACES: usize = 4096;
pub const MOST_NAME_BYTES: usize = 40;

/// What stands in a cell, and where that is in the text.
pub type Name<'a> = (&'a str, Range<usize>);

pub fn is_empty_mark(name: &str) -> bool {
    matches!(name, "0" | "_" | ".")
}

fn is_separator(symbol: char) -> bool {
    matches!(plain(symbol), ' ' | '\t' | ',' | '/' | ';' | '\n' | '\r' | '[' | ']')
}

/// The names in a text, with their places in it.
pub fn names<'a>(text: &'a str) -> impl Iterator<Item = Name<'a>> {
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
    pub cells: Vec<Name<'a>>,
    /// Whether a `/` at its end says that it is meant as one row.
    pub is_one_row: bool,
}

/// Whether the text between two names ends a row.
pub fn breaks_row(gap: &str) -> bool {
    gap.contains(|symbol| matches!(plain(symbol), '/' | ';' | '\n' | '\r' | ']'))
}

/// `what` names the position in messages, such as `the goal`.
pub fn typed<'a>(text: &'a str, what: &str) -> Result<Typed<'a>, InputError> {
    let typed = in_rows(text, what, names(text).take(MOST_PLACES + 1).collect(), breaks_row)?;
    let is_run = |(name, _): &&Name| name.len() > 1 && name.contains(['0', '_', '.']);
    let has_gap = typed.cells.iter().any(|(name, _)| is_empty_mark(name));
    match typed.cells.iter().find(is_run).filter(|_| typed.grid.columns == 1 && !has_gap) {
        Some((_, span)) => Err(InputError::new(format!(
            "a row of {what} is one cell: separate its cells by spaces or commas"
        ))
        .at(span.clone())),
        None => Ok(typed),
    }
}

/// Lays out the names of a text. `breaks_row` is asked about the text between each two.
pub fn in_rows<'a>(
    text: &'a str,
    what: &str,
    mut names: Vec<Name<'a>>,
    breaks_row: impl Fn(&str) -> bool,
) -> Result<Typed<'a>, InputError> {
    for (count, (name, span)) in names.iter().enumerate() {
        let message = match name.as_bytes() {
            _ if count == MOST_PLACES => format!("{what} has more than {MOST_PLACES} cells"),
            [letter] if letter.is_ascii_graphic() => continue,
            bytes if bytes.len() > MOST_NAME_BYTES => {
                format!("a piece's name has at most {MOST_NAME_BYTES} bytes")
            }
            _ if name.contains(steers_display) => format!(
                "{} cannot be a piece's name: it has a control code or a direction mark",
                quoted(name)
            ),
            _ => continue,
        };
        return Err(InputError::new(message).at(span.clone()));
    }
    let mut rows = names.chunk_by(|before, after| !breaks_row(&text[before.1.end..after.1.start]));
    let columns = rows.next().map_or(0, <[_]>::len);
    if let Some((number, row)) = (2..).zip(rows).find(|(_, row)| row.len() != columns) {
        let message = format!(
            "row {number} of {what} is {} wide, and row 1 is {columns}: `#` fills a place that is no cell",
            row.len()
        );
        return Err(InputError::new(message).at(row[0].1.start..row[row.len() - 1].1.end));
    }
    let end = names.last().map_or(0, |(_, span)| span.end);
    let grid = Grid::new(columns, names.iter().map(|(name, _)| *name != "#"));
    names.retain(|(name, _)| *name != "#");
    if names.is_empty() {
        return Err(InputError::new(format!("{what} has no cells")).at(0..text.len()));
    }
    Ok(Typed { is_one_row: grid.rows() == 1 && text[end..].contains('/'), grid, cells: names })
}

/// Reads another position of a board.
pub fn typed_on<'a>(grid: &Grid, text: &'a str, what: &str) -> Result<Typed<'a>, InputError> {
    fitted(typed(text, what)?, grid, text, what)
}

/// Requires a position to have a board's cells. The board's rows are known, so it may be on one line.
pub fn fitted<'a>(
    mut typed: Typed<'a>,
    grid: &Grid,
    text: &str,
    what: &str,
) -> Result<Typed<'a>, InputError> {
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
