//! TSPLIB instances: positions with one of its metrics, an explicit matrix, or a list of routes.

use rustc_hash::FxHashMap;

use super::announced::MOST_OPENING_LINES;
use super::numbered::without_fortran;
use super::{ReadError, Reader, lines};
use crate::base::text::{quoted, span_in};
use crate::network::graph::Graph;
use crate::network::points::{Metric, Points};

/// Distances up to this are whole numbers that a double holds exactly.
const LARGEST_COORDINATE: f64 = 1e15;

/// The keyword that a line starts with, and what follows it and its colon.
fn keyword(line: &str) -> Option<(&str, &str)> {
    let is_part = |byte: &u8| byte.is_ascii_uppercase() || *byte == b'_';
    let (key, rest) = line.split_at(line.bytes().take_while(is_part).count());
    let value = rest.trim_start().strip_prefix(':');
    let needs_no_colon = (key.contains('_') || matches!(key, "TYPE" | "DIMENSION" | "EOF"))
        && rest.chars().next().is_none_or(char::is_whitespace);
    let value = value.or(needs_no_colon.then_some(rest)).filter(|_| !key.is_empty())?;
    Some((key, value.trim_start()))
}

pub fn is_one(text: &str) -> bool {
    let heading = lines(text)
        .take(MOST_OPENING_LINES)
        .take_while(|line| line.starts_with(char::is_uppercase));
    heading.filter_map(keyword).any(|(key, _)| {
        matches!(
            key,
            "EDGE_WEIGHT_TYPE"
                | "NODE_COORD_SECTION"
                | "EDGE_WEIGHT_SECTION"
                | "EDGE_DATA_SECTION"
                | "TOUR_SECTION"
        )
    })
}

/// The text from each keyword to the next, as far as `EOF`.
struct Entries<'a>(FxHashMap<&'a str, &'a str>);

impl<'a> Entries<'a> {
    fn of(reader: &Reader<'a>) -> Result<Self, ReadError> {
        let (text, mut entries) = (reader.text, FxHashMap::default());
        let mut keys = lines(text).filter_map(keyword).peekable();
        while let Some((key, value)) = keys.next().filter(|&(key, _)| key != "EOF") {
            let end = keys.peek().map_or(text.len(), |(next, _)| span_in(text, next).start);
            let entry = &text[span_in(text, value).start..end];
            if entries.insert(key, entry).is_some() && key != "COMMENT" {
                return reader.fault(key, format!("{} is given twice", quoted(key)));
            }
            reader.meter.check()?;
        }
        Ok(Self(entries))
    }

    fn value(&self, key: &str) -> Option<&'a str> {
        lines(self.0.get(key)?).next()
    }

    fn needed(&self, reader: &Reader, key: &str) -> Result<&'a str, ReadError> {
        let first = || lines(reader.text).next().unwrap_or_default();
        self.value(key)
            .map_or_else(|| reader.fault(first(), format!("this TSPLIB file has no {key}")), Ok)
    }

    fn section(&self, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        lines(self.0.get(key).copied().unwrap_or_default())
    }
}

pub fn read(mut reader: Reader) -> Result<Graph, ReadError> {
    let entries = Entries::of(&reader)?;
    match entries.value("TYPE").and_then(|value| value.split_whitespace().next()) {
        Some(kind @ "TOUR") => return reader.fault(kind, "this is a tour: give its instance"),
        Some(kind @ "SOP") => {
            let message = "an SOP matrix is not supported: it mixes an order in with its costs";
            return reader.fault(kind, message);
        }
        Some("ATSP") => reader.note("where the two directions differ, the better one counts"),
        _ => {}
    }
    if entries.0.keys().any(|key| key.starts_with("FIXED_EDGES")) {
        reader.warn("its fixed edges are for tours, and are not required of the tree");
    }
    let size = entries.needed(&reader, "DIMENSION")?;
    if entries.0.contains_key("EDGE_DATA_SECTION") {
        return listed(reader, &entries, size);
    }
    match entries.needed(&reader, "EDGE_WEIGHT_TYPE")? {
        "EXPLICIT" => explicit(reader, &entries, size),
        kind => points(reader, &entries, size, kind),
    }
}

