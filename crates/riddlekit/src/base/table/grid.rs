//! All the rows of a small table, for a reader that works out their meaning itself.

use super::rows::unquoted;
use super::{Records, Separator};
use crate::InputError;
use crate::base::text::{line_after, span_in};
use crate::base::words::grouped;

const MOST_CELLS: usize = 2_000_000;

/// A row that is not blank.
#[derive(Clone, Debug)]
pub struct GridRow {
    /// The line that it starts on, counted from 1 with blank lines.
    pub line: usize,
    /// Without quotes and outer spaces, and without the last empty ones.
    pub cells: Vec<String>,
    /// How many cells it has with its last empty ones.
    pub width: usize,
    /// Whether a space follows one of its separators, as it follows a comma within a cell.
    pub is_spaced: bool,
}

impl GridRow {
    /// A row whose cells are known already, unless it is blank.
    pub fn new(line: usize, cells: &[impl AsRef<str>]) -> Option<Self> {
        let width = cells.len();
        let mut cells: Vec<String> = cells.iter().map(|cell| cell.as_ref().trim().into()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        (!cells.is_empty()).then_some(Self { line, cells, width, is_spaced: false })
    }

    /// A cell past the end of the row is empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that are not empty, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    pub fn fault(&self, message: impl Into<String>) -> InputError {
        InputError::new(message).on_line(self.line)
    }

    /// A comment with no separator in it, or Markdown's fence or rule.
    fn is_decoration(&self) -> bool {
        let is_rule = |cell: &str| cell.contains("---") && cell.trim_matches(['-', ':']).is_empty();
        self.width == 1 && ["# ", "// ", "```"].iter().any(|mark| self.cell(0).starts_with(mark))
            || self.filled().all(|(_, cell)| is_rule(cell))
    }
}

/// A text as one separator cuts it.
pub struct Grid {
    pub separator: char,
    pub rows: Vec<GridRow>,
    /// What stopped the reading after these rows.
    pub fault: Option<InputError>,
}

impl Grid {
    /// The text under each separator that it could have, and under one at least.
    pub fn readings(text: &str) -> impl Iterator<Item = Self> {
        let stated = Separator::stated_in(text);
        let separators = stated.map_or(Separator::DELIMITERS.to_vec(), |stated| vec![stated]);
        separators.into_iter().enumerate().filter_map(move |(index, separator)| {
            let Separator::Byte(byte) = separator else { return None };
            (index == 0 || text.as_bytes().contains(&byte)).then(|| {
                let mut grid = Self { separator: byte.into(), rows: Vec::new(), fault: None };
                grid.fault = grid.read(Records::new(text, separator)).err();
                grid
            })
        })
    }

    fn read(&mut self, mut records: Records) -> Result<(), InputError> {
        records.reads_every_line = true;
        let (text, mut fields) = (records.text, Vec::new());
        let (mut line, mut counted_to, mut cells_read) = (1, 0, 0);
        while let Some(record) = records.next(&mut fields).map_err(|error| error.within(text))? {
            let start = span_in(text, record).start;
            line += line_after(&text[counted_to..start]) - 1;
            counted_to = start;
            cells_read += fields.len();
            if cells_read > MOST_CELLS {
                let message = format!("the table has more than {} cells", grouped(MOST_CELLS));
                return Err(InputError::new(message).on_line(line));
            }
            let before = |field: &str| &text[..span_in(text, field).start];
            let row = GridRow {
                line,
                cells: fields.iter().map(|field| unquoted(field)).collect(),
                width: records.width,
                is_spaced: fields[1..].iter().any(|field| before(field).ends_with(' ')),
            };
            // Such a field has swallowed the rows down to the next quotation mark.
            let is_left_open = |field: &&str| {
                field.starts_with('"')
                    && field.contains(['\n', '\r'])
                    && !before(field).trim_end().ends_with('"')
            };
            if fields.iter().any(is_left_open) {
                return Err(row.fault("a quotation mark is not closed where its cell ends"));
            }
            if !row.is_decoration() {
                self.rows.push(row);
            }
        }
        Ok(())
    }
}
