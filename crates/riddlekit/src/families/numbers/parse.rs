//! Reading hands, single numbers and ranges.

use std::ops::{Range, RangeInclusive};

use super::puzzle::{MOST_NUMBERS, check_size};
use crate::base::text::{plain, quoted, span_in};
use crate::{InputError, Number};

/// The value of a card's letter, in either case.
pub(super) fn card(letter: char) -> Option<i64> {
    match letter.to_ascii_uppercase() {
        'A' => Some(1),
        'J' => Some(11),
        'Q' => Some(12),
        'K' => Some(13),
        _ => None,
    }
}

/// Reads an integer, a decimal, a fraction, or a card `A J Q K`.
pub fn parse_number(text: &str) -> Result<Number, InputError> {
    let mut letters = text.trim().chars().map(plain);
    match (letters.next().and_then(card), letters.next()) {
        (Some(value), None) => Ok(value.into()),
        _ => text.parse().map_err(|error: InputError| error.at(0..text.len())),
    }
}

/// Reads numbers parted by spaces or commas, with or without square brackets around them.
pub fn parse_hand(text: &str) -> Result<Vec<Number>, InputError> {
    // Rewards read a hand for every response, and nearly all are integers between spaces.
    let integers =
        text.split(' ').take(MOST_NUMBERS + 1).map(|field| field.parse::<i64>().map(Number::from));
    match integers.collect::<Result<Vec<_>, _>>() {
        Ok(hand) if hand.len() <= MOST_NUMBERS => Ok(hand),
        _ => read_hand(text, None),
    }
}

/// Reads a hand as [`parse_hand`] does, and refuses a number outside `range`.
pub fn parse_hand_within(
    text: &str,
    range: &RangeInclusive<i64>,
) -> Result<Vec<Number>, InputError> {
    read_hand(text, Some(range))
}

fn read_hand(text: &str, range: Option<&RangeInclusive<i64>>) -> Result<Vec<Number>, InputError> {
    let mut numbers = Vec::new();
    for span in fields(text) {
        let field = &text[span.clone()];
        if field.len() == 3
            && field.bytes().all(|byte| byte.is_ascii_digit())
            && field.starts_with('0')
            && text[..span.start].ends_with(',')
        {
            let message = "a comma parts two numbers: write thousands without one";
            return Err(InputError::new(message).at(span.start - 1..span.end));
        }
        let number = parse_number(field).map_err(|error| error.at(span.clone()))?;
        if let Some((&low, &high)) = range.map(|range| (range.start(), range.end()))
            && (number < low.into() || number > high.into())
        {
            let message = format!("{} is outside the range {low}..{high}", quoted(field));
            return Err(InputError::new(message).at(span));
        }
        numbers.push(number);
        check_size(numbers.len()).map_err(|error| error.at(span))?;
    }
    check_size(numbers.len())?;
    Ok(numbers)
}

fn fields(text: &str) -> impl Iterator<Item = Range<usize>> {
    let parts = |symbol: char| plain(symbol) == ',' || plain(symbol).is_ascii_whitespace();
    let list = text.trim_matches(parts);
    let list = (list.strip_prefix(|symbol| plain(symbol) == '['))
        .and_then(|rest| rest.strip_suffix(|symbol| plain(symbol) == ']'))
        .unwrap_or(list);
    list.split(parts).filter(|field| !field.is_empty()).map(move |field| span_in(text, field))
}

/// Reads a range of integers with both ends included, such as `1..13`, `A..K` or just `24`.
pub fn parse_range(text: &str) -> Result<RangeInclusive<i64>, InputError> {
    let fault = |message: String| InputError::new(message).at(0..text.len());
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str| {
        parse_number(end).ok().and_then(|number| number.to_i64()).ok_or_else(|| {
            fault(format!("{} is not a range of 64-bit integers, such as 1..13", quoted(text)))
        })
    };
    let (low, high) = (end(low)?, end(high.strip_prefix('=').unwrap_or(high))?);
    if low > high {
        return Err(fault(format!("the range {low}..{high} is empty: put the lower end first")));
    }
    Ok(low..=high)
}
