//! Finding the cheapest tree.

use super::components::Components;
use super::graph::{Body, Graph, Route};
use super::search::{self, kruskal};
use super::terms::Terms;
use super::{Method, Network, Tree};
use crate::base::budget::Meter;
use crate::base::text::quoted;
use crate::base::words::counted;
use crate::{Budget, InputError, Limit, Status};

/// Which tree to find. The default is the cheapest, with one tree for each connected component.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Find the maximum spanning tree.
    pub max: bool,
    /// Routes that the tree must have, by the names of their places.
    pub require: Vec<(String, String)>,
    /// Routes that it must not have.
    pub forbid: Vec<(String, String)>,
    /// Stop at this many connected components.
    pub clusters: Option<usize>,
    /// Count a network with more components than were asked for as impossible.
    pub connected: bool,
    /// The algorithm that [`working`](super::working()) follows, and whose order
    /// [`check`](super::check()) holds an answer to. It does not change the tree.
    pub method: Option<Method>,
    /// The place at which Prim's algorithm starts. Without it, an answer may start anywhere.
    pub start: Option<String>,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How the search ended.
    pub status: Status,
    /// The tree, if it was solved.
    pub tree: Option<Tree>,
    /// Why it is impossible, or else a warning that the network has several components.
    pub message: Option<String>,
}

/// Finds the best tree. Of equal routes, the one whose places' names sort first is taken. The error
/// is for options that name no place or route of the network.
pub fn solve(
    network: &Network,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Report, InputError> {
    let (graph, places) = (&network.0, network.0.names.len());
    let terms = Terms::new(graph, options)?;
    let wanted = terms.components;
    let impossible =
        |message| Ok(Report { status: Status::Impossible, tree: None, message: Some(message) });
    let mut components = Components::new(places);
    if let Some(route) = terms.required.iter().find(|route| !components.join(route.from, route.to))
    {
        return impossible(format!(
            "the required routes make a cycle, which {} closes",
            graph.edge(route)
        ));
    }
    if components.count < wanted {
        return impossible(format!(
            "the required routes leave only {}",
            counted(components.count, "connected component")
        ));
    }
    let mut routes = match choose(graph, &terms, &mut components, wanted, &Meter::new(budget)) {
        Ok(routes) => routes,
        Err(limit) => {
            return Ok(Report { status: Status::Incomplete(limit), tree: None, message: None });
        }
    };
    if !terms.required.is_empty() {
        routes.extend(&terms.required);
        routes.sort_by_key(|route| terms.ranked(route));
    }
    let apart = (components.count > wanted)
        .then(|| (1..places as u32).find(|&place| components.root(place) != components.root(0)))
        .flatten();
    let message = apart.map(|place| {
        let (first, other) = (quoted(graph.names.get(0)), quoted(graph.names.get(place)));
        format!(
            "the network has {}: no routes lead from {first} to {other}",
            counted(components.count, "connected component")
        )
    });
    match message {
        Some(message) if options.connected => impossible(message),
        _ => Ok(Report {
            status: Status::Solved,
            tree: Some(Tree { graph: graph.clone(), routes }),
            message,
        }),
    }
}

fn choose(
    graph: &Graph,
    terms: &Terms,
    components: &mut Components,
    wanted: usize,
    meter: &Meter,
) -> Result<Vec<Route>, Limit> {
    match &graph.body {
        Body::Routes(routes) => {
            meter.claim(size_of_val(&routes[..]) + 48 * graph.names.len())?;
            kruskal::choose(routes, terms, components, wanted, meter)
        }
        Body::Points(points) => kruskal::choose(
            &search::candidates(points, terms, meter)?,
            terms,
            components,
            wanted,
            meter,
        ),
    }
}
