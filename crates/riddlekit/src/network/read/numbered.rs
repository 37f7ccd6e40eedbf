//! DIMACS graphs and Matrix Market matrices, whose places are numbered from 1.

use super::amount::{self, is_integer};
use super::{DecimalMark, Format, ReadError, Reader, lines};
use crate::network::builder::Amount;
use crate::network::puzzle::Graph;
use crate::text::quoted;

const BANNER: &str = "%%matrixmarket";

fn is_comment(line: &str) -> bool {
    line.split_whitespace().next() == Some("c") || line.starts_with(['#', '%'])
}

pub fn format_of(text: &str) -> Option<Format> {
    if lines(text)
        .next()?
        .get(..BANNER.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(BANNER))
    {
        return Some(Format::Mtx);
    }
    let problem: Vec<&str> = lines(text)
        .take(10_000)
        .find(|line| !is_comment(line))?
        .split_whitespace()
        .take(5)
        .collect();
    matches!(problem[..], ["p", kind, places, routes] if !is_integer(kind) && is_integer(places) && is_integer(routes)).then_some(Format::Dimacs)
}

impl Reader<'_> {
    fn place(&self, field: &str) -> Result<u32, ReadError> {
        let count = self.builder.index.names.len();
        match field.parse::<u32>().ok().filter(|&number| (1..=count).contains(&(number as usize))) {
            Some(number) => Ok(number - 1),
            None => self.fault(
                field,
                format!("{} is not a place: they run from 1 to {count}", quoted(field)),
            ),
        }
    }

    pub fn plain_cost(&self, field: &str) -> Result<Amount, ReadError> {
        let cost = amount::parse(field, DecimalMark::Point).filter(|_| !field.contains(','));
        cost.map_or_else(|| self.fault(field, format!("{} is not a number", quoted(field))), Ok)
    }

    /// Adds a route between numbered places, at a cost of 1 if it has none.
    fn numbered_route(
        &mut self,
        from: &str,
        to: &str,
        cost: Option<&str>,
    ) -> Result<(), ReadError> {
        let cost = cost.map_or(Ok(Amount::Small(1, 0)), |cost| self.plain_cost(cost))?;
        let (from, to) = (self.place(from)?, self.place(to)?);
        self.builder.listed.push(from, to, cost);
        Ok(self.pace(self.builder.listed.routes.len())?)
    }

    /// Adds a cell of a dense matrix, and tells whether it is a 0 off the diagonal.
    pub fn dense_cell(
        &mut self,
        row: usize,
        column: usize,
        field: &str,
    ) -> Result<bool, ReadError> {
        let cost = self.plain_cost(field)?;
        let is_zero = cost.is_zero() && row != column;
        if row != column && !(is_zero && self.options.zero_is_none) {
            self.builder.listed.push(row as u32, column as u32, cost);
            self.pace(self.builder.listed.routes.len())?;
        }
        Ok(is_zero)
    }
}

pub fn dimacs(mut reader: Reader) -> Result<Graph, ReadError> {
    let (mut declared, mut has_costs, mut fields) = (None, None, Vec::new());
    for line in lines(reader.text).filter(|line| !is_comment(line)) {
        fields.clear();
        fields.extend(line.split_ascii_whitespace());
        match (&fields[..], declared) {
            (["p", _, places, routes], None) => {
                reader.number_places(places)?;
                declared = Some(
                    routes
                        .parse()
                        .or_else(|_| reader.fault(routes, "this is not a count of routes"))?,
                );
            }
            (_, None) => {
                return reader.fault(line, "a DIMACS file starts with a line such as `p sp 3 4`");
            }
            // The `edge` kind may have no costs at all.
            ([kind @ ("a" | "e"), from, to, cost @ ..], _)
                if cost.len() == 1 || cost.is_empty() && *kind == "e" =>
            {
                if *has_costs.get_or_insert(!cost.is_empty()) == cost.is_empty() {
                    return reader.fault(line, "some routes have a cost and others have none");
                }
                reader.numbered_route(from, to, cost.first().copied())?;
            }
            (["n" | "v", ..], _) => {}
            _ => return reader.fault(line, "a route here is `a FROM TO COST`"),
        }
    }
    let Some(declared) = declared else { return reader.fault("", "the file has no `p` line") };
    reader.builder.compare_count(declared, reader.builder.listed.routes.len(), "routes");
    reader.builder.warnings.extend(
        (has_costs == Some(false)).then(|| "the routes have no costs, so each costs 1".to_owned()),
    );
    Ok(reader.builder.routes())
}

pub fn matrix_market(mut reader: Reader) -> Result<Graph, ReadError> {
    let banner = lines(reader.text).next().unwrap_or_default();
    let words = banner.to_lowercase();
    let (is_dense, is_pattern, is_half) = match words.split_whitespace().collect::<Vec<_>>()[..] {
        [BANNER, "matrix", form @ ("coordinate" | "array"), kind @ ("real" | "double" | "integer" | "pattern"), shape @ ("general" | "symmetric")] => {
            (form == "array", kind == "pattern", shape == "symmetric")
        }
        _ => return reader.fault(banner, "a network needs a Matrix Market matrix that is real, integer or pattern, and general or symmetric"),
    };
    let mut body = lines(reader.text).filter(|line| !line.starts_with('%'));
    let sizes = body.next().unwrap_or(banner);
    let (size, declared) = match sizes.split_whitespace().collect::<Vec<_>>()[..] {
        [rows, columns] if is_dense && rows == columns => (reader.number_places(rows)?, 0),
        [rows, columns, count] if !is_dense && rows == columns && is_integer(count) => {
            (reader.number_places(rows)?, count.parse().unwrap_or(usize::MAX))
        }
        _ => return reader.fault(sizes, "this line must give the size of a square matrix"),
    };
    if is_dense {
        let mut cells = (0..size).flat_map(|column| {
            (if is_half { column } else { 0 }..size).map(move |row| (row, column))
        });
        let mut zeros = 0;
        for field in body.flat_map(str::split_whitespace) {
            let Some((row, column)) = cells.next() else {
                return reader.fault(field, "the matrix is full before this number");
            };
            zeros += usize::from(reader.dense_cell(row, column, field)?);
        }
        if cells.next().is_some() {
            return reader.fault(sizes, "the file ends before a matrix of this size is full");
        }
        reader.warn_of_zeros(zeros);
        return Ok(reader.builder.routes());
    }
    for line in body {
        let mut fields = line.split_ascii_whitespace();
        match [(); 4].map(|()| fields.next()) {
            [Some(row), Some(column), cost, None] if cost.is_none() == is_pattern => {
                reader.numbered_route(row, column, cost)?
            }
            _ => {
                return reader.fault(
                    line,
                    format!(
                        "an entry here is a row, a column and {}",
                        if is_pattern { "no more" } else { "a value" }
                    ),
                );
            }
        }
    }
    reader.builder.compare_count(declared, reader.builder.listed.routes.len(), "entries");
    reader
        .builder
        .warnings
        .extend(is_pattern.then(|| "the matrix is a pattern, so each route costs 1".to_owned()));
    Ok(reader.builder.routes())
}
