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
use crate::network::short::short_whole;

/// The squares of coordinates up to this size can be added.
pub const LARGEST_COORDINATE: f64 = 1e100;

/// Reads costs, which must all be in one currency.
#[derive(Clone, Copy)]
pub struct Costs {
    mark: DecimalMark,
    pub currency: Option<&'static str>,
    /// Whether a cost with a point is refused, and whether one with a comma is.
    refuses_point: bool,
    refuses_comma: bool,
}

impl Costs {
    pub fn new(mark: DecimalMark) -> Self {
        Self { mark, currency: None, refuses_point: false, refuses_comma: false }
    }

    /// For a file whose head shows no decimal mark. It refuses each cost that could lead [`mark_of`]
    /// to anything but a point, had that seen the whole file.
    pub fn of_unknown_mark(separator: Separator) -> Self {
        Self {
            refuses_point: matches!(separator, Separator::Byte(b';' | b'\t' | b'|')),
            refuses_comma: separator != Separator::Byte(b','),
            ..Self::new(DecimalMark::Point)
        }
    }

    /// The cost, or `None` if there is an [objection](Self::objection) to it.
    #[inline(always)]
    pub fn read(&mut self, field: &str) -> Option<Amount> {
        match short_whole(field.as_bytes()) {
            Some(whole) => Some(Amount::Small(whole.into(), 0)),
            None => self.plain(field).or_else(|| self.styled(field)),
        }
    }

    /// Up to 18 digits after any zeros, perhaps with a minus and a decimal mark.
    #[inline(always)]
    fn plain(&self, field: &str) -> Option<Amount> {
        const MOST_BYTES: usize = 24;
        let size = field.strip_prefix('-').unwrap_or(field).as_bytes();
        if size.len() > MOST_BYTES {
            return None;
        }
        let (mut digits, mut places) = (0, None);
        for (at, &byte) in size.iter().enumerate() {
            if byte.is_ascii_digit() && digits < 10i64.pow(17) {
                digits = 10 * digits + i64::from(byte - b'0');
            } else if char::from(byte) == self.mark.symbol() && places.is_none() {
                places = Some((size.len() - at - 1) as u8);
            } else {
                return None;
            }
        }
        let has_digits = size.len() > usize::from(places.is_some());
        if !has_digits || self.refuses_point && places.is_some() {
            return None;
        }
        let places = places.filter(|_| digits != 0);
        Some(Amount::Small(
            if size.len() < field.len() { -digits } else { digits },
            places.unwrap_or(0),
        ))
    }

    #[inline(never)]
    fn styled(&mut self, field: &str) -> Option<Amount> {
        if self.refuses_point && field.contains('.') || self.refuses_comma && field.contains(',') {
            return None;
        }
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
    records: Records,
    is_numeric: impl Fn(usize) -> bool,
) -> Result<DecimalMark, ReadError> {
    Ok(settled_mark(reader, records, is_numeric)?.unwrap_or(DecimalMark::Point))
}

/// The same, but `None` if no number shows the mark, and none needs it.
pub fn settled_mark(
    reader: &mut Reader,
    mut records: Records,
    is_numeric: impl Fn(usize) -> bool,
) -> Result<Option<DecimalMark>, ReadError> {
    if let Some(stated) = reader.options.decimal {
        return Ok(Some(stated));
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
                    return Ok(Some(mark));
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
        return Ok(None);
    };
    let message = format!(
        "{} could have thousands or decimals, and no other number settles it",
        quoted(field)
    );
    let error = reader.error(field, message).give_as("decimal", DecimalMark::Point);
    Err(error.give_as("decimal", DecimalMark::Comma).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn the_short_cuts_read_a_cost_as_the_full_reader_does() {
        let parts = ["0", "1", "9", "00", "25", "987", "99999999", ".", ",", "-", "/", ":", "é"];
        let mut random = Random::new(1);
        for _ in 0..50_000 {
            let field: String = (0..random.below(6)).map(|_| parts[random.below(13)]).collect();
            let mut costs = Costs::new(DecimalMark::BOTH[random.below(2)]);
            let (quick, full) = (costs.read(&field), costs.styled(&field));
            assert_eq!(format!("{quick:?}"), format!("{full:?}"), "{field}");
        }
    }
}
