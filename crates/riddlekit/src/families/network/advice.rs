//! Hints towards a best tree.

use rustc_hash::FxHashSet;

use super::Puzzle;
use super::components::Components;
use super::forest::Forest;
use super::graph::Route;
use super::terms;
use crate::base::words::counted;

/// Hints about one route, each of which tells more than the last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The route, by its places.
    pub route: (String, String),
    /// Whether it is to be added, and not taken out.
    pub adds: bool,
    /// The hints.
    pub hints: Vec<String>,
}

impl Puzzle {
    /// What to do next after choosing some routes, by their places. Where routes tie, it keeps as many
    /// of the chosen ones as it can. `None` if they are a best tree, if there is none, or if the puzzle
    /// has no list of [`Puzzle::choices`].
    pub fn advice(&self, chosen: &[(String, String)]) -> Option<Advice> {
        let (graph, terms) = (self.graph(), self.terms());
        let chosen: FxHashSet<_> =
            chosen.iter().filter_map(|(a, b)| terms::ends(graph, a, b).ok()).collect();
        let is_chosen = |route: &Route| chosen.contains(&route.ends());
        let mut routes = self.routes()?;
        routes.sort_by_key(|route| {
            (!terms.requires(route), terms.ranked(route).cost, !is_chosen(route))
        });

        let wanted = self.options().clusters.unwrap_or(1);
        let mut components = Components::new(graph.names.len());
        let (tree, others): (Vec<Route>, Vec<Route>) = routes.into_iter().partition(|route| {
            terms.allows(route)
                && components.count > wanted
                && components.join(route.from, route.to)
        });
        let is_apart = self.options().connected && components.count > wanted;
        if is_apart || others.iter().any(|route| terms.requires(route)) {
            return None;
        }
        let (route, adds, hints) = match others.into_iter().rfind(is_chosen) {
            Some(needless) => (needless, false, self.hints_against(&needless, &tree)),
            None => {
                let missing: Vec<_> = tree.into_iter().filter(|route| !is_chosen(route)).collect();
                (*missing.first()?, true, self.hints_for(&missing[0], missing.len()))
            }
        };
        let edge = graph.edge(&route);
        Some(Advice { route: (edge.from.into(), edge.to.into()), adds, hints: hints.into() })
    }

    fn hints_against(&self, route: &Route, tree: &[Route]) -> [String; 3] {
        let (graph, terms) = (self.graph(), self.terms());
        let (best, worst) = terms.superlatives();
        let path = Forest::new(graph.names.len(), tree).rooted().path(route.from, route.to);
        let why = match path {
            _ if !terms.allows(route) => "One of them is forbidden.".to_owned(),
            None => {
                format!("Look at your {worst} routes: one joins two groups that can stay apart.")
            }
            Some((places, routes)) => {
                let places: Vec<_> =
                    places.into_iter().map(|place| graph.names.get(place)).collect();
                let has_required = routes.iter().any(|&index| terms.requires(&tree[index]));
                let which = if has_required { " that is not required" } else { "" };
                let places = places.join(", ");
                format!(
                    "Look at the loop through {places}: it can do without its {worst} route{which}."
                )
            }
        };
        [
            format!("No {best} tree has all of your routes."),
            why,
            format!("Take out {}.", graph.edge(route)),
        ]
    }

    fn hints_for(&self, route: &Route, missing: usize) -> [String; 3] {
        let edge = self.graph().edge(route);
        let way = match self.terms().requires(route) {
            true => "Start with those that are required.".to_owned(),
            false => {
                format!(
                    "The {} one that closes no loop is always safe.",
                    self.terms().superlatives().0
                )
            }
        };
        [
            format!("You need {}. {way}", counted(missing, "more route")),
            format!("That route touches {}.", edge.from),
            format!("Add {edge}."),
        ]
    }
}
