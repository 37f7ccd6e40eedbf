//! A table with headings, and the rows under them.

use std::borrow::Cow;
use std::io::BufRead;

use super::number::{self, DecimalMark, Evidence, is_integer, is_number};
use super::{Heading, LINE_BREAK_IN_CELL, Records, Separator, is_marked, is_total};
use crate::InputError;
use crate::base::text::{line_after, quoted, span_in};

/// How many rows may stand above the headings.
pub const MOST_TITLES: usize = 20;

/// How many rows are looked at for row numbers and for the decimal mark.
const SAMPLED_ROWS: usize = 1000;

const CHUNK_BYTES: usize = 1 << 20;
const MOST_ROW_BYTES: usize = 16 << 20;

/// For a table of one column, whose lines are not cut at all.
const NO_SEPARATOR: Separator = Separator::Byte(0xFF);

/// A row that is not blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line that it starts on, counted from 1 with blank lines.
    pub line: usize,
    /// One for each heading, without quotes and outer spaces.
    pub cells: Vec<String>,
}

/// How a table writes its numbers.
#[derive(Clone, Copy, Debug)]
pub struct NumberStyle {
    separator: Separator,
    mark: Option<DecimalMark>,
}

impl NumberStyle {
    /// A cell that holds one number, without thousands marks and with a decimal point. Any other
    /// cell stays as it is. It is an error if the number has two readings, as `1.252` has in a file
    /// with semicolons where no other number shows the decimal mark.
    pub fn plain<'a>(&self, cell: &'a str) -> Result<Cow<'a, str>, InputError> {
        let mark = match (number::evidence(cell, self.separator), self.mark) {
            (Evidence::Settles(mark), _) | (_, Some(mark)) => mark,
            (Evidence::None, None) => DecimalMark::Point,
            (Evidence::Ambiguous, None) => {
                let advice = "write it with no thousands mark, or with a fourth decimal";
                let cell = quoted(cell);
                return Err(InputError::new(format!(
                    "{cell} could have thousands or decimals: {advice}"
                )));
            }
        };
        let is_styled = !is_integer(cell) && !cell.starts_with('(');
        let Some(written) = is_styled.then(|| number::written(cell, mark)).flatten() else {
            return Ok(cell.into());
        };
        let (digits, places) = (written.digits.to_string(), written.places as usize);
        let (sign, size) = digits.split_at(usize::from(digits.starts_with('-')));
        let padded = format!("{size:0>width$}", width = places + 1);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        Ok(format!("{sign}{whole}{}{fraction}", if places == 0 { "" } else { "." }).into())
    }
}

/// The rows under a row of headings, read as they are needed.
///
/// It passes over a `sep=` line, titles, blank rows, comments, repeated headings and a last row of
/// totals. A row that is at fault is an error with its line, and the rows after it still come.
pub struct Table<R> {
    input: Input<R>,
    headings: Vec<String>,
    heading_line: usize,
    style: NumberStyle,
    /// The row after one that may be the totals.
    ahead: Option<Result<Row, InputError>>,
    totals_line: Option<usize>,
}

/// The part of a source that is at hand.
struct Input<R> {
    source: Option<R>,
    text: String,
    at: usize,
    /// The line that `at` is on.
    line: usize,
}

impl<R: BufRead> Input<R> {
    /// Drops what has been used, and at least doubles the rest.
    fn read_more(&mut self) -> Result<(), InputError> {
        let Some(mut source) = self.source.take() else { return Ok(()) };
        self.text.drain(..std::mem::take(&mut self.at));
        let (wanted, mut bytes) = (CHUNK_BYTES.max(self.text.len()), Vec::new());
        loop {
            let more = source.fill_buf().map_err(|error| InputError::new(error.to_string()))?;
            // It stops before a character, and not between the halves of a line end.
            let is_boundary = |&byte: &u8| byte & 0xC0 != 0x80 && byte != b'\n';
            let beyond = more.get(wanted.saturating_sub(bytes.len())..).unwrap_or_default();
            let stop = beyond.iter().position(is_boundary).or(beyond.len().checked_sub(wanted));
            let count = stop.map_or(more.len(), |stop| more.len() - beyond.len() + stop);
            let is_finished = more.is_empty();
            bytes.extend_from_slice(&more[..count]);
            source.consume(count);
            if is_finished || stop.is_some() || bytes.len() > 2 * wanted {
                self.source = (!is_finished).then_some(source);
                self.text += &String::from_utf8_lossy(&bytes);
                return Ok(());
            }
        }
    }

    fn advance_to(&mut self, at: usize) {
        let at = at.min(self.text.len());
        let at =
            at + usize::from(self.text[..at].ends_with('\r') && self.text[at..].starts_with('\n'));
        self.line += line_after(&self.text[self.at..at]) - 1;
        self.at = at;
    }
}

