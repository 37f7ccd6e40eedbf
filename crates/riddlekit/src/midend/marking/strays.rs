//! Rows of a class's table that are no pupil's, and cells that hold other pupils' rows.

use super::Paper;
use super::columns::Columns;
use super::label::{Label, has_word, is_name_like, is_statistic};
use crate::base::table::{GridRow, is_converted};
use crate::{Budget, InputError};

/// Whether a row has a label such as `Total` or `Class average`, and then only figures.
pub fn is_summary(row: &GridRow) -> bool {
    let is_figure = |cell: &str| {
        is_converted(cell)
            || cell.chars().all(|symbol| symbol.is_ascii_digit() || ".,% ".contains(symbol))
    };
    let mut cells = row.filled().map(|(_, cell)| cell).peekable();
    cells.next().is_some_and(is_statistic) && cells.peek().is_some() && cells.all(is_figure)
}

/// Whether a row goes on with the headings, as a survey's `Open-Ended Response` does.
pub fn is_subheading(row: &GridRow, columns: &Columns, paper: &Paper, budget: &Budget) -> bool {
    let is_wording = |(question, &column): (usize, &usize)| {
        let cell = row.cell(column);
        has_word(cell)
            && !Label::of(cell).is_question()
            && !paper.is_attempt(question, cell, budget)
    };
    columns.name.iter().all(|&column| row.cell(column).is_empty())
        && columns.answers.columns.iter().enumerate().all(is_wording)
}

/// Two stray quotation marks make one cell of the rows between them. Its lines then start with
/// names, and are as wide as the row. One of these signs draws a warning, and both a refusal.
pub fn swallowed_rows(rows: &[GridRow], separator: char) -> Result<Vec<String>, InputError> {
    const ADVICE: &str = "look for a stray quotation mark";
    let mut warnings = Vec::new();
    for row in rows.iter().filter(|row| row.cells.iter().any(|cell| cell.contains('\n'))) {
        let text = row.cells.join(&separator.to_string())
            + &separator.to_string().repeat(row.width - row.cells.len());
        let is_whole = |line: &str| {
            line.split(separator).count() == row.width
                && !line.split(separator).any(|cell| cell.starts_with(' '))
        };
        let is_named =
            |line: &str| line.split_once(separator).is_some_and(|(first, _)| is_name_like(first));
        let mut inner_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
        match (text.lines().all(is_whole), inner_lines.any(is_named)) {
            (true, true) => {
                return Err(row.fault(format!("a cell holds the rows of other pupils: {ADVICE}")));
            }
            (false, false) => {}
            _ => warnings.push(format!(
                "a cell on line {} may hold the rows of other pupils: {ADVICE}",
                row.line
            )),
        }
    }
    Ok(warnings)
}
