//! A network with what is asked of its tree, and perhaps a drawing.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::graph::{Body, Graph, Route};
use super::plane::{self, Spot};
use super::terms::Terms;
use super::{Edge, Network, SolveOptions, draw};
use crate::InputError;

/// Up to this many points, the routes between all pairs of them are listed when they are needed.
const MOST_PAIRED_POINTS: usize = 400;

/// A network, and the terms that its tree must meet. It is cheap to clone. `Display` gives the listed
/// routes, one a line.
#[derive(Clone, Debug)]
pub struct Puzzle(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    network: Network,
    options: SolveOptions,
    terms: Terms,
    /// The drawing that it came with.
    drawing: Option<Vec<Spot>>,
    /// The one that is made for it otherwise.
    arranged: OnceLock<Vec<Spot>>,
}

impl Puzzle {
    /// The error is for options that name no place or route of the network, or too many clusters.
    pub fn new(network: Network, options: SolveOptions) -> Result<Self, InputError> {
        Self::drawn(network, options, None)
    }

    pub(super) fn drawn(
        network: Network,
        mut options: SolveOptions,
        drawing: Option<Vec<Spot>>,
    ) -> Result<Self, InputError> {
        let graph = &*network.0;
        let terms = Terms::new(graph, &options)?;
        let named = |mut pairs: Vec<(u32, u32)>| {
            pairs.sort_unstable();
            let name = |place| graph.names.get(place).to_owned();
            pairs.into_iter().map(|(from, to)| (name(from), name(to))).collect()
        };
        options.require = named(terms.required.iter().map(Route::ends).collect());
        options.forbid = named(terms.forbidden.iter().copied().collect());
        Ok(Self(Arc::new(Shared { network, options, terms, drawing, arranged: OnceLock::new() })))
    }

    /// The same network and drawing, on other terms.
    pub fn with_options(&self, options: SolveOptions) -> Result<Self, InputError> {
        Self::drawn(self.0.network.clone(), options, self.0.drawing.clone())
    }

    /// The places and routes.
    pub fn network(&self) -> &Network {
        &self.0.network
    }

    /// The terms. Each pair of places is spelled as the network spells it, and the pairs are in order.
    pub fn options(&self) -> &SolveOptions {
        &self.0.options
    }

    /// The routes that a player chooses from, in the order of their places: the best between each
    /// pair, unless it is forbidden. `None` for more than 400 points.
    pub fn choices(&self) -> Option<Vec<Edge<'_>>> {
        let routes = self.routes()?.into_iter().filter(|route| self.terms().allows(route));
        Some(routes.map(|route| self.graph().edge(&route)).collect())
    }

    /// Where to draw each of [`Network::places`], across and down. Lengths say nothing of costs,
    /// unless the places are points. A puzzle that came with no drawing gets one, always the same, if
    /// it has at most 26 places. A generated one has room for a disc of radius 20 at each place, and for
    /// each route's cost at its middle.
    pub fn spots(&self) -> Option<&[[i32; 2]]> {
        let places = self.graph().names.len();
        let arrange = || match &self.graph().body {
            Body::Points(points) => draw::spots(points),
            Body::Routes(_) => {
                let routes = self.routes().unwrap_or_default();
                plane::arrange(places, &routes.iter().map(Route::ends).collect::<Vec<_>>())
            }
        };
        let arranged =
            || (places <= plane::MOST_PLACES).then(|| &self.0.arranged.get_or_init(arrange)[..]);
        self.drawing().or_else(arranged)
    }

    pub(super) fn drawing(&self) -> Option<&[Spot]> {
        self.0.drawing.as_deref()
    }

    pub(super) fn graph(&self) -> &Graph {
        &self.0.network.0
    }

    pub(super) fn terms(&self) -> &Terms {
        &self.0.terms
    }

    /// The best route between each pair of places, forbidden or not, in the order of the places.
    pub(super) fn routes(&self) -> Option<Vec<Route>> {
        match &self.graph().body {
            Body::Routes(listed) => {
                let mut routes: Vec<_> =
                    listed.iter().filter(|route| route.from != route.to).copied().collect();
                routes
                    .sort_unstable_by_key(|route| (route.ends(), self.terms().ranked(route).cost));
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
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut routes = self.network().routes();
        routes.try_for_each(|route| writeln!(f, "{} {} {}", route.from, route.to, route.cost))
    }
}
