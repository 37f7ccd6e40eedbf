//! Reading a network from the files that people have.
//!
//! [`dimacs`], [`matrix_market`] and [`tsplib`] read the formats that announce themselves, with the
//! help of [`numbered`]. Anything else is a table:
//! [`records`] finds its separator, [`sample`] looks at its first rows, [`columns`] says what they
//! hold, and [`routes`], [`matrix`], [`chart`] or [`points`] reads it, with numbers in the style of
//! [`amount`] and in one of the [`units`].
//! [`given`] takes values in place of text.

mod amount;
mod chart;
mod columns;
mod dimacs;
mod given;
mod matrix;
mod matrix_market;
mod numbered;
mod points;
mod routes;
mod sample;
mod tsplib;
mod units;

use self::columns::Layout;
pub use self::given::GivenCost;
use self::sample::{MOST_LINE_BYTES, Sample};
pub(super) use self::units::unit;
use super::builder::Builder;
pub(super) use super::names::name;
use super::puzzle::Graph;
use crate::base::budget::Meter;
use crate::base::named::named;
pub use crate::base::table::DecimalMark;
use crate::base::text::{line_after, span_in};
use crate::{Budget, InputError, Limit};

/// How many steps of reading go by between looks at the budget.
const PACE: usize = 1 << 14;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Two places and a cost, as triples or as columns of a table.
    Routes,
    /// A full or half matrix of costs.
    Matrix,
    /// Places with x and y, or latitude and longitude.
    Points,
    /// A DIMACS graph.
    Dimacs,
    /// A Matrix Market matrix.
    Mtx,
    /// A TSPLIB instance.
    Tsplib,
}

named!(
    Format,
    "a format",
    Routes = "routes",
    Matrix = "matrix",
    Points = "points",
    Dimacs = "dimacs",
    Mtx = "mtx",
    Tsplib = "tsplib"
);

/// What to take as given. The default works it all out from the text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The kind of file.
    pub format: Option<Format>,
    /// The column of each route's first place, by its heading or its number from 1.
    pub from: Option<String>,
    /// The column of each route's second place.
    pub to: Option<String>,
    /// The column of each route's cost.
    pub cost: Option<String>,
    /// The decimal mark.
    pub decimal: Option<DecimalMark>,
    /// Read a 0 in a matrix as no route, and not as a free one.
    pub zero_is_none: bool,
}

/// Why no network was read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input is at fault.
    #[error(transparent)]
    Invalid(#[from] InputError),
    /// The budget ran out.
    #[error("reading stopped at a limit: {}", .0.name())]
    Stopped(Limit),
}

impl From<Limit> for ReadError {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

/// A reading in progress.
struct Reader<'a> {
    text: &'a str,
    options: &'a ReadOptions,
    meter: Meter<'a>,
    builder: Builder,
    claimed: usize,
}

