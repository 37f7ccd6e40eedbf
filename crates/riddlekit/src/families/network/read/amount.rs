//! Numbers as spreadsheets write them: with either decimal mark, thousands, and currency signs.

use super::units::unit;
use super::{DecimalMark, ReadError, Reader};
use crate::base::number::MOST_DIGITS;
use crate::base::table::number::{Written, is_too_long, written};
pub use crate::base::table::number::{is_integer, is_number};
use crate::base::table::{Records, Separator};
use crate::base::text::quoted;
use crate::network::builder::Amount;
use crate::network::cost::Decimal;

/// The squares of coordinates up to this size can be added.
pub const LARGEST_COORDINATE: f64 = 1e100;

/// A number in one style, or `None` if it is none.
#[inline(always)]
pub fn parse(field: &str, mark: DecimalMark) -> Option<Amount> {
    let digit =
        |value: i64, byte: u8| byte.is_ascii_digit().then(|| value * 10 + i64::from(byte - b'0'));
    let small = |digits: &str| digits.bytes().try_fold(0, digit);
    if (1..=18).contains(&field.len()) {
        if let Some(whole) = small(field) {
            return Some(Amount::Small(whole, 0));
        }
        let parts = field.split_once(mark.symbol()).filter(|_| field.len() > 1);
        if let Some(amount) = parts.and_then(|(whole, part)| {
            Some(Amount::Small(part.bytes().try_fold(small(whole)?, digit)?, part.len() as u8))
        }) {
            return Some(amount);
        }
    }
    styled(field, mark)
}

fn styled(field: &str, mark: DecimalMark) -> Option<Amount> {
    let Written { digits, places, .. } = written(field, mark)?;
    Some(match (i64::try_from(&digits), u8::try_from(places)) {
        (Ok(0), _) => Amount::Small(0, 0),
        (Ok(digits), Ok(places)) => Amount::Small(digits, places),
        _ => Amount::Large(Decimal { digits, places }),
    })
}

/// The nearest double, within a range whose squares can be added.
pub fn coordinate(field: &str, mark: DecimalMark) -> Option<f64> {
    let value = match field.parse().ok().filter(|_| mark == DecimalMark::Point) {
        Some(value) => value,
        None => match parse(field.trim_end_matches('°'), mark)? {
            Amount::Small(digits, places) => format!("{digits}e-{places}").parse().ok()?,
            Amount::Large(Decimal { digits, places }) => {
                format!("{digits}e-{places}").parse().ok()?
            }
        },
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
    reader: &Reader,
    mut records: Records,
    is_numeric: impl Fn(usize) -> bool,
) -> Result<DecimalMark, ReadError> {
    let (separator, has) = (records.separator, |byte| {
        memchr::memchr(byte, &reader.text.as_bytes()[records.at.min(records.end)..]).is_some()
    });
    let may_differ = match separator {
        Separator::Byte(b',') => has(b'"'),
        Separator::Byte(b';') => has(b',') || has(b'.'),
        _ => has(b','),
    };
    if reader.options.decimal.is_some() || !may_differ {
        return Ok(reader.options.decimal.unwrap_or(DecimalMark::Point));
    }
    let (mut fields, mut unclear) = (Vec::new(), None);
    for count in 0usize.. {
        if records.next(&mut fields)?.is_none() {
            break;
        }
        if count.is_multiple_of(1 << 14) {
            reader.meter.check()?;
        }
        for (_, &field) in fields
            .iter()
            .enumerate()
            .filter(|(index, field)| is_numeric(*index) && field.contains([',', '.']))
        {
            match [DecimalMark::Point, DecimalMark::Comma].map(|mark| parse(field, mark).is_some())
            {
                [true, false] => return Ok(DecimalMark::Point),
                [false, true] => return Ok(DecimalMark::Comma),
                // Where commas part the fields, and beside a dollar or pound sign, the point is usual.
                [true, true]
                    if separator == Separator::Byte(b',') || field.starts_with(['$', '£']) => {}
                [true, true] if separator == Separator::Byte(b';') || field.contains(',') => {
                    _ = unclear.get_or_insert(field)
                }
                _ => {}
            }
        }
    }
    unclear.map_or(Ok(DecimalMark::Point), |field| {
        reader.fault(field, format!("{} could have thousands or decimals, and no other number settles it: give --decimal point or --decimal comma", quoted(field)))
    })
}
