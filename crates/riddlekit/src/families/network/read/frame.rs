//! Where the rows of a list start, and the titles, counts and headings above them.

use super::profile::{counts_up, roles};
use super::sample::{Row, Sample};
use super::{FirstRow, Format, ReadError, Reader};
use crate::InputError;
use crate::base::table::number::{is_integer, is_missing, is_number};
use crate::base::table::{Heading, Records, Separator};
use crate::base::text::{quoted, span_in};

pub struct Frame<'a> {
    /// Empty if there are none. Row numbers from pandas or R have a blank one.
    pub headings: Vec<&'a str>,
    /// The sample's first row of data.
    pub first: usize,
    /// The declared counts of places and of routes.
    pub counts: Vec<&'a str>,
    pub records: Records<'a>,
    /// Whether a line may hold any number of `A B 12` triples.
    pub is_triples: bool,
}

/// Offers to read some rows as points, and as places on the earth if each ends in two such angles.
pub fn offer_points(error: InputError, rows: &[Row]) -> InputError {
    let is_angle = |field: &str, most: f64| {
        field.replace(',', ".").parse::<f64>().is_ok_and(|angle| angle.abs() <= most)
    };
    let ends_in_angles = |row: &Row| matches!(row.fields[..], [.., north, east] if is_angle(north, 90.0) && is_angle(east, 180.0));
    let has_decimals = |row: &Row| row.fields.last().is_some_and(|last| !is_integer(last));
    let rows = || rows.iter().filter(|row| has_number(row));
    let error = error.give_as("format", Format::Points);
    match rows().all(ends_in_angles) && rows().any(has_decimals) {
        true => error.give_as("format", Format::LatLon),
        false => error,
    }
}

fn has_number(row: &Row) -> bool {
    row.fields.iter().any(|field| is_number(field))
}

/// Whether a row heads the columns of positions, or of routes.
pub fn is_known_header(row: &Row) -> bool {
    if has_number(row) {
        // A cost may be headed by a year, but `u v 5` is a route.
        let named = |field: &str| roles(field).first().copied().filter(|_| field.len() > 1);
        return matches!(row.fields[..], [from, to, _, ..]
            if Heading::of(from) == Some(Heading::From)
                && !from.eq_ignore_ascii_case("start")
                && named(from).is_some()
                && Heading::of(to).and(named(to)) == Some(Heading::To));
    }
    let named: Vec<Heading> = row.fields.iter().flat_map(|field| roles(field)).collect();
    let has = |first, second| named.contains(&first) && named.contains(&second);
    has(Heading::From, Heading::To) && row.fields.len() > 2
        || (has(Heading::X, Heading::Y) || has(Heading::Latitude, Heading::Longitude))
            && row.fields.len() > 1
}

impl<'a> Frame<'a> {
    pub fn of(reader: &Reader<'a>, sample: &Sample<'a>) -> Result<Self, ReadError> {
        let rows = &sample.rows;
        let least_fields = if reader.options.states_points() { 2 } else { 3 };
        let found = (0..rows.len()).find(|&index| is_data(sample, index, least_fields));
        let titles = found.unwrap_or(rows.len());
        let mut known = rows[..titles].iter().rposition(is_known_header).or_else(|| {
            (titles..rows.len().min(titles + 3)).find(|&index| is_known_header(&rows[index]))
        });
        if let (None, Some(top)) = (known, found) {
            known = is_numbered_header(reader, sample, top)?.then_some(top);
        }
        let first = known.map(|header| header + 1).or(found);
        let Some(first) = first.filter(|&first| first < rows.len()) else {
            return nothing_found(reader, sample);
        };
        let mut frame = Self {
            headings: headings(sample, first, known.is_some()),
            first,
            counts: counts(&rows[..first]),
            records: sample.records_from(first),
            is_triples: false,
        };
        let fields = &rows[first].fields;
        let is_name = known.is_some() && !fields[fields.len() - 1].ends_with([']', ')', '}']);
        if fields[0].starts_with(['[', '(', '{']) && reader.options.format.is_none() && !is_name {
            let message = "a table has no brackets around its rows, unless they belong to a name";
            return Err(reader.error(rows[first].line, message).give_as("format", "routes").into());
        }
        frame.find_triples(reader, sample)?;
        Ok(frame)
    }

    /// Notices triples that are separated by spaces, perhaps after counts on the same line.
    fn find_triples(&mut self, reader: &Reader<'a>, sample: &Sample<'a>) -> Result<(), ReadError> {
        let (rows, options) = (&sample.rows[self.first..], reader.options);
        let fields = &rows[0].fields;
        let (leading, triples) = fields.split_at(fields.len() % 3);
        let is_numbered = triples.first().is_some_and(|place| is_number(place));
        let is_route = |triple: &[&str]| {
            is_number(triple[2]) && triple[..2].iter().all(|end| is_number(end) == is_numbered)
        };
        let may_lead = leading.is_empty()
            || self.counts.is_empty()
                && self.headings.is_empty()
                && leading.iter().all(|count| is_integer(count))
                && rows.get(1).is_none_or(|row| row.fields.len() % 3 == 0);
        self.is_triples = sample.separator == Separator::Spaces
            && !options.names_columns()
            && !options.states_points()
            && self.headings.len() <= 3
            && !triples.is_empty()
            && triples.chunks(3).all(is_route)
            && may_lead;
        if !self.is_triples {
            return Ok(());
        }
        let is_grid = rows.len() > 1 && fields.len() > 3 && rows[1].fields.len() == fields.len();
        if is_grid && is_numbered && options.format.is_none() {
            let message = "each line could hold several routes, one route, or a row of a matrix";
            let error = reader.error(rows[0].line, message).give_as("format", "routes");
            return Err(error.give("cost").give_as("format", "matrix").into());
        }
        if let Some(last) = leading.last() {
            self.counts = leading.to_vec();
            self.records.at = span_in(reader.text, last).end;
        }
        Ok(())
    }
}

