//! Reading places with positions.

use rustc_hash::FxHashMap;

use super::columns::PointColumns;
use super::{DecimalMark, ReadError, Reader, amount, name};
use crate::InputError;
use crate::base::table::Records;
use crate::base::text::quoted;
use crate::network::graph::Graph;
use crate::network::points::{Metric, Points};

/// The points so far. Two that share a name are two places, unless they share the position too.
#[derive(Default)]
pub struct Placed {
    positions: Vec<[f64; 3]>,
    /// For each name that came again, how many places have it.
    namesakes: FxHashMap<u32, usize>,
}

impl Placed {
    /// A point with no label is named by its number.
    pub fn add(
        &mut self,
        reader: &mut Reader,
        label: Option<&str>,
        position: [f64; 3],
    ) -> Result<(), ReadError> {
        let (index, mut digits) = (&mut reader.builder.index, itoa::Buffer::new());
        let label = label.unwrap_or_else(|| digits.format(self.positions.len() + 1));
        let first = index.add(label);
        if let Some(earlier) = self.positions.get(first as usize) {
            if *earlier == position {
                return Ok(());
            }
            let count = self.namesakes.entry(first).or_insert(1);
            while index.names.len() == self.positions.len() {
                *count += 1;
                index.add(&format!("{label} ({count})"));
            }
        }
        self.positions.push(position);
        Ok(reader.pace_points(self.positions.len())?)
    }

    pub fn finish(self, mut reader: Reader, metric: Metric) -> Result<Graph, ReadError> {
        if self.positions.is_empty() {
            return Err(InputError::new("there are no places here").into());
        }
        if let Some(&first) = self.namesakes.keys().min() {
            let second = quoted(&format!("{} (2)", reader.builder.index.names.get(first)));
            reader.note(format!("places that share a name are numbered, as in {second}"));
        }
        Ok(reader.builder.points(Points { positions: self.positions, metric }))
    }
}

pub fn read<'a>(
    mut reader: Reader<'a>,
    mut records: Records<'a>,
    table: &PointColumns,
) -> Result<Graph, ReadError> {
    let mark = amount::mark_of(&mut reader, records.clone(), |column| table.axes.contains(&column));
    // No angle has thousands, so whichever mark the first one has is the decimal one.
    let mark = match mark {
        Err(ReadError::Invalid(unclear)) if table.metric == Metric::GreatCircle => {
            let has_comma = unclear.span().is_some_and(|span| reader.text[span].contains(','));
            if has_comma { DecimalMark::Comma } else { DecimalMark::Point }
        }
        mark => mark?,
    };
    let (mut fields, mut placed, mut rows) = (Vec::new(), Placed::default(), 0);
    while let Some(line) = records.next(&mut fields)? {
        if fields.len() > table.width {
            let message =
                format!("this line has {} fields, and the table has {}", fields.len(), table.width);
            return reader.fault(line, message);
        }
        let field = |column: usize| fields.get(column).copied().unwrap_or(&line[line.len()..]);
        let mut position = [0.0; 3];
        for ((value, &column), most) in position.iter_mut().zip(&table.axes).zip([360.0, 90.0, 0.0])
        {
            let cell = field(column);
            *value = match amount::coordinate(cell, mark) {
                Some(value) if table.metric != Metric::GreatCircle || value.abs() <= most => value,
                Some(_) => {
                    return reader
                        .fault(cell, format!("{} is more than {most} degrees", quoted(cell)));
                }
                None => return reader.fault(cell, amount::not_a_number(cell, mark)),
            };
        }
        let label = table.name.map(|column| name(field(column)));
        if label.as_deref() == Some("") {
            return reader.fault(line, "this place has no name");
        }
        placed.add(&mut reader, label.as_deref(), position)?;
        rows += 1;
        reader.pace(rows)?;
    }
    placed.finish(reader, table.metric)
}
