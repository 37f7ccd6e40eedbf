//! The top of a class's table: its titles, its headings, and where its pupils start.

use super::Paper;
use super::label::{Label, has_word, is_title};
use crate::base::table::{GridRow, MOST_TITLES};
use crate::{Budget, InputError};

pub const ADD_HEADINGS: &str = "head the columns `Name`, `Q1`, `Q2` and so on";

/// Whether a row has an answer, were it a name and then a cell for each question. A row may have
/// other cells before its answers, so they are also counted from its end.
fn has_attempt(row: &GridRow, paper: &Paper, budget: &Budget) -> bool {
    let name = row.filled().next().map_or(0, |(column, _)| column);
    let starts = [name + 1, row.width.saturating_sub(paper.questions()).max(name + 1)];
    starts.iter().any(|&start| {
        let mut answers = (0..paper.questions()).map(|index| (index, row.cell(start + index)));
        answers.any(|(index, cell)| !cell.is_empty() && paper.is_attempt(index, cell, budget))
    })
}

/// How well a row would do as the headings, if it could be them.
fn merit(row: &GridRow) -> Option<(usize, usize)> {
    let labels: Vec<Label> = row.cells.iter().map(|cell| Label::of(cell)).collect();
    let count = |test: fn(&Label) -> bool| labels.iter().filter(|label| test(label)).count();
    let questions = count(|label| label.is_question());
    let known = count(|label| !matches!(label, Label::Blank | Label::Unknown));
    let is_numbered = |label: &Label| matches!(label, Label::Numbered(_));
    // After an unknown cell, which could be a pupil's name, a word such as `who` could be an answer.
    let mut leading =
        labels.iter().take_while(|label| !matches!(label, Label::Unknown | Label::Numbered(_)));
    let is_headings = leading.any(|label| label.is_name()) && row.width > 1
        || labels[1..].iter().any(|label| label.is_question() || *label == Label::Answer)
        || questions > 0 && row.cells.len() > 1
        || matches!(labels[0], Label::Blank | Label::Identifier)
            && labels[1..].iter().all(is_numbered)
            && labels.len() > 1;
    let is_form = labels.len() > 2
        && labels[..2].iter().all(|label| matches!(label, Label::Detail | Label::Identifier));
    (is_headings || is_form).then_some((questions, known))
}

/// The index of the row of headings. No row above it has an answer, and nor has it.
pub fn heading_row(rows: &[GridRow], paper: &Paper, budget: &Budget) -> Option<usize> {
    let mut best = None;
    for (index, row) in rows.iter().enumerate().take(MOST_TITLES + 1) {
        let merit = merit(row);
        let is_numbered = |(_, cell): (usize, &str)| {
            matches!(Label::of(cell), Label::Question(_) | Label::Numbered(_) | Label::Detail)
        };
        // `1` could be a move or a value, but not in a row of numbered headings.
        let is_plain = merit.is_some() && row.filled().skip(1).all(is_numbered)
            || merit.is_some_and(|(questions, _)| questions == paper.questions());
        if !is_plain && has_attempt(row, paper, budget) {
            break;
        }
        // Headings that number no questions could be a pupil's row, so no pupil may stand above them.
        let is_title_row = |above: &GridRow| {
            let mut cells = above.filled().map(|(_, cell)| cell);
            cells.next().is_some_and(is_title) || cells.next().is_none() && row.cells.len() > 1
        };
        let is_sure = is_plain && row.cells.len() > 1 || rows[..index].iter().all(is_title_row);
        if is_sure && merit > best.map(|(_, merit)| merit) {
            best = merit.map(|merit| (index, merit));
        }
        // What stands under such headings is a pupil's, whatever it says.
        if is_plain && row.cells.len() > paper.questions() {
            break;
        }
    }
    best.map(|(index, _)| index)
}

/// How many rows of a table with no headings are titles. A row with just a name is a pupil who
/// answered nothing, unless its words set it apart from the rest.
pub fn titles(rows: &[GridRow]) -> usize {
    fn first_cell(row: &GridRow) -> &str {
        row.filled().next().map_or("", |(_, cell)| cell)
    }
    let alone = rows.iter().take(MOST_TITLES).take_while(|row| row.filled().count() == 1).count();
    // `Group 1` is no title above `Group 2`.
    let stem = |row| first_cell(row).trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let is_worded = |row| {
        (is_title(first_cell(row)) || row.width == 1 && Label::of(first_cell(row)).is_name())
            && rows[alone..].iter().all(|pupil| stem(pupil) != stem(row))
    };
    rows[..alone].iter().take_while(|&row| is_worded(row)).count()
}

/// Refuses the first row of a table with no known headings, if it could well be a title or headings.
pub fn require_pupil(rows: &[GridRow], paper: &Paper, budget: &Budget) -> Result<(), InputError> {
    let row = &rows[0];
    let mut gaps = rows.windows(2).map(|pair| pair[1].line > pair[0].line + 1);
    let stands_apart = gaps.next() == Some(true) && !gaps.any(|is_gap| is_gap);
    if stands_apart && row.filled().count() == 1 {
        return Err(row.fault(format!("this row could be a pupil or a title: {ADD_HEADINGS}")));
    }
    let cells: Vec<&str> = row.filled().skip(1).map(|(_, cell)| cell).collect();
    let counts_up =
        (1..).zip(&cells).all(|(number, cell)| Label::of(cell) == Label::Numbered(number));
    let is_wording = || {
        cells.windows(2).all(|pair| pair[0] != pair[1])
            && cells.iter().all(|cell| has_word(cell))
            && !has_attempt(row, paper, budget)
    };
    if cells.len() == paper.questions() && cells.len() > 1 && (counts_up || is_wording()) {
        return Err(row.fault(format!("this row could be a pupil or the headings: {ADD_HEADINGS}")));
    }
    Ok(())
}