/// A title may have a number in it, but does not end as the rows under it do.
fn is_data(sample: &Sample, index: usize, least_fields: usize) -> bool {
    let (row, below) = (&sample.rows[index], sample.rows.get(index + 1));
    let is_over_header = below.is_some_and(|below| !has_number(below) && below.fields.len() >= 3)
        && sample.rows.len() > index + 2;
    let is_route = row.fields.len() == 3 && is_number(row.fields[2]);
    let is_wordy = sample.separator == Separator::Spaces
        && row.fields.len() > 3
        && !is_number(row.fields[2])
        && (!row.fields[3..].iter().take(2).any(|field| is_number(field))
            || below.is_some_and(|below| below.fields.len() == 3) && !is_number(row.fields[0]));
    row.fields.len() >= least_fields
        && has_number(row)
        && !is_wordy
        && (is_route || !is_over_header)
}

/// Whether a row is the `0,1,2` that pandas writes over columns that have no names.
fn is_numbered_header(reader: &Reader, sample: &Sample, top: usize) -> Result<bool, ReadError> {
    let (row, below) = (&sample.rows[top], &sample.rows[top + 1..]);
    let numbers = row.fields.strip_prefix(&[""]).unwrap_or(&row.fields);
    let is_headed = top > 0 && sample.rows[top - 1].fields.len() >= row.fields.len();
    if let Some(stated) = reader.options.first_row {
        return Ok(stated == FirstRow::Headings && !is_headed);
    }
    if is_headed || below.is_empty() || numbers[0] != "0" || !counts_up(numbers.iter().copied()) {
        return Ok(false);
    }
    let differs = |row_below: &Row| {
        let mut pairs = row.fields.iter().zip(&row_below.fields);
        pairs.any(|(above, field)| is_number(above) != is_number(field))
    };
    if below.iter().all(differs) {
        return Ok(true);
    }
    if sample.separator == Separator::Spaces || !counts(&sample.rows[..top]).is_empty() {
        return Ok(false);
    }
    let error = reader.error(row.line, "this row could be data, or the numbers of the columns");
    Err(error.give_as("first_row", FirstRow::Headings).give_as("first_row", FirstRow::Data).into())
}

fn headings<'a>(sample: &Sample<'a>, first: usize, is_known: bool) -> Vec<&'a str> {
    let (above, rows) = sample.rows.split_at(first);
    let Some(Row { fields, line, .. }) = above.last() else { return Vec::new() };
    let is_word = |field: &&str| {
        !is_number(field) && !is_missing(field) && !field.trim_start_matches('-').starts_with("inf")
    };
    if !is_known && !fields.iter().all(is_word) {
        return Vec::new();
    }
    // R writes no heading over its row names, nor does pandas when it prints.
    let is_spaced = sample.separator == Separator::Spaces;
    let is_one_wider = rows.iter().all(|row| row.fields.len() == fields.len() + 1);
    let is_quoted = line.starts_with('"') && rows.iter().all(|row| row.line.starts_with('"'));
    let is_counted = sample.separator != Separator::Byte(b',')
        && counts_up(rows.iter().map(|row| row.fields[0]))
        && rows[0].fields.last().is_some_and(|last| is_number(last));
    if is_one_wider && fields.len() > 1 && (is_quoted || is_counted) {
        return [""].into_iter().chain(fields.iter().copied()).collect();
    }
    // Words that are separated by spaces may be a title, or headings of several words.
    let fits = match (is_spaced, is_known) {
        (true, _) => fields.len() == rows[0].fields.len() || is_known && fields.len() == 3,
        (false, true) => true,
        (false, false) => fields.len() >= rows[0].fields.len(),
    };
    if fits { fields.clone() } else { Vec::new() }
}

/// The counts of places and of routes, on one line or on two.
fn counts<'a>(above: &[Row<'a>]) -> Vec<&'a str> {
    let is_counts =
        |row: &&Row| row.fields.len() <= 2 && row.fields.iter().all(|field| is_integer(field));
    match above {
        [.., places, routes]
            if [places, routes].iter().all(|row| is_counts(row) && row.fields.len() == 1) =>
        {
            vec![places.fields[0], routes.fields[0]]
        }
        _ => above.iter().rfind(is_counts).map(|row| row.fields.clone()).unwrap_or_default(),
    }
}

fn nothing_found<T>(reader: &Reader, sample: &Sample) -> Result<T, ReadError> {
    sample.rest.clone().next(&mut Vec::new())?;
    let is_count = |row: &&Row| matches!(row.fields[..], [count] if is_integer(count));
    let Some(row) = sample.rows.iter().find(|row| !is_count(row)).or(sample.rows.last()) else {
        return Err(InputError::new("the file has no routes").into());
    };
    match row.fields[..] {
        [x, y] if is_number(x) && is_number(y) => {
            let error = reader.error(row.line, "these pairs have no cost, but could be positions");
            Err(offer_points(error, &sample.rows).into())
        }
        [_, _, cost] if !is_known_header(row) => {
            reader.fault(cost, format!("{} is not a number", quoted(cost)))
        }
        _ => reader.fault(
            row.line,
            "there are no routes here: each needs two places and a cost, as in `A B 12`",
        ),
    }
}
