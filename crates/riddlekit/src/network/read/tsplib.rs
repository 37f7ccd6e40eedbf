//! TSPLIB instances: positions with one of its metrics, or an explicit matrix.

use rustc_hash::FxHashMap;

use super::{ReadError, Reader, lines};
use crate::network::points::{Metric, Points};
use crate::network::puzzle::Graph;
use crate::text::quoted;

/// Distances up to this are whole numbers that a double holds exactly.
const MOST_COORDINATE: f64 = 1e15;

fn keyword(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':').unwrap_or((line, ""));
    line.starts_with(|symbol: char| symbol.is_ascii_uppercase()).then(|| (key.trim(), value.trim()))
}

pub fn is_one(text: &str) -> bool {
    let mut keys = lines(text).take(200).map_while(keyword);
    keys.any(|(key, _)| {
        matches!(key, "EDGE_WEIGHT_TYPE" | "NODE_COORD_SECTION" | "EDGE_WEIGHT_SECTION")
    })
}

pub fn read(mut reader: Reader) -> Result<Graph, ReadError> {
    let mut keys: FxHashMap<&str, &str> = lines(reader.text).filter_map(keyword).collect();
    keys.entry("EDGE_WEIGHT_FORMAT").or_insert("FULL_MATRIX");
    let (text, first) = (reader.text, lines(reader.text).next().unwrap_or_default());
    if let Some(missing) =
        ["DIMENSION", "EDGE_WEIGHT_TYPE"].iter().find(|key| !keys.contains_key(*key))
    {
        return reader.fault(first, format!("this TSPLIB file has no {missing}"));
    }
    let section = |name: &'static str| {
        let from_title =
            lines(text).skip_while(move |line| keyword(line).is_none_or(|(key, _)| key != name));
        from_title.skip(1).take_while(|line| keyword(line).is_none())
    };
    let kind = keys["EDGE_WEIGHT_TYPE"];
    let metric = match kind {
        "EXPLICIT" => return explicit(reader, &keys, section("EDGE_WEIGHT_SECTION")),
        "EUC_2D" | "EUC_3D" => Metric::Rounded,
        "CEIL_2D" => Metric::Ceiling,
        "ATT" => Metric::Att,
        "GEO" => Metric::Geo,
        "MAN_2D" | "MAN_3D" => Metric::Manhattan,
        "MAX_2D" | "MAX_3D" => Metric::Maximum,
        _ => {
            return reader
                .fault(kind, format!("distances of the type {} are not known", quoted(kind)));
        }
    };
    let (axes, mut positions) = (if kind.ends_with("3D") { 3 } else { 2 }, Vec::new());
    for line in section("NODE_COORD_SECTION") {
        let fields: Vec<&str> = line.split_whitespace().collect();
        if fields.len() != 1 + axes {
            return reader.fault(line, format!("a place here is a number and {axes} coordinates"));
        }
        let mut position = [0.0; 3];
        for (value, field) in position.iter_mut().zip(&fields[1..]) {
            let read = field.parse().ok().filter(|value: &f64| value.abs() <= MOST_COORDINATE);
            *value = read.map_or_else(
                || {
                    reader
                        .fault(field, format!("{} is not a number of at most 10^15", quoted(field)))
                },
                Ok,
            )?;
        }
        let label = fields[0]
            .parse::<u64>()
            .map_or_else(|_| fields[0].to_owned(), |number| number.to_string());
        if reader.builder.index.add(&label) as usize != positions.len() {
            return reader.fault(line, format!("place {label} already has a position"));
        }
        positions.push(position);
        reader.pace(positions.len())?;
    }
    match keys["DIMENSION"].parse() {
        _ if positions.is_empty() => {
            return reader.fault(kind, "the file has no NODE_COORD_SECTION with places in it");
        }
        Ok(declared) => reader.builder.compare_count(declared, positions.len(), "places"),
        Err(_) => return reader.fault(keys["DIMENSION"], "this is not a count of places"),
    }
    Ok(reader.builder.points(Points { positions, metric }))
}

fn explicit<'a>(
    mut reader: Reader,
    keys: &FxHashMap<&str, &str>,
    body: impl Iterator<Item = &'a str>,
) -> Result<Graph, ReadError> {
    let (size, form) = (reader.number_places(keys["DIMENSION"])?, keys["EDGE_WEIGHT_FORMAT"]);
    // Routes run both ways, so a half by columns is the other half by rows.
    let columns: fn(usize, usize) -> std::ops::Range<usize> = match form {
        "FULL_MATRIX" => |_, size| 0..size,
        "UPPER_ROW" | "LOWER_COL" => |row, size| row + 1..size,
        "LOWER_ROW" | "UPPER_COL" => |row, _| 0..row,
        "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => |row, size| row..size,
        "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => |row, _| 0..row + 1,
        _ => {
            return reader
                .fault(form, format!("a matrix of the form {} is not known", quoted(form)));
        }
    };
    let mut cells = (0..size).flat_map(|row| columns(row, size).map(move |column| (row, column)));
    for field in body.flat_map(str::split_whitespace) {
        let Some((row, column)) = cells.next() else {
            return reader.fault(field, "the matrix is full before this number");
        };
        reader.dense_cell(row, column, field)?;
    }
    match cells.next() {
        Some(_) => {
            reader.fault(keys["DIMENSION"], "the file ends before a matrix of this size is full")
        }
        None => Ok(reader.builder.routes()),
    }
}
