//! What is asked of a tree, in the numbers of a network's places.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Body, Graph, Route};
use super::{Method, SolveOptions};
use crate::InputError;
use crate::base::text::quoted;
use crate::base::words::counted;

/// Up to this many points, the routes between all pairs of them are listed when they are needed.
pub const MOST_PAIRED_POINTS: usize = 400;

#[derive(Debug)]
pub struct Terms {
    /// All ones if the maximum spanning tree is wanted, so that it turns the order of costs round.
    flip: i64,
    /// How many connected components the tree is to leave.
    pub components: usize,
    pub required: Vec<Route>,
    pub forbidden: FxHashSet<(u32, u32)>,
    /// Where Prim's algorithm must start.
    pub start: Option<u32>,
}

pub fn place(graph: &Graph, name: &str) -> Result<u32, InputError> {
    let tidied = || graph.names.find(&super::names::name_in(name)?);
    graph.names.find(name).or_else(tidied).ok_or_else(|| {
        let alike = graph.names.iter().find(|other| other.eq_ignore_ascii_case(name));
        let hint =
            alike.map(|other| format!(", but there is {}", quoted(other))).unwrap_or_default();
        InputError::new(format!("there is no place {}{hint}", quoted(name)))
    })
}

pub fn ends(graph: &Graph, a: &str, b: &str) -> Result<(u32, u32), InputError> {
    Ok(Route::new(place(graph, a)?, place(graph, b)?, 0).ends())
}

pub fn no_route(graph: &Graph, (from, to): (u32, u32)) -> String {
    format!(
        "there is no route between {} and {}",
        quoted(graph.names.get(from)),
        quoted(graph.names.get(to))
    )
}

fn components_wanted(graph: &Graph, options: &SolveOptions) -> Result<usize, InputError> {
    let places = graph.names.len();
    let wanted = options.clusters.unwrap_or(1);
    if !(1..=places).contains(&wanted) {
        let message =
            format!("{} cannot make {}", counted(places, "place"), counted(wanted, "cluster"));
        return Err(InputError::new(message).about("clusters"));
    }
    Ok(wanted)
}

/// Refuses a method that cannot be followed, and gives the place at which it starts.
fn start(graph: &Graph, options: &SolveOptions) -> Result<Option<u32>, InputError> {
    let is_prim = options.method == Some(Method::Prim);
    if options.start.is_some() && !is_prim {
        let error = InputError::new("only Prim's algorithm has a start");
        return Err(error.about("start").give_as("method", "prim"));
    }
    if is_prim && options.clusters.is_some_and(|clusters| clusters > 1) {
        let error = InputError::new("Prim's algorithm grows one tree, and makes no clusters");
        return Err(error.about("clusters").give_as("method", "kruskal"));
    }
    let is_points = matches!(graph.body, Body::Points(_));
    if options.method.is_some() && is_points && graph.names.len() > MOST_PAIRED_POINTS {
        let message = format!("a working is for at most {MOST_PAIRED_POINTS} points");
        return Err(InputError::new(message).about("method"));
    }
    let start = options.start.as_deref().map(|name| place(graph, name));
    start.transpose().map_err(|error| error.about("start"))
}

impl Terms {
    pub fn new(graph: &Graph, options: &SolveOptions) -> Result<Self, InputError> {
        let pairs = |names: &[(String, String)]| {
            names.iter().map(|(a, b)| ends(graph, a, b)).collect::<Result<Vec<_>, _>>()
        };
        let (required, forbidden) = (pairs(&options.require)?, pairs(&options.forbid)?);
        let mut terms = Self {
            flip: -i64::from(options.max),
            components: components_wanted(graph, options)?,
            required: Vec::new(),
            forbidden: forbidden.into_iter().collect(),
            start: start(graph, options)?,
        };
        for (&pair, route) in required.iter().zip(terms.best_routes(graph, &required)) {
            let route = route
                .ok_or_else(|| InputError::new(format!("{} to require", no_route(graph, pair))))?;
            if !terms.allows(&route) {
                return Err(InputError::new(format!(
                    "{} is both required and forbidden",
                    graph.edge(&route)
                )));
            }
            terms.required.push(route);
        }
        terms.required.sort();
        terms.required.dedup();
        Ok(terms)
    }

    pub fn wants_maximum(&self) -> bool {
        self.flip != 0
    }

    /// The route with a cost that sorts the better first. Doing it twice gives the route back.
    #[inline]
    pub fn ranked(&self, route: &Route) -> Route {
        Route { cost: route.cost ^ self.flip, ..*route }
    }

    /// What routes are taken by: the required first, then the better.
    pub fn priority(&self, route: &Route) -> (bool, Route) {
        (!self.requires(route), self.ranked(route))
    }

    /// The words for the best and for the worst.
    pub fn superlatives(&self) -> (&'static str, &'static str) {
        if self.wants_maximum() {
            ("most expensive", "cheapest")
        } else {
            ("cheapest", "most expensive")
        }
    }

    pub fn better(&self, first: Option<Route>, second: Option<Route>) -> Option<Route> {
        first.into_iter().chain(second).min_by_key(|route| self.ranked(route))
    }

    #[inline]
    pub fn allows(&self, route: &Route) -> bool {
        route.from != route.to
            && (self.forbidden.is_empty() || !self.forbidden.contains(&route.ends()))
    }

    pub fn requires(&self, route: &Route) -> bool {
        self.required.binary_search(route).is_ok()
    }

    /// The best route between each pair of places, forbidden or not, in the order of the places.
    pub fn routes(&self, graph: &Graph) -> Option<Vec<Route>> {
        match &graph.body {
            Body::Routes(listed) => {
                let mut routes: Vec<_> =
                    listed.iter().filter(|route| route.from != route.to).copied().collect();
                routes.sort_unstable_by_key(|route| (route.ends(), self.ranked(route).cost));
                routes.dedup_by_key(|route| route.ends());
                Some(routes)
            }
            Body::Points(points) if points.positions.len() <= MOST_PAIRED_POINTS => {
                let places = points.positions.len() as u32;
                let pairs =
                    (0..places).flat_map(|from| (from + 1..places).map(move |to| (from, to)));
                Some(pairs.map(|(from, to)| Route::new(from, to, points.cost(from, to))).collect())
            }
            Body::Points(_) => None,
        }
    }

    /// Those of [`Terms::routes`] that are not forbidden.
    pub fn choices(&self, graph: &Graph) -> Option<Vec<Route>> {
        let mut routes = self.routes(graph)?;
        routes.retain(|route| self.allows(route));
        Some(routes)
    }

    /// The best of the routes between each pair of places.
    pub fn best_routes(&self, graph: &Graph, pairs: &[(u32, u32)]) -> Vec<Option<Route>> {
        let mut best: FxHashMap<(u32, u32), Option<Route>> =
            pairs.iter().map(|&pair| (pair, None)).collect();
        match &graph.body {
            Body::Points(points) => best.iter_mut().for_each(|(&(from, to), route)| {
                *route = Some(Route::new(from, to, points.cost(from, to)))
            }),
            Body::Routes(_) if pairs.is_empty() => {}
            Body::Routes(routes) => {
                for route in routes {
                    let known = best.get_mut(&route.ends()).filter(|known| {
                        known.is_none_or(|best| self.ranked(route) < self.ranked(&best))
                    });
                    known.into_iter().for_each(|known| *known = Some(*route));
                }
            }
        }
        pairs.iter().map(|pair| best[pair].filter(|_| pair.0 != pair.1)).collect()
    }
}
