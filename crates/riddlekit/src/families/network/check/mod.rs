//! Marking a proposed tree, or the working that leads to one.

mod flaw;
mod order;

use self::flaw::flaw;
use super::graph::Route;
use super::proposal::{self, Fault, Places, Proposal};
use super::terms::{Terms, no_route};
use super::{Cost, Network, Puzzle, SolveOptions, solve};
use crate::base::answer::{self, Checker, Judged, Response, Unfit};
use crate::base::budget::Meter;
use crate::base::named::named;
use crate::base::text::quoted;
use crate::{Budget, InputError, Limit, Status};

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
    /// It is not the whole of a working that the method allows.
    WrongOrder,
    /// It lacks a required route.
    MissingRoute,
    /// It has a cycle, or a route twice.
    Cycle,
    /// It leaves places apart that could be joined, or makes too few clusters.
    NotSpanning,
    /// A swap makes it better.
    NotBest,
    /// The tree is the best, but a total, a cost or a count that is stated is not its own.
    WrongTotal,
}

named!(
    Reason,
    "a reason",
    TooLong = "too_long",
    Unreadable = "unreadable",
    UnknownPlace = "unknown_place",
    UnknownRoute = "unknown_route",
    WrongOrder = "wrong_order",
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
    /// The first wrong step of a working, counted from 1.
    pub step: Option<usize>,
    spans: bool,
}

impl Verdict {
    /// Whether the tree spans the network and is the best.
    pub fn is_correct(&self) -> bool {
        self.status == Status::Solved
    }

    /// Whether the answer is right, or is a spanning tree of routes that the network has.
    pub fn is_attempt(&self) -> bool {
        self.is_correct() || self.spans
    }

    fn new(status: Status, message: impl Into<String>) -> Self {
        Self {
            status,
            reason: None,
            message: message.into(),
            total: None,
            remove: None,
            add: None,
            step: None,
            spans: false,
        }
    }
}

impl Reason {
    fn because(self, message: impl Into<String>) -> Verdict {
        let spans = matches!(self, Self::NotBest | Self::WrongTotal);
        Verdict { reason: Some(self), spans, ..Verdict::new(Status::Impossible, message) }
    }
}

impl Judged for Verdict {
    fn status(&self) -> Status {
        self.status
    }

    fn reason_name(&self) -> Option<&'static str> {
        self.reason.map(Reason::name)
    }

    fn is_attempt(&self) -> bool {
        self.is_attempt()
    }

    fn is_unread(&self) -> bool {
        matches!(self.reason, Some(Reason::TooLong | Reason::Unreadable | Reason::UnknownPlace))
    }
}