/// An error at a piece of the text.
fn fault(text: &str, piece: &str, message: impl Into<String>) -> ReadError {
    crate::base::table::fault_at(text, piece, message).into()
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, options: &'a ReadOptions, budget: &'a Budget) -> Self {
        Self { text, options, meter: Meter::new(budget), builder: Builder::default(), claimed: 0 }
    }

    fn fault<T>(&self, piece: &str, message: impl Into<String>) -> Result<T, ReadError> {
        Err(fault(self.text, piece, message))
    }

    /// The line that a piece of the text is on, counted from 1.
    fn line_of(&self, piece: &str) -> usize {
        line_after(&self.text[..span_in(self.text, piece).start])
    }

    /// Holds the text and what has been read of it to the budget.
    fn spend(&mut self) -> Result<(), Limit> {
        let held = self.text.len() + self.builder.bytes();
        self.meter.check().and_then(|()| self.meter.claim(held.saturating_sub(self.claimed)))?;
        self.claimed = self.claimed.max(held);
        Ok(())
    }

    /// As [`Self::spend`], once in many steps.
    fn pace(&mut self, step: usize) -> Result<(), Limit> {
        if step.is_multiple_of(PACE) { self.spend() } else { Ok(()) }
    }

    /// The network of the routes that were listed.
    fn routes(mut self) -> Result<Graph, ReadError> {
        self.spend()?;
        if self.builder.index.names.len() == 0 {
            return Err(InputError::new("there are no places here").into());
        }
        Ok(self.builder.routes())
    }

    /// As [`Self::pace`], for places that each have a position.
    fn pace_points(&mut self, count: usize) -> Result<(), Limit> {
        if count.is_multiple_of(PACE) {
            // The positions are copied once, to put them in order.
            self.meter.claim(2 * PACE * size_of::<[f64; 3]>())?;
        }
        self.pace(count)
    }

    fn warn(&mut self, message: impl Into<String>) {
        self.builder.warnings.push(message.into());
    }

    /// Adds the route of a matrix's cell, and tells whether the cell is 0.
    fn add_cell(
        &mut self,
        from: u32,
        to: u32,
        cell: &str,
        mark: DecimalMark,
    ) -> Result<bool, ReadError> {
        let Some(cost) = amount::parse(cell, mark) else {
            return self.fault(cell, amount::not_a_number(cell, mark));
        };
        let is_zero = cost.is_zero();
        if !(is_zero && self.options.zero_is_none) {
            self.builder.listed.push(from, to, cost);
        }
        Ok(is_zero)
    }

    fn warn_of_zeros(&mut self, zeros: usize) {
        if zeros > 0 && !self.options.zero_is_none {
            let message = format!(
                "the matrix has 0 off its diagonal ({zeros} in all), which is read as a free route; --zero-is-none reads it as no route"
            );
            self.warn(message);
        }
    }
}

/// The lines of a text, whatever ends them, without those that are blank.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
        .map(|line| line.trim_matches(|it: char| it.is_whitespace() || "\u{FEFF}\x1A".contains(it)))
        .filter(|line| !line.is_empty())
}

fn announced(text: &str) -> Option<Format> {
    (matrix_market::is_one(text).then_some(Format::Mtx))
        .or_else(|| dimacs::is_one(text).then_some(Format::Dimacs))
        .or_else(|| tsplib::is_one(text).then_some(Format::Tsplib))
}

pub(super) fn read(text: &str, options: &ReadOptions, budget: &Budget) -> Result<Graph, ReadError> {
    let mut reader = Reader::new(text, options, budget);
    reader.spend()?;
    if let Some(at) = memchr::memchr(0, &text.as_bytes()[..text.len().min(4096)]) {
        return reader.fault(&text[at..at], "this is not text: save a spreadsheet as CSV");
    }
    if lines(text).next().is_none() {
        return Err(InputError::new("the file is empty").into());
    }
    if let Some(line) = lines(text).next().filter(|line| line.starts_with("{\"")) {
        return reader.fault(line, "this is JSON: give the text of its `routes`, or a table");
    }
    match options.format.or_else(|| announced(text)) {
        Some(Format::Dimacs) => dimacs::read(reader),
        Some(Format::Mtx) => matrix_market::read(reader),
        Some(Format::Tsplib) => tsplib::read(reader),
        format => {
            if let Some(start) = sample::long_line(text) {
                let message = format!("the line is longer than {} MB", MOST_LINE_BYTES >> 20);
                return reader.fault(start, message);
            }
            let sample = Sample::of(text);
            let names_columns =
                options.from.is_some() || options.to.is_some() || options.cost.is_some();
            let format = format.or(names_columns.then_some(Format::Routes));
            if let Some(first) =
                chart::start(&sample).filter(|_| format.is_none_or(|it| it == Format::Matrix))
            {
                return chart::read(reader, &sample, first);
            }
            if let Some(first) = matrix::start(&reader, &sample, format)? {
                return matrix::read(reader, &sample, first);
            }
            match columns::layout(&reader, &sample)? {
                Layout::Routes(table) => routes::read(reader, &sample, &table),
                Layout::Points(table) => points::read(reader, &table),
            }
        }
    }
}
