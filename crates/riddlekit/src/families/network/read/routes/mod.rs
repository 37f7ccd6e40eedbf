//! Reading a list of routes, on all threads.
//!
//! The text is read in waves of pieces. Threads parse the pieces and look names up in the index as it
//! stood before the wave; the few names that are new are then added on one thread, in order.

mod piece;
mod style;

use std::ops::Range;

use rayon::prelude::*;

use self::piece::Piece;
use self::style::Style;
use super::amount::{self, Costs};
use super::columns::RouteColumns;
use super::frame::Frame;
use super::long::needs_whole_text;
use super::sample::Sample;
use super::units::unit_in_heading;
use super::{DecimalMark, ReadError, Reader, margins, name, preamble};
use crate::base::table::Records;
use crate::base::text::quoted;
use crate::encoding::LongText;
use crate::network::builder::Builder;
use crate::network::graph::Graph;
use crate::network::index::Index;

const PIECE_BYTES: usize = 1 << 18;

/// How many pieces a wave has for each thread.
const PIECES_A_THREAD: usize = 8;

/// Where the rows of a piece are.
enum Source<'a> {
    Held(Records<'a>),
    /// They start within these bytes of a long file.
    Stored(&'a LongText<'a>, Range<u64>),
}

/// The rows that no piece has taken yet: those of the text, and then those of a long file.
struct Unread<'a> {
    held: Records<'a>,
    long: Option<&'a LongText<'a>>,
    stored: Range<u64>,
}

impl<'a> Unread<'a> {
    fn bytes(&self) -> u64 {
        self.held.end.saturating_sub(self.held.at) as u64 + self.stored.end - self.stored.start
    }

    fn wave(&mut self) -> Result<Vec<Source<'a>>, ReadError> {
        let mut wave = Vec::new();
        while self.bytes() > 0 && wave.len() < PIECES_A_THREAD * rayon::current_num_threads() {
            wave.push(match self.long.filter(|_| self.held.at >= self.held.end) {
                None => Source::Held(self.held.take(PIECE_BYTES)?),
                Some(file) => {
                    let end = self.stored.end.min(self.stored.start + PIECE_BYTES as u64);
                    Source::Stored(file, std::mem::replace(&mut self.stored.start, end)..end)
                }
            });
        }
        Ok(wave)
    }
}

/// What is known of a list before its rows are read.
struct List<'a, 'b> {
    sample: &'b Sample<'a>,
    frame: &'b Frame<'a>,
    table: &'b RouteColumns,
    /// Whether a row that starts as a comment does could change how the list is read.
    doubts_marked_rows: bool,
}

impl List<'_, '_> {
    fn parse(&self, source: &Source, style: &Style, index: &Index) -> Result<Piece, ReadError> {
        let parse_stored = |text: &str| {
            if self.doubts_marked_rows && margins::has_marked_row(text, self.sample) {
                return None;
            }
            // A cut inside a quoted field leaves its quotation mark open, which is an error.
            let records = Records { text, at: 0, end: text.len(), ..self.frame.records };
            let piece = Piece::parse(records, self.table, style, index).ok()?;
            // The note about a lone place names its line.
            piece.lone.is_empty().then_some(piece)
        };
        match source {
            Source::Held(records) => Piece::parse(records.clone(), self.table, style, index),
            Source::Stored(file, starts) => {
                file.with_lines(starts.clone(), parse_stored).flatten().ok_or_else(needs_whole_text)
            }
        }
    }
}

pub fn read<'a>(
    mut reader: Reader<'a>,
    sample: &Sample<'a>,
    frame: &Frame<'a>,
    table: &RouteColumns,
) -> Result<Graph, ReadError> {
    let (rows, cost) = (&sample.rows[frame.first..], table.columns[2]);
    if rows.iter().all(|row| row.fields.get(cost).is_some_and(|cost| cost.starts_with('('))) {
        let message = "a cost in brackets could be negative, as in accounts: write it without them";
        return reader.fault(rows[0].fields[cost], message);
    }
    let is_cost = |index| if table.width.is_some() { index == cost } else { index % 3 == 2 };
    let costs = match amount::settled_mark(&mut reader, frame.records.clone(), is_cost)? {
        None if reader.long.is_some() => Costs::of_unknown_mark(frame.records.separator),
        mark => Costs::new(mark.unwrap_or(DecimalMark::Point)),
    };
    let mut style = Style::of(rows, frame, table, costs);
    let doubts_marked_rows = reader.options.hash.is_none() && !frame.records.reads_marked_lines;
    let list = List { sample, frame, table, doubts_marked_rows };
    let lone = read_rows(&mut reader, &list, &mut style)?;
    if style.costs.currency == Some("¢") {
        reader.require_whole_text()?;
        // Beside `$2`, a bare number is in dollars too. Beside `50¢`, it is hardly in cents.
        let cents = || reader.text.matches('¢');
        if cents().count() < reader.builder.listed.routes.len() {
            let message =
                "this cost is in ¢, and others have no currency: give all in one currency";
            return reader.fault(cents().next().unwrap_or_default(), message);
        }
    }
    reader.builder.unit = style.unit().or_else(|| unit_in_heading(frame.headings.get(cost)?));
    preamble::review_routes(&mut reader, sample, frame, table)?;
    if let Some(first) = lone.iter().find(|place| reader.builder.index.find(&name(place)).is_none())
    {
        reader.note(format!(
            "{} on line {} is a place with no route",
            quoted(first),
            reader.line_of(first)
        ));
    }
    lone.iter().for_each(|place| _ = reader.builder.index.add(&name(place)));
    reader.settle_look_alikes()?;
    preamble::hold_to_counts(&mut reader, &frame.counts)?;
    reader.routes()
}

/// Lists the routes, and gives the places of the rows that have nothing else.
fn read_rows<'a>(
    reader: &mut Reader<'a>,
    list: &List<'a, '_>,
    style: &mut Style,
) -> Result<Vec<&'a str>, ReadError> {
    let (text, long) = (reader.text, reader.long);
    let stored = long.map_or(0..0, LongText::rest);
    // Each thread holds the text of one stored piece.
    let buffers = (rayon::current_num_threads() * PIECE_BYTES) as u64;
    reader.held_aside = buffers.min(stored.end - stored.start) as usize;
    let mut unread = Unread { held: list.frame.records.clone(), long, stored };
    let (total, mut done, mut lone) = (unread.bytes(), Vec::new(), Vec::new());
    while unread.bytes() > 0 {
        let wave = unread.wave()?;
        // The routes of the wave before are put away while this one is parsed.
        let Builder { index, listed, .. } = &mut reader.builder;
        let parse = || {
            let sources = wave.par_iter().with_max_len(1);
            sources.map(|source| list.parse(source, style, index)).collect::<Vec<_>>()
        };
        let put_away = || done.drain(..).for_each(|routes| listed.append(routes));
        let ((), pieces) = rayon::join(put_away, parse);
        for (parsed, source) in pieces.into_iter().zip(&wave) {
            // A piece that is at odds with those before it is read again, to find the first such line.
            let mut piece = match parsed {
                Ok(piece) if style.absorb(&piece.style) => piece,
                _ => list.parse(source, style, index)?,
            };
            piece.add_new_places(index);
            done.push(piece.listed);
            lone.extend(piece.lone.into_iter().map(|span| &text[span]));
        }
        reader.spend()?;
        reader.meter.report("reading", total - unread.bytes(), total);
    }
    done.into_iter().for_each(|routes| reader.builder.listed.append(routes));
    Ok(lone)
}
