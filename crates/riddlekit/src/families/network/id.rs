//! Ids, which spell a puzzle out on one line: `network:[SPOTS:]ITEMS[:TERMS]`.
//!
//! An item is a route (`AB3` where both names are one capital letter, and otherwise `York-Hull=38`),
//! a place with no route (`York@`) or a point (`York@1.5/2`). In a name, `_` is a space and `~` starts
//! the two hexadecimal digits of a byte.

use std::sync::Arc;

use super::builder::{Amount, Builder};
use super::cost::{Decimal, Scale};
use super::graph::{Body, Graph, Route};
use super::names;
use super::plane::Spot;
use super::points::{Metric, Points};
use super::{Network, Puzzle, SolveOptions};
use crate::base::text::quoted;
use crate::{InputError, Number};

const PREFIX: &str = "network:";

/// No reader gives a longer cost.
const MOST_COST_BYTES: usize = 4096;

/// No reader gives a larger coordinate, whose square could overflow.
const LARGEST_COORDINATE: f64 = 1e100;

/// The names of all but the plain distance.
const METRICS: [(&str, Metric); 7] = [
    ("great-circle", Metric::GreatCircle),
    ("rounded", Metric::Rounded),
    ("ceiling", Metric::Ceiling),
    ("att", Metric::Att),
    ("geo", Metric::Geo),
    ("manhattan", Metric::Manhattan),
    ("maximum", Metric::Maximum),
];

impl Puzzle {
    /// Text with no spaces that spells out the routes or points and the terms, such as
    /// `network:AB3,AC1,BC7` or `network:Hull-York=38,Leeds-York=24:max`. A puzzle that came with a
    /// drawing has its spots first, as in `network:0.0,200.0,0.200:AB3,AC1,BC7`.
    pub fn id(&self) -> String {
        let spots = self.drawing().unwrap_or_default().iter().map(|[x, y]| format!("{x}.{y}"));
        let sections = [spots.collect(), spell_items(self.graph()), self.spell_terms()];
        let filled = sections.iter().filter(|items| !items.is_empty()).map(|items| items.join(","));
        format!("{PREFIX}{}", filled.collect::<Vec<_>>().join(":"))
    }

    /// The puzzle that an id spells out.
    pub fn from_id(id: &str) -> Result<Self, InputError> {
        read(id.trim()).map_err(|error| {
            InputError::new(format!(
                "{} is not the id of a network: {}",
                quoted(id),
                error.message()
            ))
        })
    }

    /// Whether a text is meant as an id, and is not the content of a file.
    pub fn is_id(text: &str) -> bool {
        let word = text.trim();
        word.starts_with(PREFIX) && !word.contains(char::is_whitespace)
    }

    fn spell_terms(&self) -> Vec<String> {
        let options = self.options();
        let mut terms = Vec::new();
        if let Body::Points(points) = &self.graph().body {
            let named = METRICS.iter().find(|(_, metric)| *metric == points.metric);
            terms.extend(named.map(|(name, _)| format!("metric={name}")));
        }
        terms.extend(options.max.then(|| "max".to_owned()));
        terms.extend(options.connected.then(|| "connected".to_owned()));
        terms.extend(options.clusters.map(|count| format!("clusters={count}")));
        for (key, pairs) in [("require", &options.require), ("forbid", &options.forbid)] {
            terms.extend(pairs.iter().map(|(a, b)| format!("{key}={}-{}", escaped(a), escaped(b))));
        }
        terms.extend(options.method.map(|method| format!("method={method}")));
        terms.extend(options.start.as_ref().map(|place| format!("start={}", escaped(place))));
        terms
    }
}

