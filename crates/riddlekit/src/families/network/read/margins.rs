//! Lines that look like data and may be none: those that start as comments do, and a last row of totals.

use rayon::prelude::*;

use super::frame::is_known_header;
use super::long::needs_whole_text;
use super::sample::Sample;
use super::units::unit;
use super::{Format, HashLines, ReadError, Reader, lines};
use crate::base::table::number::is_number;
use crate::base::table::{CELL_ERRORS, Heading, Records, Separator, is_marked, is_total};
use crate::base::text::{quoted, span_in};

/// How much of a long file's end is searched for its last row.
const TAIL_BYTES: u64 = 1 << 16;

/// The sample of a table, with the marked lines if they are data, and without its totals.
pub fn sample<'a>(reader: &mut Reader<'a>) -> Result<Sample<'a>, ReadError> {
    let mut sample = Sample::of(reader.text, false);
    let reads_marked_lines = match reader.options.hash {
        Some(stated) => stated == HashLines::Names,
        None => has_marked_names(reader, &sample)?,
    };
    let mut has_met_end = sample.has_met_end;
    if reads_marked_lines {
        sample = Sample::of(reader.text, true);
        has_met_end |= sample.has_met_end;
    }
    if let Some(file) = reader.long {
        let rest = file.rest();
        let tail = rest.start.max(rest.end.saturating_sub(TAIL_BYTES))..rest.end;
        let ends_in_data = |tail: &str| {
            last_row(tail).is_some_and(|line| label_of_totals(line, sample.separator).is_none())
        };
        if has_met_end || !sample.is_cut() || file.with_lines(tail, ends_in_data) != Some(true) {
            return Err(needs_whole_text());
        }
    } else if let Some(totals) = totals(reader.text, &sample) {
        // With only headings above it, there is nothing that it could sum up.
        if matches!(&sample.rows[..], [headings, _] if is_known_header(headings)) {
            return match reader.options.format {
                Some(_) => Ok(sample),
                None => Err(doubtful_totals(reader, totals)),
            };
        }
        reader.note(format!("line {} is totals, and is left out", reader.line_of(totals)));
        let text = &reader.text[..span_in(reader.text, totals).start];
        sample = Sample::of(text, reads_marked_lines);
    }
    Ok(sample)
}

/// The refusal of a row that could be totals or a route.
pub fn doubtful_totals(reader: &Reader, row: &str) -> ReadError {
    let message = "this row could be totals: take it out, unless it is a route";
    reader.error(row, message).give_as("format", Format::Routes).into()
}

fn fields_of(line: &str, separator: Separator) -> Vec<&str> {
    let mut fields = Vec::new();
    let is_whole = Records::new(line, separator).next(&mut fields).is_ok();
    if is_whole { fields } else { Vec::new() }
}

fn has_mark(piece: &[u8]) -> bool {
    memchr::memchr3(b'#', b'%', b'/', piece).is_some()
}

/// What follows the mark of a line that starts as a comment does, if that could be a row.
fn marked_row<'t>(line: &'t str, sample: &Sample) -> Option<&'t str> {
    let is_error = || CELL_ERRORS.iter().any(|error| line.starts_with(error));
    if !is_marked(line) || is_error() {
        return None;
    }
    let rest = line.trim_start_matches(['#', '%', '/']);
    if !rest.starts_with(|symbol: char| symbol.is_alphanumeric() || symbol.is_whitespace()) {
        return None;
    }
    let fields = fields_of(rest, sample.separator);
    let usual = sample.rows.last().map_or(3, |row| row.fields.len());
    let is_wide = match sample.separator {
        Separator::Byte(_) => fields.len() >= usual.clamp(2, 3),
        _ => fields.len() == usual,
    };
    (is_wide && fields.iter().skip(1).any(|field| is_number(field))).then_some(rest)
}

/// Whether some lines have one that could be a comment or a row.
pub fn has_marked_row(text: &str, sample: &Sample) -> bool {
    has_mark(text.as_bytes()) && lines(text).any(|line| marked_row(line, sample).is_some())
}

