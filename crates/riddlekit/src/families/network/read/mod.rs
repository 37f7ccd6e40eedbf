//! Reading a network from the files that people have.
//!
//! [`announced`] knows the formats that announce themselves. [`dimacs`], [`matrix_market`] and
//! [`tsplib`] read theirs with the help of [`numbered`]; [`graphml`] and [`edge_list`] with that of
//! [`attributes`]; and [`geo_json`] reads points. Anything else is a table:
//!
//! - [`sample`] finds its separator, and [`margins`] its comments and totals.
//! - [`square`] and [`chart`] know a matrix by its shape. [`matrix`] and [`chart`] put its cells in
//!   a [`grid`], and [`zeros`] says what a 0 means.
//! - In a list, [`frame`] finds the headings, and [`columns`] lists the readings that fit the
//!   [`profile`] of each column. [`routes`] or [`points`] reads the one that is left.
//! - Numbers are in the style of [`amount`] and in one of the [`units`], and [`alike`] settles names.
//!
//! [`given`] takes values in place of text, and [`long`] a file that is not held whole. [`outline`]
//! lists the columns that a user could choose from.

mod alike;
mod amount;
mod announced;
mod attributes;
mod chart;
mod columns;
mod dimacs;
mod edge_list;
mod frame;
mod geo_json;
mod given;
mod graphml;
mod grid;
mod long;
mod margins;
mod matrix;
mod matrix_market;
mod numbered;
mod options;
mod outline;
mod points;
mod preamble;
mod profile;
mod routes;
mod sample;
mod square;
mod tsplib;
mod units;
mod zeros;

use self::announced::{Announced, announced};
use self::columns::Layout;
use self::frame::Frame;
pub use self::given::GivenCost;
pub(super) use self::long::read as read_long;
pub use self::options::{FirstRow, Format, HashLines, LookAlikes, ReadOptions};
pub(super) use self::outline::outline;
pub use self::outline::{Column, Outline};
use self::sample::MOST_LINE_BYTES;
pub(super) use self::units::unit;
use super::account::Shape;
use super::builder::Builder;
use super::graph::Graph;
pub(super) use super::names::name;
use crate::base::budget::Meter;
pub use crate::base::table::DecimalMark;
use crate::base::table::fault_at;
use crate::base::text::{line_after, span_in};
use crate::encoding::LongText;
use crate::{Budget, InputError, Limit};

/// How many steps of reading go by between looks at the budget.
const PACE: usize = 1 << 14;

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
    /// The file, if the text is only its head.
    long: Option<&'a LongText<'a>>,
    options: &'a ReadOptions,
    meter: Meter<'a>,
    builder: Builder,
    /// The bytes that a reading holds outside the builder.
    held_aside: usize,
    claimed: usize,
}

/// An error at a piece of the text.
fn fault(text: &str, piece: &str, message: impl Into<String>) -> ReadError {
    fault_at(text, piece, message).into()
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, options: &'a ReadOptions, budget: &'a Budget) -> Self {
        Self {
            text,
            long: None,
            options,
            meter: Meter::new(budget),
            builder: Builder::default(),
            held_aside: 0,
            claimed: 0,
        }
    }

    /// Names the format that the file announces.
    fn of(mut self, format: &'static str) -> Self {
        self.builder.account.format = Some(format);
        self
    }

    fn error(&self, piece: &str, message: impl Into<String>) -> InputError {
        fault_at(self.text, piece, message)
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
        let held = self.text.len() + self.builder.bytes() + self.held_aside;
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

    /// Starts the line that says how the file was read.
    fn read_as(&mut self, shape: impl Into<String>) {
        self.builder.account.shape = Some(Shape { text: shape.into(), is_plain: false });
    }

    /// Adds to the line that says how the file was read.
    fn note(&mut self, message: impl Into<String>) {
        self.builder.account.notes.push(message.into());
    }

    /// Holds a file to the count that it declares in `piece`. With more than that, nothing is lost.
    fn compare_count(&mut self, piece: &str, found: usize, what: &str) -> Result<(), ReadError> {
        let declared = piece.parse().unwrap_or(usize::MAX);
        let message = format!("the file declares {declared} {what}, and has {found}");
        if found < declared {
            return self.fault(piece, format!("{message}: add the rest, or correct the count"));
        }
        if found > declared {
            self.warn(format!("{message}, which are all read"));
        }
        Ok(())
    }
}

