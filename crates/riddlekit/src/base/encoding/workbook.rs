//! A sheet of an xlsx or ods workbook, as the CSV that a spreadsheet would save.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{FileError, FileOptions};
use crate::InputError;
use crate::base::table::LINE_BREAK_IN_CELL;
use crate::base::text::{listed, quoted};

/// Styles and themes take room even in a workbook of one cell.
const LEAST_UNZIPPED_BYTES: usize = 64 << 20;

enum Workbook<'a> {
    Xlsx(Box<Xlsx<Cursor<&'a [u8]>>>),
    Ods(Box<Ods<Cursor<&'a [u8]>>>),
}

/// A cell that is not empty, as CSV writes it.
struct Cell {
    row: usize,
    column: usize,
    text: String,
}

fn damaged(error: impl Display) -> FileError {
    InputError::new(format!("the workbook cannot be read: {error}")).into()
}

pub fn as_csv(bytes: &[u8], options: &FileOptions, most_bytes: usize) -> Result<String, FileError> {
    let mut workbook = Workbook::open(bytes, most_bytes.max(LEAST_UNZIPPED_BYTES))?;
    let sheets = workbook.sheets();
    if let Some(choice) = &options.sheet {
        let by_name =
            sheets.iter().find(|sheet| sheet.name.to_lowercase() == choice.to_lowercase());
        let by_number = || sheets.get(choice.parse::<usize>().ok()?.checked_sub(1)?);
        let Some(sheet) = by_name.or_else(by_number) else {
            let names = listed(sheets.iter().map(|sheet| quoted(&sheet.name)));
            let message = format!("there is no sheet {}: the workbook has {names}", quoted(choice));
            return Err(InputError::new(message).about("sheet").into());
        };
        return csv(workbook.cells(&sheet.name, options.formulas, most_bytes)?, most_bytes);
    }
    let (mut names, mut first) = (Vec::new(), None);
    for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let cells = workbook.cells(&sheet.name, options.formulas, most_bytes)?;
        if !cells.is_empty() {
            names.push(quoted(&sheet.name));
            first.get_or_insert(cells);
        }
    }
    if names.len() > 1 {
        let message = format!("the workbook has the sheets {}", listed(names));
        return Err(InputError::new(message).give("sheet").into());
    }
    csv(first.unwrap_or_default(), most_bytes)
}

impl<'a> Workbook<'a> {
    fn open(bytes: &'a [u8], most_bytes: usize) -> Result<Self, FileError> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        // The sizes that an archive declares may be false, so its parts are unzipped to count them.
        let mut room = most_bytes as u64;
        for index in 0..archive.len() {
            let mut part = archive.by_index(index).map_err(damaged)?.take(room.saturating_add(1));
            let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
            room = room.checked_sub(size).ok_or(FileError::TooLong)?;
        }
        let has = |part| archive.index_for_name(part).is_some();
        if has("content.xml") {
            Ok(Self::Ods(Box::new(Ods::new(Cursor::new(bytes)).map_err(damaged)?)))
        } else if has("xl/workbook.xml") {
            Ok(Self::Xlsx(Box::new(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?)))
        } else {
            let message = "it is a document or an archive: save it as xlsx, CSV or text";
            Err(InputError::new(message).into())
        }
    }

    fn sheets(&self) -> Vec<calamine::Sheet> {
        let all = match self {
            Self::Xlsx(workbook) => workbook.sheets_metadata(),
            Self::Ods(workbook) => workbook.sheets_metadata(),
        };
        all.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
    }

    fn cells(
        &mut self,
        sheet: &str,
        formulas: bool,
        most_bytes: usize,
    ) -> Result<Vec<Cell>, FileError> {
        let (mut cells, mut room) = (Vec::new(), most_bytes);
        let mut keep = |row: usize, column: usize, value: &Data| {
            let text = written(value);
            room = room.checked_sub(text.len()).ok_or(FileError::TooLong)?;
            cells.extend((!text.is_empty()).then_some(Cell { row, column, text }));
            Ok::<(), FileError>(())
        };
        match self {
            // Cell by cell, since one stray cell far away would make a range of billions.
            Self::Xlsx(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
                if formulas {
                    while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
                        let value = as_typed(cell.value.into(), &cell.formula.unwrap_or_default());
                        keep(cell.pos.0 as usize, cell.pos.1 as usize, &value)?;
                    }
                } else {
                    while let Some(cell) = reader.next_cell().map_err(damaged)? {
                        let (row, column) = cell.get_position();
                        keep(row as usize, column as usize, &cell.get_value().clone().into())?;
                    }
                }
            }
            Self::Ods(workbook) => {
                let values = workbook.worksheet_range(sheet).map_err(damaged)?;
                // Of two cells in one place the first counts, so formulas come before values.
                if formulas {
                    let range = workbook.worksheet_formula(sheet).map_err(damaged)?;
                    let (top, left) = range.start().unwrap_or_default();
                    for (row, column, formula) in range.used_cells() {
                        let (row, column) = (top + row as u32, left + column as u32);
                        let value = values.get_value((row, column)).cloned().unwrap_or_default();
                        let formula = formula.split_once('=').map_or("", |(_, formula)| formula);
                        keep(row as usize, column as usize, &as_typed(value, formula))?;
                    }
                }
                let (top, left) = values.start().unwrap_or_default();
                for (row, column, value) in values.used_cells() {
                    keep(top as usize + row, left as usize + column, value)?;
                }
            }
        }
        Ok(cells)
    }
}

/// The formula of a cell, unless it fetches its value from other cells or makes a text.
fn as_typed(value: Data, formula: &str) -> Data {
    let is_reference =
        |pair: &[u8]| (pair[0].is_ascii_uppercase() || pair[0] == b'$') && pair[1].is_ascii_digit();
    let is_typed = match &value {
        _ if formula.is_empty() => false,
        Data::Empty => true,
        _ if formula.as_bytes().windows(2).any(is_reference) => false,
        Data::String(text) => text.is_empty() || text.starts_with('#'),
        _ => true,
    };
    if is_typed { Data::String(format!("={formula}")) } else { value }
}

fn written(value: &Data) -> String {
    match value {
        Data::String(text) => {
            let text = text.trim().replace("\r\n", "\n").replace(['\n', '\r'], LINE_BREAK_IN_CELL);
            let needs_quotes = text.contains([',', ';', '|', '\t', '"']);
            if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
        }
        // A date or a time is stored as a count of days, which must not pass for a number.
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let seconds = (time.as_f64() * 86_400.0).round() as i64;
            format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        other => other.to_string(),
    }
}

/// Every row is a line, and is as wide as the widest.
fn csv(mut cells: Vec<Cell>, most_bytes: usize) -> Result<String, FileError> {
    cells.sort_by_key(|cell| (cell.row, cell.column));
    cells.dedup_by_key(|cell| (cell.row, cell.column));
    let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
    let right = cells.iter().map(|cell| cell.column).max().unwrap_or(0);
    let (mut text, mut lines) = (String::new(), 0);
    for row in cells.chunk_by(|a, b| a.row == b.row) {
        if text.len().saturating_add(row[0].row - lines).saturating_add(right - left) > most_bytes {
            return Err(FileError::TooLong);
        }
        text += &"\n".repeat(row[0].row - lines);
        let mut column = left;
        for cell in row {
            text += &",".repeat(cell.column - column);
            text += &cell.text;
            column = cell.column;
        }
        text += &",".repeat(right - column);
        text.push('\n');
        lines = row[0].row + 1;
    }
    Ok(text)
}
