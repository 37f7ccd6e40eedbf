//! Collecting places and routes, and putting them in their final order and scale.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cost::{Decimal, Scale};
use super::index::Index;
use super::names::{Names, STOPS};
use super::points::Points;
use super::puzzle::{Body, Graph, Route};
use crate::base::text::{plain, quoted};

/// A cost as it was read.
#[derive(Clone, Debug)]
pub enum Amount {
    /// Its digits and its decimal places.
    Small(i64, u8),
    Large(Decimal),
}

impl Amount {
    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Small(0, _))
    }
}

/// Routes whose costs are not yet on one scale.
#[derive(Default)]
pub struct Listed {
    pub routes: Vec<Route>,
    /// The decimal places of each cost, as far as the last that has any.
    places: Vec<u8>,
    large: Vec<(usize, Decimal)>,
}

impl Listed {
    #[inline(always)]
    pub fn push(&mut self, from: u32, to: u32, amount: Amount) {
        let cost = match amount {
            Amount::Small(digits, places) => {
                if places > 0 {
                    self.places.resize(self.routes.len(), 0);
                    self.places.push(places);
                }
                digits
            }
            Amount::Large(value) => {
                self.large.push((self.routes.len(), value));
                0
            }
        };
        self.routes.push(Route { cost, from, to });
    }

    pub fn append(&mut self, other: Self) {
        let offset = self.routes.len();
        if !other.places.is_empty() {
            self.places.resize(offset, 0);
            self.places.extend(other.places);
        }
        self.large.extend(other.large.into_iter().map(|(index, value)| (offset + index, value)));
        self.routes.extend(other.routes);
    }

    /// A route of a matrix whose way back costs something else. Only the first rows are compared.
    pub fn first_lopsided(&self) -> Option<Route> {
        const MOST_COMPARED: usize = 1 << 16;
        let mut seen = FxHashMap::default();
        let differs = |&(index, route): &(usize, &Route)| {
            let places = self.places.get(index).copied().unwrap_or(0);
            let cost = Decimal { digits: route.cost.into(), places: places.into() };
            let ends = Route::new(route.from, route.to, 0).ends();
            seen.insert(ends, cost.clone()).is_some_and(|back| back.compare(&cost).is_ne())
        };
        let compared = if self.large.is_empty() { MOST_COMPARED } else { 0 };
        self.routes.iter().enumerate().take(compared).find(differs).map(|(_, route)| *route)
    }

    pub fn bytes(&self) -> usize {
        self.routes.len() * (size_of::<Route>() + if self.large.is_empty() { 1 } else { 64 })
    }

    fn scaled(mut self) -> (Vec<Route>, Scale) {
        let most = self.places.iter().copied().max().unwrap_or(0);
        if most == 0 && self.large.is_empty() {
            return (self.routes, Scale::Places(0));
        }
        self.places.resize(self.routes.len(), 0);
        let raised = |route: &Route, places: u8| {
            10i64.checked_pow((most - places).into())?.checked_mul(route.cost)
        };
        if self.large.is_empty()
            && self
                .routes
                .par_iter()
                .zip(&self.places)
                .all(|(route, &places)| raised(route, places).is_some())
        {
            self.routes.par_iter_mut().zip(&self.places).for_each(|(route, &places)| {
                route.cost = raised(route, places).unwrap_or_default()
            });
            return (self.routes, Scale::Places(most.into()));
        }
        let decimal = |(index, (route, &places)): (usize, (&Route, &u8))| {
            (Decimal { digits: route.cost.into(), places: places.into() }, index)
        };
        let mut values: Vec<_> =
            self.routes.iter().zip(&self.places).enumerate().map(decimal).collect();
        self.large.into_iter().for_each(|(index, value)| values[index].0 = value);
        values.par_sort_unstable_by(|a, b| a.0.compare(&b.0));
        let mut ranked: Vec<Decimal> = Vec::new();
        for (value, index) in values {
            if ranked.last().is_none_or(|last| last.compare(&value).is_ne()) {
                ranked.push(value);
            }
            self.routes[index].cost = ranked.len() as i64 - 1;
        }
        (self.routes, Scale::Ranked(ranked))
    }
}

#[derive(Default)]
pub struct Builder {
    pub index: Index,
    pub listed: Listed,
    pub warnings: Vec<String>,
}

impl Builder {
    pub fn bytes(&self) -> usize {
        self.index.bytes() + self.listed.bytes()
    }

    /// Warns if a file declares another count than it has.
    pub fn compare_count(&mut self, declared: usize, found: usize, what: &str) {
        if declared != found {
            self.warnings.push(format!("the file declares {declared} {what}, and has {found}"));
        }
    }

    fn names(&mut self) -> (Names, Vec<u32>) {
        let (names, numbers) = { std::mem::take(&mut self.index).names }.sorted();
        self.warnings.extend(look_alikes(&names));
        (names, numbers)
    }

    pub fn routes(mut self) -> Graph {
        let (routes, scale) = std::mem::take(&mut self.listed).scaled();
        self.scaled_routes(routes, scale)
    }

    /// The routes' costs are keys of the scale already.
    pub fn scaled_routes(mut self, mut routes: Vec<Route>, scale: Scale) -> Graph {
        let (names, numbers) = self.names();
        let renumber = |route: &mut Route| {
            *route =
                Route::new(numbers[route.from as usize], numbers[route.to as usize], route.cost)
        };
        routes.par_iter_mut().with_min_len(1 << 14).for_each(renumber);
        Graph { names, body: Body::Routes(routes), scale, warnings: self.warnings }
    }

    /// The points are in the order of the names so far.
    pub fn points(mut self, mut points: Points) -> Graph {
        let (names, numbers) = self.names();
        let listed = points.positions.clone();
        numbers
            .iter()
            .zip(listed)
            .for_each(|(&number, position)| points.positions[number as usize] = position);
        Graph { names, scale: points.scale(), body: Body::Points(points), warnings: self.warnings }
    }
}

/// A warning of names that were likely meant as one.
fn look_alikes(names: &Names) -> Option<String> {
    let folded = |name: &str| {
        let name: String = name.chars().map(plain).collect();
        name.trim_end_matches(STOPS).replace('’', "'").to_lowercase()
    };
    let (mut seen, all) = (FxHashMap::default(), names.may_look_alike().then(|| names.iter())?);
    let mut pairs =
        all.filter_map(|name| seen.insert(folded(name), name).map(|earlier| (earlier, name)));
    let (first, second) = pairs.next()?;
    let more = Some(pairs.count())
        .filter(|&count| count > 0)
        .map(|count| format!(", as do {count} more"))
        .unwrap_or_default();
    let is_case = first.to_lowercase() == second.to_lowercase();
    let how = if is_case { "case" } else { "how they are typed" };
    Some(format!(
        "{} and {} differ only in {how}{more}; they count as different places",
        quoted(first),
        quoted(second)
    ))
}
