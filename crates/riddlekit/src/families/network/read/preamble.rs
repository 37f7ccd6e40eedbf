//! The lines above a list's rows, once those are known: no title may be a broken row, and the
//! counts must hold.

use super::columns::{PointColumns, RouteColumns};
use super::frame::Frame;
use super::sample::{Row, Sample};
use super::{DecimalMark, FirstRow, ReadError, Reader, amount, name};
use crate::base::table::Heading;
use crate::base::table::number::{is_missing, is_number};
use crate::network::graph::Route;
use crate::network::index::Index;

/// The rows above the data that are neither counts nor headings.
fn titles<'s, 'a>(sample: &'s Sample<'a>, frame: &Frame) -> Vec<&'s Row<'a>> {
    let above = &sample.rows[..frame.first - usize::from(!frame.headings.is_empty())];
    let is_count = |row: &Row| row.fields.iter().all(|field| frame.counts.contains(field));
    above.iter().filter(|row| !is_count(row)).collect()
}

fn note_titles(reader: &mut Reader, titles: &[&Row]) {
    let lines = [titles.first(), titles.last()].map(|row| row.map(|row| reader.line_of(row.line)));
    match lines {
        [Some(first), Some(last)] if first < last => {
            reader.note(format!("lines {first} to {last} are titles"))
        }
        [Some(only), _] => reader.note(format!("line {only} is a title")),
        _ => {}
    }
}

pub fn review_points(
    reader: &mut Reader,
    sample: &Sample,
    frame: &Frame,
    table: &PointColumns,
) -> Result<(), ReadError> {
    let titles = titles(sample, frame);
    let has_coordinate = |row: &&&Row| {
        row.fields.len() > 1
            && table
                .axes
                .iter()
                .any(|&axis| row.fields.get(axis).is_some_and(|field| is_number(field)))
    };
    if let Some(row) = titles.iter().find(has_coordinate).filter(|_| frame.headings.is_empty()) {
        return reader
            .fault(row.line, "this line starts as a point does, but does not fit the table");
    }
    note_titles(reader, &titles);
    Ok(())
}

pub fn review_routes(
    reader: &mut Reader,
    sample: &Sample,
    frame: &Frame,
    table: &RouteColumns,
) -> Result<(), ReadError> {
    let is_place = |field: &&str| reader.builder.index.find(&name(field)).is_some();
    let above = sample.rows[..frame.first].iter();
    for row in above.filter(|row| row.fields != frame.counts && row.fields.len() > 1) {
        let [from, to, cost] =
            table.columns.map(|column| row.fields.get(column).copied().unwrap_or(""));
        let is_header = frame.headings.ends_with(&row.fields);
        let is_shifted = frame.headings.len() > row.fields.len();
        if is_header
            && (is_shifted || is_number(cost) || Heading::of(cost).is_some_and(Heading::is_measure))
        {
            continue;
        }
        let is_long = row.fields.len() > table.width.unwrap_or(3);
        if [from, to].into_iter().filter(is_place).count() > usize::from(is_long)
            || is_missing(cost)
        {
            return match cost {
                _ if is_number(cost) => reader.fault(
                    row.line,
                    "this line starts as a route does, but does not fit the table",
                ),
                "" => reader.fault(row.line, amount::not_a_number(cost, DecimalMark::Point)),
                _ => reader.fault(cost, amount::not_a_number(cost, DecimalMark::Point)),
            };
        }
        // A name with a space in it makes a route look like a title, which may end in a year.
        if let [names @ .., last] = &row.fields[..]
            && is_long
            && is_number(last)
            && frame.headings.is_empty()
            && (!is_year(last) || names.iter().any(|field| is_place(field) && !is_number(field)))
        {
            let advice = "put a name that has a separator in quotes, or `# ` before a title";
            return reader.fault(
                row.line,
                format!("this line ends as a route does, but does not fit the table: {advice}"),
            );
        }
    }
    review_islands(reader, sample, frame, table)?;
    note_titles(reader, &titles(sample, frame));
    Ok(())
}

/// A route that touches no other may be no route: headings that end in a year, or a row of totals.
fn review_islands(
    reader: &Reader,
    sample: &Sample,
    frame: &Frame,
    table: &RouteColumns,
) -> Result<(), ReadError> {
    let (options, routes) = (reader.options, &reader.builder.listed.routes);
    let is_island = |route: &Route| {
        let touches = |other: &&Route| {
            [other.from, other.to].iter().any(|end| [route.from, route.to].contains(end))
        };
        routes.len() > 1 && routes.iter().filter(touches).all(|other| other.ends() == route.ends())
    };
    let top = &sample.rows[frame.first];
    let ends_in_year = top.fields.get(table.columns[2]).is_some_and(|cost| is_year(cost));
    if ends_in_year
        && frame.headings.is_empty()
        && options.first_row.is_none()
        && routes.len() > 2
        && !is_number(top.fields[table.columns[0].min(top.fields.len() - 1)])
        && is_island(&routes[0])
    {
        let error = reader.error(top.line, "this row could be a route, or headings with a year");
        return Err(error
            .give_as("first_row", FirstRow::Headings)
            .give_as("first_row", FirstRow::Data)
            .into());
    }
    for label in
        ["Total", "TOTAL", "total", "Subtotal", "SUBTOTAL", "subtotal", "Grand Total", "Sum"]
    {
        let Some(place) = reader.builder.index.find(label) else { continue };
        if options.format.is_none()
            && routes.iter().find(|route| route.from == place).is_some_and(is_island)
        {
            return Err(super::margins::doubtful_totals(reader, reader.use_of(label)));
        }
    }
    Ok(())
}

fn is_year(field: &str) -> bool {
    matches!(field.parse(), Ok(1900..2100))
}

/// Holds a list to its counts of places and of routes. Numbered places that have no route are added.
pub fn hold_to_counts(reader: &mut Reader, counts: &[&str]) -> Result<(), ReadError> {
    let (places, routes) = (reader.builder.index.names.len(), reader.builder.listed.routes.len());
    let Some(&count) = counts.first() else { return Ok(()) };
    if counts.len() == 1 && count.parse() != Ok(places) && count.parse() == Ok(routes) {
        reader.note(format!("the {count} on line {} counts the routes", reader.line_of(count)));
        return Ok(());
    }
    let declared = if count == "0" { 0 } else { reader.declared_places(count)? };
    let first = usize::from(reader.builder.index.find("0").is_none());
    let numbers = first..first + declared;
    let is_numbered = |name: &str| {
        name.parse()
            .is_ok_and(|number: usize| numbers.contains(&number) && number.to_string() == name)
    };
    if places < declared && reader.builder.index.names.iter().all(is_numbered) {
        reader.meter.fresh().claim(Index::least_bytes(declared))?;
        for number in numbers {
            reader.builder.index.add(&number.to_string());
            reader.pace(number)?;
        }
        reader.note(format!("of the {declared} places that are declared, {places} have routes"));
    } else {
        reader.compare_count(count, places, "places")?;
    }
    counts.get(1).map_or(Ok(()), |count| reader.compare_count(count, routes, "routes"))
}