/// Marks routes such as `A-B, B-C` or `A-B-C`, a table of them, or the JSON of `solve`. A cost or a
/// total that is stated must be right; for points, to as many places as it has. The answer "no
/// solution" is right if no tree meets the options.
///
/// With a [`method`](SolveOptions::method), the routes must come in an order that it allows, whichever
/// way ties fall. Rejections may be left out, but those that are given must be right and in their place.
pub fn check(
    network: &Network,
    answer: &str,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Verdict, InputError> {
    let examiner = Examiner::new(network, options, budget)?;
    if answer.trim().is_empty() {
        return Ok(examiner.check(answer));
    }
    // A place may be named like a tag such as `<think>`, so the whole text is tried as routes first.
    if network.places().any(|name| name.contains(['<', '['])) {
        let verdict = examiner.check(answer);
        if !verdict.is_unread() {
            return Ok(verdict);
        }
    }
    let verdict = examiner.check_response(&Response::read(answer));
    Ok(verdict.unwrap_or_else(|unfit| Reason::Unreadable.because(unfit.to_string())))
}

/// Marks the final answer of a response, if it has one.
pub(crate) fn check_response(
    network: &Network,
    response: &Response,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Result<Verdict, Unfit>, InputError> {
    Ok(Examiner::new(network, options, budget)?.check_response(response))
}

/// The routes that a player names, by their places, or why they cannot be picked.
pub(crate) fn follow(puzzle: &Puzzle, text: &str) -> Result<Vec<(String, String)>, String> {
    let budget = Budget::default();
    let examiner =
        Examiner::new(puzzle.network(), puzzle.options(), &budget).expect("the terms were read");
    let Proposal { pairs, .. } =
        proposal::read(&examiner.places, text).map_err(|fault| match fault {
            Fault::Unreadable(message) | Fault::UnknownPlace { message, .. } => message,
        })?;
    let routes = examiner.routes(&pairs).map_err(|(_, message)| message)?;
    if routes.is_empty() {
        return Err("there is no route in it".to_owned());
    }
    let edges = routes.iter().map(|route| puzzle.graph().edge(route));
    Ok(edges.map(|edge| (edge.from.to_owned(), edge.to.to_owned())).collect())
}

struct Examiner<'a> {
    network: &'a Network,
    places: Places<'a>,
    terms: Terms,
    options: &'a SolveOptions,
    budget: &'a Budget,
}

impl Checker for Examiner<'_> {
    type Verdict = Verdict;

    fn reads(&self, line: &str) -> bool {
        line.len() <= self.most_bytes() && proposal::is_notation(&self.places, line)
    }

    fn check(&self, answer: &str) -> Verdict {
        self.mark(answer).unwrap_or_else(|(reason, message)| reason.because(message))
    }

    fn check_denial(&self) -> Verdict {
        let report = solve(self.network, self.options, self.budget).expect("the options were read");
        let (status, message) = answer::mark_denial(report.status.is_solved());
        let reason = (status == Status::Impossible).then_some(Reason::Unreadable);
        Verdict { reason, ..Verdict::new(status, message) }
    }

    fn summed_up(&self, verdict: Verdict, number: &str) -> Option<Verdict> {
        let Some(total) = verdict.total.as_ref().filter(|_| verdict.is_correct()) else {
            return Some(verdict);
        };
        if proposal::agrees(&[number], total, 0.0) {
            return Some(verdict);
        }
        let message =
            format!("its routes are right, but they cost {total} and not {}", quoted(number));
        Some(Verdict { total: verdict.total, ..Reason::WrongTotal.because(message) })
    }
}

impl<'a> Examiner<'a> {
    fn new(
        network: &'a Network,
        options: &'a SolveOptions,
        budget: &'a Budget,
    ) -> Result<Self, InputError> {
        let terms = Terms::new(&network.0, options)?;
        Ok(Self {
            network,
            places: Places::of(&network.0, options.method.is_some()),
            terms,
            options,
            budget,
        })
    }

    /// Where only the tree is asked for, a working gives it too. It is read as one only if the answer
    /// is no tree otherwise, since a final list may follow a working that is in prose.
    fn check_response(mut self, response: &Response) -> Result<Verdict, Unfit> {
        let verdict = self.judge(response);
        let is_settled = |verdict: &Verdict| verdict.is_attempt() || verdict.reason.is_none();
        if self.places.reads_working
            || response.gives_up()
            || verdict.as_ref().is_ok_and(is_settled)
        {
            return verdict;
        }
        self.places.reads_working = true;
        self.judge(response).ok().filter(is_settled).map_or(verdict, Ok)
    }

    fn judge(&self, response: &Response) -> Result<Verdict, Unfit> {
        // A place may be named like `Answer:` or `\boxed{`, and then all the text is routes.
        let is_like_wrapper =
            |name: &str| name.contains("oxed{") || name.to_ascii_lowercase().contains("answer");
        if response.is_marked() && self.network.places().any(is_like_wrapper) {
            let verdict = self.check(response.spoken());
            if !verdict.is_unread() {
                return Ok(verdict);
            }
        }
        response.judge(self)
    }

