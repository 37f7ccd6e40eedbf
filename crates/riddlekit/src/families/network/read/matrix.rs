//! Reading a full or half matrix, with or without the names of its rows and columns.

use super::grid::Grid;
use super::sample::Sample;
use super::square::{Start, is_cell, is_diagonal};
use super::{ReadError, Reader, amount, name};
use crate::base::table::number::{is_integer, is_number};
use crate::base::table::{Separator, is_total};
use crate::base::text::quoted;
use crate::network::graph::Graph;

/// The shape of all the rows.
struct Shape<'a> {
    /// Each row's first field, and how many cells it has.
    rows: Vec<(&'a str, usize)>,
    /// Whether it is a half whose rows shrink, and start at the diagonal.
    is_upper: bool,
    /// Whether it is a half whose rows grow.
    is_lower: bool,
    /// A half with no names and no diagonal has one place more than it has rows.
    is_short: bool,
    /// The number that fills the diagonal, if that is not 0.
    diagonal: Option<&'a str>,
}

impl<'a> Shape<'a> {
    fn of(reader: &Reader, sample: &Sample<'a>, start: Start) -> Result<Self, ReadError> {
        let (mut records, skip) = (sample.records_from(start.first_row()), start.skip());
        let (mut fields, mut rows, mut diagonal) = (Vec::new(), Vec::new(), Vec::new());
        let (mut starts_at_diagonal, mut ends_at_diagonal) = (true, true);
        while records.next(&mut fields)?.is_some() {
            let cells = &fields[skip..];
            diagonal.push(cells.get(rows.len()).copied());
            rows.push((fields[0], cells.len()));
            starts_at_diagonal &= cells.first().is_some_and(|cell| is_diagonal(cell));
            ends_at_diagonal &= cells.last().is_some_and(|cell| is_diagonal(cell));
            reader.meter.check()?;
        }
        let is_spaced = !matches!(sample.separator, Separator::Byte(_));
        let is_upper = rows.len() > 1
            && rows.windows(2).all(|pair| pair[0].1 == pair[1].1 + 1)
            && (is_spaced || starts_at_diagonal || !start.has_header);
        let is_lower = rows.len() > 1 && rows.windows(2).all(|pair| pair[0].1 + 1 == pair[1].1);
        let is_short = !start.has_header
            && !start.has_labels
            && (is_upper && !starts_at_diagonal || is_lower && !ends_at_diagonal);
        diagonal.dedup();
        // A 1 may be a place's likeness to itself, or a route in a matrix of zeros and ones.
        let is_mark = |cell: &str| is_number(cell) && !is_diagonal(cell) && cell.parse() != Ok(1.0);
        let diagonal = match diagonal[..] {
            [Some(cell)]
                if is_mark(cell)
                    && rows.len() > 2
                    && rows.iter().all(|row| row.1 == rows.len()) =>
            {
                Some(cell)
            }
            _ => None,
        };
        Ok(Self { rows, is_upper, is_lower, is_short, diagonal })
    }

    fn widest(&self) -> usize {
        self.rows.iter().map(|row| row.1).max().unwrap_or(0)
    }
}

