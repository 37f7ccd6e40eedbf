//! Places, and the routes that could connect them.

use std::str::FromStr;
use std::sync::Arc;

use super::account::Account;
use super::cost::{Cost, Scale};
use super::measure::{rounded_distance, with_unit};
use super::names::Names;
use super::points::{Metric, Points};
use super::read::{self, Format, Outline, ReadError, ReadOptions};
use crate::encoding::LongText;
use crate::{Budget, Limit};

/// A route between two places, the earlier name first. Routes order by cost and then by their
/// places' names, so no tie depends on the order of a file's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Route {
    pub cost: i64,
    pub from: u32,
    pub to: u32,
}

impl Route {
    #[inline]
    pub fn new(a: u32, b: u32, cost: i64) -> Self {
        Self { cost, from: a.min(b), to: a.max(b) }
    }

    /// One number that orders as the route does, and compares without a branch.
    #[inline(always)]
    pub fn key(&self) -> i128 {
        i128::from(self.cost) << 64 | i128::from(u64::from(self.from) << 32 | u64::from(self.to))
    }

    pub fn ends(&self) -> (u32, u32) {
        (self.from, self.to)
    }

    pub fn other_end(&self, end: u32) -> u32 {
        if end == self.from { self.to } else { self.from }
    }
}

#[derive(Debug)]
pub(super) enum Body {
    /// In no order, and perhaps with parallel ones and loops.
    Routes(Vec<Route>),
    Points(Points),
}

#[derive(Debug)]
pub(super) struct Graph {
    /// In order.
    pub names: Names,
    pub body: Body,
    pub scale: Scale,
    pub unit: Option<String>,
    /// Whether it was given as a matrix.
    pub is_matrix: bool,
    pub reading: Option<String>,
    pub account: Account,
    pub warnings: Vec<String>,
}

impl Graph {
    pub fn edge(&self, route: &Route) -> Edge<'_> {
        Edge {
            from: self.names.get(route.from),
            to: self.names.get(route.to),
            cost: self.scale.cost(route.cost),
        }
    }

    /// A cost for people: rounded if it is a distance, and with any unit.
    pub fn amount(&self, cost: &Cost) -> String {
        with_unit(&cost.rounded(), self.unit.as_deref())
    }

    /// Names with spaces or signs could run together, so they are written and asked for as JSON.
    pub fn has_plain_names(&self) -> bool {
        self.names.iter().all(|name| name.chars().all(char::is_alphanumeric))
    }

    /// Whether two routes cost the same. Distances between points do if they differ only by rounding.
    pub fn are_tied(&self, one: &Route, other: &Route) -> bool {
        let length = |route: &Route| self.scale.cost(route.cost).to_f64();
        one.cost == other.cost
            || matches!(self.scale, Scale::Double)
                && (length(one) - length(other)).abs() <= 2.0 * self.noise(&[*one, *other])
    }

    /// How far rounding can have moved the length of any of some routes between points. Each coordinate
    /// is rounded to a double, which loses more the larger it is, and so is each step of the formula.
    pub fn noise(&self, routes: &[Route]) -> f64 {
        const KILOMETRES_A_DEGREE: f64 = 112.0;
        let Body::Points(points) = &self.body else { return 0.0 };
        let unit = if points.metric == Metric::GreatCircle { KILOMETRES_A_DEGREE } else { 1.0 };
        let size = |route: &Route| {
            let coordinates =
                [route.from, route.to].into_iter().flat_map(|end| points.positions[end as usize]);
            let largest = coordinates.map(f64::abs).fold(0.0, f64::max);
            unit * largest + self.scale.cost(route.cost).to_f64()
        };
        2.0 * f64::EPSILON * routes.iter().map(size).fold(0.0, f64::max)
    }
}

/// A route. `Display` gives `BOS–JFK (187)`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edge<'a> {
    /// The place whose name sorts first.
    pub from: &'a str,
    /// The other place.
    pub to: &'a str,
    /// What it costs.
    pub cost: Cost,
}

