//! What the formats whose places are numbered from 1 have in common.

use std::borrow::Cow;

use super::{DecimalMark, ReadError, Reader, amount};
use crate::base::text::quoted;
use crate::network::builder::Amount;
use crate::network::index::Index;

pub const MOST_PLACES: usize = 100_000_000;

/// A number with `E` for its exponent, where Fortran writes `D` for double precision.
pub fn without_fortran(field: &str) -> Cow<'_, str> {
    match field.split_once(['D', 'd']) {
        Some((digits, exponent)) => format!("{digits}E{exponent}").into(),
        None => field.into(),
    }
}

impl Reader<'_> {
    /// The count of places that a file declares in `piece`.
    pub fn declared_places(&self, piece: &str) -> Result<usize, ReadError> {
        match piece.parse().ok().filter(|count| (1..=MOST_PLACES).contains(count)) {
            Some(count) => Ok(count),
            None => {
                self.fault(piece, format!("the count of places must be from 1 to {MOST_PLACES}"))
            }
        }
    }

    /// Adds the places from 1 to the count in `piece`.
    pub fn number_places(&mut self, piece: &str) -> Result<usize, ReadError> {
        let count = self.declared_places(piece)?;
        self.meter.fresh().claim(Index::least_bytes(count))?;
        for number in 1..=count {
            self.builder.index.add(itoa::Buffer::new().format(number));
            self.pace(number)?;
        }
        Ok(count)
    }

    pub fn numbered_place(&self, field: &str) -> Result<u32, ReadError> {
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
        if field.contains(',') {
            return self.fault(field, format!("{} is not a number", quoted(field)));
        }
        let read = |field: &str| amount::parse(field, DecimalMark::Point);
        let cost = read(field).or_else(|| read(&without_fortran(field)));
        cost.map_or_else(|| self.fault(field, amount::not_a_number(field, DecimalMark::Point)), Ok)
    }

    /// Adds a route between numbered places, at a cost of 1 if it has none.
    pub fn numbered_route(
        &mut self,
        from: &str,
        to: &str,
        cost: Option<&str>,
    ) -> Result<(), ReadError> {
        let cost = cost.map_or(Ok(Amount::Small(1, 0)), |cost| self.plain_cost(cost))?;
        let (from, to) = (self.numbered_place(from)?, self.numbered_place(to)?);
        self.builder.listed.push(from, to, cost);
        Ok(self.pace(self.builder.listed.routes.len())?)
    }

    /// Adds an entry of a sparse matrix or of TSPLIB, where a 0 is a cost.
    pub fn stored_cell(&mut self, row: u32, column: u32, field: &str) -> Result<(), ReadError> {
        let cost = self.plain_cost(field)?;
        if row != column && !(cost.is_zero() && self.options.zero_is_none) {
            self.builder.listed.push(row, column, cost);
            self.pace(self.builder.listed.routes.len())?;
        }
        Ok(())
    }

    /// Hands each number of a dense matrix to `add`, with its row and column. `size` is where the
    /// file gives that.
    pub fn dense_cells<'a>(
        &mut self,
        mut cells: impl Iterator<Item = (usize, usize)>,
        lines: impl Iterator<Item = &'a str>,
        size: &str,
        mut add: impl FnMut(&mut Self, u32, u32, &'a str) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        for field in lines.flat_map(str::split_whitespace) {
            let Some((row, column)) = cells.next() else {
                return self.fault(field, "the matrix is full before this number");
            };
            add(self, row as u32, column as u32, field)?;
        }
        match cells.next() {
            Some(_) => self.fault(size, "the file ends before a matrix of this size is full"),
            None => Ok(()),
        }
    }
}