/// Adds the places. It gives how many columns are theirs, and how many there are in all.
fn add_places(
    reader: &mut Reader,
    sample: &Sample,
    start: Start,
    shape: &Shape,
) -> Result<(usize, usize), ReadError> {
    let (rows, top) = (&shape.rows, &sample.rows[start.row]);
    let mut headings: Vec<String> = match (start.has_header, start.has_labels) {
        (true, _) => top.fields.iter().map(|field| name(field).into_owned()).collect(),
        (_, true) => rows.iter().map(|row| name(row.0).into_owned()).collect(),
        _ => (1..=rows.len().max(shape.widest()) + usize::from(shape.is_short))
            .map(|number| number.to_string())
            .collect(),
    };
    // A half with no diagonal has no column for its first or last row.
    let lacks_column =
        |label: &&str| start.has_labels && !headings.iter().any(|heading| *heading == name(label));
    let extra = [rows.first(), rows.last()]
        .into_iter()
        .flatten()
        .filter(|row| row.1 > 0)
        .map(|row| row.0)
        .find(lacks_column);
    let is_delimited = matches!(sample.separator, Separator::Byte(_));
    let has_corner = headings.len() > shape.widest()
        || headings[0].is_empty()
        || is_delimited && extra.is_none();
    if start.has_header
        && start.has_labels
        && has_corner
        && !rows.iter().any(|row| name(row.0) == headings[0])
    {
        headings.remove(0);
    }
    let is_aside = |column: usize| {
        let mut cells = sample.rows[start.first_row()..]
            .iter()
            .filter_map(|row| row.fields.get(start.skip() + column));
        let heading = &headings[column];
        is_total(heading) && !rows.iter().any(|row| row.0 == heading)
            || column >= rows.len() && cells.any(|cell| !is_cell(cell))
    };
    let headed = headings.len();
    let size = (0..headed).find(|&column| is_aside(column)).unwrap_or(headed);
    if let Some(aside) = headings.get(size) {
        reader.note(format!("the column {} is left out", quoted(aside)));
    }
    for (column, heading) in headings[..size].iter().enumerate() {
        if heading.is_empty() || reader.builder.index.add(heading) as usize != column {
            return reader.fault(
                top.line,
                format!("place {} of the matrix has no name of its own", column + 1),
            );
        }
    }
    if let Some(label) = extra.filter(|label| !label.is_empty()) {
        // That row would make the matrix a half, so a full one has no place for it.
        if rows.iter().all(|row| row.1 >= size)
            && !shape.is_upper
            && !shape.is_lower
            && rows.len() > size
        {
            return reader.fault(label, format!("the row {} has no column", quoted(label)));
        }
        reader.builder.index.add(&name(label));
    }
    // A half may lack its one empty row.
    if rows.len() + 1 < size
        || rows.len() < size
            && rows.iter().all(|row| row.1 == size)
            && extra.is_none()
            && !is_upper_half(sample, start)
    {
        return reader.fault(
            top.line,
            format!("the matrix has {size} columns, and only {} rows", rows.len()),
        );
    }
    Ok((size, headed))
}

/// Whether the rows have nothing to the left of the diagonal.
fn is_upper_half(sample: &Sample, start: Start) -> bool {
    let mut rows = sample.rows[start.first_row()..].iter().enumerate();
    rows.all(|(index, row)| {
        row.fields.iter().skip(start.skip()).take(index).all(|cell| is_diagonal(cell))
    })
}

pub fn read<'a>(
    mut reader: Reader<'a>,
    sample: &Sample<'a>,
    start: Start,
) -> Result<Graph, ReadError> {
    let (mut records, skip) = (sample.records_from(start.first_row()), start.skip());
    let mark = amount::mark_of(&mut reader, records.clone(), |column| column >= skip)?;
    let shape = Shape::of(&reader, sample, start)?;
    let (size, headed) = add_places(&mut reader, sample, start, &shape)?;
    let is_half = shape.is_upper || shape.is_lower;
    let is_full = !is_half && shape.rows.iter().enumerate().any(|(index, row)| row.1 > index + 1);
    let (mut grid, mut fields) = (Grid::new(&reader, mark, shape.diagonal), Vec::new());
    let mut has_row = vec![false; reader.builder.index.names.len()];
    for index in 0..shape.rows.len() {
        let line = records.next(&mut fields)?.unwrap_or_default();
        let (cells, own) = (&fields[skip..], index + usize::from(shape.is_short && shape.is_lower));
        let from = if start.has_labels {
            reader.builder.index.find(&name(fields[0]))
        } else {
            Some(own as u32).filter(|_| own < size)
        };
        let Some(from) = from else {
            return reader.fault(line, format!("the row {} has no column", quoted(fields[0])));
        };
        if std::mem::replace(&mut has_row[from as usize], true) {
            return reader.fault(line, format!("{} has two rows", quoted(fields[0])));
        }
        let typed = match sample.separator {
            Separator::Byte(_) if is_full && !cells.is_empty() => records.width - skip,
            Separator::Spaces | Separator::Gaps if !is_half => cells.len(),
            _ => size,
        };
        if cells.len() > headed + start.aside || typed < size {
            let message =
                format!("this row has {} cells, and the matrix has {size} places", cells.len());
            return reader.fault(line, message);
        }
        let cells = &cells[..cells.len().min(size)];
        let first = if shape.is_upper { size - cells.len() } else { 0 };
        for (to, &cell) in (first as u32..).zip(cells) {
            grid.add(&mut reader, from, to, cell)?;
        }
        reader.spend()?;
    }
    grid.finish(&mut reader)?;
    let places = reader.builder.index.names.len();
    if let Some(&[count]) = start.row.checked_sub(1).map(|above| &sample.rows[above].fields[..])
        && is_integer(count)
    {
        reader.compare_count(count, places, "places")?;
    }
    reader.read_as(format!("a matrix of {places} places"));
    reader.routes()
}
