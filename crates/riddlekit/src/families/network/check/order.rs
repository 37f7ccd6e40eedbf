//! Whether a method allows the order of a working. The steps are replayed against the routes that the
//! method could look at next, so no tie has to be broken.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Limit;
use crate::base::budget::Meter;
use crate::network::Method;
use crate::network::components::Components;
use crate::network::forest::Forest;
use crate::network::graph::{Graph, Route};
use crate::network::proposal::working::{Fate, Working};
use crate::network::terms::Terms;

/// What the queue, the lists of each place and the record of what was passed take.
const BYTES_A_ROUTE: usize = 150;

/// The first wrong step.
pub struct Slip {
    /// Counted from 1.
    pub step: usize,
    pub kind: &'static str,
    pub message: String,
}

/// The routes by which Prim's algorithm would join the places in this order.
pub fn routes_of_visits(graph: &Graph, terms: &Terms, visits: &[u32]) -> Vec<(u32, u32)> {
    let turns: FxHashMap<u32, usize> = visits.iter().copied().zip(0..).collect();
    let mut best = vec![None::<Route>; visits.len()];
    for route in terms.choices(graph).unwrap_or_default() {
        let own = &mut best[turns[&route.from].max(turns[&route.to])];
        *own = own.iter().copied().chain([route]).min_by_key(|route| terms.priority(route));
    }
    best.iter().flatten().map(Route::ends).collect()
}

/// `given` has the route of each of the working's pairs.
pub fn first_slip(
    graph: &Graph,
    terms: &Terms,
    method: Method,
    given: &[Route],
    working: &Working,
    meter: &Meter,
) -> Result<Option<Slip>, Limit> {
    let visits = working.visits.as_deref().unwrap_or_default();
    let starts = [terms.start, working.start, visits.first().copied()];
    let start = starts.into_iter().flatten().next();
    if let Some((start, other)) =
        start.zip(starts.into_iter().flatten().find(|&other| Some(other) != start))
    {
        let [start, other] = [start, other].map(|place| graph.names.get(place));
        let message = format!("it starts at {other}, not at {start}");
        return Ok(Some(Slip { step: 1, kind: "wrong_start", message }));
    }
    let routes = terms.choices(graph).expect("the terms of a method allow no more points");
    meter.claim(BYTES_A_ROUTE * routes.len())?;
    let mut replay = Replay::new(graph, terms, method, &routes);
    start.into_iter().for_each(|start| replay.reach(start));
    let mut step = 1;
    let steps = given.iter().zip(&working.fates).filter(|(_, fate)| **fate != Fate::Mentioned);
    for (&route, &fate) in steps {
        meter.check()?;
        let is_taken = fate == Fate::Taken;
        if let Err((kind, fault)) = replay.step(route, is_taken) {
            let verb = if is_taken { "takes" } else { "rejects" };
            let message = format!("step {step} {verb} {}, {fault}", graph.edge(&route));
            return Ok(Some(Slip { step, kind, message }));
        }
        step += 1;
    }
    if let Some(route) = replay.missing(&routes) {
        let message = format!("it stops too soon: step {step} could take {}", graph.edge(&route));
        return Ok(Some(Slip { step, kind: "stopped_early", message }));
    }
    // In one tree, each place after the first is joined by the next route.
    let joins =
        (1..).zip(visits.iter().skip(1).zip(&replay.tree)).filter(|_| replay.components.count == 1);
    let mut strays = joins.filter(|(_, (place, route))| ![route.from, route.to].contains(place));
    Ok(strays.next().map(|(step, (&place, route))| {
        let (place, route) = (graph.names.get(place), graph.edge(route));
        let message = format!("its order of places has {place} where step {step} takes {route}");
        Slip { step, kind: "wrong_visits", message }
    }))
}

/// The kind of a wrong step, and the rest of a sentence that says why the method would not make it.
type Objection = (&'static str, String);

struct Replay<'a> {
    graph: &'a Graph,
    terms: &'a Terms,
    method: Method,
    /// The routes that the method has in view and has not dealt with, by their priority.
    queue: BTreeSet<(bool, Route)>,
    /// For Prim, the routes of each place that the tree has not reached.
    unreached: FxHashMap<u32, Vec<Route>>,
    /// Each rejection that was left out, with the route that came after it.
    passed: FxHashMap<Route, Route>,
    listed: FxHashSet<Route>,
    tree: Vec<Route>,
    components: Components,
}

impl<'a> Replay<'a> {
    fn new(graph: &'a Graph, terms: &'a Terms, method: Method, routes: &[Route]) -> Self {
        let mut queue = BTreeSet::new();
        let mut unreached = FxHashMap::<u32, Vec<Route>>::default();
        for route in routes {
            match method {
                Method::Kruskal => _ = queue.insert(terms.priority(route)),
                Method::Prim => [route.from, route.to]
                    .into_iter()
                    .for_each(|end| unreached.entry(end).or_default().push(*route)),
            }
        }
        Self {
            graph,
            terms,
            method,
            queue,
            unreached,
            passed: FxHashMap::default(),
            listed: FxHashSet::default(),
            tree: Vec::new(),
            components: Components::new(graph.names.len()),
        }
    }

