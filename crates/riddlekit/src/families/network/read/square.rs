//! Knowing a matrix by its shape: by names that head both its rows and its columns, by its diagonal,
//! or by rows that grow or shrink.

use super::frame::is_known_header;
use super::grid::{is_dash, is_no_route};
use super::profile::counts_up;
use super::sample::{Row, Sample};
use super::{DecimalMark, Format, ReadError, Reader, amount};
use crate::base::table::number::{is_integer, is_number};
use crate::base::table::{Separator, is_total};

const MOST_TITLES: usize = 10;

/// Where a matrix starts in the sample, and which names it has.
#[derive(Clone, Copy)]
pub struct Start {
    pub row: usize,
    pub has_header: bool,
    pub has_labels: bool,
    /// How many columns of totals it has, if its headings are not used.
    pub aside: usize,
}

impl Start {
    fn new(row: usize, has_header: bool, has_labels: bool) -> Self {
        Self { row, has_header, has_labels, aside: 0 }
    }

    pub fn first_row(self) -> usize {
        self.row + usize::from(self.has_header)
    }

    /// How many fields of a row come before its cells.
    pub fn skip(self) -> usize {
        usize::from(self.has_labels)
    }
}

pub fn is_cell(field: &str) -> bool {
    is_number(field) || is_no_route(field)
}

pub fn is_diagonal(field: &str) -> bool {
    let is_zero =
        |&mark: &DecimalMark| amount::parse(field, mark).is_some_and(|cost| cost.is_zero());
    is_no_route(field) || field.eq_ignore_ascii_case("x") || DecimalMark::BOTH.iter().any(is_zero)
}

fn holds_cells(row: &Row, skip: usize) -> bool {
    row.fields.iter().skip(skip).take(50).all(|field| is_cell(field) || is_diagonal(field))
}

fn has_diagonal(body: &[Row], skip: usize) -> bool {
    let mut rows = body.iter().enumerate();
    rows.all(|(index, row)| row.fields.get(skip + index).is_none_or(|field| is_diagonal(field)))
}

pub fn start(reader: &Reader, sample: &Sample) -> Result<Option<Start>, ReadError> {
    let (rows, is_stated) = (&sample.rows, reader.options.format.is_some());
    let tops = || 0..rows.len().min(MOST_TITLES);
    let named = tops().find(|&top| names_rows(&rows[top], &rows[top + 1..]));
    // Under pandas' `,0,1,2`, a list of routes has rows with those names too.
    let is_list = |top: usize| {
        let body = &rows[top + 1..];
        rows[top].fields == ["", "0", "1", "2"]
            && !is_stated
            && (body.len() > 3 || !has_diagonal(body, 1))
    };
    if let Some(top) = named.filter(|&top| !is_list(top)) {
        return Ok(Some(Start::new(top, true, true)));
    }
    if !is_stated && rows.iter().take(MOST_TITLES).any(is_known_header) {
        return Ok(None);
    }
    let start = tops().find_map(|top| by_position(sample, top)).or_else(|| bare(sample, is_stated));
    let Some(start) = start else {
        let line = rows.first().map_or("", |row| row.line);
        return if is_stated {
            reader.fault(line, "there is no matrix of numbers here")
        } else {
            Ok(None)
        };
    };
    let body = &rows[start.first_row()..];
    let is_triple = |row: &Row| {
        row.fields.len() == 3 && row.fields[start.skip()..].iter().all(|field| is_number(field))
    };
    if !is_stated && body.iter().all(is_triple) {
        let error = reader.error(body[0].line, "these rows could be a matrix or a list");
        let formats = [Format::Matrix, Format::Routes, Format::Points];
        return Err(formats
            .iter()
            .fold(error, |error, format| error.give_as("format", format))
            .into());
    }
    Ok(Some(start))
}

/// Whether a row has the names that the first rows below it start with.
fn names_rows(top: &Row, below: &[Row]) -> bool {
    let below = &below[..below.len().min(3)];
    let has_words = top.fields[0].is_empty()
        || !top.fields.iter().all(|field| is_cell(field))
        || below.iter().all(|row| row.fields.len() == top.fields.len() + 1);
    let is_named = |row: &&Row| !is_dash(row.fields[0]) && top.fields.contains(&row.fields[0]);
    let is_route = top.fields.len() == 3 && !is_number(top.fields[1]) && is_number(top.fields[2]);
    let starts_with_cells = |row: &Row| {
        let is_value = |field: &&str| is_cell(field) || is_diagonal(field);
        row.fields.len() > 1 && row.fields[1..].iter().take(2).all(is_value)
    };
    // A half with no diagonal has one row that no column is named for.
    let may_lack = usize::from(below.len() > 2 && !top.fields.iter().any(|field| is_number(field)));
    below.len() > 1
        && has_words
        && !is_route
        && below[0].fields[0] != below[1].fields[0]
        && below.iter().filter(is_named).count() + may_lack >= below.len()
        && below.iter().any(starts_with_cells)
}

