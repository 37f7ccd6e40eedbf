//! Reading a full or half matrix, with or without the names of its rows and columns.

use super::amount::{self, is_integer, is_number};
use super::columns::is_known_header;
use super::name;
use super::sample::{Row, Sample};
use super::{DecimalMark, Format, ReadError, Reader};
use crate::base::table::Separator;
use crate::base::text::{plain, quoted};
use crate::network::puzzle::Graph;

pub fn is_no_route(field: &str) -> bool {
    field.chars().all(|symbol| plain(symbol) == '-')
        || field == "∞"
        || field.eq_ignore_ascii_case("inf")
}

fn is_cell(field: &&str) -> bool {
    is_no_route(field) || is_number(field)
}

fn is_diagonal(field: &str) -> bool {
    is_no_route(field)
        || field.eq_ignore_ascii_case("x")
        || [DecimalMark::Point, DecimalMark::Comma]
            .iter()
            .any(|&mark| amount::parse(field, mark).is_some_and(|it| it.is_zero()))
}

/// Where a matrix starts in the sample, and which names it has.
#[derive(Clone, Copy)]
pub struct Start {
    row: usize,
    has_header: bool,
    has_labels: bool,
}

pub fn start(
    reader: &Reader,
    sample: &Sample,
    format: Option<Format>,
) -> Result<Option<Start>, ReadError> {
    if format.is_some_and(|format| format != Format::Matrix) {
        return Ok(None);
    }
    let rows = &sample.rows;
    let values = |row: &Row, skip: usize| {
        row.fields.iter().skip(skip).take(50).filter(|it| !is_cell(it) && !is_diagonal(it)).count()
            == 0
    };
    for (row, top) in rows.iter().enumerate().take(10) {
        let below = &rows[row + 1..rows.len().min(row + 4)];
        let has_words = top.fields[0].is_empty()
            || !top.fields.iter().all(is_cell)
            || below.iter().all(|it| it.fields.len() == top.fields.len() + 1);
        let is_labelled =
            |it: &Row| !is_no_route(it.fields[0]) && top.fields.contains(&it.fields[0]);
        let is_priced =
            top.fields.len() == 3 && !is_number(top.fields[1]) && is_number(top.fields[2]);
        if below.len() > 1
            && has_words
            && !is_priced
            && below.iter().filter(|it| !is_labelled(it)).count()
                <= usize::from(below.len() > 2 && !top.fields.iter().any(|it| is_number(it)))
            && below.iter().any(|it| {
                it.fields.len() > 1
                    && it.fields[1..].iter().take(2).all(|it| is_cell(it) || is_diagonal(it))
            })
        {
            return Ok(Some(Start { row, has_header: true, has_labels: true }));
        }
    }
    if format.is_none() && rows.iter().take(10).any(is_known_header) {
        return Ok(None);
    }
    // With no names over the columns, only a diagonal of zeros or blanks shows a matrix.
    let counted = usize::from(
        rows.first().is_some_and(
            |row| matches!(row.fields[..], [count] if is_integer(count) && count != "0"),
        ) && rows.get(1).is_some_and(|it| it.fields.len() != 2 || !is_number(it.fields[0])),
    );
    let titles = rows
        .iter()
        .take_while(|row| {
            !values(row, 1)
                || row.fields.len() > 1 && !values(row, 0) && !row.fields.iter().any(is_cell)
        })
        .count();
    let (row, body) = (counted.max(titles), &rows[counted.max(titles).min(rows.len())..]);
    let has_labels = body.iter().all(|it| !is_cell(&it.fields[0]));
    let skip = usize::from(has_labels);
    let lengths: Vec<usize> = body.iter().map(|it| it.fields.len() - skip).collect();
    let is_triangle = lengths.len() > 2
        && [1, -1]
            .iter()
            .any(|&step| lengths.windows(2).all(|it| it[1] as isize - it[0] as isize == step));
    let widest = lengths.iter().copied().max().unwrap_or(0);
    // A large number on the diagonal may stand for no route, and then symmetry shows the matrix.
    let cell = |row: usize, column: usize| body[row].fields.get(skip + column);
    let is_mirrored = |row: usize| {
        cell(row, row) == cell(0, 0)
            && (0..row).all(|column| cell(row, column) == cell(column, row))
    };
    let is_symmetric = body.len() > 2 && widest == body.len() && (0..widest).all(is_mirrored);
    let is_square = is_symmetric
        || body.len() > 1
            && (widest == body.len()
                || widest + 1 == body.len() && sample.separator != Separator::Spaces
                || widest > body.len() && sample.rest.at < sample.rest.end)
            && body.iter().enumerate().all(|(index, it)| {
                it.fields.get(skip + index).is_none_or(|field| is_diagonal(field))
            });
    let has_header = row > 0
        && !has_labels
        && rows[row - 1].fields.len() == widest
        && !values(&rows[row - 1], 0);
    let start = Start { row: row - usize::from(has_header), has_header, has_labels };
    match body.first() {
        Some(_) if format.is_some() => Ok(Some(start)),
        None if format.is_some() => reader.fault(rows.first().map_or("", |row| row.line), "there is no matrix of numbers here"),
        _ if !(is_triangle || is_square) || !body.iter().all(|it| values(it, skip)) => Ok(None),
        _ if is_square && has_labels && widest == 2 && row > 0 => Ok(None),
        Some(first) if is_square && widest + skip == 3 && body.iter().all(|it| it.fields.iter().skip(skip).all(|it| is_number(it))) => {
            reader.fault(first.line, "these rows could be a matrix or a list: give --format matrix, --format routes or --format points")
        }
        _ => Ok(Some(start)),
    }
}