fn spell_items(graph: &Graph) -> Vec<String> {
    let mut routes = match &graph.body {
        Body::Routes(routes) => routes.clone(),
        Body::Points(points) => {
            let axes =
                if points.positions.iter().all(|position| position[2] == 0.0) { 2 } else { 3 };
            let point = |(name, position): (&str, &[f64; 3])| {
                let coordinates: Vec<_> = position[..axes].iter().map(f64::to_string).collect();
                format!("{}@{}", escaped(name), coordinates.join("/"))
            };
            return graph.names.iter().zip(&points.positions).map(point).collect();
        }
    };
    routes.retain(|route| route.from != route.to);
    routes.sort_unstable_by_key(|route| (route.ends(), route.cost));
    routes.dedup();
    let mut is_alone = vec![true; graph.names.len()];
    routes
        .iter()
        .flat_map(|route| [route.from, route.to])
        .for_each(|place| is_alone[place as usize] = false);
    let route = |route: &Route| {
        let edge = graph.edge(route);
        let is_letter = |name: &str| matches!(name.as_bytes(), [b'A'..=b'Z']);
        match is_letter(edge.from) && is_letter(edge.to) {
            true => format!("{}{}{}", edge.from, edge.to, edge.cost),
            false => format!("{}-{}={}", escaped(edge.from), escaped(edge.to), edge.cost),
        }
    };
    let alone = graph.names.iter().zip(is_alone).filter(|(_, is_alone)| *is_alone);
    routes.iter().map(route).chain(alone.map(|(name, _)| escaped(name) + "@")).collect()
}

/// `%` would be the usual sign, but a link would decode it.
fn escaped(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for symbol in name.chars() {
        match symbol {
            ' ' => text.push('_'),
            _ if symbol.is_alphanumeric() || symbol == '.' => text.push(symbol),
            _ => text.extend(symbol.to_string().bytes().map(|byte| format!("~{byte:02X}"))),
        }
    }
    text
}

fn unescaped(text: &str) -> Result<String, InputError> {
    let decode = || {
        let spaced = text.replace('_', " ");
        let mut pieces = spaced.split('~');
        let mut bytes = Vec::from(pieces.next()?);
        for piece in pieces {
            let (digits, rest) = piece.split_at_checked(2)?;
            bytes.push(u8::from_str_radix(digits, 16).ok()?);
            bytes.extend(rest.bytes());
        }
        String::from_utf8(bytes).ok()
    };
    // Just the names that a file can give, so that none has a control code.
    let is_name =
        |name: &String| !name.is_empty() && names::name(&name.replace('"', "\"\"")) == *name;
    decode().filter(is_name).ok_or_else(|| not(text, "the name of a place"))
}

fn not(text: &str, what: &str) -> InputError {
    InputError::new(format!("{} is not {what}", quoted(text)))
}

fn read(id: &str) -> Result<Puzzle, InputError> {
    let rest =
        id.strip_prefix(PREFIX).ok_or_else(|| InputError::new("it must start with `network:`"))?;
    let drawn = rest.split_once(':').and_then(|(spots, rest)| Some((read_spots(spots)?, rest)));
    let (drawing, rest) = drawn.map_or((None, rest), |(spots, rest)| (Some(spots), rest));
    let (items, terms) =
        rest.split_once(':').map_or((rest, None), |(items, terms)| (items, Some(terms)));
    let (options, metric) = terms.map(read_terms).transpose()?.unwrap_or_default();
    let has_position =
        |item: &str| item.split_once('@').is_some_and(|(_, position)| !position.is_empty());
    let graph = match metric.is_some() || items.split(',').any(has_position) {
        true => read_points(items, metric.unwrap_or(Metric::Euclidean))?,
        false => read_routes(items)?,
    };
    if drawing.as_ref().is_some_and(|spots| spots.len() != graph.names.len()) {
        return Err(InputError::new("its drawing must have one spot for each place"));
    }
    Puzzle::drawn(Network(Arc::new(graph)), options, drawing)
}

fn read_spots(text: &str) -> Option<Vec<Spot>> {
    let spot = |text: &str| {
        let (x, y) = text.split_once('.')?;
        Some([x.parse::<u16>().ok()?.into(), y.parse::<u16>().ok()?.into()])
    };
    text.split(',').map(spot).collect()
}

fn read_terms(text: &str) -> Result<(SolveOptions, Option<Metric>), InputError> {
    let mut options = SolveOptions::default();
    let mut metric = None;
    for term in text.split(',') {
        let stray = || not(term, "a term such as `max`, `clusters=2` or `require=A-B`");
        match term.split_once('=') {
            None if term == "max" => options.max = true,
            None if term == "connected" => options.connected = true,
            Some(("clusters", count)) if options.clusters.is_none() => {
                options.clusters = Some(count.parse().map_err(|_| stray())?)
            }
            Some(("require", pair)) => options.require.push(read_pair(pair)?),
            Some(("forbid", pair)) => options.forbid.push(read_pair(pair)?),
            Some(("method", name)) if options.method.is_none() => {
                options.method = Some(name.parse()?)
            }
            Some(("start", place)) if options.start.is_none() => {
                options.start = Some(unescaped(place)?)
            }
            Some(("metric", name)) if metric.is_none() => {
                metric = Some(METRICS.iter().find(|(known, _)| *known == name).ok_or_else(stray)?.1)
            }
            _ => return Err(stray()),
        }
    }
    Ok((options, metric))
}