/// A full matrix whose diagonal shows which column is which row's, though their names differ: R's
/// `V1` over `1`, pandas' numbers on one side only, or `York` over `york`.
fn by_position(sample: &Sample, top: usize) -> Option<Start> {
    let is_square = |body: &[Row], skip: usize, aside: usize| {
        let size =
            body.iter().map(|row| row.fields.len()).max().unwrap_or(0).saturating_sub(skip + aside);
        size > 2
            && (size == body.len() || size > body.len() && body.len() > 2 && sample.is_cut())
            && body[..body.len() - 1].iter().all(|row| row.fields.len() == skip + size + aside)
            && body.iter().all(|row| holds_cells(row, skip))
            && has_diagonal(body, skip)
    };
    let (heading, body) = (&sample.rows[top], &sample.rows[top..]);
    let above = top.checked_sub(1).map(|above| &sample.rows[above]);
    let is_title = |row: &Row| {
        let names = row.fields.strip_prefix(&[""]).unwrap_or(&row.fields);
        row.fields.len() == 1 || !holds_cells(row, 1) || counts_up(names.iter().copied())
    };
    if !sample.rows[..top].iter().all(is_title) {
        return None;
    }
    let aside =
        above.and_then(|row| row.fields.last()).map_or(0, |last| usize::from(is_total(last)));
    let is_labelled = counts_up(body.iter().map(|row| row.fields[0]))
        || body.iter().all(|row| !is_cell(row.fields[0]))
        || above.is_some_and(|row| row.fields[0].is_empty());
    if is_labelled && is_square(body, 1, aside) {
        return Some(Start { aside, ..Start::new(top, false, true) });
    }
    let is_numbered = counts_up(heading.fields.iter().copied())
        && body.get(1).is_some_and(|row| row.fields.len() == heading.fields.len());
    (is_numbered && is_square(&body[1..], 0, 0)).then(|| Start::new(top, true, false))
}

/// A matrix that has names on one side at most.
fn bare(sample: &Sample, is_stated: bool) -> Option<Start> {
    let rows = &sample.rows;
    let is_counted = matches!(rows.first()?.fields[..], [count] if is_integer(count) && count != "0")
        && rows.get(1).is_some_and(|row| row.fields.len() != 2 || !is_number(row.fields[0]));
    let is_title = |row: &&Row| {
        !holds_cells(row, 1)
            || row.fields.len() > 1
                && !holds_cells(row, 0)
                && !row.fields.iter().any(|field| is_cell(field))
    };
    let mut first = rows.iter().take_while(is_title).count().max(usize::from(is_counted));
    // A title of one cell looks like the first row of a half, but no full row follows that.
    while rows.get(first + 1).is_some_and(|next| next.fields.len() > 2)
        && rows[first].fields.len() == 1
    {
        first += 1 + rows[first + 1..].iter().take_while(is_title).count();
    }
    let body = rows.get(first..).filter(|body| !body.is_empty())?;
    let has_labels = body.iter().all(|row| !is_cell(row.fields[0]));
    let skip = usize::from(has_labels);
    let lengths: Vec<usize> = body.iter().map(|row| row.fields.len() - skip).collect();
    let widest = lengths.iter().copied().max().unwrap_or(0);
    let is_triangle = lengths.len() > 2
        && (lengths.windows(2).all(|pair| pair[0] + 1 == pair[1])
            || lengths.windows(2).all(|pair| pair[0] == pair[1] + 1));
    // A large number on the diagonal may stand for no route, and then symmetry shows the matrix.
    let cell = |row: usize, column: usize| body[row].fields.get(skip + column);
    let is_mirrored = |row: usize| (0..row).all(|column| cell(row, column) == cell(column, row));
    let is_symmetric = body.len() > 2 && widest == body.len() && (0..widest).all(is_mirrored);
    let is_square = is_symmetric
        || body.len() > 1
            && (widest == body.len()
                || widest + 1 == body.len() && sample.separator != Separator::Spaces
                || widest > body.len() && sample.is_cut())
            && has_diagonal(body, skip);
    let is_points = is_square && has_labels && widest == 2 && first > 0;
    let fits =
        (is_triangle || is_square) && !is_points && body.iter().all(|row| holds_cells(row, skip));
    let has_header = first > 0
        && !has_labels
        && rows[first - 1].fields.len() == widest.max(body.len())
        && !holds_cells(&rows[first - 1], 0);
    (fits || is_stated).then(|| Start::new(first - usize::from(has_header), has_header, has_labels))
}
