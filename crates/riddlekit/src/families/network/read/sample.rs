//! The first rows of a table, and the separator that makes most sense of them.

use std::cell::Cell;

use super::frame::is_known_header;
use crate::base::table::number::is_number;
use crate::base::table::{Records, Separator};

const MOST_ROWS: usize = 200;
const MOST_BYTES: usize = 1 << 18;

/// A line is cut into fields whole, and for each separator.
pub const MOST_LINE_BYTES: usize = 16 << 20;

/// The start of the first line that is too long.
pub fn long_line(mut text: &str) -> Option<&str> {
    loop {
        match memchr::memrchr2(b'\n', b'\r', text.as_bytes().get(..=MOST_LINE_BYTES)?) {
            Some(end) => text = &text[end + 1..],
            None => return Some(&text[..0]),
        }
    }
}

pub struct Row<'a> {
    pub fields: Vec<&'a str>,
    pub line: &'a str,
    /// The records from this one on.
    pub records: Records<'a>,
}

pub struct Sample<'a> {
    pub rows: Vec<Row<'a>>,
    pub separator: Separator,
    /// The records after the last row.
    pub rest: Records<'a>,
    /// Whether the text ran out under any separator that was tried, so that more of it could have
    /// given another sample.
    pub has_met_end: bool,
}

impl<'a> Sample<'a> {
    pub fn of(text: &'a str, reads_marked_lines: bool) -> Self {
        let has_met_end = Cell::new(false);
        let best = Self::best(text, |separator| {
            let sample =
                Self::of_records(Records { reads_marked_lines, ..Records::new(text, separator) });
            has_met_end.set(has_met_end.get() || sample.has_met_end);
            sample
        });
        Self { has_met_end: has_met_end.get(), ..best }
    }

    fn best(text: &str, separated_by: impl Fn(Separator) -> Self + Copy) -> Self {
        if let Some(stated) = Separator::stated_in(text) {
            return separated_by(stated);
        }
        // Among equals the last wins. Spaces are in titles and names too, so they need a clear lead.
        let score = |sample: &Self| (sample.numeric_rows(3), sample.numeric_rows(2));
        let delimited = Separator::DELIMITERS
            .into_iter()
            .map(separated_by)
            .max_by_key(|sample| (score(sample), sample.is_headed()))
            .expect("there are separators");
        let spaced = separated_by(Separator::Spaces);
        let (wide, narrow) = score(&delimited);
        let best = if score(&spaced) > (2 * wide, 2 * narrow) { spaced } else { delimited };
        if best.separator == Separator::Spaces && best.rows.iter().any(|row| row.fields.len() > 3) {
            let gaps = separated_by(Separator::Gaps);
            let is_route = |row: &&Row| matches!(row.fields[..], [_, to, cost] if !is_number(to) && is_number(cost));
            if gaps.rows.iter().filter(is_route).count() == best.numeric_rows(3) {
                return gaps;
            }
        }
        if best.numeric_rows(2) == 0 { separated_by(Self::commonest(text)) } else { best }
    }

    /// For a text with no numbers, so that its error is about the right fields.
    fn commonest(text: &str) -> Separator {
        let first = super::lines(text).next().unwrap_or_default();
        [b';', b',', b'\t']
            .into_iter()
            .find(|&byte| first.contains(char::from(byte)))
            .map_or(Separator::Spaces, Separator::Byte)
    }

    fn of_records(mut rest: Records<'a>) -> Self {
        let (separator, mut rows, mut fields) = (rest.separator, Vec::new(), Vec::new());
        while rows.len() < MOST_ROWS && (rest.at < MOST_BYTES || rows.len() < 4) {
            let records = rest.clone();
            let Ok(Some(line)) = rest.next(&mut fields) else {
                return Self { rows, separator, rest: records, has_met_end: true };
            };
            rows.push(Row { fields: std::mem::take(&mut fields), line, records });
        }
        Self { rows, separator, rest, has_met_end: false }
    }

    fn is_headed(&self) -> bool {
        self.rows.first().is_some_and(|row| row.fields.len() >= 2 && is_known_header(row))
    }

    fn numeric_rows(&self, least_fields: usize) -> usize {
        self.rows
            .iter()
            .filter(|row| {
                row.fields.len() >= least_fields && row.fields.iter().any(|field| is_number(field))
            })
            .count()
    }

    /// Whether the file has more rows than these.
    pub fn is_cut(&self) -> bool {
        self.rest.clone().next(&mut Vec::new()).is_ok_and(|line| line.is_some())
    }

    /// The records from a row on.
    pub fn records_from(&self, row: usize) -> Records<'a> {
        self.rows.get(row).map_or(&self.rest, |row| &row.records).clone()
    }
}