fn read_pair(text: &str) -> Result<(String, String), InputError> {
    match text.split('-').collect::<Vec<_>>()[..] {
        [from, to] => Ok((unescaped(from)?, unescaped(to)?)),
        _ => Err(not(text, "two places with `-` between them")),
    }
}

fn read_points(items: &str, metric: Metric) -> Result<Graph, InputError> {
    let mut builder = Builder::default();
    let mut positions = Vec::new();
    // Whole distances must fit in a word.
    let is_whole = !matches!(metric, Metric::Euclidean | Metric::GreatCircle);
    let largest = if is_whole { 1e18 } else { LARGEST_COORDINATE };
    for item in items.split(',') {
        let stray = || not(item, "a point such as `A@1.5/2`");
        let (name, position) = item.split_once('@').ok_or_else(stray)?;
        let coordinate =
            |text: &str| text.parse().ok().filter(|value: &f64| value.abs() <= largest);
        let coordinates: Option<Vec<f64>> = position.split('/').map(coordinate).collect();
        let position = match coordinates.as_deref() {
            Some(&[x, y]) => [x, y, 0.0],
            Some(&[x, y, z]) => [x, y, z],
            _ => return Err(stray()),
        };
        if metric == Metric::GreatCircle && position[1].abs() > 90.0 {
            return Err(not(item, "a place with its longitude and latitude"));
        }
        if builder.index.add(&unescaped(name)?) as usize != positions.len() {
            return Err(InputError::new(format!("{} names more than one point", quoted(name))));
        }
        positions.push(position);
    }
    Ok(builder.points(Points { positions, metric }))
}

fn read_routes(items: &str) -> Result<Graph, InputError> {
    let mut builder = Builder::default();
    let mut listed = Vec::new();
    for item in items.split(',') {
        if let Some(name) = item.strip_suffix('@') {
            builder.index.add(&unescaped(name)?);
            continue;
        }
        let ((from, to), cost) = match (item.split_once('='), item.as_bytes()) {
            (Some((pair, cost)), _) => (read_pair(pair)?, cost),
            (None, [b'A'..=b'Z', b'A'..=b'Z', _, ..]) => {
                ((item[..1].into(), item[1..2].into()), &item[2..])
            }
            _ => return Err(not(item, "a route such as `AB3` or `York-Hull=38`")),
        };
        listed.push((builder.index.add(&from), builder.index.add(&to), cost));
    }
    if !listed.iter().any(|(.., cost)| cost.contains('/')) {
        for (from, to, cost) in listed {
            builder.listed.push(from, to, read_decimal(cost).ok_or_else(|| not(cost, "a cost"))?);
        }
        return Ok(builder.routes());
    }
    let number = |(.., cost): &(u32, u32, &str)| cost.parse().map_err(|_| not(cost, "a cost"));
    let costs: Vec<Number> = listed.iter().map(number).collect::<Result<_, _>>()?;
    let mut rising = costs.clone();
    rising.sort();
    rising.dedup();
    let route = |(&(from, to, _), cost): (&(u32, u32, &str), &Number)| {
        Route::new(from, to, rising.partition_point(|other| other < cost) as i64)
    };
    let routes = listed.iter().zip(&costs).map(route).collect();
    Ok(builder.scaled_routes(routes, Scale::Rationals(rising)))
}

fn read_decimal(text: &str) -> Option<Amount> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let size = whole.strip_prefix('-').unwrap_or(whole);
    let is_digits = size.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    if !is_digits || size.is_empty() || text.len() > MOST_COST_BYTES {
        return None;
    }
    let digits = [whole, fraction].concat();
    Some(match (digits.parse(), u8::try_from(fraction.len())) {
        (Ok(digits), Ok(places)) => Amount::Small(digits, places),
        _ => Amount::Large(Decimal { digits: digits.parse().ok()?, places: fraction.len() as u32 }),
    })
}
