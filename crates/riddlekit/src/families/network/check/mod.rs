//! Marking a proposed tree, or the working that leads to one.

mod examiner;
mod flaw;
mod order;
pub(crate) mod step;

use self::examiner::Examiner;
use super::proposal::{self, Fault, Proposal};
use super::{Cost, Network, Puzzle, SolveOptions};
use crate::base::answer::{Checker, Judged, Response, Unfit};
use crate::base::named::named;
use crate::{Budget, InputError, Status};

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
    /// What kind of step that is: `wrong_start`, `took_cycle`, `passed_over` a better route,
    /// `left_the_tree`, `wrong_rejection`, `extra_step`, `wrong_visits` or `stopped_early`.
    pub slip: Option<&'static str>,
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
            slip: None,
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
