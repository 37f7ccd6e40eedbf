//! Which columns of a class's table have the names, the versions and each question's answers.

use super::Paper;
use super::label::{Label, asks_for_target, has_word, is_name_like, list_item, with_label};
use super::mentions::Mentions;
use super::questions::{Answers, mentioned_columns, mismatch};
use super::top::ADD_HEADINGS;
use crate::base::table::GridRow;
use crate::base::text::quoted;
use crate::{Budget, InputError};

/// How many of the first names are tried as answers, in a table with no headings.
const SAMPLED_NAMES: usize = 10;

const QUOTE_CELLS: &str = "put quotation marks around an answer that has the separator in it";

pub struct Columns {
    /// The parts of a name, in the order in which they are joined.
    pub name: Vec<usize>,
    pub version: Option<usize>,
    pub answers: Answers,
    /// The headings that mean nothing here, and have cells under them.
    pub left_out: Vec<String>,
}

/// Whether each column has a cell in any row.
fn filled_columns(rows: &[GridRow], width: usize) -> Vec<bool> {
    let widest = rows.iter().map(|row| row.cells.len()).fold(width, usize::max);
    let mut filled = vec![false; widest];
    rows.iter().flat_map(GridRow::filled).for_each(|(column, _)| filled[column] = true);
    filled
}

impl Columns {
    /// For a table with no headings: a name, and then an answer for each question.
    pub fn in_order(rows: &[GridRow], paper: &Paper, budget: &Budget) -> Result<Self, InputError> {
        let name = filled_columns(rows, 0).iter().position(|&is_filled| is_filled).unwrap_or(0);
        let end = name + 1 + paper.questions();
        if let Some(row) = rows.iter().find(|row| row.cells.len() > end) {
            let mismatch = mismatch(row.cells.len() - name - 1, paper);
            return Err(row.fault(format!("{mismatch}: {ADD_HEADINGS}, and {QUOTE_CELLS}")));
        }
        let width = rows.iter().map(|row| row.width).max().unwrap_or(0);
        if width < end {
            let mismatch = mismatch(width.saturating_sub(name + 1), paper);
            return Err(
                rows[0].fault(format!("{mismatch}: a row has a name, and then its answers"))
            );
        }
        let is_name = |row: &GridRow| {
            let cell = row.cell(name + 1);
            is_name_like(cell) && !paper.is_attempt(0, cell, budget)
        };
        if rows.len() > 1 && rows.iter().all(is_name) {
            let doubt = "the second column could be names or answers";
            return Err(rows[0].fault(format!("{doubt}: {ADD_HEADINGS}")));
        }
        let is_solution = |row: &&GridRow| paper.is_solution(row.cell(name), budget);
        if let Some(row) = rows.iter().take(SAMPLED_NAMES).find(is_solution) {
            let answer = quoted(row.cell(name));
            return Err(row.fault(format!("{answer} is an answer, and not a name: {ADD_HEADINGS}")));
        }
        let answers = Answers::new((name + 1..end).collect(), true);
        Ok(Self { name: vec![name], version: None, answers, left_out: Vec::new() })
    }

