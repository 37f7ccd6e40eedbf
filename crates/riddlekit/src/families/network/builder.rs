//! Collecting places and routes, and putting them in their final order and scale.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::account::Account;
use super::cost::{Decimal, Scale};
use super::graph::{Body, Graph, Route};
use super::index::Index;
use super::names::Names;
use super::points::Points;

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

    /// A hash that is the same for `5` and `5.0`.
    pub fn key(&self) -> u64 {
        match *self {
            Self::Small(mut digits, mut places) => {
                while places > 0 && digits % 10 == 0 {
                    digits /= 10;
                    places -= 1;
                }
                FxBuildHasher.hash_one((digits, places))
            }
            Self::Large(ref value) => FxBuildHasher.hash_one((&value.digits, value.places)),
        }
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
    pub account: Account,
    /// The unit or the currency that the file gives its costs.
    pub unit: Option<String>,
    pub is_matrix: bool,
    pub warnings: Vec<String>,
}

impl Builder {
    pub fn bytes(&self) -> usize {
        self.index.bytes() + self.listed.bytes()
    }

    /// The names in order. Meanwhile `renumber` is given the new number of each.
    fn sorted_names(&mut self, renumber: impl FnOnce(&[u32]) + Send) -> Names {
        let names = std::mem::take(&mut self.index).names;
        let order = names.order();
        let renumber = || {
            let mut numbers = vec![0; order.len()];
            order.iter().zip(0..).for_each(|(&place, number)| numbers[place as usize] = number);
            renumber(&numbers)
        };
        if order.len() < 1 << 14 {
            renumber();
            return names.picked(&order);
        }
        rayon::join(renumber, || names.picked(&order)).1
    }

    pub fn graph(self, names: Names, body: Body, scale: Scale) -> Graph {
        let Self { account, unit, is_matrix, warnings, .. } = self;
        let is_on_earth = matches!(&body, Body::Points(points) if points.metric.is_on_earth());
        let unit = if is_on_earth { Some("km".to_owned()) } else { unit };
        Graph {
            names,
            body,
            scale,
            unit,
            is_matrix,
            reading: account.inferred(),
            account,
            warnings,
        }
    }

    pub fn routes(mut self) -> Graph {
        let (routes, scale) = std::mem::take(&mut self.listed).scaled();
        self.scaled_routes(routes, scale)
    }

    /// The routes' costs are keys of the scale already.
    pub fn scaled_routes(mut self, mut routes: Vec<Route>, scale: Scale) -> Graph {
        let names = self.sorted_names(|numbers| {
            let renumber = |route: &mut Route| {
                let (from, to) = (numbers[route.from as usize], numbers[route.to as usize]);
                *route = Route::new(from, to, route.cost)
            };
            routes.par_iter_mut().with_min_len(1 << 14).for_each(renumber)
        });
        self.graph(names, Body::Routes(routes), scale)
    }

    /// The points are in the order of the names so far.
    pub fn points(mut self, mut points: Points) -> Graph {
        let names = self.sorted_names(|numbers| {
            for (&number, position) in numbers.iter().zip(points.positions.clone()) {
                points.positions[number as usize] = position;
            }
        });
        let scale = points.scale();
        self.graph(names, Body::Points(points), scale)
    }
}
