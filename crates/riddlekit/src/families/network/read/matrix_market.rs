//! Matrix Market matrices, sparse or dense.

use super::grid::is_no_route;
use super::zeros::Cells;
use super::{ReadError, Reader, lines};
use crate::base::table::number::is_integer;
use crate::network::graph::Graph;

const BANNER: &str = "matrixmarket";

/// What the first line says of the matrix.
struct Form {
    is_dense: bool,
    is_pattern: bool,
    is_half: bool,
}

/// The first line after its percent signs, of which some collections write only one.
fn banner(text: &str) -> Option<&str> {
    Some(lines(text).next()?.strip_prefix('%')?.trim_start_matches('%'))
}

pub fn is_one(text: &str) -> bool {
    let start = banner(text).and_then(|banner| banner.get(..BANNER.len()));
    start.is_some_and(|start| start.eq_ignore_ascii_case(BANNER))
}

fn form(banner: &str) -> Result<Form, &'static str> {
    let words: Vec<_> = banner.split_whitespace().take(6).map(str::to_lowercase).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [BANNER, "matrix", _, "complex", _] => Err("complex numbers cannot be costs"),
        [BANNER, "matrix", _, _, "skew-symmetric"] => {
            Err("a skew-symmetric matrix gives each route two opposite costs")
        }
        [BANNER, "matrix", "array", "pattern", _] => Err("a pattern cannot be an array"),
        [
            BANNER,
            "matrix",
            layout @ ("coordinate" | "array"),
            field @ ("real" | "double" | "integer" | "pattern"),
            symmetry @ ("general" | "symmetric"),
        ] => Ok(Form {
            is_dense: layout == "array",
            is_pattern: field == "pattern",
            is_half: symmetry == "symmetric",
        }),
        _ => Err(
            "a network needs a Matrix Market matrix that is real, integer or pattern, and general or symmetric",
        ),
    }
}

pub fn read(mut reader: Reader) -> Result<Graph, ReadError> {
    let first = lines(reader.text).next().unwrap_or_default();
    let form = form(banner(reader.text).unwrap_or_default());
    let Form { is_dense, is_pattern, is_half } = form.or_else(|why| reader.fault(first, why))?;
    let mut body = lines(reader.text).filter(|line| !line.starts_with('%'));
    let sizes = body.next().unwrap_or(first);
    match sizes.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        [rows, columns] if is_dense && rows == columns => {
            let size = reader.number_places(rows)?;
            let cells = (0..size).flat_map(|column| {
                (if is_half { column } else { 0 }..size).map(move |row| (row, column))
            });
            dense(&mut reader, cells, body, sizes)?
        }
        [rows, columns, count] if !is_dense && rows == columns && is_integer(count) => {
            reader.number_places(rows)?;
            sparse(&mut reader, body, is_pattern, count)?
        }
        _ => return reader.fault(sizes, "this line must give the size of a square matrix"),
    }
    if is_pattern {
        reader.read_as("a pattern with no costs, so each route costs 1");
    }
    reader.routes()
}

/// An array stores every cell, so its zeros mean what they do in any matrix.
fn dense<'a>(
    reader: &mut Reader,
    positions: impl Iterator<Item = (usize, usize)>,
    body: impl Iterator<Item = &'a str>,
    size: &str,
) -> Result<(), ReadError> {
    let (mut cells, mut count) = (Cells::default(), 0);
    reader.dense_cells(positions, body, size, |reader, row, column, field| {
        match (!is_no_route(field)).then(|| reader.plain_cost(field)).transpose()? {
            _ if row == column => {}
            None => cells.mark(row, column),
            Some(cost) if cost.is_zero() => cells.zero(row, column),
            Some(cost) => {
                cells.cost(row, column, cost.key());
                reader.builder.listed.push(row, column, cost);
            }
        }
        count += 1;
        reader.held_aside = cells.bytes();
        Ok(reader.pace(count)?)
    })?;
    reader.add_free_routes(cells)
}

fn sparse<'a>(
    reader: &mut Reader,
    body: impl Iterator<Item = &'a str>,
    is_pattern: bool,
    declared: &str,
) -> Result<(), ReadError> {
    let mut entries = 0;
    for line in body {
        let mut fields = line.split_ascii_whitespace();
        match [(); 4].map(|()| fields.next()) {
            [Some(row), Some(column), None, _] if is_pattern => {
                reader.numbered_route(row, column, None)?
            }
            [Some(row), Some(column), Some(value), None] if !is_pattern => reader.stored_cell(
                reader.numbered_place(row)?,
                reader.numbered_place(column)?,
                value,
            )?,
            _ => {
                let last = if is_pattern { "no more" } else { "a value" };
                return reader.fault(line, format!("an entry here is a row, a column and {last}"));
            }
        }
        entries += 1;
    }
    reader.compare_count(declared, entries, "entries")
}
