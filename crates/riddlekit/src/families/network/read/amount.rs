//! Costs and coordinates, in the style of their table.

use super::units::unit;
use super::{DecimalMark, PACE, ReadError, Reader};
use crate::base::number::MOST_DIGITS;
use crate::base::table::number::{
    Evidence, Written, evidence, is_integer, is_number, is_too_long, written,
};
use crate::base::table::{Records, Separator};
use crate::base::text::quoted;
use crate::network::builder::Amount;
use crate::network::cost::Decimal;

/// The squares of coordinates up to this size can be added.
pub const LARGEST_COORDINATE: f64 = 1e100;

/// Reads costs, which must all be in one currency.
#[derive(Clone, Copy)]
pub struct Costs {
    mark: DecimalMark,
    pub currency: Option<&'static str>,
}

impl Costs {
    pub fn new(mark: DecimalMark) -> Self {
        Self { mark, currency: None }
    }

    /// The cost, or `None` if there is an [objection](Self::objection) to it.
    #[inline(always)]
    pub fn read(&mut self, field: &str) -> Option<Amount> {
        let digit = |value: i64, byte: u8| {
            byte.is_ascii_digit().then(|| value * 10 + i64::from(byte - b'0'))
        };
        let small = |digits: &str| digits.bytes().try_fold(0, digit);
        if (1..=18).contains(&field.len()) {
            if let Some(whole) = small(field) {
                return Some(Amount::Small(whole, 0));
            }
            let parts = field.split_once(self.mark.symbol()).filter(|_| field.len() > 1);
            if let Some(amount) = parts.and_then(|(whole, part)| {
                Some(Amount::Small(part.bytes().try_fold(small(whole)?, digit)?, part.len() as u8))
            }) {
                return Some(amount);
            }
        }
        self.styled(field)
    }

    #[inline(never)]
    fn styled(&mut self, field: &str) -> Option<Amount> {
        let Written { digits, places, currency } = written(field, self.mark)?;
        if currency.is_some_and(|own| *self.currency.get_or_insert(own) != own) {
            return None;
        }
        Some(match (i64::try_from(&digits), u8::try_from(places)) {
            (Ok(0), _) => Amount::Small(0, 0),
            (Ok(digits), Ok(places)) => Amount::Small(digits, places),
            _ => Amount::Large(Decimal { digits, places }),
        })
    }

    pub fn objection(&self, field: &str) -> String {
        match written(field, self.mark).and_then(|number| number.currency).zip(self.currency) {
            Some((own, usual)) => {
                format!("this cost is in {own}, and others in {usual}: give all in one currency")
            }
            None => not_a_number(field, self.mark),
        }
    }
}

/// A number in one style, or `None` if it is none.
pub fn parse(field: &str, mark: DecimalMark) -> Option<Amount> {
    Costs::new(mark).read(field)
}

/// The nearest double, within a range whose squares can be added.
pub fn coordinate(field: &str, mark: DecimalMark) -> Option<f64> {
    let value = match field.parse().ok().filter(|_| mark == DecimalMark::Point) {
        Some(value) => value,
        None => {
            let Written { digits, places, .. } = written(field.trim_end_matches('°'), mark)?;
            format!("{digits}e-{places}").parse().ok()?
        }
    };
    Some(value).filter(|value: &f64| value.abs() <= LARGEST_COORDINATE)
}

pub fn not_a_number(field: &str, mark: DecimalMark) -> String {
    match field {
        "" => "a number is missing".to_owned(),
        _ if is_too_long(field) => format!("{} has more than {MOST_DIGITS} digits", quoted(field)),
        _ if is_number(field) => {
            format!("{} is not a number with a decimal {mark}, as the others are", quoted(field))
        }
        _ if has_unit(field) => {
            format!("{} is not a number: its unit goes in a column of its own", quoted(field))
        }
        _ => format!("{} is not a number", quoted(field)),
    }
}

fn has_unit(field: &str) -> bool {
    let number = field.trim_end_matches(char::is_alphabetic);
    unit(&field[number.len()..]).is_some() && is_number(number)
}

/// The decimal mark of the fields that `is_numeric` picks by their index: that of the first number
/// which can be read in only one way.
pub fn mark_of(
    reader: &mut Reader,
    mut records: Records,
    is_numeric: impl Fn(usize) -> bool,
) -> Result<DecimalMark, ReadError> {
    if let Some(stated) = reader.options.decimal {
        return Ok(stated);
    }
    let (separator, body) =
        (records.separator, &reader.text.as_bytes()[records.at.min(records.end)..]);
    let has = |byte| memchr::memchr(byte, body).is_some();
    let may_differ = match separator {
        Separator::Byte(b',') => has(b'"'),
        Separator::Byte(b';') => has(b',') || has(b'.'),
        _ => has(b','),
    };
    let (mut fields, mut ambiguous) = (Vec::new(), None);
    // `1.252` among numbers such as `987` is how a spreadsheet may write thousands, between any separators.
    let (mut pointed, mut has_whole) = (None, false);
    let may_group = matches!(separator, Separator::Byte(b'\t' | b'|'));
    for count in 1usize.. {
        let is_open = may_differ || may_group && (count < 200 || pointed.is_some() && has_whole);
        if !is_open || records.next(&mut fields)?.is_none() {
            break;
        }
        if count.is_multiple_of(PACE) {
            reader.meter.check()?;
        }
        for (_, &field) in fields.iter().enumerate().filter(|(index, _)| is_numeric(*index)) {
            match evidence(field, separator) {
                Evidence::Settles(mark) => {
                    if mark == DecimalMark::Comma {
                        reader.note("numbers have a decimal comma");
                    }
                    return Ok(mark);
                }
                Evidence::Ambiguous => _ = ambiguous.get_or_insert(field),
                Evidence::None if !may_group => {}
                Evidence::None if is_integer(field) => has_whole |= field != "0",
                Evidence::None
                    if field.contains('.')
                        && !field.starts_with(['$', '£'])
                        && is_number(field) =>
                {
                    _ = pointed.get_or_insert(field)
                }
                Evidence::None => {}
            }
        }
    }
    let Some(field) = ambiguous.or(pointed.filter(|_| has_whole)) else {
        return Ok(DecimalMark::Point);
    };
    let message = format!(
        "{} could have thousands or decimals, and no other number settles it",
        quoted(field)
    );
    let error = reader.error(field, message).give_as("decimal", DecimalMark::Point);
    Err(error.give_as("decimal", DecimalMark::Comma).into())
}