    fn most_bytes(&self) -> usize {
        self.network.0.names.len().saturating_mul(MOST_BYTES_A_PLACE).max(answer::MOST_BYTES)
    }

    fn mark(&self, answer: &str) -> Result<Verdict, (Reason, String)> {
        let (graph, terms) = (&*self.network.0, &self.terms);
        if answer.len() > self.most_bytes() {
            return Err((
                Reason::TooLong,
                format!("it is longer than {} bytes", self.most_bytes()),
            ));
        }
        let Proposal { pairs, mut taken, start, claims } = proposal::read(&self.places, answer)
            .map_err(|fault| match fault {
                Fault::Unreadable(message) => (Reason::Unreadable, message),
                Fault::UnknownPlace { message, .. } => (Reason::UnknownPlace, message),
            })?;
        let given = self.routes(&pairs)?;
        let steps =
            if self.places.reads_working { order::length(&given, &taken) } else { given.len() };
        taken[steps..].fill(false);
        let working = || given.iter().copied().zip(taken.iter().copied()).take(steps);
        let mut tree: Vec<_> =
            working().filter_map(|(route, is_taken)| is_taken.then_some(route)).collect();
        tree.sort_by_key(|route| terms.priority(route));
        let total = graph.scale.total(tree.iter().map(|route| route.cost));
        let verdict = match self.fault(&tree, working(), start) {
            Ok(Some(verdict)) => verdict,
            Ok(None) => match claims.first_false(graph, &given, &taken, graph.noise(&given)) {
                Some(claim) => {
                    Reason::WrongTotal.because(format!("its routes are right, but {claim}"))
                }
                None => Verdict::new(Status::Solved, self.praise(&total)),
            },
            Err(limit) => Verdict::new(Status::Incomplete(limit), "the check was not finished"),
        };
        Ok(Verdict { total: Some(total), ..verdict })
    }

    /// The first wrong step, if a method is asked for, or else what is wrong with the tree.
    fn fault(
        &self,
        tree: &[Route],
        working: impl Iterator<Item = (Route, bool)>,
        start: Option<u32>,
    ) -> Result<Option<Verdict>, Limit> {
        let (graph, meter) = (&*self.network.0, Meter::new(self.budget));
        let flaw = flaw(graph, &self.terms, tree, self.options.connected, &meter)?;
        let Some(method) = self.options.method else { return Ok(flaw) };
        let Some(slip) = order::first_slip(graph, &self.terms, method, start, working, &meter)?
        else {
            return Ok(flaw);
        };
        let lead = if flaw.is_none() { "its tree is right, but " } else { "" };
        Ok(Some(Verdict {
            step: Some(slip.step),
            spans: flaw.is_none_or(|flaw| flaw.spans),
            ..Reason::WrongOrder.because(format!("{lead}{}", slip.message))
        }))
    }

    fn praise(&self, total: &Cost) -> String {
        let best = self.terms.superlatives().0;
        match (self.options.method, self.terms.components) {
            (Some(method), _) => {
                format!("it follows {}, and its tree is the {best}, at {total}", method.title())
            }
            (None, 1) => format!("it spans the network and is the {best}, at {total}"),
            (None, _) => format!("it makes the clusters and is the {best}, at {total}"),
        }
    }

    fn routes(&self, pairs: &[(u32, u32)]) -> Result<Vec<Route>, (Reason, String)> {
        let graph = &self.network.0;
        let known = |(&pair, route): (&(u32, u32), Option<Route>)| match route {
            Some(route) if self.terms.allows(&route) => Ok(route),
            Some(route) => {
                Err((Reason::UnknownRoute, format!("{} is forbidden", graph.edge(&route))))
            }
            None => Err((Reason::UnknownRoute, no_route(graph, pair))),
        };
        pairs.iter().zip(self.terms.best_routes(graph, pairs)).map(known).collect()
    }
}
