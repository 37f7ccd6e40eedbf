//! The searches of points against Kruskal's method on all pairs, on layouts that are full of ties.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::space::{Positions, length};
use crate::Budget;
use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::network::builder::Builder;
use crate::network::components::Components;
use crate::network::forest::Forest;
use crate::network::graph::Route;
use crate::network::points::{Metric, Points};
use crate::network::terms::Terms;
use crate::network::{Network, SolveOptions, explain, solve};

const METRICS: [Metric; 8] = [
    Metric::Euclidean,
    Metric::GreatCircle,
    Metric::Rounded,
    Metric::Ceiling,
    Metric::Att,
    Metric::Geo,
    Metric::Manhattan,
    Metric::Maximum,
];

/// A position, which is also a longitude and a latitude, from how far through the points it is, a coin, and three random shares.
type Layout = fn(f64, f64, [f64; 3]) -> [f64; 3];

fn on_circle(radius: f64, turn: f64) -> [f64; 3] {
    [radius * (TAU * turn).cos(), radius * (TAU * turn).sin(), 0.0]
}

const LAYOUTS: [(&str, Layout); 14] = [
    ("square", |_, _, [x, y, _]| [90.0 * x, 90.0 * y, 0.0]),
    ("cube", |_, _, shares| shares.map(|share| 90.0 * share)),
    ("grid", |_, _, [x, y, _]| [x, y, 0.0].map(|share| (16.0 * share).floor())),
    ("tenths", |_, _, shares| shares.map(|share| (8.0 * share).floor() * 0.7)),
    ("duplicates", |_, _, [x, y, _]| [x, y, 0.0].map(|share| 30.1 * (2.0 * share).floor())),
    ("line", |along, _, _| [30.0 * along, 70.0 * along, 10.0 * along]),
    ("diagonals", |along, coin, _| {
        let step = (128.0 * along).floor() / 4.0;
        [step + 32.0 * coin, step - 32.0 * coin, 0.0]
    }),
    ("planes", |_, coin, [x, y, _]| [x + 9.0 * coin, y + 9.0 * coin, 9.0 * coin - x - y]),
    ("rings", |along, coin, _| on_circle(40.0 + 40.0 * coin, along)),
    ("circle and centre", |along, coin, _| on_circle(80.0 * coin, along)),
    ("far clusters", |_, coin, shares| shares.map(|share| 80.0 * coin + 1e-13 * share)),
    ("exponential", |along, coin, _| on_circle(80.0 * (-500.0 * along).exp(), coin / 3.0)),
    ("parallels", |along, coin, _| [360.0 * along - 180.0, 90.0 - 120.0 * coin, 0.0]),
    ("antipodes", |_, coin, [x, y, _]| [180.0 * coin + 1e-6 * x, 1e-6 * y, 0.0]),
];

struct Case {
    network: Network,
    points: Points,
    options: SolveOptions,
}

fn name(place: u32) -> String {
    format!("p{place:05}")
}

impl Case {
    fn new(layout: Layout, metric: Metric, count: u32, random: &mut Random) -> Self {
        let mut below = |bound: u32| random.below(bound as usize) as u32;
        let scale =
            if metric.is_on_earth() { 1.0 } else { [1.0, 1.0, 1e3, 1e12][below(4) as usize] };
        let is_shuffled = below(2) == 0;
        let mut builder = Builder::default();
        let position = |place: u32| {
            builder.index.add(&name(place));
            let along =
                f64::from(if is_shuffled { below(count) } else { place }) / f64::from(count);
            let shares = [(); 3].map(|()| f64::from(below(1 << 30)) / f64::from(1 << 30));
            layout(along, f64::from(below(2)), shares).map(|value| scale * value)
        };
        let points = Points { positions: (0..count).map(position).collect(), metric };
        let network = Network(Arc::new(builder.points(points.clone())));
        Self { network, points, options: SolveOptions::default() }
    }

