//! Reading a list of routes, on all threads.
//!
//! The text is read in waves of pieces. Threads parse the pieces and look names up in the index as it
//! stood before the wave; the few names that are new are then added on one thread, in order.

use std::borrow::Cow;

use rayon::prelude::*;

use super::amount::{self, is_integer};
use super::columns::RouteTable;
use super::name;
use super::sample::{Row, Sample};
use super::units::{is_fraction, unit};
use super::{DecimalMark, ReadError, Reader, fault};
use crate::base::table::{Records, Separator};
use crate::base::text::quoted;
use crate::network::builder::{Builder, Listed};
use crate::network::index::{Asked, Index, UNKNOWN};
use crate::network::puzzle::Graph;

const PIECE_BYTES: usize = 1 << 18;

/// How many names are gathered before they are looked up.
const LOOK_UP_AT: usize = 256;

#[derive(Default)]
struct Piece<'a> {
    listed: Listed,
    /// The names of the ends that are [`UNKNOWN`], in order.
    new: Vec<Cow<'a, str>>,
    /// Rows that have one place and nothing else.
    lone: Vec<&'a str>,
}

/// How the rows are written, as far as the first ones show.
#[derive(Clone, Copy)]
struct Style {
    mark: DecimalMark,
    /// Whether they are phrases, as in `Leeds to York: 5`.
    is_punctuated: bool,
    /// Whether the field after the cost could be part of it.
    has_remarks: bool,
    unit: Option<&'static str>,
}

const PUNCTUATION: [char; 2] = [':', ','];

impl Style {
    fn of(sample: &Sample, table: &RouteTable, mark: DecimalMark) -> Self {
        let ([from, to, cost], rows) = (table.columns, &sample.rows[table.first..]);
        let is_spaced = !matches!(sample.separator, Separator::Byte(_));
        let is_stopped =
            |row: &Row, end| row.fields.get(end).is_some_and(|it: &&str| it.ends_with(PUNCTUATION));
        let is_phrase = |row: &Row| is_stopped(row, to) && !is_stopped(row, from);
        let unit = rows.iter().find_map(|row| unit(row.fields.get(cost + 1)?));
        Self {
            mark,
            is_punctuated: is_spaced && rows.iter().all(is_phrase),
            has_remarks: table.may_have_units && (is_spaced || unit.is_some()),
            unit,
        }
    }

    #[inline(always)]
    fn place(self, field: &str) -> &str {
        if self.is_punctuated { field.trim_end_matches(PUNCTUATION) } else { field }
    }

    /// Why the field after a cost cannot be passed over.
    fn objection(self, field: &str) -> Option<String> {
        if is_fraction(field) {
            return Some("a cost with a fraction is written as a decimal, such as 1.5".into());
        }
        let (usual, own) = (self.unit?, unit(field)?);
        (usual != own)
            .then(|| format!("this cost is in {own}, and others in {usual}: give all in one unit"))
    }
}

fn warn_of_costs(reader: &mut Reader, sample: &Sample, table: &RouteTable) {
    if let Some([other, own]) = &table.passed_over {
        reader.warn(format!("the cost is read from {own}, and not from {other}; --cost chooses"));
    }
    let mut costs = sample.rows[table.first..].iter().map(|row| row.fields.get(table.columns[2]));
    if costs.all(|cost| cost.is_some_and(|it| it.starts_with('('))) {
        reader.warn("costs in brackets are read as negative, as in accounts");
    }
}

pub fn read(mut reader: Reader, sample: &Sample, table: &RouteTable) -> Result<Graph, ReadError> {
    let is_cost =
        |index| if table.width.is_some() { index == table.columns[2] } else { index % 3 == 2 };
    let (mark, mut records, mut lone) = (
        amount::mark_of(&reader, table.records.clone(), is_cost)?,
        table.records.clone(),
        Vec::new(),
    );
    let (mut done, style) = (Vec::new(), Style::of(sample, table, mark));
    warn_of_costs(&mut reader, sample, table);
    while records.at < records.end {
        let mut wave = Vec::new();
        while records.at < records.end && wave.len() < 8 * rayon::current_num_threads() {
            wave.push(records.take(PIECE_BYTES)?);
        }
        // The routes of the wave before are put away while this one is parsed.
        let Builder { index, listed, .. } = &mut reader.builder;
        let parse = || {
            wave.into_par_iter()
                .with_max_len(1)
                .map(|records| piece(records, table, style, index))
                .collect::<Vec<_>>()
        };
        let ((), pieces) = rayon::join(|| done.drain(..).for_each(|it| listed.append(it)), parse);
        for piece in pieces {
            let mut piece = piece?;
            let ends =
                piece.listed.routes.iter_mut().flat_map(|route| [&mut route.from, &mut route.to]);
            let unknown = ends.filter(|end| **end == UNKNOWN);
            index
                .add_all(&piece.new)
                .into_iter()
                .zip(unknown)
                .for_each(|(place, end)| *end = place);
            done.push(piece.listed);
            lone.extend(piece.lone);
        }
        reader.spend()?;
        reader.meter.report("reading", records.at as u64, records.end as u64);
    }
    done.into_iter().for_each(|it| reader.builder.listed.append(it));
    review_titles(&mut reader, sample, table)?;
    keep_places(&mut reader, table, &lone)?;
    reader.routes()
}

