//! Reading hands, single numbers and ranges.

use std::ops::RangeInclusive;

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

/// Reads an integer, a decimal, a fraction, or a card `A J Q K`. It refuses one such as `1.250`,
/// whose last 0 suggests that the point groups thousands.
pub fn parse_number(text: &str) -> Result<Number, InputError> {
    let number = listed_number(text)?;
    if text.is_ascii() && !text.contains('.') {
        return Ok(number);
    }
    let typed: String = text.trim().chars().map(plain).collect();
    if typed.ends_with('0') && groups_thousands(&typed, '.') {
        let whole = typed.replace('.', "");
        let message = format!("{} could be {whole} or {number}: write one of those", quoted(text));
        return Err(InputError::new(message).at(0..text.len()));
    }
    Ok(number)
}

/// Reads a number of a list that a program may have written, in which a point is a decimal point.
fn listed_number(text: &str) -> Result<Number, InputError> {
    let mut letters = text.trim().chars().map(plain);
    match (letters.next().and_then(card), letters.next()) {
        (Some(value), None) => Ok(value.into()),
        _ => text.parse().map_err(|error: InputError| error.at(0..text.len())),
    }
}

/// Reads numbers separated by spaces or commas, or a list or a tuple as Python prints it.
///
/// Outside square brackets it refuses a comma that could be part of a number, as in `1,250 5`.
pub fn parse_hand(text: &str) -> Result<Vec<Number>, InputError> {
    plain_integers(text).map_or_else(|| read_hand(text), Ok)
}

/// Reads a hand as [`parse_hand`] does, and its target if one follows `=` or an arrow.
///
/// ```
/// let (hand, target) = riddlekit::numbers::parse_puzzle("3 3 8 8 = 24")?;
/// assert_eq!((hand.len(), target), (4, Some(24.into())));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn parse_puzzle(text: &str) -> Result<(Vec<Number>, Option<Number>), InputError> {
    if let Some(hand) = plain_integers(text) {
        return Ok((hand, None));
    }
    let (hand, target) = split_target(text)?;
    Ok((parse_hand(hand)?, target))
}

/// The text of the hand, and the target.
fn split_target(text: &str) -> Result<(&str, Option<Number>), InputError> {
    let joints = ["=>", "==", "=", "＝", "->", "→"];
    let Some((hand, target)) = joints.iter().find_map(|joint| text.split_once(joint)) else {
        return Ok((text, None));
    };
    let target = target.trim_matches(is_separator);
    if target.is_empty() {
        return Err(InputError::new("the target is missing").at(hand.len()..text.len()));
    }
    let number =
        parse_number(unwrapped(target)).map_err(|error| error.at(span_in(text, target)))?;
    Ok((hand, Some(number)))
}

/// Rewards read a hand for every response, and nearly all are integers between spaces.
fn plain_integers(text: &str) -> Option<Vec<Number>> {
    let integer = |field: &str| match field.as_bytes() {
        [b'0', _, ..] => None,
        _ => field.parse::<i64>().ok().map(Number::from),
    };
    let hand: Vec<_> =
        text.split(' ').take(MOST_NUMBERS + 1).map(integer).collect::<Option<_>>()?;
    (hand.len() <= MOST_NUMBERS).then_some(hand)
}

fn read_hand(text: &str) -> Result<Vec<Number>, InputError> {
    let whole = text.trim_matches(is_separator);
    let whole = unquoted(whole).filter(|inner| !inner.contains(QUOTES)).unwrap_or(whole);
    let bracketed = between(whole, '[', ']');
    let list = bracketed.or_else(|| between(whole, '(', ')')).unwrap_or(whole);
    if bracketed.is_none() {
        refuse_comma_in_number(text, list)?;
    }
    let read = if bracketed.is_some() { listed_number } else { parse_number };
    let mut numbers = Vec::new();
    let mut previous = None;
    for field in list.split(is_separator).filter(|field| !field.is_empty()) {
        let span = span_in(text, field);
        if let Some(previous) = previous.replace(field) {
            refuse_split_number(text, previous, field)?;
        }
        let number = read(unwrapped(field)).map_err(|error| error.at(span.clone()))?;
        numbers.push(number);
        check_size(numbers.len()).map_err(|error| error.at(span))?;
    }
    check_size(numbers.len())?;
    Ok(numbers)
}

