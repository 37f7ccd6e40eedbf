//! The routes of one piece of a list, which one thread parses.

use std::borrow::Cow;
use std::ops::Range;

use super::style::Style;
use crate::base::table::{Records, Separator};
use crate::base::text::{quoted, span_in};
use crate::network::builder::{Amount, Listed};
use crate::network::index::{Index, UNKNOWN};
use crate::network::names::Names;
use crate::network::read::amount::Costs;
use crate::network::read::columns::RouteColumns;
use crate::network::read::{ReadError, fault, name};

/// How many names are gathered before they are looked up.
const LOOK_UP_AT: usize = 2048;

/// Few rows are shorter than this.
const USUAL_ROW_BYTES: usize = 16;

pub struct Piece {
    pub listed: Listed,
    /// The names of the ends that are [`UNKNOWN`], in order.
    new: Names,
    /// Where the text has the places of the rows that have nothing else.
    pub lone: Vec<Range<usize>>,
    /// The style, with the currency and the unit that the piece has shown.
    pub style: Style,
}

/// Routes as they are parsed. The last of them wait for their places, whose names are looked up together.
struct Gathered<'a> {
    index: &'a Index,
    listed: Listed,
    new: Names,
    /// Two for each route that waits.
    names: Vec<&'a str>,
    places: Vec<u32>,
}

impl<'a> Gathered<'a> {
    #[inline(always)]
    fn push(&mut self, [from, to]: [&'a str; 2], amount: Amount) {
        self.listed.push(UNKNOWN, UNKNOWN, amount);
        self.names.push(from);
        self.names.push(to);
        if self.names.len() >= LOOK_UP_AT {
            self.look_up();
        }
    }

    /// For fields that may not be names as they stand.
    fn push_fields(&mut self, ends: [&'a str; 2], amount: Amount) {
        match ends.map(name) {
            [Cow::Borrowed(from), Cow::Borrowed(to)] => self.push([from, to], amount),
            ends => {
                self.look_up();
                let [from, to] = ends.map(|end| {
                    self.index.find(&end).unwrap_or_else(|| {
                        self.new.push(&end);
                        UNKNOWN
                    })
                });
                self.listed.push(from, to, amount);
            }
        }
    }

    fn look_up(&mut self) {
        if self.names.is_empty() {
            return;
        }
        self.places.clear();
        self.index.find_all(&self.names, &mut self.places);
        let first = self.listed.routes.len() - self.names.len() / 2;
        for (route, ends) in self.listed.routes[first..].iter_mut().zip(self.places.chunks_exact(2))
        {
            (route.from, route.to) = (ends[0], ends[1]);
        }
        if self.places.contains(&UNKNOWN) {
            let unknown =
                self.names.iter().zip(&self.places).filter(|(_, place)| **place == UNKNOWN);
            unknown.for_each(|(name, _)| self.new.push(name));
        }
        self.names.clear();
    }

    /// Takes rows for as long as they are just two plain names and a cost, as most are.
    #[inline(never)]
    fn take_triples(&mut self, records: &mut Records<'a>, separator: u8, costs: &mut Costs) {
        let mut ahead = records.clone();
        while let Some([from, to, cost]) = ahead.next_triple(separator) {
            let Some(amount) = costs.read(cost) else { return };
            self.push([from, to], amount);
            records.at = ahead.at;
        }
    }
}

impl Piece {
    pub fn parse<'a>(
        mut records: Records<'a>,
        table: &RouteColumns,
        style: &Style,
        index: &'a Index,
    ) -> Result<Self, ReadError> {
        let (text, mut style, width) = (records.text, style.clone(), table.width.unwrap_or(3));
        let (listed, new, names, places) = Default::default();
        let mut gathered = Gathered { index, listed, new, names, places };
        gathered.listed.routes.reserve((records.end - records.at) / USUAL_ROW_BYTES);
        let has_triples = table.columns == [0, 1, 2] && width == 3 && style.is_plain();
        let between_triples = records.separator.usual_byte().filter(|_| has_triples);
        let (mut fields, mut lone) = (Vec::new(), Vec::new());
        loop {
            if let Some(separator) = between_triples {
                gathered.take_triples(&mut records, separator, &mut style.costs);
            }
            let Some(line) = records.next(&mut fields)? else { break };
            if fields.len() > width && table.width.is_some() {
                let message = format!(
                    "this line has {} fields, and the table has {width}; a name or number with a separator in it needs quotes",
                    fields.len(),
                );
                return Err(fault(text, line, message));
            }
            for row in fields.chunks(width) {
                let field = |role: usize| row.get(table.columns[role]).copied().unwrap_or("");
                let (from, to, cost) = (field(0), style.place(field(1)), field(2));
                if let Some(&after) = style.unit_column.and_then(|column| row.get(column)) {
                    style.objection(after).map_or(Ok(()), |why| Err(fault(text, after, why)))?;
                }
                match style.costs.read(cost).filter(|_| !from.is_empty() && !to.is_empty()) {
                    Some(amount) if records.was_plain => gathered.push([from, to], amount),
                    Some(amount) => gathered.push_fields([from, to], amount),
                    None if to.is_empty() && cost.is_empty() && is_padded(line, from, &records) => {
                        lone.push(span_in(text, from))
                    }
                    None => return Err(no_route(text, line, [from, to, cost], &style)),
                }
            }
        }
        gathered.look_up();
        Ok(Self { listed: gathered.listed, new: gathered.new, lone, style })
    }

    /// Adds the names that were new to the index, and gives their numbers to the routes.
    pub fn add_new_places(&mut self, index: &mut Index) {
        let ends = self.listed.routes.iter_mut().flat_map(|route| [&mut route.from, &mut route.to]);
        let unknown = ends.filter(|end| **end == UNKNOWN);
        index
            .add_all(self.new.iter())
            .into_iter()
            .zip(unknown)
            .for_each(|(place, end)| *end = place);
    }
}

#[cold]
fn no_route(text: &str, line: &str, [from, to, cost]: [&str; 3], style: &Style) -> ReadError {
    if from.is_empty() || to.is_empty() {
        fault(text, line, "a route needs two places and a cost")
    } else if cost.is_empty() {
        fault(text, line, format!("the route from {} to {} has no cost", quoted(from), quoted(to)))
    } else {
        fault(text, cost, style.costs.objection(cost))
    }
}

/// Whether a row gives a place and leaves the other cells blank, and is not just cut short.
fn is_padded(line: &str, place: &str, records: &Records) -> bool {
    let is_separator = |byte: &u8| records.separator == Separator::Byte(*byte);
    !place.is_empty() && line.bytes().filter(is_separator).count() >= 2
}
