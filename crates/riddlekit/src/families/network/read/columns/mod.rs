//! What a list's columns hold. The readings that fit are listed: one is taken, and several are
//! refused with the option that settles them, unless they give the same network.

mod points;
mod routes;

use super::frame::{Frame, offer_points};
use super::profile::{Column, Content};
use super::sample::{Row, Sample};
use super::{Format, PACE, ReadError, Reader};
use crate::InputError;
use crate::base::table::{Heading, same_heading};
use crate::base::text::{listed, quoted};
use crate::network::account::Shape;
use crate::network::points::Metric;

/// More columns than this are not named in a message, nor tried in pairs.
const MOST_CANDIDATES: usize = 30;

pub enum Layout {
    Routes(RouteColumns),
    Points(PointColumns),
}

pub struct RouteColumns {
    /// The columns of the two places and of the cost.
    pub columns: [usize; 3],
    /// The most fields that a row may have, or `None` if it is any number of triples.
    pub width: Option<usize>,
    /// The column that is headed as the costs' unit or currency, or else that follows them unheaded.
    pub unit: Option<usize>,
}

pub struct PointColumns {
    pub name: Option<usize>,
    pub axes: Vec<usize>,
    pub metric: Metric,
    /// The unit that the axes are headed with.
    pub unit: Option<String>,
    pub width: usize,
}

struct List<'a, 'b> {
    reader: &'b Reader<'a>,
    frame: &'b Frame<'a>,
    rows: &'b [Row<'a>],
    columns: Vec<Column<'a>>,
}

/// The layout, and how it is told to the user.
pub fn layout<'a>(
    reader: &Reader<'a>,
    sample: &Sample<'a>,
    frame: &Frame<'a>,
) -> Result<(Layout, Option<Shape>), ReadError> {
    let rows = &sample.rows[frame.first..];
    let width = match frame.headings.len() {
        0 if frame.is_triples => 3,
        0 => rows[0].fields.len(),
        headed => headed,
    };
    let triples = || Layout::Routes(RouteColumns { columns: [0, 1, 2], width: None, unit: None });
    if frame.is_triples && rows[0].fields.len() > 3 {
        return Ok((triples(), Some(Shape::plain("routes, each of two places and a cost"))));
    }
    let columns = (0..width).map(|index| Column::of(index, &frame.headings, rows)).collect();
    let list = List { reader, frame, rows, columns };
    if let Some(points) = list.points()? {
        let reading = list.told_points(&points);
        return Ok((Layout::Points(points), Some(reading)));
    }
    let columns = list.routes()?;
    if frame.is_triples && columns == [0, 1, 2] {
        return Ok((triples(), Some(list.told_routes(columns))));
    }
    let after_cost = Some(columns[2] + 1)
        .filter(|&after| {
            after < width && !columns.contains(&after) && !list.columns[after].is_numeric()
        })
        .filter(|&after| frame.headings.get(after).is_none_or(|heading| heading.is_empty()));
    let is_unit =
        |column: &Column| column.roles.last() == Some(&Heading::Unit) && !column.is_numeric();
    let unit = list.those(is_unit).first().copied().or(after_cost);
    let table = RouteColumns { columns, width: Some(width), unit };
    Ok((Layout::Routes(table), Some(list.told_routes(columns))))
}

impl<'a> List<'a, '_> {
    fn those(&self, test: impl Fn(&Column) -> bool) -> Vec<usize> {
        (0..self.columns.len()).filter(|&index| test(&self.columns[index])).collect()
    }

    /// The columns that pass a test and have a role: by their whole heading, or else by a word of it.
    fn headed(&self, role: Heading, test: impl Fn(&Column) -> bool) -> Vec<usize> {
        let whole = self.those(|column| column.named == Some(role) && test(column));
        if whole.is_empty() { self.those(|column| column.has(role) && test(column)) } else { whole }
    }

    fn label(&self, index: usize) -> String {
        let heading = self.columns[index].heading;
        let is_own =
            !heading.is_empty() && self.those(|column| column.heading == heading).len() == 1;
        if is_own { quoted(heading) } else { format!("column {}", index + 1) }
    }

    fn labels(&self, indices: &[usize]) -> impl Iterator<Item = String> {
        indices.iter().take(MOST_CANDIDATES).map(|&index| self.label(index))
    }

    fn unclear(&self, message: impl Into<String>) -> InputError {
        self.reader.error(self.rows[0].line, message)
    }

    fn routes_or_points(&self) -> ReadError {
        let error = self.unclear("these rows could be routes, or places with positions");
        offer_points(error.give_as("format", Format::Routes), self.rows).into()
    }

    /// The column that an option names.
    fn chosen(
        &self,
        option: &'static str,
        choice: &Option<String>,
    ) -> Result<Option<usize>, ReadError> {
        let Some(choice) = choice else { return Ok(None) };
        let by_number = choice.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let exact = self.those(|column| column.heading == choice);
        let alike = self.those(|column| same_heading(column.heading, choice));
        match (&exact[..], &alike[..], by_number) {
            (&[column], ..) | ([], &[column], _) => Ok(Some(column)),
            (.., Some(column)) if column < self.columns.len() => Ok(Some(column)),
            _ => {
                let (choice, all) = (quoted(choice), listed(self.labels(&self.those(|_| true))));
                let message = match alike.len() {
                    0 => format!("there is no column {choice}: the table has {all}"),
                    _ => format!("several columns are headed {choice}: name one by its number"),
                };
                Err(InputError::new(message).about(option).into())
            }
        }
    }

    /// Whether a test holds for every row of the file, and not just of the sample.
    fn all_rows(&self, mut test: impl FnMut(&[&'a str]) -> bool) -> Result<bool, ReadError> {
        let (mut records, mut fields) = (self.frame.records.clone(), Vec::new());
        for count in 1usize.. {
            if records.next(&mut fields)?.is_none() {
                break;
            }
            if !test(&fields) {
                return Ok(false);
            }
            if count.is_multiple_of(PACE) {
                self.reader.meter.check()?;
            }
        }
        self.reader.require_whole_text().map(|()| true)
    }

    /// Whether a column numbers the rows, through the whole file.
    fn is_counted(&self, index: usize) -> Result<bool, ReadError> {
        let values = &self.columns[index].values;
        let Some(Ok(start)) = values.first().map(|first| first.parse::<u32>()) else {
            return Ok(false);
        };
        let mut wanted = u64::from(start)..;
        let is_next = |fields: &[&str]| {
            fields.get(index).and_then(|field| field.parse().ok()) == wanted.next()
        };
        Ok(values.len() > 1 && self.all_rows(is_next)?)
    }

    /// The columns that could be one end of each route, to judge by their headings.
    fn ends(&self, role: Heading) -> Vec<usize> {
        self.headed(role, |column| {
            let is_other = |role: &Heading| role.is_measure() || role.is_axis();
            !matches!(column.content, Content::Moments) && !column.roles.iter().any(is_other)
        })
    }
}