/// The lines of a text, whatever ends them, without those that are blank.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
        .map(|line| {
            line.trim_matches(|symbol: char| {
                symbol.is_whitespace() || "\u{FEFF}\x1A".contains(symbol)
            })
        })
        .filter(|line| !line.is_empty())
}

pub(super) fn read(text: &str, options: &ReadOptions, budget: &Budget) -> Result<Graph, ReadError> {
    any_format(Reader::new(text, options, budget))
}

/// The format that is stated, or else announced.
fn kind_of(text: &str, options: &ReadOptions) -> Option<Announced> {
    match (options.format, announced(text)) {
        (Some(Format::Routes), Some(kind @ (Announced::EdgeList | Announced::GraphMl)))
        | (Some(Format::Points | Format::LatLon), Some(kind @ Announced::GeoJson))
        | (None, Some(kind)) => Some(kind),
        (format, _) => format.map(Announced::Format),
    }
}

fn any_format(mut reader: Reader) -> Result<Graph, ReadError> {
    let (text, options) = (reader.text, reader.options);
    options.check()?;
    reader.spend()?;
    let Some(first) = lines(text).next() else {
        return Err(InputError::new("the file is empty").into());
    };
    let kind = kind_of(text, options);
    if !matches!(kind, None | Some(Announced::Format(Format::Routes))) {
        reader.require_whole_text()?;
    }
    match kind {
        Some(Announced::Foreign(format)) => {
            let advice = "save it as GraphML, or as a table of from, to and cost";
            reader.fault(first, format!("this is {format}, which is not read: {advice}"))
        }
        Some(Announced::EdgeList) => {
            attributes::read(reader, "networkx's edge list", edge_list::walk)
        }
        Some(Announced::GraphMl) => attributes::read(reader, "GraphML", graphml::walk),
        Some(Announced::GeoJson) => geo_json::read(reader),
        Some(Announced::Format(Format::Dimacs)) => dimacs::read(reader.of("DIMACS")),
        Some(Announced::Format(Format::Mtx)) => matrix_market::read(reader.of("Matrix Market")),
        Some(Announced::Format(Format::Tsplib)) => tsplib::read(reader.of("TSPLIB")),
        Some(Announced::Format(_)) | None => table(reader),
    }
}

fn table(mut reader: Reader) -> Result<Graph, ReadError> {
    let (text, options) = (reader.text, reader.options);
    if let Some(at) = memchr::memchr(0, &text.as_bytes()[..text.len().min(4096)]) {
        return reader.fault(&text[at..at], "this is not text: save it as CSV or xlsx");
    }
    if let Some(start) = sample::long_line(text) {
        let message = format!("the line is longer than {} MB", MOST_LINE_BYTES >> 20);
        return reader.fault(start, message);
    }
    let sample = margins::sample(&mut reader)?;
    if options.format.map_or(!options.names_columns(), |format| format == Format::Matrix) {
        if let Some(first) = chart::start(&sample) {
            reader.require_whole_text()?;
            return chart::read(reader, &sample, first);
        }
        if let Some(start) = square::start(&reader, &sample)? {
            reader.require_whole_text()?;
            return matrix::read(reader, &sample, start);
        }
    }
    let frame = Frame::of(&reader, &sample)?;
    let (layout, shape) = columns::layout(&reader, &sample, &frame)?;
    reader.builder.account.shape = shape;
    match layout {
        Layout::Routes(table) => routes::read(reader, &sample, &frame, &table),
        Layout::Points(table) => {
            reader.require_whole_text()?;
            reader.builder.unit = table.unit.clone();
            preamble::review_points(&mut reader, &sample, &frame, &table)?;
            points::read(reader, frame.records, &table)
        }
    }
}
