//! Every metric as a distance between positions, and the rank that a distance gives a route.
//!
//! Searches compare *measures*: the [`length`] between two positions, negated for a maximum tree so
//! that less is always better. Measures only rule routes out. Ranks decide between those that are left.

use crate::network::graph::Route;
use crate::network::points::{Metric, Points, geo_radians};
use crate::network::terms::Terms;

/// Positions with this many axes are as far apart as their largest difference along one.
pub const CHEBYSHEV_AXES: usize = 4;

/// How far rounding can move an angle that comes from its cosine, in radians.
const ARC_COSINE_ERROR: f64 = 2e-7;

/// Positions whose distances rise with the costs.
pub enum Positions {
    Plane(Vec<[f64; 2]>),
    Space(Vec<[f64; 3]>),
    Chebyshev(Vec<[f64; CHEBYSHEV_AXES]>),
}

impl Positions {
    pub fn of(points: &Points, places: &[u32]) -> Self {
        let given = places.iter().map(|&place| points.positions[place as usize]);
        let on_sphere = |north: f64, east: f64| {
            [north.cos() * east.cos(), north.cos() * east.sin(), north.sin()]
        };
        // |x| + |y| + |z| is the largest of these in size.
        let on_diagonals = |[x, y, z]: [f64; 3]| [x + y + z, x + y - z, x - y + z, x - y - z];
        match points.metric {
            Metric::Manhattan => Self::Chebyshev(given.map(on_diagonals).collect()),
            Metric::Maximum => Self::Chebyshev(given.map(|[x, y, z]| [x, y, z, 0.0]).collect()),
            Metric::GreatCircle => Self::Space(
                given
                    .map(|[east, north, _]| on_sphere(north.to_radians(), east.to_radians()))
                    .collect(),
            ),
            Metric::Geo => Self::Space(
                given
                    .map(|[north, east, _]| on_sphere(geo_radians(north), geo_radians(east)))
                    .collect(),
            ),
            _ if given.clone().all(|[_, _, z]| z == 0.0) => {
                Self::Plane(given.map(|[x, y, _]| [x, y]).collect())
            }
            _ => Self::Space(given.collect()),
        }
    }
}

/// The square of a straight distance, or a Chebyshev distance, from the offset along each axis.
/// Rounding is monotonic, so smaller offsets never give more.
#[inline(always)]
pub fn length<const D: usize>(offset: impl Fn(usize) -> f64) -> f64 {
    let mut length = if D == CHEBYSHEV_AXES { offset(0).abs() } else { offset(0) * offset(0) };
    for axis in 1..D {
        let offset = offset(axis);
        length = match D {
            CHEBYSHEV_AXES => larger(length, offset.abs()),
            _ => length + offset * offset,
        };
    }
    length
}

/// Unlike `max`, this is one instruction. It gives `b` if either is NaN.
#[inline(always)]
pub fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Unlike `min`, this is one instruction. It gives `b` if either is NaN.
#[inline(always)]
pub fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// What routes are ranked by, before their places.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// The shortest first, even of those that round to one cost. A cheapest tree in this order is one
    /// for the costs.
    Distance,
    /// The best cost first.
    Cost,
}

/// Which routes a search may take, and which of them are better.
pub struct Ranking<'a> {
    pub points: &'a Points,
    pub order: Order,
    pub allows: &'a (dyn Fn(&Route) -> bool + Sync),
    terms: &'a Terms,
    /// How far a distance between [`Positions`] can be from the one that its cost is made from.
    error: f64,
}

impl<'a> Ranking<'a> {
    pub fn new(
        points: &'a Points,
        terms: &'a Terms,
        order: Order,
        allows: &'a (dyn Fn(&Route) -> bool + Sync),
    ) -> Self {
        Self { points, order, allows, terms, error: rounding_error(points) }
    }

    #[inline(always)]
    pub fn wants_farthest(&self) -> bool {
        self.terms.wants_maximum()
    }

    /// The rank of the route between two places, whose length is known.
    #[inline(always)]
    pub fn rank(&self, a: u32, b: u32, length: f64) -> i64 {
        match self.order {
            Order::Distance => length.to_bits() as i64,
            Order::Cost => self.ranked(self.points.cost(a, b)),
        }
    }

    /// The route itself, from one that has its rank for a cost.
    pub fn route(&self, ranked: Route) -> Route {
        let cost = match self.order {
            Order::Cost => self.ranked(ranked.cost),
            Order::Distance if self.points.metric.is_on_earth() => {
                self.points.cost(ranked.from, ranked.to)
            }
            Order::Distance => self.points.metric.cost(f64::from_bits(ranked.cost as u64)),
        };
        Route { cost, ..ranked }
    }

    /// A rank that no route of this measure or more is below.
    #[inline(always)]
    pub fn least_rank(&self, measure: f64) -> i64 {
        match self.order {
            Order::Distance => measure.to_bits() as i64,
            Order::Cost => self.ranked(self.best_cost(measure.abs())),
        }
    }

    #[inline(always)]
    fn ranked(&self, cost: i64) -> i64 {
        self.terms.ranked(&Route::new(0, 0, cost)).cost
    }

    /// The best that a route of this length can cost.
    fn best_cost(&self, length: f64) -> i64 {
        let better_by = |value: f64, error: f64| match self.wants_farthest() {
            true => value + error,
            false => larger(value - error, 0.0),
        };
        let angle = || 2.0 * smaller(better_by(length.sqrt(), self.error) / 2.0, 1.0).asin();
        let metric = self.points.metric;
        metric.cost(match metric {
            Metric::GreatCircle => angle(),
            Metric::Geo => better_by(angle(), ARC_COSINE_ERROR),
            _ => better_by(length, self.error),
        })
    }
}

/// See [`Ranking::error`]. There is none where positions and costs come from the same operations.
fn rounding_error(points: &Points) -> f64 {
    let coordinates = || points.positions.iter().flatten();
    let largest = || coordinates().fold(0.0, |largest, value| larger(value.abs(), largest));
    match points.metric {
        Metric::GreatCircle | Metric::Geo => 16.0 * f64::EPSILON * (2.0 + largest().to_radians()),
        Metric::Manhattan => {
            // Sums of six coordinates are exact if all are multiples of this power of two.
            let largest = largest();
            let unit = (largest as u64 + 1).next_power_of_two() as f64 * 4.0 * f64::EPSILON;
            let is_exact = coordinates().all(|value| (value / unit).round() * unit == *value);
            if is_exact { 0.0 } else { 32.0 * f64::EPSILON * largest }
        }
        _ => 0.0,
    }
}