/// A row that could be the headings.
struct Candidate<'a> {
    cells: Vec<&'a str>,
    line: &'a str,
    /// The records after it.
    below: Records<'a>,
}

impl Candidate<'_> {
    /// A title may be a known word too, but the headings have more of them, or more cells.
    fn merit(&self) -> (usize, usize, usize) {
        let known = self.cells.iter().filter_map(|cell| Heading::of(cell)).count();
        (known, self.cells.len(), self.below.width)
    }
}

fn heading_row<'a>(text: &'a str, is_wanted: &dyn Fn(&[&str]) -> bool) -> Option<Candidate<'a>> {
    let mut best: Option<Candidate> = None;
    let stated = Separator::stated_in(text).map(|separator| vec![separator]);
    let usual = || Separator::DELIMITERS.into_iter().chain([Separator::Spaces]).collect();
    for separator in stated.unwrap_or_else(usual) {
        let (mut below, mut cells) = (Records::new(text, separator), Vec::new());
        let mut is_found = false;
        for _ in 0..=MOST_TITLES {
            let Ok(Some(line)) = below.next(&mut cells) else { break };
            if is_found && cells.iter().any(|cell| cell.starts_with(char::is_numeric)) {
                break;
            }
            // Only R separates headings by spaces, and it quotes them.
            if (separator != Separator::Spaces || line.starts_with('"')) && is_wanted(&cells) {
                is_found = true;
                let candidate = Candidate { cells: cells.clone(), line, below: below.clone() };
                if best.as_ref().is_none_or(|best| candidate.merit() > best.merit()) {
                    best = Some(candidate);
                }
            }
        }
    }
    best
}

impl<R: BufRead> Table<R> {
    /// Finds the row whose cells pass a test, or `None` if none of the first rows does. The source is
    /// UTF-8: a `TextStream`, or the bytes of a text.
    pub fn headed_by(
        source: R,
        is_wanted: impl Fn(&[&str]) -> bool,
    ) -> Result<Option<Self>, InputError> {
        let mut input = Input { source: Some(source), text: String::new(), at: 0, line: 1 };
        input.read_more()?;
        let Some(Candidate { cells, line, mut below }) = heading_row(&input.text, &is_wanted)
        else {
            return Ok(None);
        };
        let mut headings: Vec<String> = cells.iter().map(|cell| unquoted(cell)).collect();
        headings.resize(below.width.max(cells.len()), String::new());
        let (heading_line, start) =
            (line_after(&input.text[..span_in(&input.text, line).start]), below.at);
        let sample = sample(below.clone());
        // R writes no heading over its row numbers.
        let is_numbered = |row: &Vec<&str>| row.len() == headings.len() + 1 && is_integer(row[0]);
        if line.starts_with('"') && !sample.is_empty() && sample.iter().take(20).all(is_numbered) {
            headings.insert(0, String::new());
        } else if headings.len() == 1 {
            below.separator = NO_SEPARATOR;
        }
        let style = NumberStyle {
            separator: below.separator,
            mark: decimal_mark(&sample, &headings, below.separator),
        };
        input.advance_to(start);
        Ok(Some(Self { input, headings, heading_line, style, ahead: None, totals_line: None }))
    }

    /// The headings as they were written. Row numbers from pandas or R have an empty one.
    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// The line that the headings are on.
    pub fn heading_line(&self) -> usize {
        self.heading_line
    }

    /// How to read the cells that hold one number.
    pub fn number_style(&self) -> NumberStyle {
        self.style
    }

    /// Says what was passed over, once the last row has been read.
    pub fn note(&self) -> Option<String> {
        self.totals_line.map(|line| format!("line {line} is read as totals, and left out"))
    }

    /// The next record, whatever it holds.
    fn record(&mut self) -> Result<Option<Row>, InputError> {
        loop {
            let input = &mut self.input;
            let mut records = Records::new(&input.text, self.style.separator);
            records.at = input.at.max(records.at);
            records.reads_marked_lines = true;
            let mut cells = Vec::new();
            let read = records.next(&mut cells);
            let is_whole = matches!(read, Ok(Some(_))) && records.at < input.text.len();
            let start = match &read {
                Ok(Some(line)) => span_in(&input.text, line).start,
                Ok(None) => input.text.rfind(['\n', '\r']).unwrap_or(0).max(input.at),
                Err(_) => input.at,
            };
            let has_room = input.text.len() - start < MOST_ROW_BYTES;
            if !is_whole && input.source.is_some() && has_room {
                if matches!(read, Ok(None)) {
                    input.advance_to(start);
                }
                input.read_more()?;
                continue;
            }
            let line_at = |at: usize| input.line + line_after(&input.text[input.at..at]) - 1;
            match read {
                Err(error) => {
                    let quote = error.span().map_or(start, |span| span.start);
                    let error = InputError::new(error.message()).on_line(line_at(quote));
                    let length = input.text[quote..].find(['\n', '\r']);
                    input.advance_to(length.map_or(usize::MAX, |length| quote + length));
                    return Err(error);
                }
                _ if !is_whole && input.source.take().is_some() => {
                    let message = format!("the row is longer than {} MB", MOST_ROW_BYTES >> 20);
                    let error = InputError::new(message).on_line(line_at(start));
                    input.advance_to(usize::MAX);
                    return Err(error);
                }
                Ok(None) => return Ok(None),
                Ok(Some(line)) => {
                    // A line that starts with `#` is a row if it is as wide as the table.
                    let is_comment = is_marked(line) && records.width < self.headings.len().max(2);
                    let cells = cells.iter().map(|cell| unquoted(cell)).collect();
                    let (row, end) = (Row { line: line_at(start), cells }, records.at);
                    input.advance_to(end);
                    if !is_comment {
                        return Ok(Some(row));
                    }
                }
            }
        }
    }

