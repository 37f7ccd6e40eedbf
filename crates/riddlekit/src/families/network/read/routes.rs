//! Reading a list of routes, on all threads.
//!
//! The text is read in waves of pieces. Threads parse the pieces and look names up in the index as it
//! stood before the wave; the few names that are new are then added on one thread, in order.

use std::borrow::Cow;

use rayon::prelude::*;

use super::amount::{self, Costs};
use super::columns::RouteColumns;
use super::frame::Frame;
use super::sample::{Row, Sample};
use super::units::{is_fraction, measure};
use super::{ReadError, Reader, fault, name, preamble};
use crate::base::table::{Records, Separator};
use crate::base::text::quoted;
use crate::network::builder::{Builder, Listed};
use crate::network::graph::Graph;
use crate::network::index::{Asked, Index, UNKNOWN};

const PIECE_BYTES: usize = 1 << 18;

/// How many names are gathered before they are looked up.
const LOOK_UP_AT: usize = 256;

struct Piece<'a> {
    listed: Listed,
    /// The names of the ends that are [`UNKNOWN`], in order.
    new: Vec<Cow<'a, str>>,
    /// Rows that have one place and nothing else.
    lone: Vec<&'a str>,
    /// The style, with the currency and the unit that the piece has shown.
    style: Style<'a>,
}

/// How the rows are written, as far as they have been read.
#[derive(Clone, Copy)]
struct Style<'a> {
    costs: Costs,
    /// Whether they are phrases, as in `Leeds to York: 5`.
    is_punctuated: bool,
    /// The column that could change what a cost means.
    unit_column: Option<usize>,
    /// Whether that is headed so, and whatever it holds is a unit.
    is_unit_headed: bool,
    unit: Option<&'a str>,
}

const PUNCTUATION: [char; 2] = [':', ','];

impl<'a> Style<'a> {
    fn of(rows: &[Row], frame: &Frame, table: &RouteColumns, costs: Costs) -> Self {
        let [from, to, _] = table.columns;
        let is_spaced = !matches!(frame.records.separator, Separator::Byte(_));
        let is_stopped = |row: &Row, end| {
            row.fields.get(end).is_some_and(|field: &&str| field.ends_with(PUNCTUATION))
        };
        let is_phrase = |row: &Row| is_stopped(row, to) && !is_stopped(row, from);
        let heading = table.unit.and_then(|column| frame.headings.get(column));
        Self {
            costs,
            is_punctuated: is_spaced && rows.iter().all(is_phrase),
            unit_column: table.unit,
            is_unit_headed: heading.is_some_and(|heading| !heading.is_empty()),
            unit: None,
        }
    }

