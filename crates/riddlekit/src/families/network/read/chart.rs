//! Reading the chart of a road atlas: half a matrix, with the names on its diagonal.

use super::amount;
use super::grid::{Grid, is_no_route};
use super::name;
use super::sample::Sample;
use super::{ReadError, Reader};
use crate::base::table::number::is_number;
use crate::base::text::quoted;
use crate::network::graph::Graph;

const MOST_TITLES: usize = 10;

/// A chart is known by this many rows, since a name and two routes could start a list.
const LEAST_ROWS: usize = 3;

/// How many costs a row has before its name, unless it has no name.
fn costs(fields: &[&str]) -> Option<usize> {
    let count = fields.iter().position(|field| !is_number(field) && !is_no_route(field))?;
    (!fields[count..].iter().any(|field| is_number(field))).then_some(count)
}

/// The first row of a chart, if the sample is one.
pub fn start(sample: &Sample) -> Option<usize> {
    (0..sample.rows.len().min(MOST_TITLES)).find(|&first| {
        let rows = &sample.rows[first..];
        rows.len() >= LEAST_ROWS
            && rows
                .iter()
                .enumerate()
                .take(LEAST_ROWS)
                .all(|(index, row)| costs(&row.fields) == Some(index))
            && rows[1..LEAST_ROWS].iter().any(|row| is_number(row.fields[0]))
    })
}

pub fn read<'a>(
    mut reader: Reader<'a>,
    sample: &Sample<'a>,
    first: usize,
) -> Result<Graph, ReadError> {
    let (mut records, mut fields) = (sample.records_from(first), Vec::new());
    let mark = amount::mark_of(&mut reader, records.clone(), |_| true)?;
    let mut grid = Grid::new(&reader, mark, None);
    while let Some(line) = records.next(&mut fields)? {
        let place = reader.builder.index.names.len();
        if costs(&fields) != Some(place) {
            return reader
                .fault(line, format!("this row of the chart needs {place} costs and a name"));
        }
        let label = fields[place..].join(" ");
        if reader.builder.index.add(&name(&label)) as usize != place {
            return reader.fault(line, format!("{} names two rows of the chart", quoted(&label)));
        }
        for (other, &cell) in (0..).zip(&fields[..place]) {
            grid.add(&mut reader, place as u32, other, cell)?;
        }
        reader.spend()?;
    }
    grid.finish(&mut reader)?;
    reader.read_as(format!("a chart of {} places", reader.builder.index.names.len()));
    reader.routes()
}
