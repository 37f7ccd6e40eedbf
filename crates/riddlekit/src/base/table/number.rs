//! Numbers as spreadsheets write them: with either decimal mark, thousands, and currency signs.

use dashu_int::IBig;

use super::Separator;
use crate::base::named::named;
use crate::base::number::{MOST_DIGITS, fits};
use crate::base::text::plain;

const CURRENCIES: [&str; 16] = [
    "US$", "R$", "USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR", "SEK", "kr.", "kr", "zł",
    "Kč", "Fr.",
];

/// What separates a number's whole part from its fraction. The other mark may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

named!(DecimalMark, "a decimal mark", Point = "point", Comma = "comma");

impl DecimalMark {
    pub(crate) const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub(crate) fn symbol(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    fn of_thousands(self) -> char {
        if self == Self::Point { ',' } else { '.' }
    }
}

/// `digits` ÷ 10 to the power `places`, and the currency that was written with it.
pub(crate) struct Written {
    pub digits: IBig,
    pub places: u32,
    pub currency: Option<&'static str>,
}

/// What a cell shows of its table's decimal mark.
pub(crate) enum Evidence {
    None,
    Settles(DecimalMark),
    /// It has one value with each mark, as `1.252` has in a file with semicolons.
    Ambiguous,
}

pub(crate) fn evidence(cell: &str, separator: Separator) -> Evidence {
    if !cell.bytes().any(|byte| byte == b',' || byte == b'.') {
        return Evidence::None;
    }
    match DecimalMark::BOTH.map(|mark| written(cell, mark)) {
        [Some(_), None] => Evidence::Settles(DecimalMark::Point),
        [None, Some(_)] => Evidence::Settles(DecimalMark::Comma),
        [Some(a), Some(b)] if (&a.digits, a.places) == (&b.digits, b.places) => Evidence::None,
        // Where commas separate the cells, and beside a dollar or pound sign, the point is usual.
        [Some(_), Some(_)]
            if separator == Separator::Byte(b',') || cell.starts_with(['$', '£']) =>
        {
            Evidence::None
        }
        [Some(_), Some(_)] if separator == Separator::Byte(b';') || cell.contains(',') => {
            Evidence::Ambiguous
        }
        _ => Evidence::None,
    }
}

/// Takes a currency's sign or code from either end of a text.
fn without_currency<'a>(text: &'a str, found: &mut Option<&'static str>) -> &'a str {
    const SIGNS: &str = "$¢£¤¥€₹₽₩₺₴₪₫₱₦฿₿";
    let text = text.trim_matches(' ');
    if text.bytes().all(|byte| matches!(byte, b'+'..=b'9')) {
        return text;
    }
    for currency in CURRENCIES.into_iter().chain(SIGNS.split_inclusive(|_| true)) {
        if let Some(rest) = text.strip_prefix(currency).or(text.strip_suffix(currency)) {
            *found = Some(match currency {
                "US$" | "USD" => "$",
                "EUR" => "€",
                "GBP" => "£",
                "JPY" => "¥",
                "INR" => "₹",
                "kr." | "SEK" => "kr",
                "Fr." => "CHF",
                other => other,
            });
            return rest.trim_matches(' ');
        }
    }
    text
}

/// The currency that a word is the sign or the code of.
pub(crate) fn currency(word: &str) -> Option<&'static str> {
    let mut found = None;
    without_currency(word, &mut found).is_empty().then_some(found)?
}

/// A number in one style, or `None` if it is none.
pub(crate) fn written(cell: &str, mark: DecimalMark) -> Option<Written> {
    // This leaves room for signs and for marks between the thousands.
    if cell.len() > 3 * MOST_DIGITS {
        return None;
    }
    let (text, mut currency) = (cell.chars().map(plain).collect::<String>(), None);
    let text = without_currency(&text, &mut currency);
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negative = bracketed.or(text.strip_prefix('-')).or(text.strip_suffix('-'));
    let text = without_currency(negative.or(text.strip_prefix('+')).unwrap_or(text), &mut currency);
    let (number, exponent) = text
        .split_once(['e', 'E'])
        .map_or(Some((text, 0)), |(number, power)| Some((number, power.parse::<i32>().ok()?)))?;
    let (whole, fraction) = number.split_once(mark.symbol()).unwrap_or((number, ""));
    let groups: Vec<&str> = whole.split([mark.of_thousands(), ' ', '\'', '’']).collect();
    // Indian numbers have groups of two before the last three.
    let is_grouped = match &groups[..] {
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && middle.iter().all(|group| group.len() == middle[0].len())
                && middle.iter().all(|group| matches!(group.len(), 2 | 3))
        }
        _ => true,
    };
    let digits = groups.concat() + fraction;
    let fits = fits(digits.len() - fraction.len(), fraction.len(), exponent);
    let digits: IBig =
        (is_grouped && is_integer(&digits) && fits).then(|| digits.parse().ok())??;
    let places = fraction.len() as i32 - exponent;
    let digits = digits
        * IBig::from(10).pow(places.min(0).unsigned_abs() as usize)
        * if negative.is_some() { -1 } else { 1 };
    Some(Written { digits, places: places.max(0) as u32, currency })
}

/// Whether a cell is a number in any style.
pub(crate) fn is_number(cell: &str) -> bool {
    is_integer(cell)
        || cell.contains(char::is_numeric)
            && (DecimalMark::BOTH.iter().any(|&mark| written(cell, mark).is_some())
                || is_too_long(cell))
}

/// Whether it is a number but for its size. It must not pass for a name or a heading.
pub(crate) fn is_too_long(cell: &str) -> bool {
    let (digits, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let whole = whole.trim_start_matches(['-', '+']);
    is_integer(whole)
        && (fraction.is_empty() || is_integer(fraction))
        && is_integer(exponent.trim_start_matches(['-', '+']))
        && !exponent.parse().is_ok_and(|exponent| fits(whole.len(), fraction.len(), exponent))
}

pub(crate) fn is_integer(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a cell is what a program writes where it has no value.
pub(crate) fn is_missing(cell: &str) -> bool {
    ["na", "nan", "n/a", "#n/a", "<na>", "null", "none"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
}
