//! Why each route is in the tree or out of it.

use super::components::Components;
use super::forest::{self, Forest, Rooted};
use super::graph::{Body, Route};
use super::terms::{self, Terms};
use super::{Cost, Edge, Network, Report, SolveOptions, Tree, search, solve};
use crate::base::budget::Meter;
use crate::{Budget, InputError, Limit, Status};

/// What the rooted tree, the replacements and the list of reasons take.
const BYTES_A_PLACE: usize = 350;

/// A route of the tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chosen<'a> {
    /// The route.
    pub edge: Edge<'a>,
    /// Whether the options require it.
    pub is_required: bool,
    /// The best route that could take its place. With none, it is the only link between two sides.
    pub replacement: Option<Edge<'a>>,
    /// Its slack: how much worse its cost may get before the replacement is better.
    pub margin: Option<Cost>,
}

/// A route that the tree does not need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rejected<'a> {
    /// The route.
    pub edge: Edge<'a>,
    /// The places on the tree's own way between its ends, with which it would make a cycle. There
    /// are none if it joins two clusters, and then any route of the tree is a rival.
    pub cycle: Vec<&'a str>,
    /// The worst route on that way that is not required, whose place it would take if it were better.
    pub rival: Option<Edge<'a>>,
}

/// The best tree, with the reasons for it.
pub struct Explanation {
    /// The result of solving.
    pub report: Report,
    reasons: Option<Reasons>,
}

struct Reasons {
    tree: Tree,
    terms: Terms,
    rooted: Rooted,
    replacements: Vec<Option<Route>>,
    others: Vec<Route>,
}

/// Solves a network and weighs every route.
pub fn explain(
    network: &Network,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Explanation, InputError> {
    let (mut report, terms, meter) =
        (solve(network, options, budget)?, Terms::new(&network.0, options)?, Meter::new(budget));
    let Some(tree) = report.tree.clone() else { return Ok(Explanation { report, reasons: None }) };
    if let Err(limit) = meter.claim(BYTES_A_PLACE * tree.nodes()).and_then(|()| meter.check()) {
        report.status = Status::Incomplete(limit);
        return Ok(Explanation { report, reasons: None });
    }
    let reasons = Reasons::new(tree, terms, &meter);
    let reasons = reasons.map_err(|limit| report.status = Status::Incomplete(limit)).ok();
    Ok(Explanation { report, reasons })
}

impl Explanation {
    /// The routes of the tree, the best first.
    pub fn chosen(&self) -> impl Iterator<Item = Chosen<'_>> {
        self.reasons
            .iter()
            .flat_map(|reasons| (0..reasons.tree.routes.len()).map(|index| reasons.chosen(index)))
    }

    /// The listed routes that are left out, the best first. Of parallel routes only the best counts,
    /// and forbidden ones do not.
    pub fn rejected(&self) -> impl ExactSizeIterator<Item = Rejected<'_>> {
        let others = self.reasons.as_ref().map_or(&[][..], |reasons| &reasons.others);
        others.iter().map(|route| self.reasons.as_ref().expect("there are reasons").rejected(route))
    }

    /// Whether no other tree is as good.
    pub fn is_unique(&self) -> Option<bool> {
        let Reasons { tree, terms, replacements, .. } = self.reasons.as_ref()?;
        let is_tied = |(route, other): (&Route, &Option<Route>)| {
            other.is_some_and(|other| tree.graph.are_tied(&other, route)) && !terms.requires(route)
        };
        Some(!tree.routes.iter().zip(replacements).any(is_tied))
    }

    /// The reason for the route between two places: one of the pair is `Some`, unless nothing was explained.
    pub fn route(
        &self,
        from: &str,
        to: &str,
    ) -> Result<(Option<Chosen<'_>>, Option<Rejected<'_>>), InputError> {
        let Some(reasons) = &self.reasons else { return Ok((None, None)) };
        let graph = &reasons.tree.graph;
        let pair = terms::ends(graph, from, to)?;
        let route = reasons.terms.best_routes(graph, &[pair])[0]
            .ok_or_else(|| InputError::new(terms::no_route(graph, pair)))?;
        match reasons.tree.routes.iter().position(|chosen| chosen.ends() == pair) {
            Some(index) => Ok((Some(reasons.chosen(index)), None)),
            None if reasons.terms.allows(&route) => Ok((None, Some(reasons.rejected(&route)))),
            None => Err(InputError::new(format!(
                "{} is left out because it is forbidden",
                graph.edge(&route)
            ))),
        }
    }
}

impl Reasons {
    fn new(tree: Tree, terms: Terms, meter: &Meter) -> Result<Self, Limit> {
        let rooted = Forest::new(tree.nodes(), &tree.routes).rooted();
        let mut components = Components::of(tree.nodes(), &tree.routes);
        let split = |routes: &[Route], components: &mut Components| {
            let others = forest::others(routes, &tree.routes, &terms, meter);
            others.map(|others| forest::joining_and_cycling(others, components))
        };
        let (mut replacements, joining, mut others);
        match &tree.graph.body {
            Body::Points(points) => {
                let cycling = search::replacement_candidates(
                    points,
                    &terms,
                    &rooted,
                    &mut components,
                    meter,
                )?;
                replacements = rooted.replacements(tree.routes.len(), &cycling, meter)?;
                joining = match terms.components {
                    1 => None,
                    _ => {
                        let candidates = search::candidates(points, &terms, meter)?;
                        split(&candidates, &mut components)?.0.first().copied()
                    }
                };
                others = Vec::new();
            }
            Body::Routes(routes) => {
                let (between_clusters, cycling) = split(routes, &mut components)?;
                replacements = rooted.replacements(tree.routes.len(), &cycling, meter)?;
                joining = between_clusters.first().copied();
                others = cycling;
                others.extend(between_clusters);
                others.sort_by_key(|route| terms.ranked(route));
            }
        }
        replacements.iter_mut().for_each(|other| *other = terms.better(*other, joining));
        Ok(Self { tree, terms, rooted, replacements, others })
    }

    fn chosen(&self, index: usize) -> Chosen<'_> {
        let (graph, route) = (&self.tree.graph, &self.tree.routes[index]);
        let (edge, is_required) = (graph.edge(route), self.terms.requires(route));
        let replacement = self.replacements[index].map(|other| graph.edge(&other));
        let margin =
            replacement.as_ref().filter(|_| !is_required).map(|other| other.cost.gap(&edge.cost));
        Chosen { edge, is_required, replacement, margin }
    }

    fn rejected(&self, route: &Route) -> Rejected<'_> {
        let graph = &self.tree.graph;
        let is_free = |&index: &usize| !self.terms.requires(&self.tree.routes[index]);
        let (places, rival) = match self.rooted.path(route.from, route.to) {
            Some((places, routes)) => (places, routes.into_iter().filter(is_free).max()),
            None => (Vec::new(), (0..self.tree.routes.len()).rfind(is_free)),
        };
        let cycle = places.into_iter().map(|place| graph.names.get(place)).collect();
        Rejected {
            edge: graph.edge(route),
            cycle,
            rival: rival.and_then(|index| self.tree.edge(index)),
        }
    }
}