    pub fn under(headings: &GridRow, rows: &[GridRow], paper: &Paper) -> Result<Self, InputError> {
        let filled = filled_columns(rows, headings.cells.len() + paper.questions());
        let mut labels = labels_of(headings, filled.len(), paper);
        let mentions = Mentions::new(paper);
        let mentioned = mentioned_columns(headings, &labels, paper, &mentions);
        mentioned.iter().flatten().for_each(|&column| labels[column] = Label::Answer);
        let name = name_columns(&labels, &filled)
            .ok_or_else(|| headings.fault("no column has the pupils' names: head one `Name`"))?;
        name.iter().for_each(|&column| labels[column] = Label::Name);
        let version = match with_label(&labels, |label| label == Label::Version)[..] {
            [] => None,
            [column] => Some(column),
            _ => return Err(headings.fault("two columns are headed `version`")),
        };
        let answers = match mentioned {
            Some(columns) => Answers::mentioned(columns, paper),
            None => Answers::under(headings, &labels, rows, paper, &mentions)?,
        };
        answers.columns.iter().for_each(|&column| labels[column] = Label::Detail);
        let first = answers.columns.iter().chain(&name).copied().min().unwrap_or(0);
        for row in rows {
            let is_stray =
                |&(column, _): &(usize, &str)| column > first && labels[column] == Label::Blank;
            if let Some((_, cell)) = row.filled().find(is_stray) {
                let cell = quoted(cell);
                return Err(
                    row.fault(format!("{cell} has no heading: give it one, or {QUOTE_CELLS}"))
                );
            }
            if row.width > headings.width && row.is_spaced && !headings.is_spaced {
                return Err(
                    row.fault(format!("it has more cells than the headings: {QUOTE_CELLS}"))
                );
            }
        }
        let unknown = with_label(&labels, |label| {
            matches!(
                label,
                Label::Unknown | Label::Question(_) | Label::Numbered(_) | Label::Answer
            )
        });
        let left_out = unknown.into_iter().filter(|&column| filled[column]);
        let left_out = left_out.map(|column| quoted(headings.cell(column))).collect();
        Ok(Self { name, version, answers, left_out })
    }
}

/// What each heading means beside the others.
fn labels_of(headings: &GridRow, width: usize, paper: &Paper) -> Vec<Label> {
    let is_line = |number: usize| {
        number <= paper.questions() + 1
            || paper.targets().is_some_and(|targets| {
                targets.len() > 1 && targets.binary_search(&(number as i64)).is_ok()
            })
    };
    let label = |heading: &str| match Label::of(heading) {
        // `Make 2` is not the second question, nor `Room 24` the 24th of ten.
        Label::Numbered(_) if heading.split(' ').next().is_some_and(asks_for_target) => {
            Label::Unknown
        }
        Label::Numbered(number) if !is_line(number) && has_word(heading) => Label::Unknown,
        label => label,
    };
    let mut labels: Vec<Label> = (0..width).map(|column| label(headings.cell(column))).collect();
    // Where a form has `1. Name`, its numbers are not those of the puzzles.
    let items: Vec<_> =
        headings.filled().filter_map(|(column, cell)| Some((column, list_item(cell)?))).collect();
    let is_other = |label: Label| {
        label.is_name() || matches!(label, Label::Version | Label::Identifier | Label::Detail)
    };
    if items.is_sorted_by_key(|(_, (number, _))| *number)
        && items.iter().any(|&(column, _)| is_other(labels[column]))
    {
        items.iter().for_each(|&(column, (_, rest))| labels[column] = label(rest));
    }
    // Without a surname beside it, `First` could be the first question.
    if let Some(last) = labels.iter().position(|&label| label == Label::LastName) {
        let is_first = |&column: &usize| headings.cell(column).eq_ignore_ascii_case("first");
        if let Some(first) = (last.saturating_sub(1)..last + 2).find(is_first) {
            labels[first] = Label::FirstName;
        }
    }
    labels
}

fn name_columns(labels: &[Label], filled: &[bool]) -> Option<Vec<usize>> {
    let first = |label| (0..labels.len()).find(|&column| labels[column] == label && filled[column]);
    let whole = first(Label::Name);
    // Beside a first name or a surname, `Name` is the other part.
    let parts = match (first(Label::FirstName), first(Label::LastName)) {
        (None, None) => [whole, None],
        (None, last) => [whole, last],
        (given, last) => [given, last.or(whole)],
    };
    let parts: Vec<usize> = parts.into_iter().flatten().collect();
    if !parts.is_empty() {
        return Some(parts);
    }
    let is_numbered =
        |label: &Label| matches!(label, Label::Question(_) | Label::Numbered(_) | Label::Answer);
    let before_answers = labels.iter().position(is_numbered).unwrap_or(0);
    let stand_in = |label| first(label).filter(|&column| column < before_answers);
    let address =
        (0..labels.len()).rfind(|&column| labels[column] == Label::Identifier && filled[column]);
    let column = stand_in(Label::Unknown).or_else(|| stand_in(Label::Blank)).or(address);
    column.or_else(|| labels.iter().position(|label| label.is_name())).map(|column| vec![column])
}