const QUOTES: [char; 2] = ['\'', '"'];

/// The spaces that typesetters and spreadsheets put between thousands.
const GROUPING_SPACES: [char; 4] = ['\u{A0}', '\u{2007}', '\u{2009}', '\u{202F}'];

fn is_separator(symbol: char) -> bool {
    plain(symbol) == ',' || plain(symbol).is_ascii_whitespace()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn between(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(|symbol| plain(symbol) == open)?.strip_suffix(|symbol| plain(symbol) == close)
}

fn unquoted(text: &str) -> Option<&str> {
    QUOTES.into_iter().find_map(|quote| between(text, quote, quote))
}

/// A number without what Python prints around it, as in `'3'` and `np.int64(3)`.
fn unwrapped(field: &str) -> &str {
    let from_numpy = || field.strip_prefix("np.")?.split_once('(')?.1.strip_suffix(')');
    unquoted(field).or_else(from_numpy).unwrap_or(field)
}

/// Whether the text is an integer with this mark between its thousands.
fn groups_thousands(text: &str, mark: char) -> bool {
    let Some((first, rest)) = text.trim_start_matches(['-', '+']).split_once(mark) else {
        return false;
    };
    is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
}

/// Where spaces separate the numbers, a comma with no space after it may be part of one. Where
/// nothing but commas does, they make a list, unless the whole is one number such as `1,250`.
fn refuse_comma_in_number(text: &str, list: &str) -> Result<(), InputError> {
    let is_gap = |symbol| plain(symbol).is_ascii_whitespace() && !GROUPING_SPACES.contains(&symbol);
    let pieces = list.split(is_gap).map(|piece| piece.trim_matches(is_separator));
    let pieces = pieces.filter(|piece| !piece.is_empty());
    let is_alone = pieces.clone().nth(1).is_none();
    for piece in pieces.filter(|piece| piece.contains(is_separator)) {
        let typed: String = piece.chars().map(plain).collect();
        let is_one_number = match is_alone {
            true => typed.matches(',').count() == 1 && groups_thousands(&typed, ','),
            false => typed.split('/').all(could_be_one_number),
        };
        if is_one_number {
            let message = format!(
                "{} could be one number or several: write a number as 1250 or 1.5, and put a space \
                 between numbers",
                quoted(piece)
            );
            return Err(InputError::new(message).at(span_in(text, piece)));
        }
    }
    Ok(())
}

/// Whether the text is a number in some country's style, such as `1,250.5`, `1.250,5` or `1,5`.
fn could_be_one_number(text: &str) -> bool {
    [(',', '.'), ('.', ','), (' ', ','), (' ', '.')].into_iter().any(|(mark, point)| {
        let (whole, fraction) = text.split_once(point).unwrap_or((text, "0"));
        is_digits(fraction)
            && (is_digits(whole.trim_start_matches(['-', '+'])) || groups_thousands(whole, mark))
    })
}

/// Refuses neighbours that look like one number in any list: `1,000` and `1 000`, and digits with
/// only an invisible character between them.
fn refuse_split_number(text: &str, first: &str, second: &str) -> Result<(), InputError> {
    let (before, after) = (span_in(text, first), span_in(text, second));
    let gap = &text[before.end..after.start];
    let is_thousands = is_digits(second)
        && second.len() == 3
        && second.starts_with('0')
        && gap.chars().count() == 1
        && !first.starts_with('0');
    let advice = if is_thousands {
        "write thousands with no comma or space"
    } else if gap.chars().all(|symbol| plain(symbol) == ' ' && !symbol.is_whitespace()) {
        "take out the invisible character in it"
    } else {
        return Ok(());
    };
    let span = before.start..after.end;
    let message = format!("{} could be one number or two: {advice}", quoted(&text[span.clone()]));
    Err(InputError::new(message).at(span))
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
