//! Fractions as pupils write them: `½`, and mixed numbers such as `2⅔`, `2 2/3` and `2\frac{2}{3}`.

use crate::Number;

/// The proper fraction that follows a whole number, and the text after it.
pub fn fraction_part(text: &str) -> Option<(Number, &str)> {
    let tight = text.strip_prefix(' ').unwrap_or(text);
    let mut symbols = tight.chars();
    if let Some((top, bottom)) = symbols.next().and_then(vulgar_fraction) {
        return Some((Number::ratio(top, bottom), symbols.as_str()));
    }
    let command = [r"\frac", r"\dfrac", r"\tfrac"].iter().find_map(|name| tight.strip_prefix(name));
    let (top, (bottom, rest)) = match command {
        Some(arguments) => {
            argument(arguments).and_then(|(top, rest)| Some((top, argument(rest)?)))?
        }
        None => {
            integer(tight).and_then(|(top, rest)| Some((top, integer(rest.strip_prefix('/')?)?)))?
        }
    };
    (0 < top && top < bottom).then(|| (Number::ratio(top.into(), bottom.into()), rest))
}

fn integer(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// A LaTeX argument that is an integer in braces, or a single digit.
fn argument(text: &str) -> Option<(u32, &str)> {
    match text.strip_prefix('{') {
        Some(inside) => {
            integer(inside).and_then(|(value, rest)| Some((value, rest.strip_prefix('}')?)))
        }
        None => Some((text.chars().next()?.to_digit(10)?, &text[1..])),
    }
}

pub fn vulgar_fraction(symbol: char) -> Option<(i64, u64)> {
    const FRACTIONS: [(i64, u64); 15] = [
        (1, 2),
        (1, 3),
        (2, 3),
        (1, 4),
        (3, 4),
        (1, 5),
        (2, 5),
        (3, 5),
        (4, 5),
        (1, 6),
        (5, 6),
        (1, 8),
        (3, 8),
        (5, 8),
        (7, 8),
    ];
    "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞".chars().position(|glyph| glyph == symbol).map(|index| FRACTIONS[index])
}
