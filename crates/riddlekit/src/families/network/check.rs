//! Marking a proposed tree. A spanning tree is the best exactly when no one swap improves it.

use rustc_hash::FxHashSet;

use super::forest::{self, Forest};
use super::parts::Parts;
use super::proposal::{self, Fault, Proposal};
use super::puzzle::{Body, Graph, Route};
use super::terms::{Terms, no_route};
use super::{Cost, Network, SolveOptions, search};
use crate::base::answer::{self, Unfit};
use crate::base::budget::Meter;
use crate::base::named::named;
use crate::base::text::quoted;
use crate::{Budget, InputError, Limit, Number, Status};

/// A large network has a long tree.
const MOST_BYTES_A_PLACE: usize = 500;

/// Why a tree is wrong. When several apply, the first in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It is far longer than any tree of the network.
    TooLong,
    /// It is no list of routes.
    Unreadable,
    /// It names a place that the network does not have.
    UnknownPlace,
    /// It has a route that the network does not have, or that is forbidden.
    UnknownRoute,
    /// It lacks a required route.
    MissingRoute,
    /// It has a cycle, or a route twice.
    Cycle,
    /// It leaves places apart that could be joined.
    NotSpanning,
    /// A swap makes it better.
    NotBest,
    /// The tree is the best, but the total that is stated is not its own.
    WrongTotal,
}

named!(
    Reason,
    "a reason",
    TooLong = "too_long",
    Unreadable = "unreadable",
    UnknownPlace = "unknown_place",
    UnknownRoute = "unknown_route",
    MissingRoute = "missing_route",
    Cycle = "cycle",
    NotSpanning = "not_spanning",
    NotBest = "not_best",
    WrongTotal = "wrong_total"
);

/// The mark for a tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// `Solved` if it is correct, `Impossible` if it is wrong, or else the limit that was met.
    pub status: Status,
    /// Why it is wrong.
    pub reason: Option<Reason>,
    /// The verdict in words.
    pub message: String,
    /// What its routes cost, if they all exist.
    pub total: Option<Cost>,
    /// A route to take out, by its places.
    pub remove: Option<(String, String)>,
    /// A route to put in.
    pub add: Option<(String, String)>,
}

impl Verdict {
    /// Whether the tree spans the network and is the best.
    pub fn is_correct(&self) -> bool {
        self.status == Status::Solved
    }
}

/// What is wrong, and the routes to take out and to put in.
type Finding = (Reason, String, Option<Route>, Option<Route>);