    fn row(&mut self) -> Result<Option<Row>, InputError> {
        while let Some(mut row) = self.record()? {
            if row.cells.len() > self.headings.len() {
                row.cells = with_lists_whole(row.cells);
            }
            if row.cells.len() > self.headings.len() {
                let message = "it has more cells than the heading: put a list in quotation marks";
                return Err(InputError::new(message).on_line(row.line));
            }
            row.cells.resize(self.headings.len(), String::new());
            if row.cells != self.headings {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

impl<R: BufRead> Iterator for Table<R> {
    type Item = Result<Row, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.ahead.take().or_else(|| self.row().transpose())?;
        if let Some(totals) = row.as_ref().ok().filter(|row| is_totals(&row.cells)) {
            self.ahead = self.row().transpose();
            if self.ahead.is_none() {
                self.totals_line = Some(totals.line);
                return None;
            }
        }
        Some(row)
    }
}

/// Whether a row has a label such as `Total`, and then only numbers.
fn is_totals(cells: &[String]) -> bool {
    let mut filled = cells.iter().filter(|cell| !cell.is_empty()).peekable();
    filled.next().is_some_and(|label| is_total(label))
        && filled.peek().is_some()
        && filled.all(|cell| is_number(cell.trim_end_matches('%')))
}

fn sample(mut records: Records<'_>) -> Vec<Vec<&str>> {
    let next = || {
        let mut cells = Vec::new();
        records.next(&mut cells).ok().flatten().map(|_| cells)
    };
    std::iter::from_fn(next).take(SAMPLED_ROWS).collect()
}

/// The mark that the numbers of a sample agree on. A hand such as `3,8` is no number.
fn decimal_mark(
    sample: &[Vec<&str>],
    headings: &[String],
    separator: Separator,
) -> Option<DecimalMark> {
    let may_be_number = |heading: &String| {
        !matches!(Heading::of(heading), Some(Heading::Numbers | Heading::Puzzle))
    };
    let counts: Vec<bool> = headings.iter().map(may_be_number).collect();
    let cells =
        sample.iter().flat_map(|row| row.iter().zip(&counts)).filter(|(_, counts)| **counts);
    let mut marks = cells.filter_map(|(cell, _)| match number::evidence(cell, separator) {
        Evidence::Settles(mark) => Some(mark),
        _ => None,
    });
    marks.next().filter(|&first| marks.all(|mark| mark == first))
}

pub(super) fn unquoted(cell: &str) -> String {
    if cell.contains(['"', '\r', '\u{2028}']) {
        cell.replace("\"\"", "\"").replace("\r\n", "\n").replace(LINE_BREAK_IN_CELL, "\n")
    } else {
        cell.to_owned()
    }
}

/// Joins the cells that a list such as `[1, 2, 3]` was cut into, for want of quotes.
fn with_lists_whole(cells: Vec<String>) -> Vec<String> {
    let (mut joined, mut is_open) = (Vec::<String>::new(), false);
    for cell in cells {
        let stays_open = (is_open || cell.starts_with('[')) && !cell.contains(']');
        match joined.last_mut().filter(|_| is_open) {
            Some(list) => *list += &format!(", {cell}"),
            None => joined.push(cell),
        }
        is_open = stays_open;
    }
    joined
}

/// The cells of a line that was typed under no headings, and so may have any separator. Commas
/// separate them only if nothing else does. A comment has none.
pub fn cells_of_line(line: &str) -> Result<Vec<String>, InputError> {
    let is_used = |separator: &Separator| {
        let is_separator = |byte| Separator::Byte(byte) == *separator;
        line.split('"').step_by(2).any(|unquoted| unquoted.bytes().any(is_separator))
    };
    let separator = Separator::DELIMITERS.into_iter().rfind(is_used).unwrap_or(NO_SEPARATOR);
    let mut cells = Vec::new();
    Records::new(line, separator).next(&mut cells)?;
    Ok(with_lists_whole(cells.iter().map(|cell| unquoted(cell)).collect()))
}