pub fn read(
    mut reader: Reader,
    sample: &Sample,
    Start { row, has_header, has_labels }: Start,
) -> Result<Graph, ReadError> {
    let (body, skip) =
        (sample.records_from(row + usize::from(has_header)), usize::from(has_labels));
    let mark = amount::mark_of(&reader, body.clone(), |column| column >= skip)?;
    let (mut records, mut fields, mut rows) = (body.clone(), Vec::new(), Vec::new());
    let mut has_diagonal = [true; 2];
    while records.next(&mut fields)?.is_some() {
        rows.push((fields[0], fields.len() - skip));
        let ends = [fields.get(skip), fields[skip..].last()]
            .map(|end| end.is_some_and(|it| is_diagonal(it)));
        has_diagonal = [0, 1].map(|end| has_diagonal[end] && ends[end]);
        reader.meter.check()?;
    }
    let is_spaced = !matches!(sample.separator, Separator::Byte(_));
    let is_upper = rows.len() > 1
        && rows.windows(2).all(|it| it[0].1 == it[1].1 + 1)
        && (is_spaced || has_diagonal[0] || !has_header);
    let is_lower = rows.len() > 1 && rows.windows(2).all(|it| it[0].1 + 1 == it[1].1);
    let widest = rows.iter().map(|row| row.1).max().unwrap_or(0);
    // A half with no names and no diagonal has one place more than it has rows.
    let is_short = !has_header
        && !has_labels
        && (is_upper && !has_diagonal[0] || is_lower && !has_diagonal[1]);

    let mut headings: Vec<String> = match (has_header, has_labels) {
        (true, _) => sample.rows[row].fields.iter().map(|field| name(field).into_owned()).collect(),
        (_, true) => rows.iter().map(|row| name(row.0).into_owned()).collect(),
        _ => (1..=rows.len().max(widest) + usize::from(is_short))
            .map(|number| number.to_string())
            .collect(),
    };
    let first_is_label = rows.iter().any(|row| name(row.0) == headings[0]);
    // A half with no diagonal has no column for its first or last row.
    let lacks_column =
        |row: &(&str, usize)| has_labels && !headings.iter().any(|it| *it == name(row.0));
    let extra = [rows.first(), rows.last()]
        .into_iter()
        .flatten()
        .find(|row| lacks_column(row))
        .map(|row| row.0);
    let has_corner =
        headings.len() > widest || headings[0].is_empty() || !is_spaced && extra.is_none();
    if has_header && has_labels && !first_is_label && has_corner {
        headings.remove(0);
    }
    let is_remark = |column: usize| {
        let mut cells = sample.rows[row + 1..].iter().filter_map(|it| it.fields.get(skip + column));
        column >= rows.len() && cells.any(|it| !is_cell(it))
    };
    let headed = headings.len();
    let size = (0..headed).find(|&column| is_remark(column)).unwrap_or(headed);
    headings.truncate(size);
    if headings.iter().any(|heading| heading.eq_ignore_ascii_case("total")) {
        return reader.fault(
            sample.rows[row].line,
            "the totals of this matrix would be read as a place: take them out",
        );
    }
    for (column, heading) in headings.iter().enumerate() {
        if heading.is_empty() || reader.builder.index.add(heading) as usize != column {
            return reader.fault(
                sample.rows[row].line,
                format!("place {} of the matrix has no name of its own", column + 1),
            );
        }
    }

    extra.into_iter().for_each(|label| _ = reader.builder.index.add(&name(label)));
    if rows.len() + 1 < size || rows.len() < size && rows.iter().all(|row| row.1 == size) {
        reader
            .builder
            .warnings
            .push(format!("the matrix has {size} columns, and only {} rows", rows.len()));
    }

    let is_full =
        rows.iter().enumerate().any(|(index, row)| row.1 > index + 1) && !is_upper && !is_lower;
    let (mut zeros, mut records) = (0, body);
    for index in 0..rows.len() {
        let line = records.next(&mut fields)?.unwrap_or_default();
        let (cells, own) = (&fields[skip..], index + usize::from(is_short && is_lower));
        let from = if has_labels {
            reader.builder.index.find(&name(fields[0]))
        } else {
            Some(own as u32).filter(|_| own < size)
        };
        let Some(from) = from else {
            return reader.fault(line, format!("the row {} has no column", quoted(fields[0])));
        };
        let typed = match sample.separator {
            Separator::Byte(byte) if is_full && !cells.is_empty() => {
                line.bytes().filter(|&it| it == byte).count() + 1 - skip
            }
            Separator::Spaces | Separator::Gaps if !is_upper && !is_lower => cells.len(),
            _ => size,
        };
        if cells.len() > headed || typed < size {
            return reader.fault(
                line,
                format!("this row has {} cells, and the matrix has {size} places", cells.len()),
            );
        }
        let cells = &cells[..cells.len().min(size)];
        let first = if is_upper { size - cells.len() } else { 0 };
        for (to, &cell) in (first as u32..)
            .zip(cells)
            .filter(|&(to, cell)| !(is_no_route(cell) || to == from && is_diagonal(cell)))
        {
            zeros += usize::from(reader.add_cell(from, to, cell, mark)?);
        }
        reader.spend()?;
    }
    reader.warn_of_zeros(zeros);
    if let Some(route) = reader.builder.listed.first_lopsided() {
        let [from, to] =
            [route.from, route.to].map(|it| quoted(reader.builder.index.names.get(it)));
        reader.warn(format!(
            "the costs between {from} and {to} differ by direction; the better one counts"
        ));
    }
    if let Some([count]) = row.checked_sub(1).map(|above| &sample.rows[above].fields[..]) {
        count
            .parse()
            .into_iter()
            .for_each(|declared| reader.builder.compare_count(declared, size, "places"));
    }
    reader.routes()
}
