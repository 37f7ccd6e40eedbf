//! Graphs whose routes have named attributes, of which one is the cost.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::amount::Costs;
use super::profile::cost_candidates;
use super::units::unit_in_heading;
use super::{DecimalMark, ReadError, Reader};
use crate::InputError;
use crate::base::table::number::is_number;
use crate::base::table::{Heading, same_heading};
use crate::base::text::{either, listed, quoted};
use crate::network::builder::Amount;
use crate::network::graph::Graph;
use crate::network::index::Index;
use crate::network::names::name_in;

/// A place, or a route between two.
#[derive(Default)]
pub struct Element<'a> {
    /// Where the text has it.
    pub source: &'a str,
    pub ends: Vec<Cow<'a, str>>,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
}

pub type Visit<'a, 'v> = &'v mut dyn FnMut(&Element<'a>) -> Result<(), ReadError>;

/// Goes through the elements of a text.
pub type Walk = for<'a> fn(&'a str, Visit<'a, '_>) -> Result<(), ReadError>;

impl Element<'_> {
    fn value(&self, test: impl Fn(&str) -> bool) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| test(key)).map(|(_, value)| value.trim())
    }
}

/// The attributes of routes that could be a cost.
pub fn numeric_attributes(reader: &Reader, walk: Walk) -> Result<Vec<String>, ReadError> {
    let mut has_numbers = IndexMap::<String, bool>::new();
    walk(reader.text, &mut |element| {
        for (key, value) in element.attributes.iter().filter(|_| element.ends.len() == 2) {
            if has_numbers.get(&**key) != Some(&true) {
                let is_cost = Heading::of(key) == Some(Heading::Cost);
                has_numbers.insert(key.to_string(), is_cost || is_number(value.trim()));
            }
        }
        Ok(reader.meter.check()?)
    })?;
    Ok(has_numbers.into_iter().filter_map(|(key, is_numeric)| is_numeric.then_some(key)).collect())
}

/// The attribute that is the cost, or `None` if the routes have no numbers at all.
fn cost_attribute(reader: &Reader, walk: Walk) -> Result<Option<String>, ReadError> {
    let keys = numeric_attributes(reader, walk)?;
    let numeric: Vec<(usize, &str)> = keys.iter().map(String::as_str).enumerate().collect();
    let all = || numeric.iter().take(30).map(|(_, key)| quoted(key));
    if let Some(choice) = &reader.options.cost {
        let Some((_, key)) = numeric.iter().find(|(_, key)| same_heading(key, choice)) else {
            let known = if numeric.is_empty() { "none".into() } else { listed(all()) };
            let message =
                format!("the routes have no number {}: they have {known}", quoted(choice));
            return Err(InputError::new(message).about("cost").into());
        };
        return Ok(Some((*key).to_owned()));
    }
    // Gephi and igraph give each route an id.
    let is_key = |(_, key): &(usize, &str)| Heading::of(key) == Some(Heading::Id);
    match cost_candidates(&numeric)[..] {
        [only] => Ok(Some(numeric[only].1.to_owned())),
        [] if numeric.iter().all(is_key) => Ok(None),
        _ => {
            Err(InputError::new(format!("the cost could be {}", either(all()))).give("cost").into())
        }
    }
}

pub fn read(mut reader: Reader, format: &str, walk: Walk) -> Result<Graph, ReadError> {
    let (text, cost) = (reader.text, cost_attribute(&reader, walk)?);
    let (mut costs, mut labels, mut count) = (Costs::new(DecimalMark::Point), Vec::new(), 0);
    walk(text, &mut |element| {
        let mut places = [0; 2];
        for (place, end) in places.iter_mut().zip(&element.ends) {
            let Some(name) = name_in(end) else {
                return reader.fault(element.source, "a place has no name");
            };
            *place = reader.builder.index.add(&name);
        }
        if let [from, to] = &element.ends[..] {
            let amount = match cost.as_ref().map(|cost| (cost, element.value(|key| key == cost))) {
                None => Amount::Small(1, 0),
                Some((_, Some(value))) => match costs.read(value) {
                    Some(amount) => amount,
                    None => return reader.fault(element.source, costs.objection(value)),
                },
                Some((cost, None)) => {
                    let [from, to, cost] = [from, to, cost.as_str()].map(quoted);
                    let message = format!("the route from {from} to {to} has no {cost}");
                    return reader.fault(element.source, message);
                }
            };
            reader.builder.listed.push(places[0], places[1], amount);
        } else {
            let label =
                element.value(|key| ["name", "label"].iter().any(|word| same_heading(key, word)));
            labels.extend(label.and_then(name_in).map(|label| (places[0], label.into_owned())));
        }
        count += 1;
        Ok(reader.pace(count)?)
    })?;
    reader.builder.unit =
        costs.currency.map(str::to_owned).or_else(|| unit_in_heading(cost.as_ref()?));
    reader.read_as(match cost {
        Some(cost) => format!("{format}, with the cost in {}", quoted(&cost)),
        None => format!("{format} with no costs, so each route costs 1"),
    });
    // Ids such as `n0` give way to labels, if every place has one of its own.
    labels.sort_unstable();
    let mut labelled = Index::default();
    if labels.len() == reader.builder.index.names.len()
        && labels.iter().all(|(place, label)| labelled.add(label) == *place)
    {
        reader.builder.index = labelled;
    }
    reader.routes()
}