/// Marks routes such as `A-B, B-C` or `A-B-C`, a table of them, or the JSON of `solve`. Their costs
/// are taken from the network, but a total that is stated must be right.
pub fn check(
    network: &Network,
    answer: &str,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Verdict, InputError> {
    if options.clusters.is_some() {
        return Err(InputError::new("clusters are not checked"));
    }
    let (graph, terms) = (&network.0, Terms::new(&network.0, options)?);
    let (total, found) = match routes(graph, &terms, answer) {
        Ok((routes, stated)) => {
            let total = graph.scale.total(routes.iter().map(|route| route.cost));
            let found = judge(graph, &terms, &routes, options.connected, &Meter::new(budget));
            let found = found.map(|found| found.or_else(|| wrong_total(&total, &stated?)));
            (Some(total), found)
        }
        Err((reason, message)) => (None, Ok(Some((reason, message, None, None)))),
    };
    let verdict = Verdict {
        status: Status::Solved,
        reason: None,
        message: String::new(),
        total,
        remove: None,
        add: None,
    };
    let ends = |route: Route| {
        (graph.names.get(route.from).to_owned(), graph.names.get(route.to).to_owned())
    };
    Ok(match found {
        Ok(Some((reason, message, remove, add))) => Verdict {
            status: Status::Impossible,
            reason: Some(reason),
            message,
            remove: remove.map(ends),
            add: add.map(ends),
            ..verdict
        },
        Ok(None) => {
            let (best, total) = (
                if options.max { "dearest" } else { "cheapest" },
                verdict.total.iter().map(Cost::to_string).collect::<String>(),
            );
            Verdict {
                message: format!("it spans the network and is the {best}, at {total}"),
                ..verdict
            }
        }
        Err(limit) => Verdict {
            status: Status::Incomplete(limit),
            message: "the check was not finished".into(),
            ..verdict
        },
    })
}

/// A total may have either decimal mark. That of points is rounded, and is not held to.
fn wrong_total(total: &Cost, stated: &str) -> Option<Finding> {
    let actual: Number = total.to_string().parse().ok().filter(|_| total.is_exact())?;
    let is_grouped =
        stated.split(',').skip(1).all(|it| it.split('.').next().is_some_and(|it| it.len() == 3));
    let readings = [
        is_grouped.then(|| stated.replace(',', "")),
        stated.contains(',').then(|| stated.replace('.', "").replace(',', ".")),
    ];
    let is_right =
        readings.iter().flatten().any(|it| it.parse().is_ok_and(|it: Number| it == actual));
    let message = format!("its routes are right, but they cost {total} and not {}", quoted(stated));
    (!is_right).then_some((Reason::WrongTotal, message, None, None))
}

fn proposed(graph: &Graph, answer: &str) -> Result<Proposal, (Reason, String)> {
    let most = graph.names.len().saturating_mul(MOST_BYTES_A_PLACE).max(answer::MOST_BYTES);
    if answer.len() > most {
        return Err((Reason::TooLong, format!("it is longer than {most} bytes")));
    }
    // The whole text comes first, since a place's name may look like a wrapper.
    let proposal = match (proposal::read(graph, answer), answer::unwrap(answer)) {
        (Ok(whole), _) if !whole.pairs.is_empty() => Ok(whole),
        (_, Ok(text)) if text.len() < answer.len() => proposal::read(graph, text),
        (_, Err(several @ Unfit::Several)) => Err(Fault::Unreadable(several.to_string())),
        (whole, _) => whole,
    };
    proposal.map_err(|fault| match fault {
        Fault::Unreadable(message) => (Reason::Unreadable, message),
        Fault::UnknownPlace(message) => (Reason::UnknownPlace, message),
    })
}

/// The routes of an answer, and any total that it states.
fn routes(
    graph: &Graph,
    terms: &Terms,
    answer: &str,
) -> Result<(Vec<Route>, Option<String>), (Reason, String)> {
    let Proposal { pairs, total } = proposed(graph, answer)?;
    let known = |(&pair, route): (&(u32, u32), Option<Route>)| match route {
        Some(route) if terms.allows(&route) => Ok(route),
        Some(route) => Err((Reason::UnknownRoute, format!("{} is forbidden", graph.edge(&route)))),
        None => Err((Reason::UnknownRoute, no_route(graph, pair))),
    };
    let mut routes = pairs
        .iter()
        .zip(terms.best_routes(graph, &pairs))
        .map(known)
        .collect::<Result<Vec<_>, _>>()?;
    routes.sort_by_key(|route| (!terms.requires(route), terms.ranked(route)));
    Ok((routes, total))
}

fn judge(
    graph: &Graph,
    terms: &Terms,
    routes: &[Route],
    connected: bool,
    meter: &Meter,
) -> Result<Option<Finding>, Limit> {
    let (edge, mut parts) = (|route: &Route| graph.edge(route), Parts::new(graph.names.len()));
    let given: FxHashSet<_> =
        routes.iter().filter(|route| terms.requires(route)).map(Route::ends).collect();
    if let Some(route) = terms.required.iter().find(|route| !given.contains(&route.ends())) {
        return Ok(Some((
            Reason::MissingRoute,
            format!("it lacks the required {}", edge(route)),
            None,
            Some(*route),
        )));
    }
    if let Some(index) = routes.iter().position(|route| !parts.join(route.from, route.to)) {
        let fault =
            if routes[index - 1] == routes[index] { "is there twice" } else { "closes a cycle" };
        return Ok(Some((
            Reason::Cycle,
            format!("{} {fault}", edge(&routes[index])),
            Some(routes[index]),
            None,
        )));
    }
    // If any swap improves a tree of points, then one with a route of a best tree does.
    let others = match &graph.body {
        Body::Routes(all) => forest::others(all, routes, terms, meter)?,
        Body::Points(points) => {
            forest::others(&search::candidates(points, terms, meter)?, routes, terms, meter)?
        }
    };
    let joining = others.iter().find(|route| parts.root(route.from) != parts.root(route.to));
    if joining.is_some() || connected && parts.count > 1 {
        let advice = joining
            .map(|route| format!(", two of which {} would join", edge(route)))
            .unwrap_or_default();
        return Ok(Some((
            Reason::NotSpanning,
            format!("it leaves {} parts{advice}", parts.count),
            None,
            joining.copied(),
        )));
    }
    let replacements = Forest::new(graph.names.len(), routes).rooted().replacements(
        routes.len(),
        &others,
        meter,
    )?;
    let swaps = routes.iter().zip(replacements).filter_map(|(route, other)| Some((*route, other?)));
    let gain = |(out, back): &(Route, Route)| edge(out).cost.gap(&edge(back).cost);
    let better = swaps.filter(|(out, back)| {
        terms.ranked(back).cost < terms.ranked(out).cost && !terms.requires(out)
    });
    Ok(better.max_by(|a, b| gain(a).to_f64().total_cmp(&gain(b).to_f64())).map(
        |swap @ (out, back)| {
            let verb = if terms.wants_dearest() { "adds" } else { "saves" };
            (
                Reason::NotBest,
                format!("swapping {} for {} {verb} {}", edge(&out), edge(&back), gain(&swap)),
                Some(out),
                Some(back),
            )
        },
    ))
}
