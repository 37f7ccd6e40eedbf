//! A network with what is asked of its tree, and perhaps a drawing.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::graph::{Body, Graph, Route};
use super::plane::{self, Spot};
use super::terms::Terms;
use super::{Edge, Network, SolveOptions, draw};
use crate::InputError;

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
        options.start = terms.start.map(|place| graph.names.get(place).to_owned());
        Ok(Self(Arc::new(Shared { network, options, terms, drawing, arranged: OnceLock::new() })))
    }

    /// The same network and drawing, on other terms.
    pub fn with_options(&self, options: SolveOptions) -> Result<Self, InputError> {
        Self::drawn(self.0.network.clone(), options, self.0.drawing.clone())
    }

    /// The same puzzle, where only the tree is asked for and not a working.
    pub fn without_method(&self) -> Self {
        let options = SolveOptions { method: None, start: None, ..self.options().clone() };
        self.with_options(options).expect("its other terms were read")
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
        Some(
            self.terms()
                .choices(self.graph())?
                .iter()
                .map(|route| self.graph().edge(route))
                .collect(),
        )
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

    pub(super) fn routes(&self) -> Option<Vec<Route>> {
        self.terms().routes(self.graph())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut routes = self.network().routes();
        routes.try_for_each(|route| writeln!(f, "{} {} {}", route.from, route.to, route.cost))
    }
}