fn piece<'a>(
    mut records: Records<'a>,
    table: &RouteTable,
    style: Style,
    index: &Index,
) -> Result<Piece<'a>, ReadError> {
    let (text, mark, mut piece) = (records.text, style.mark, Piece::default());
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
            if let Some(&after) = row.get(table.columns[2] + 1).filter(|_| style.has_remarks) {
                style.objection(after).map_or(Ok(()), |why| Err(fault(text, after, why)))?;
            }
            let amount = amount::parse(cost, mark).filter(|_| !from.is_empty() && !to.is_empty());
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
                None => return Err(fault(text, cost, amount::not_a_number(cost, mark))),
            }
        }
        if asked.names.len() >= LOOK_UP_AT {
            look_up(&mut asked, &mut piece);
        }
    }
    look_up(&mut asked, &mut piece);
    Ok(piece)
}

/// Whether a row gives a place and leaves the other cells blank, and is not just cut short.
fn is_padded(line: &str, place: &str, records: &Records) -> bool {
    let is_separator = |byte: &u8| records.separator == Separator::Byte(*byte);
    !place.is_empty() && line.bytes().filter(is_separator).count() >= 2
}

/// A line that was passed over as a title or as headings, but starts with places, is a broken route.
fn review_titles(
    reader: &mut Reader,
    sample: &Sample,
    table: &RouteTable,
) -> Result<(), ReadError> {
    for row in sample.rows[..table.first]
        .iter()
        .filter(|row| row.fields != table.counts && row.fields.len() > 1)
    {
        let [from, to, cost] =
            table.columns.map(|column| row.fields.get(column).copied().unwrap_or(""));
        let is_place = |field: &&str| reader.builder.index.find(&name(field)).is_some();
        let is_heading =
            ["cost", "weight", "distance", "w"].contains(&cost.to_lowercase().as_str());
        let is_long = row.fields.len() > table.width.unwrap_or(3);
        if [from, to].into_iter().filter(is_place).count() > usize::from(is_long) && !is_heading
            || cost.eq_ignore_ascii_case("nan")
        {
            if amount::is_number(cost) {
                return reader.fault(
                    row.line,
                    "this line starts as a route does, but does not fit the table",
                );
            }
            return reader.fault(
                if cost.is_empty() { row.line } else { cost },
                amount::not_a_number(cost, DecimalMark::Point),
            );
        }
        // A name with a space in it makes a route look like a title.
        if let [names @ .., last] = &row.fields[..]
            && is_long
            && amount::is_number(last)
        {
            if names.iter().any(|it| is_place(it) && !amount::is_number(it)) {
                let message = "this line ends as a route does, but does not fit the table; a name with a separator in it needs quotes";
                return reader.fault(row.line, message);
            }
            let line = reader.line_of(row.line);
            reader
                .builder
                .warnings
                .push(format!("line {line} is read as a title, though it ends in a number"));
        }
    }
    Ok(())
}

/// Adds the places that have no route, and holds the file to its counts.
fn keep_places(reader: &mut Reader, table: &RouteTable, lone: &[&str]) -> Result<(), ReadError> {
    if let Some(first) = lone.iter().find(|place| reader.builder.index.find(&name(place)).is_none())
    {
        let warning = format!(
            "line {}: {} is read as a place with no route",
            reader.line_of(first),
            quoted(first)
        );
        reader.builder.warnings.push(warning);
    }
    lone.iter().for_each(|place| _ = reader.builder.index.add(&name(place)));
    let mut counts = table.counts.iter().map(|count| count.parse().unwrap_or(usize::MAX));
    if let Some(declared) = counts.next() {
        if declared > 0 {
            reader.declared_places(table.counts[0])?;
        }
        let (index, found) = (&reader.builder.index, reader.builder.index.names.len());
        let first = usize::from(index.find("0").is_none());
        let is_numbered = |name: &str| {
            is_integer(name)
                && name
                    .parse::<usize>()
                    .is_ok_and(|it| it - first < declared && it.to_string() == name)
        };
        if found < declared
            && index
                .names
                .iter()
                .all(|name| name.bytes().any(|it| it != b'0') && is_numbered(name) || name == "0")
        {
            reader.meter.fresh().claim(Index::least_bytes(declared))?;
            for number in first..first + declared {
                reader.builder.index.add(&number.to_string());
                reader.pace(number)?;
            }
            reader.builder.warnings.push(format!("the file declares {declared} places, and only {found} have routes; the others are kept"));
        } else {
            reader.builder.compare_count(declared, found, "places");
        }
    }
    let routes = reader.builder.listed.routes.len();
    counts.for_each(|declared| reader.builder.compare_count(declared, routes, "routes"));
    Ok(())
}