impl std::fmt::Display for Edge<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}–{} ({})", self.from, self.to, self.cost.rounded())
    }
}

/// Places with two-way routes between them, or with positions.
#[derive(Clone, Debug)]
pub struct Network(pub(super) Arc<Graph>);

impl Network {
    /// Reads routes, a matrix, points, networkx's edge list, GraphML, GeoJSON, DIMACS, Matrix Market
    /// or TSPLIB, known by their content. A text that could be read
    /// in two ways is refused, with the option that settles it.
    pub fn parse(text: &str, options: &ReadOptions, budget: &Budget) -> Result<Self, ReadError> {
        read::read(text, options, budget).map(|graph| Self(Arc::new(graph)))
    }

    /// The same for a long list of routes, whose text is never held. `None` if the file is anything
    /// else, or is at fault: [`Network::parse`] then has the last word.
    #[doc(hidden)]
    pub fn parse_long(
        file: &LongText,
        options: &ReadOptions,
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        Ok(read::read_long(file, options, budget)?.map(|graph| Self(Arc::new(graph))))
    }

    /// The columns of a text that [`ReadOptions`] could name, even if it cannot be read without them.
    #[doc(hidden)]
    pub fn outline(text: &str, options: &ReadOptions, budget: &Budget) -> Outline {
        read::outline(text, options, budget)
    }

    /// The names of the places, in order.
    pub fn places(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.names.iter()
    }

    /// The routes as they were listed. Points list none.
    pub fn routes(&self) -> impl ExactSizeIterator<Item = Edge<'_>> {
        let routes = if let Body::Routes(routes) = &self.0.body { &routes[..] } else { &[] };
        routes.iter().map(|route| self.0.edge(route))
    }

    /// Whether it was given as a table with a row and a column for each place.
    pub fn is_matrix(&self) -> bool {
        self.0.is_matrix
    }

    /// Which kind of table would hold it: routes, a matrix, points, or latitudes and longitudes.
    #[doc(hidden)]
    pub fn kind(&self) -> Format {
        match &self.0.body {
            Body::Points(points) if points.metric.is_on_earth() => Format::LatLon,
            Body::Points(_) => Format::Points,
            Body::Routes(_) if self.is_matrix() => Format::Matrix,
            Body::Routes(_) => Format::Routes,
        }
    }

    /// The unit or the currency of its costs: `km` on the earth, and otherwise any that the file states.
    pub fn unit(&self) -> Option<&str> {
        self.0.unit.as_deref()
    }

    /// One of its costs for people: [rounded](Cost::rounded), and with any unit, as in `£12.50` or
    /// `111.20 km`.
    pub fn amount(&self, cost: &Cost) -> String {
        self.0.amount(cost)
    }

    /// [`Cost::rounded`], for one of its costs that has been written out in full.
    #[doc(hidden)]
    pub fn rounded(&self, written: &str) -> String {
        let distance = written.parse().ok().filter(|_| !self.has_exact_costs());
        distance.map_or_else(|| written.to_owned(), rounded_distance)
    }

    /// Whether its costs are exact. Distances between points are not.
    pub fn has_exact_costs(&self) -> bool {
        !matches!(self.0.scale, Scale::Double)
    }

    /// One line that says how the text was read, if anything had to be inferred: ``read as routes
    /// from `origin` to `destination`, with the cost in `km`; line 9 is totals, and is left out``.
    pub fn reading(&self) -> Option<&str> {
        self.0.reading.as_deref()
    }

    /// As [`Network::reading`], but with what was plain to see as well, and how distances are measured.
    #[doc(hidden)]
    pub fn full_reading(&self) -> String {
        self.0.account.in_full(&self.0.body)
    }

    /// What was odd about the text, in words.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }
}

impl FromStr for Network {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse(text, &ReadOptions::default(), &Budget::default())
    }
}
