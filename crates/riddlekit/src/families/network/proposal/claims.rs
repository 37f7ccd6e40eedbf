//! The numbers that an answer states beside its routes. All of them must be true.

use crate::Number;
use crate::base::text::quoted;
use crate::base::words::counted;
use crate::network::Cost;
use crate::network::graph::{Graph, Route};

/// Each running total is added up afresh, so only those among this many routes can be true.
const MOST_RUNNING_ROUTES: usize = 1000;

/// A number as it is written after a route.
pub struct Figure {
    /// The index of that route.
    pub route: usize,
    pub text: String,
    pub setting: Setting,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Bare,
    InBrackets,
    AfterFullStop,
}

/// A total in a working, which may be that of the tree so far.
pub struct RunningTotal {
    /// How many routes are named before it.
    pub routes: usize,
    pub terms: Vec<String>,
}

#[derive(Default)]
pub struct Claims {
    /// In the order of their routes.
    pub figures: Vec<Figure>,
    /// Each total, as one number or as the terms of a sum.
    pub totals: Vec<Vec<String>>,
    pub running_totals: Vec<RunningTotal>,
    pub route_counts: Vec<String>,
    pub place_counts: Vec<String>,
}

impl Claims {
    /// How many costs and totals there are.
    pub fn len(&self) -> usize {
        self.figures.len() + self.totals.len()
    }

    /// What is false about an answer's routes, of which those that are `in_tree` make its tree. Distances
    /// between points may be out by `noise` each.
    pub fn first_false(
        &self,
        graph: &Graph,
        routes: &[Route],
        in_tree: &[bool],
        noise: f64,
    ) -> Option<String> {
        let tree = |named: usize| routes[..named].iter().zip(in_tree).filter(|(_, is_in)| **is_in);
        let total_of = |named| graph.scale.total(tree(named).map(|(route, _)| route.cost));
        let total = total_of(routes.len());
        let (costs, closing) = self.costs_and_totals(routes, &total, noise);
        for figures in costs.chunk_by(|one, other| one.route == other.route) {
            let edge = graph.edge(&routes[figures[0].route]);
            // A table may have other columns of numbers beside the cost.
            let mut pieces = figures
                .iter()
                .flat_map(|figure| figure.text.split([',', ' ']).chain([&*figure.text]));
            if !pieces.any(|piece| agrees(&[piece], &edge.cost, noise)) {
                let stated = quoted(&figures[0].text);
                return Some(format!(
                    "{}–{} costs {} and not {stated}",
                    edge.from, edge.to, edge.cost
                ));
            }
        }
        let noise = noise * routes.len() as f64;
        let totals = self.totals.iter().map(|terms| terms.iter().map(String::as_str).collect());
        let mut totals: Vec<Vec<&str>> = totals.collect();
        totals.extend(closing.iter().map(|figure| vec![&*figure.text]));
        for RunningTotal { routes: named, terms } in &self.running_totals {
            let terms: Vec<&str> = terms.iter().map(String::as_str).collect();
            if *named > MOST_RUNNING_ROUTES || !agrees(&terms, &total_of(*named), noise) {
                totals.push(terms);
            }
        }
        // Whoever rounds each distance may add up the rounded ones.
        let added = costs.iter().filter(|figure| in_tree[figure.route]);
        let rounded =
            (costs.len() == routes.len()).then(|| added.map(|figure| &*figure.text).collect());
        let sums = totals.iter().filter(|terms| terms.len() > 1).cloned().chain(rounded);
        let sums: Vec<Number> = sums.take(2).filter_map(|terms| Some(sum(&terms)?.value)).collect();
        let is_true = |terms: &&Vec<&str>| {
            agrees(terms, &total, noise)
                || !total.is_exact()
                    && terms.len() == 1
                    && sum(terms).is_some_and(|stated| sums.contains(&stated.value))
        };
        if let Some(terms) = totals.iter().find(|terms| !is_true(terms)) {
            return Some(format!("they cost {total} and not {}", quoted(&terms.join(" + "))));
        }
        false_count(&self.route_counts, tree(routes.len()).count(), "route")
            .or_else(|| false_count(&self.place_counts, graph.names.len(), "place"))
    }

    /// The figures that are costs, and those after the last route that are totals. The last route has
    /// as many figures of its own as the others have.
    fn costs_and_totals(
        &self,
        routes: &[Route],
        total: &Cost,
        noise: f64,
    ) -> (&[Figure], &[Figure]) {
        let first = self.figures.partition_point(|figure| figure.route + 1 < routes.len());
        let (earlier, last) = self.figures.split_at(first);
        let groups = || earlier.chunk_by(|one, other| one.route == other.route);
        let is_patchy = groups().count() + 1 < routes.len();
        let own = match last.first() {
            Some(figure) if is_patchy => {
                let could_be_cost = !earlier.is_empty() || figure.setting == Setting::InBrackets;
                let is_total = agrees(&[&figure.text], total, noise * routes.len() as f64);
                usize::from(could_be_cost && !is_total)
            }
            _ => groups().map(<[Figure]>::len).max().unwrap_or(0),
        };
        let own =
            last.iter().take(own).take_while(|figure| figure.setting != Setting::AfterFullStop);
        self.figures.split_at(first + own.count())
    }
}

fn false_count(stated: &[String], count: usize, noun: &str) -> Option<String> {
    let is_true =
        |text: &&String| readings(text).any(|read| read.value.to_i64() == Some(count as i64));
    let stated = stated.iter().find(|text| !is_true(text))?;
    Some(format!("it has {} and not {}", counted(count, noun), quoted(stated)))
}

/// A stated number, and how much its rounding could hide.
struct Reading {
    value: Number,
    rounding: f64,
}

/// A number may have either decimal mark, and the other mark or a space between its thousands.
fn readings(text: &str) -> impl Iterator<Item = Reading> {
    let text = text.replace(' ', "");
    let is_group = |group: &str| group.split('.').next().is_some_and(|digits| digits.len() == 3);
    let with_point = text.split(',').skip(1).all(is_group).then(|| text.replace(',', ""));
    let with_comma = text.contains(',').then(|| text.replace('.', "").replace(',', "."));
    [with_point, with_comma].into_iter().flatten().filter_map(|text| {
        let (digits, power) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
        let places = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let unit = 10f64.powf(power.parse::<f64>().ok()? - places as f64);
        let rounding = if text.contains('/') { 0.0 } else { unit / 2.0 };
        Some(Reading { value: text.parse().ok()?, rounding })
    })
}

fn sum(terms: &[&str]) -> Option<Reading> {
    terms.iter().try_fold(Reading { value: 0.into(), rounding: 0.0 }, |sum, term| {
        let term = readings(term).next()?;
        let value = sum.value.plus(&term.value);
        // Fractions with ever new denominators would grow without end.
        (value.bits() < 20_000).then_some(Reading { value, rounding: sum.rounding + term.rounding })
    })
}

/// Whether some terms add up to a cost: exactly, or for a distance to within their rounding.
pub fn agrees(terms: &[&str], cost: &Cost, noise: f64) -> bool {
    let printed = cost.to_string();
    let is_true = |stated: Reading| match cost.is_exact() {
        true => printed.parse().is_ok_and(|actual: Number| actual == stated.value),
        false => {
            let allowed = stated.rounding + noise + 4.0 * f64::EPSILON * cost.to_f64();
            (stated.value.to_f64() - cost.to_f64()).abs() <= allowed
        }
    };
    match terms {
        [term] => *term == printed || readings(term).any(is_true),
        _ => sum(terms).is_some_and(is_true),
    }
}