    #[inline(always)]
    fn place<'f>(&self, field: &'f str) -> &'f str {
        if self.is_punctuated { field.trim_end_matches(PUNCTUATION) } else { field }
    }

    /// Why the field in the column of units cannot be passed over.
    fn objection(&mut self, field: &'a str) -> Option<String> {
        if is_fraction(field) {
            return Some("a cost with a fraction is written as a decimal, such as 1.5".into());
        }
        let own = measure(field).or((self.is_unit_headed && !field.is_empty()).then_some(field))?;
        let usual = *self.unit.get_or_insert(own);
        (!usual.eq_ignore_ascii_case(own)).then(|| {
            format!(
                "this cost is in {}, and others in {}: give all in one unit",
                quoted(own),
                quoted(usual)
            )
        })
    }

    /// Takes over the currency and the unit of a later piece, and tells whether they agree.
    fn absorb(&mut self, later: &Self) -> bool {
        self.costs.currency = self.costs.currency.or(later.costs.currency);
        self.unit = self.unit.or(later.unit);
        later.costs.currency.is_none_or(|own| Some(own) == self.costs.currency)
            && later.unit.is_none_or(|own| Some(own) == self.unit)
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
    let mut records = frame.records.clone();
    let mark = amount::mark_of(&mut reader, records.clone(), is_cost)?;
    let mut style = Style::of(rows, frame, table, Costs::new(mark));
    let (mut done, mut lone) = (Vec::new(), Vec::new());
    while records.at < records.end {
        let mut wave = Vec::new();
        while records.at < records.end && wave.len() < 8 * rayon::current_num_threads() {
            wave.push(records.take(PIECE_BYTES)?);
        }
        // The routes of the wave before are put away while this one is parsed.
        let Builder { index, listed, .. } = &mut reader.builder;
        let parse = || {
            wave.par_iter()
                .with_max_len(1)
                .map(|records| piece(records.clone(), table, style, index))
                .collect::<Vec<_>>()
        };
        let put_away = || done.drain(..).for_each(|routes| listed.append(routes));
        let ((), pieces) = rayon::join(put_away, parse);
        for (parsed, records) in pieces.into_iter().zip(wave) {
            // A piece that is at odds with those before it is read again, to find the first such line.
            let mut parsed = match parsed {
                Ok(parsed) if style.absorb(&parsed.style) => parsed,
                _ => piece(records, table, style, index)?,
            };
            let ends =
                parsed.listed.routes.iter_mut().flat_map(|route| [&mut route.from, &mut route.to]);
            let unknown = ends.filter(|end| **end == UNKNOWN);
            index
                .add_all(&parsed.new)
                .into_iter()
                .zip(unknown)
                .for_each(|(place, end)| *end = place);
            done.push(parsed.listed);
            lone.extend(parsed.lone);
        }
        reader.spend()?;
        reader.meter.report("reading", records.at as u64, records.end as u64);
    }
    done.into_iter().for_each(|routes| reader.builder.listed.append(routes));
    // Beside `$2`, a bare number is in dollars too. Beside `50¢`, it is hardly in cents.
    let cents = || reader.text.matches('¢');
    if style.costs.currency == Some("¢") && cents().count() < reader.builder.listed.routes.len() {
        let message = "this cost is in ¢, and others have no currency: give all in one currency";
        return reader.fault(cents().next().unwrap_or_default(), message);
    }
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

fn piece<'a>(
    mut records: Records<'a>,
    table: &RouteColumns,
    mut style: Style<'a>,
    index: &Index,
) -> Result<Piece<'a>, ReadError> {
    let text = records.text;
    let mut piece = Piece { listed: Listed::default(), new: Vec::new(), lone: Vec::new(), style };
    let (mut fields, mut asked, mut places) = (Vec::new(), Asked::default(), Vec::new());
    piece.listed.routes.reserve(PIECE_BYTES / 16);
    let mut look_up = |asked: &mut Asked<'a>, piece: &mut Piece<'a>| {
        places.clear();
        index.answer(asked, &mut places);
        let first = piece.listed.routes.len() - places.len() / 2;
        for (route, ends) in piece.listed.routes[first..].iter_mut().zip(places.chunks_exact(2)) {
            (route.from, route.to) = (ends[0], ends[1]);
        }
        piece.new.extend(
            asked
                .names
                .drain(..)
                .zip(&places)
                .filter(|(_, place)| **place == UNKNOWN)
                .map(|(name, _)| name),
        );
    };
    while let Some(line) = records.next(&mut fields)? {
        if table.width.is_some_and(|width| fields.len() > width) {
            let message = format!(
                "this line has {} fields, and the table has {}; a name or number with a separator in it needs quotes",
                fields.len(),
                table.width.unwrap_or(0)
            );
            return Err(fault(text, line, message));
        }
        for row in fields.chunks(table.width.unwrap_or(3)) {
            let [from, to, cost] =
                table.columns.map(|column| row.get(column).copied().unwrap_or(""));
            let to = style.place(to);
            if let Some(&after) = style.unit_column.and_then(|column| row.get(column)) {
                style.objection(after).map_or(Ok(()), |why| Err(fault(text, after, why)))?;
            }
            let amount = style.costs.read(cost).filter(|_| !from.is_empty() && !to.is_empty());
            match amount {
                Some(amount) => {
                    piece.listed.push(UNKNOWN, UNKNOWN, amount);
                    for end in [from, to] {
                        index.ask(
                            &mut asked,
                            if records.was_plain { end.into() } else { name(end) },
                        );
                    }
                }
                None if to.is_empty() && cost.is_empty() && is_padded(line, from, &records) => {
                    piece.lone.push(from)
                }
                None if from.is_empty() || to.is_empty() => {
                    return Err(fault(text, line, "a route needs two places and a cost"));
                }
                None if cost.is_empty() => {
                    return Err(fault(
                        text,
                        line,
                        format!("the route from {} to {} has no cost", quoted(from), quoted(to)),
                    ));
                }
                None => return Err(fault(text, cost, style.costs.objection(cost))),
            }
        }
        if asked.names.len() >= LOOK_UP_AT {
            look_up(&mut asked, &mut piece);
        }
    }
    look_up(&mut asked, &mut piece);
    Ok(Piece { style, ..piece })
}

/// Whether a row gives a place and leaves the other cells blank, and is not just cut short.
fn is_padded(line: &str, place: &str, records: &Records) -> bool {
    let is_separator = |byte: &u8| records.separator == Separator::Byte(*byte);
    !place.is_empty() && line.bytes().filter(is_separator).count() >= 2
}