    /// Brings the routes from a place to those outside the tree into view.
    fn reach(&mut self, place: u32) {
        for route in self.unreached.remove(&place).unwrap_or_default() {
            if [route.from, route.to].iter().any(|end| self.unreached.contains_key(end)) {
                self.queue.insert(self.terms.priority(&route));
            }
        }
    }

    fn joins(&mut self, route: &Route) -> bool {
        self.components.root(route.from) != self.components.root(route.to)
    }

    fn is_whole(&self) -> bool {
        self.components.count <= self.terms.components
    }

    /// Whether the method must deal with one route before another.
    fn precedes(&self, one: &Route, other: &Route) -> bool {
        match [one, other].map(|route| self.terms.requires(route)) {
            [false, false] => {
                self.terms.ranked(one) < self.terms.ranked(other)
                    && !self.graph.are_tied(one, other)
            }
            [is_required, is_other_required] => is_required && !is_other_required,
        }
    }

    /// Passes over the rejections that come before a step, and gives any route that must be taken first.
    fn owed_before(
        &mut self,
        route: &Route,
        is_due: impl Fn(&Self, &Route) -> bool,
    ) -> Option<Route> {
        while let Some(first) = self.queue.first().map(|(_, ranked)| self.terms.ranked(ranked))
            && is_due(self, &first)
        {
            if self.joins(&first) && !self.is_whole() {
                return Some(first);
            }
            self.queue.pop_first();
            self.passed.insert(first, *route);
        }
        None
    }

    fn step(&mut self, route: Route, is_taken: bool) -> Result<(), Objection> {
        if !self.listed.insert(route) {
            return Err(("extra_step", "which it has listed already".to_owned()));
        }
        let joins = self.joins(&route);
        if is_taken && !joins {
            return Err(("took_cycle", format!("which closes the cycle {}", self.cycle(&route))));
        }
        if is_taken && self.is_whole() {
            return Err(("extra_step", "though it has enough routes already".to_owned()));
        }
        if [route.from, route.to].iter().all(|end| self.unreached.contains_key(end)) {
            self.start_tree(&route)?;
        }
        if !is_taken && joins && !self.is_whole() {
            return Err(("wrong_rejection", "which closes no cycle at that point".to_owned()));
        }
        if let Some(owed) = self.owed_before(&route, |replay, first| replay.precedes(first, &route))
        {
            return Err(("passed_over", format!("though {}", self.why_first(&owed))));
        }
        if let Some(later) = self.passed.get(&route) {
            return Err((
                "wrong_rejection",
                format!("whose place in the working is before {}", self.graph.edge(later)),
            ));
        }
        self.queue.remove(&self.terms.priority(&route));
        if is_taken {
            self.components.join(route.from, route.to);
            self.tree.push(route);
            self.reach(route.from);
            self.reach(route.to);
        }
        Ok(())
    }

    /// Starts Prim at an end of a route that touches no tree. It may do so at first, unless the start
    /// is given, and once its tree can grow no further.
    fn start_tree(&mut self, route: &Route) -> Result<(), Objection> {
        if let Some(owed) = self.owed_before(route, |_, _| true) {
            let owed = self.graph.edge(&owed);
            return Err(match self.tree.is_empty() {
                true => {
                    ("wrong_start", format!("which does not touch the start: take {owed} first"))
                }
                false => (
                    "left_the_tree",
                    format!("which does not touch the tree so far: take {owed} next"),
                ),
            });
        }
        let is_best_at =
            |end| self.unreached[&end].iter().all(|other| !self.precedes(other, route));
        self.reach(if is_best_at(route.to) { route.to } else { route.from });
        Ok(())
    }

    fn why_first(&self, owed: &Route) -> String {
        let standing = match (self.terms.requires(owed), self.terms.wants_maximum()) {
            (true, _) => "is required",
            (false, true) => "costs more",
            (false, false) => "is cheaper",
        };
        let use_of_it = match self.method {
            Method::Kruskal => "closes no cycle",
            Method::Prim => "joins a new place",
        };
        format!("{} {standing} and {use_of_it}", self.graph.edge(owed))
    }

    fn cycle(&self, route: &Route) -> String {
        let rooted = Forest::new(self.graph.names.len(), &self.tree).rooted();
        let places = rooted.cycle(route).unwrap_or_default().into_iter();
        places.map(|place| self.graph.names.get(place)).collect::<Vec<_>>().join("–")
    }

    /// A route that could be taken next, unless the working is finished.
    fn missing(&mut self, routes: &[Route]) -> Option<Route> {
        let terms = self.terms;
        let in_view: Vec<Route> = self.queue.iter().map(|(_, route)| terms.ranked(route)).collect();
        let next = in_view.into_iter().find(|route| self.joins(route)).or_else(|| {
            let joining = routes.iter().copied().filter(|route| self.joins(route));
            joining.min_by_key(|route| terms.priority(route))
        });
        next.filter(|_| !self.is_whole())
    }
}