/// Whether lines such as `#A,B,5` are rows. They are if the name is used elsewhere, or is one such as
/// `#1` among names. Otherwise they could as well be rows that somebody has commented out.
fn has_marked_names(reader: &mut Reader, sample: &Sample) -> Result<bool, ReadError> {
    let (text, separator) = (reader.text, sample.separator);
    if !text.as_bytes().par_chunks(1 << 22).any(has_mark) {
        return Ok(false);
    }
    let mut commented = None;
    for line in lines(text).filter(|line| is_marked(line)) {
        reader.meter.check()?;
        let Some(rest) = marked_row(line, sample) else { continue };
        if rest.starts_with(char::is_whitespace) {
            commented.get_or_insert(line);
            continue;
        }
        let name = &line[..span_in(line, fields_of(rest, separator)[0]).end];
        let is_used = text.match_indices(name).any(|(at, _)| {
            !text[..at].trim_end_matches(' ').ends_with(['\n', '\r'])
                && at > 0
                && !text[at + name.len()..].starts_with(char::is_alphanumeric)
        });
        let is_numbered = matches!(separator, Separator::Byte(_))
            && rest.starts_with(|symbol: char| symbol.is_ascii_digit())
            && !sample.rows.iter().any(|row| is_number(row.fields[0]));
        if is_used || is_numbered {
            reader.note(format!("{} is a name, and starts no comment", quoted(name)));
            return Ok(true);
        }
        let error =
            reader.error(line, format!("{} could be a name, or start a comment", quoted(name)));
        return Err(error
            .give_as("hash", HashLines::Names)
            .give_as("hash", HashLines::Comments)
            .into());
    }
    if let Some(line) = commented {
        reader.note(format!("line {} is a comment", reader.line_of(line)));
    }
    Ok(false)
}

fn last_row(text: &str) -> Option<&str> {
    let is_filled = |line: &&str| {
        line.contains(char::is_alphanumeric) && !is_marked(line) && !line.starts_with("```")
    };
    text.rsplit(['\n', '\r']).find(is_filled)
}

/// The label of a line that reads as totals do: `Total,,494`, `Total cost 494`, `Mean,3.5,2`.
fn label_of_totals(line: &str, separator: Separator) -> Option<&str> {
    let fields = fields_of(line, separator);
    let mut words = fields
        .iter()
        .filter(|field| !is_number(field))
        .flat_map(|field| field.split_whitespace())
        .filter(|word| word.contains(char::is_alphabetic));
    let is_any =
        |word: &str, known: &[&str]| known.iter().any(|known| word.eq_ignore_ascii_case(known));
    let is_sum = |word: &str| is_total(word) || is_any(word, &["grand", "mean", "average"]);
    let is_filler = |word: &str| {
        is_sum(word)
            || word.len() > 1 && unit(word).is_some()
            || Heading::of(word).is_some_and(Heading::is_measure)
            || is_any(word, &["all", "route", "routes", "of"])
    };
    let label = words.next().filter(|label| is_sum(label))?;
    // A cell that comes before the label, and is no number or dash, names a place.
    let is_blank =
        |field: &&&str| is_number(field) || field.trim_matches(['-', '–', '—']).is_empty();
    fields.iter().find(|field| !is_blank(field)).filter(|field| field.contains(label))?;
    words.all(is_filler).then_some(label)
}

/// The last line, if it sums up the others.
fn totals<'a>(text: &'a str, sample: &Sample) -> Option<&'a str> {
    let line = last_row(text)?;
    let label = label_of_totals(line, sample.separator)?;
    // A place may be called Total. Then an earlier row of data has it too.
    let mut earlier = sample.rows.iter().filter(|row| row.line.as_ptr() < line.as_ptr()).peekable();
    let is_first = earlier.peek().is_none();
    let is_place = earlier
        .skip(1)
        .any(|row| row.fields.contains(&label) && row.fields.iter().any(|field| is_number(field)));
    (!is_first && !is_place).then_some(line)
}
