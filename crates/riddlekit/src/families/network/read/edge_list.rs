//! The edge list that networkx writes by default: `A B {'weight': 12}`.

use super::attributes::{Element, Visit};
use super::{ReadError, fault, lines};

fn routes(text: &str) -> impl Iterator<Item = &str> {
    let is_comment =
        |line: &str| line.starts_with('#') && (line.starts_with("# ") || !line.ends_with('}'));
    lines(text).filter(move |line| !is_comment(line))
}

pub fn is_one(text: &str) -> bool {
    routes(text).next().is_some_and(|line| {
        !line.starts_with('{')
            && (line.ends_with("{}") || line.ends_with('}') && line.contains("{'"))
    })
}

/// Cuts a piece of Python at each separator that is outside all brackets and quotes.
fn split_outside(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote, mut previous) = (0, None, ' ');
    let separates = move |symbol: char| {
        match (quote, symbol) {
            (Some(open), _) if open == symbol && previous != '\\' => quote = None,
            (Some(_), _) => {}
            (None, '\'' | '"') if !previous.is_alphanumeric() => quote = Some(symbol),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        previous = symbol;
        symbol == separator && depth == 0 && quote.is_none()
    };
    text.split(separates).map(str::trim).filter(|piece| !piece.is_empty())
}

/// A value without its quotes, and without the `np.float64(…)` that NumPy puts around it.
fn bare(value: &str) -> &str {
    let wrapped = value.strip_suffix(')').and_then(|call| call.split_once('('));
    let inner = wrapped.filter(|(kind, _)| kind.starts_with("np.") || *kind == "Decimal");
    inner.map_or(value, |(_, inner)| inner).trim_matches(['\'', '"'])
}

pub fn walk<'a>(text: &'a str, visit: Visit<'a, '_>) -> Result<(), ReadError> {
    let mut element = Element::default();
    for line in routes(text) {
        let malformed = || {
            let message = "a route here is `A B {'weight': 12}`, with no separator inside a name";
            fault(text, line, message)
        };
        let parts = line.strip_suffix('}').and_then(|line| line.split_once('{'));
        let (places, attributes) = parts.ok_or_else(malformed)?;
        let separator = places.chars().next_back().ok_or_else(malformed)?;
        element.source = line;
        element.ends.clear();
        element.ends.extend(split_outside(places, separator).map(Into::into));
        if element.ends.len() != 2 {
            return Err(malformed());
        }
        element.attributes.clear();
        for entry in split_outside(attributes, ',') {
            let mut sides = split_outside(entry, ':');
            let (key, value) = sides.next().zip(sides.next()).ok_or_else(malformed)?;
            element.attributes.push((bare(key).into(), bare(value).into()));
        }
        visit(&element)?;
    }
    Ok(())
}
