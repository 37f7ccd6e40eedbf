//! Reading an answer for one network, and putting its verdict together.

use super::flaw::flaw;
use super::{Reason, Verdict, order};
use crate::base::answer::{self, Checker, Judged, Response, Unfit};
use crate::base::budget::Meter;
use crate::base::text::quoted;
use crate::network::graph::Route;
use crate::network::proposal::working::{self, Fate, Working};
use crate::network::proposal::{self, Fault, Places};
use crate::network::terms::{Terms, no_route};
use crate::network::{Cost, Method, Network, SolveOptions, solve};
use crate::{Budget, InputError, Limit, Status};

/// A large network has a long tree.
const MOST_BYTES_A_PLACE: usize = 500;

/// A longer text is not read a second time, for a working that was not asked for.
const MOST_UNASKED_BYTES: usize = 20_000;

pub struct Examiner<'a> {
    network: &'a Network,
    pub places: Places<'a>,
    reads_working: bool,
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
    pub fn new(
        network: &'a Network,
        options: &'a SolveOptions,
        budget: &'a Budget,
    ) -> Result<Self, InputError> {
        let terms = Terms::new(&network.0, options)?;
        Ok(Self {
            network,
            places: Places::of(&network.0),
            reads_working: options.method.is_some(),
            terms,
            options,
            budget,
        })
    }

    /// Where only the tree is asked for, a working that rejects routes gives it too. It is read as one
    /// only if the answer is no tree otherwise, since a final list may follow a working in prose.
    pub fn check_response(mut self, response: &Response) -> Result<Verdict, Unfit> {
        let verdict = self.judge(response);
        let is_settled = |verdict: &Verdict| verdict.is_attempt() || verdict.reason.is_none();
        let may_be_working = !response.gives_up() && response.spoken().len() <= MOST_UNASKED_BYTES;
        if self.reads_working || !may_be_working || verdict.as_ref().is_ok_and(is_settled) {
            return verdict;
        }
        self.reads_working = true;
        self.judge(response).ok().filter(is_settled).map_or(verdict, Ok)
    }

    fn judge(&self, response: &Response) -> Result<Verdict, Unfit> {
        let text = response.spoken();
        // A place may be named like `Answer:` or `\boxed{`, and then all the text is routes.
        let is_like_wrapper =
            |name: &str| name.contains("oxed{") || name.to_ascii_lowercase().contains("answer");
        // An `Answer:` that lists a working's tree again says nothing of the order.
        let sums_up_working = || {
            self.options.method.is_some()
                && !response.is_tagged()
                && self.read(text).is_ok_and(|working| working.is_summed_up)
        };
        if response.is_marked() && (self.network.places().any(is_like_wrapper) || sums_up_working())
        {
            let verdict = self.check(text);
            if !verdict.is_unread() {
                return Ok(verdict);
            }
        }
        response.judge(self)
    }

    fn most_bytes(&self) -> usize {
        self.network.0.names.len().saturating_mul(MOST_BYTES_A_PLACE).max(answer::MOST_BYTES)
    }

    fn read(&self, answer: &str) -> Result<Working, (Reason, String)> {
        if answer.len() > self.most_bytes() {
            let message = format!("it is longer than {} bytes", self.most_bytes());
            return Err((Reason::TooLong, message));
        }
        let read = match self.reads_working {
            true => working::read(&self.places, answer),
            false => proposal::read(&self.places, answer).map(Working::from),
        };
        let working = read.map_err(|fault| match fault {
            Fault::Unreadable(message) => (Reason::Unreadable, message),
            Fault::UnknownPlace { message, .. } => (Reason::UnknownPlace, message),
        })?;
        if self.reads_working
            && self.options.method.is_none()
            && !working.fates.contains(&Fate::Rejected)
        {
            return Err((Reason::Unreadable, "it is no working".to_owned()));
        }
        Ok(working)
    }

    fn mark(&self, answer: &str) -> Result<Verdict, (Reason, String)> {
        let (graph, terms) = (&*self.network.0, &self.terms);
        let mut working = self.read(answer)?;
        if self.options.method != Some(Method::Prim) {
            working.start = None;
            working.visits = None;
        }
        if let Some(visits) = working.visits.as_ref().filter(|_| working.pairs.is_empty()) {
            working.pairs = order::routes_of_visits(graph, terms, visits);
            working.fates = vec![Fate::Taken; working.pairs.len()];
        }
        let given = self.routes(&working.pairs)?;
        let in_tree: Vec<bool> = working.fates.iter().map(|&fate| fate == Fate::Taken).collect();
        let taken = given.iter().zip(&in_tree).filter(|(_, is_in)| **is_in);
        let mut tree: Vec<Route> = taken.map(|(route, _)| *route).collect();
        tree.sort_by_key(|route| terms.priority(route));
        let total = graph.scale.total(tree.iter().map(|route| route.cost));
        let verdict = match self.fault(&tree, &given, &working) {
            Ok(Some(verdict)) => verdict,
            Ok(None) => {
                match working.claims.first_false(graph, &given, &in_tree, graph.noise(&given)) {
                    Some(claim) => {
                        Reason::WrongTotal.because(format!("its routes are right, but {claim}"))
                    }
                    None => Verdict::new(Status::Solved, self.praise(&total)),
                }
            }
            Err(limit) => Verdict::new(Status::Incomplete(limit), "the check was not finished"),
        };
        Ok(Verdict { total: Some(total), ..verdict })
    }

    /// The first wrong step, if a method is asked for, or else what is wrong with the tree.
    fn fault(
        &self,
        tree: &[Route],
        given: &[Route],
        working: &Working,
    ) -> Result<Option<Verdict>, Limit> {
        let (graph, meter) = (&*self.network.0, Meter::new(self.budget));
        let flaw = flaw(graph, &self.terms, tree, self.options.connected, &meter)?;
        let Some(method) = self.options.method else { return Ok(flaw) };
        let Some(slip) = order::first_slip(graph, &self.terms, method, given, working, &meter)?
        else {
            return Ok(flaw);
        };
        let lead = if flaw.is_none() { "its tree is right, but " } else { "" };
        Ok(Some(Verdict {
            step: Some(slip.step),
            slip: Some(slip.kind),
            spans: flaw.is_none_or(|flaw| flaw.spans),
            ..Reason::WrongOrder.because(format!("{lead}{}", slip.message))
        }))
    }

    fn praise(&self, total: &Cost) -> String {
        let (best, total) = (self.terms.superlatives().0, total.rounded());
        match (self.options.method, self.terms.components) {
            (Some(method), _) => {
                format!("it follows {}, and its tree is the {best}, at {total}", method.title())
            }
            (None, 1) => format!("it spans the network and is the {best}, at {total}"),
            (None, _) => format!("it makes the clusters and is the {best}, at {total}"),
        }
    }

    pub fn routes(&self, pairs: &[(u32, u32)]) -> Result<Vec<Route>, (Reason, String)> {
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
