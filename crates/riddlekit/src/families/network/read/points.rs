//! Reading places with positions.

use super::amount;
use super::columns::PointTable;
use super::name;
use super::{DecimalMark, ReadError, Reader};
use crate::base::text::quoted;
use crate::network::points::{Metric, Points};
use crate::network::puzzle::Graph;

pub fn read(mut reader: Reader, table: &PointTable) -> Result<Graph, ReadError> {
    let mark =
        amount::mark_of(&reader, table.records.clone(), |column| table.axes.contains(&column));
    // No angle has thousands, so whichever mark the first one has is the decimal one.
    let mark = match mark {
        Err(ReadError::Invalid(unclear)) if table.metric == Metric::GreatCircle => {
            let has_comma = unclear.span().is_some_and(|span| reader.text[span].contains(','));
            if has_comma { DecimalMark::Comma } else { DecimalMark::Point }
        }
        mark => mark?,
    };
    let (mut records, mut fields, mut positions) = (table.records.clone(), Vec::new(), Vec::new());
    let mut rows = 0;
    while let Some(line) = records.next(&mut fields)? {
        if fields.len() > table.width {
            return reader.fault(
                line,
                format!("this line has {} fields, and the table has {}", fields.len(), table.width),
            );
        }
        let field = |column: usize| fields.get(column).copied().unwrap_or(&line[line.len()..]);
        let mut position = [0.0; 3];
        for ((value, &column), most) in position.iter_mut().zip(&table.axes).zip([360.0, 90.0, 0.0])
        {
            *value = match amount::coordinate(field(column), mark) {
                Some(value) if table.metric != Metric::GreatCircle || value.abs() <= most => value,
                Some(_) => {
                    return reader.fault(
                        field(column),
                        format!("{} is more than {most} degrees", quoted(field(column))),
                    );
                }
                None => {
                    return reader.fault(field(column), amount::not_a_number(field(column), mark));
                }
            };
        }
        let label = table
            .name
            .map_or_else(|| (positions.len() + 1).to_string().into(), |column| name(field(column)));
        if label.is_empty() {
            return reader.fault(line, "this place has no name");
        }
        match positions.get(reader.builder.index.add(&label) as usize) {
            None => {
                positions.push(position);
                reader.pace_points(positions.len())?;
            }
            Some(earlier) if *earlier == position => {}
            Some(_) => {
                return reader
                    .fault(line, format!("{} already has another position", quoted(&label)));
            }
        }
        rows += 1;
        reader.pace(rows)?;
    }
    if let Some(cost) = table.cost.filter(|_| reader.options.format.is_none()) {
        let warning = format!(
            "the rows are read as points, and {} is ignored; --format routes reads them as routes",
            quoted(cost)
        );
        reader.builder.warnings.push(warning);
    }
    Ok(reader.builder.points(Points { positions, metric: table.metric }))
}