    /// Forbids some routes of the best tree, and may require another or ask for clusters.
    fn add_terms(&mut self, random: &mut Random) {
        let count = self.points.positions.len() as u32;
        let mut below = |bound: u32| random.below(bound as usize) as u32;
        let tree = solve(&self.network, &self.options, &Budget::default()).unwrap().tree.unwrap();
        let forbidden = tree.routes.iter().filter(|_| below(4) == 0);
        self.options.forbid = forbidden.map(|route| (name(route.from), name(route.to))).collect();
        let required = (name(below(count / 2)), name(count / 2 + below(count / 2)));
        if !self.options.forbid.contains(&required) {
            self.options.require.push(required);
        }
        self.options.clusters = Some(1 + (below(2) * below(count / 2)) as usize);
    }

    /// Every allowed route, from the best on.
    fn routes(&self, terms: &Terms) -> Vec<Route> {
        let count = self.points.positions.len() as u32;
        let pairs = (0..count).flat_map(|to| (0..to).map(move |from| (from, to)));
        let routes = pairs.map(|(from, to)| Route::new(from, to, self.points.cost(from, to)));
        let mut routes: Vec<Route> = routes.filter(|route| terms.allows(route)).collect();
        routes.sort_unstable_by_key(|route| terms.ranked(route));
        routes
    }

    /// The routes of the best tree that are not required, from the best on. A cheapest tree takes the
    /// shorter of two routes that round to one cost.
    fn free_routes(&self, terms: &Terms, mut routes: Vec<Route>) -> Vec<Route> {
        fn square<const D: usize>(positions: &[[f64; D]], route: &Route) -> u64 {
            let (from, to) = (positions[route.from as usize], positions[route.to as usize]);
            length::<D>(|axis| from[axis] - to[axis]).to_bits()
        }
        let count = self.points.positions.len();
        match Positions::of(&self.points, &Vec::from_iter(0..count as u32)) {
            Positions::Plane(positions) if !self.options.max => {
                routes.sort_by_cached_key(|route| (square(&positions, route), route.ends()))
            }
            Positions::Space(positions) if !self.options.max => {
                routes.sort_by_cached_key(|route| (square(&positions, route), route.ends()))
            }
            _ => {}
        }
        let mut components = Components::of(count, &terms.required);
        routes.retain(|route| components.join(route.from, route.to));
        routes.sort_by_key(|route| terms.ranked(route));
        routes
    }

    fn assert_matches_all_pairs(&self, label: &str) {
        let (graph, count) = (&self.network.0, self.points.positions.len());
        let terms = Terms::new(graph, &self.options).unwrap();
        let routes = self.routes(&terms);
        let mut tree = self.free_routes(&terms, routes.clone());
        let kept = tree.len().min(count - terms.components - terms.required.len());
        let joining = tree.split_off(kept).first().copied();
        tree.extend(&terms.required);
        tree.sort_by_key(|route| terms.ranked(route));

        let explanation = explain(&self.network, &self.options, &Budget::default()).unwrap();
        assert_eq!(explanation.report.tree.as_ref().unwrap().routes, tree, "{label}");

        let (rooted, mut components) =
            (Forest::new(count, &tree).rooted(), Components::of(count, &tree));
        let mut cycling = routes;
        cycling.retain(|route| {
            components.root(route.from) == components.root(route.to) && !rooted.has(route)
        });
        let budget = Budget::default();
        let replacements = rooted.replacements(tree.len(), &cycling, &Meter::new(&budget)).unwrap();
        for (chosen, replacement) in explanation.chosen().zip(replacements) {
            let expected =
                terms.better(replacement, joining).map(|route| graph.edge(&route).to_string());
            assert_eq!(chosen.replacement.map(|edge| edge.to_string()), expected, "{label}");
        }
    }
}

#[test]
fn trees_and_replacements_match_those_of_all_pairs() {
    let mut random = Random::new(1);
    for (layout_name, layout) in LAYOUTS {
        for (metric, max) in
            METRICS.into_iter().flat_map(|metric| [(metric, false), (metric, true)])
        {
            let count = 2 + random.below(250) as u32;
            let mut case = Case::new(layout, metric, count, &mut random);
            case.options.max = max;
            if random.below(3) == 0 {
                case.add_terms(&mut random);
            }
            case.assert_matches_all_pairs(&format!("{layout_name}, {metric:?}, max: {max}"));
        }
    }
}
