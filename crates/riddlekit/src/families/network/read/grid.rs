//! The cells of a matrix or a chart, as routes.

use super::amount::{self, Costs};
use super::zeros::Cells;
use super::{DecimalMark, ReadError, Reader};
use crate::base::table::number::is_missing;
use crate::base::text::{plain, quoted};
use crate::network::builder::Amount;

/// Whether a cell is blank, or has nothing but dashes.
pub fn is_dash(field: &str) -> bool {
    field.chars().all(|symbol| plain(symbol) == '-')
}

pub fn is_no_route(field: &str) -> bool {
    !field.starts_with(|symbol: char| symbol.is_ascii_digit())
        && (is_dash(field)
            || is_missing(field)
            || ["∞", "inf", "+inf", "infinity"].iter().any(|word| field.eq_ignore_ascii_case(word)))
}

pub struct Grid<'a> {
    cells: Cells,
    costs: Costs,
    /// What stands for no route, beside the usual marks.
    no_route: Option<&'a str>,
    no_route_key: Option<u64>,
    /// The first -1, and whether any other cost is negative.
    minus_one: Option<&'a str>,
    has_negatives: bool,
}

impl<'a> Grid<'a> {
    /// A matrix that has one number all along its `diagonal`, other than 0, marks missing routes with it.
    pub fn new(reader: &Reader<'a>, mark: DecimalMark, diagonal: Option<&'a str>) -> Self {
        let no_route = reader.options.no_route.as_deref().or(diagonal);
        Self {
            cells: Cells::default(),
            costs: Costs::new(mark),
            no_route,
            no_route_key: no_route
                .and_then(|cell| amount::parse(cell, mark))
                .map(|cost| cost.key()),
            minus_one: None,
            has_negatives: false,
        }
    }

    pub fn add(
        &mut self,
        reader: &mut Reader,
        from: u32,
        to: u32,
        cell: &'a str,
    ) -> Result<(), ReadError> {
        if cell.is_empty() || from == to {
            return Ok(());
        }
        let cost = match self.costs.read(cell) {
            Some(cost) => Some(cost).filter(|cost| Some(cost.key()) != self.no_route_key),
            None if is_no_route(cell) || Some(cell) == self.no_route => None,
            None => return reader.fault(cell, self.costs.objection(cell)),
        };
        match cost {
            None => self.cells.mark(from, to),
            Some(cost) if cost.is_zero() => self.cells.zero(from, to),
            Some(cost) => {
                if cost.key() == Amount::Small(-1, 0).key() {
                    self.minus_one.get_or_insert(cell);
                } else if cell.starts_with('-') {
                    self.has_negatives = true;
                }
                self.cells.cost(from, to, cost.key());
                reader.builder.listed.push(from, to, cost);
            }
        }
        reader.held_aside = self.cells.bytes();
        Ok(())
    }

    pub fn finish(self, reader: &mut Reader) -> Result<(), ReadError> {
        let is_doubtful = !self.has_negatives && self.no_route.is_none() && !self.cells.has_marks();
        if let Some(cell) = self.minus_one.filter(|_| is_doubtful) {
            let error = reader.error(cell, "-1 could be a cost, or stand for no route");
            return Err(error.give_as("no_route", -1).give_as("no_route", "blank").into());
        }
        if let Some(mark) =
            self.no_route.filter(|_| reader.options.no_route.is_none() && self.cells.has_marks())
        {
            reader.note(format!("{} is no route, as on the diagonal", quoted(mark)));
        }
        reader.builder.is_matrix = true;
        reader.builder.unit = self.costs.currency.map(str::to_owned);
        reader.add_free_routes(self.cells)
    }
}

impl Reader<'_> {
    /// Adds the zeros of a matrix that has been read, if they are routes.
    pub fn add_free_routes(&mut self, cells: Cells) -> Result<(), ReadError> {
        let places = self.builder.index.names.len();
        for (from, to) in
            cells.free_routes(places, self.options, &mut self.builder.account.notes)?
        {
            self.builder.listed.push(from, to, Amount::Small(0, 0));
        }
        Ok(())
    }
}