fn points(
    mut reader: Reader,
    entries: &Entries,
    size: &str,
    kind: &str,
) -> Result<Graph, ReadError> {
    let metric = match kind {
        "EUC_2D" | "EUC_3D" => Metric::Rounded,
        "CEIL_2D" => Metric::Ceiling,
        "ATT" => Metric::Att,
        "GEO" => Metric::Geo,
        "MAN_2D" | "MAN_3D" => Metric::Manhattan,
        "MAX_2D" | "MAX_3D" => Metric::Maximum,
        _ => {
            let message = format!("distances of the type {} are not supported", quoted(kind));
            return reader.fault(kind, message);
        }
    };
    reader.declared_places(size)?;
    let (axes, mut positions) = (if kind.ends_with("3D") { 3 } else { 2 }, Vec::new());
    for line in entries.section("NODE_COORD_SECTION") {
        let fields: Vec<&str> = line.split_whitespace().take(5).collect();
        if fields.len() != 1 + axes {
            return reader.fault(line, format!("a place here is a number and {axes} coordinates"));
        }
        let mut position = [0.0; 3];
        for (value, field) in position.iter_mut().zip(&fields[1..]) {
            *value = coordinate(&reader, field)?;
        }
        let label = fields[0]
            .parse::<u64>()
            .map_or_else(|_| fields[0].to_owned(), |number| number.to_string());
        if reader.builder.index.add(&label) as usize != positions.len() {
            return reader.fault(line, format!("place {} already has a position", quoted(&label)));
        }
        positions.push(position);
        reader.pace_points(positions.len())?;
    }
    if positions.is_empty() {
        return reader.fault(kind, "the file has no NODE_COORD_SECTION with places in it");
    }
    reader.compare_count(size, positions.len(), "places")?;
    Ok(reader.builder.points(Points { positions, metric }))
}

fn coordinate(reader: &Reader, field: &str) -> Result<f64, ReadError> {
    let value = field.parse::<f64>().or_else(|_| without_fortran(field).parse());
    match value {
        Ok(value) if value.abs() <= LARGEST_COORDINATE => Ok(value),
        _ => reader.fault(field, format!("{} is not a number of at most 10^15", quoted(field))),
    }
}

fn explicit(mut reader: Reader, entries: &Entries, size: &str) -> Result<Graph, ReadError> {
    let form = entries.value("EDGE_WEIGHT_FORMAT").unwrap_or("FULL_MATRIX");
    // Routes run both ways, so a half by columns is the other half by rows.
    let columns: fn(usize, usize) -> std::ops::Range<usize> = match form {
        "FULL_MATRIX" => |_, count| 0..count,
        "UPPER_ROW" | "LOWER_COL" => |row, count| row + 1..count,
        "LOWER_ROW" | "UPPER_COL" => |row, _| 0..row,
        "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => |row, count| row..count,
        "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => |row, _| 0..row + 1,
        _ => return reader.fault(form, format!("{} is not a form of matrix", quoted(form))),
    };
    let count = reader.number_places(size)?;
    let cells = (0..count).flat_map(|row| columns(row, count).map(move |column| (row, column)));
    reader.dense_cells(cells, entries.section("EDGE_WEIGHT_SECTION"), size, Reader::stored_cell)?;
    reader.routes()
}

/// A graph that is not complete, as those of Hamiltonian cycle problems are.
fn listed(mut reader: Reader, entries: &Entries, size: &str) -> Result<Graph, ReadError> {
    if let Some(kind) = entries.value("EDGE_WEIGHT_TYPE") {
        return reader
            .fault(kind, "distances together with an EDGE_DATA_SECTION are not supported");
    }
    let is_pairs = match entries.needed(&reader, "EDGE_DATA_FORMAT")? {
        "EDGE_LIST" => true,
        "ADJ_LIST" => false,
        form => return reader.fault(form, "the form of the edges is EDGE_LIST or ADJ_LIST"),
    };
    reader.number_places(size)?;
    let mut fields = entries.section("EDGE_DATA_SECTION").flat_map(str::split_whitespace);
    let mut next = || fields.next().filter(|&field| field != "-1");
    while let Some(from) = next() {
        if is_pairs {
            let Some(to) = next() else { return reader.fault(from, "this route has one end") };
            reader.numbered_route(from, to, None)?;
        } else {
            while let Some(to) = next() {
                reader.numbered_route(from, to, None)?;
            }
        }
    }
    if let Some(field) = fields.next() {
        return reader.fault(field, "a -1 has ended the edges before this");
    }
    reader.read_as("a graph with no costs, so each route costs 1");
    reader.routes()
}
