//! One line of a tree that is being built, a route at a time.

use super::examiner::Examiner;
use super::{Reason, order};
use crate::Budget;
use crate::base::answer::within_limit;
use crate::base::budget::Meter;
use crate::base::words::counted;
use crate::network::Puzzle;
use crate::network::components::Components;
use crate::network::graph::Route;
use crate::network::proposal::working::{self, Fate, Working};
use crate::network::proposal::{self, Claims, Fault, Places};

/// Why a line may not be played.
pub(crate) type Refusal = (Reason, String);

/// The routes that have been named so far, in their order.
#[derive(Clone, Default)]
pub(in crate::families::network) struct Listed {
    routes: Vec<Route>,
    /// Only the working of a method rejects any.
    fates: Vec<Fate>,
}

impl Listed {
    pub fn taken(&self) -> Vec<Route> {
        let routes = self.routes.iter().zip(&self.fates);
        routes.filter(|(_, fate)| **fate == Fate::Taken).map(|(route, _)| *route).collect()
    }

    /// The list after a line that keeps the rules, and whose costs and totals are true.
    pub fn after(&self, puzzle: &Puzzle, line: &str) -> Result<Self, Refusal> {
        let budget = Budget::default();
        let examiner = Examiner::new(puzzle.network(), puzzle.options(), &budget)
            .expect("the terms were read");
        let Working { pairs, fates, claims, .. } = read(puzzle, &examiner.places, line)?;
        let routes = examiner.routes(&pairs)?;
        let mut next = self.clone();
        next.routes.extend(&routes);
        next.fates.extend(fates);
        if next.fates[self.fates.len()..].iter().all(|&fate| fate == Fate::Mentioned) {
            return Err((Reason::Unreadable, "there is no route in it".to_owned()));
        }
        next.keeps_rules(puzzle)?;
        match next.first_false(puzzle, self.routes.len(), claims) {
            Some(claim) => Err((Reason::WrongTotal, claim)),
            None => Ok(next),
        }
    }

    pub fn may_take(&self, puzzle: &Puzzle, route: Route) -> bool {
        let mut next = self.clone();
        next.routes.push(route);
        next.fates.push(Fate::Taken);
        next.keeps_rules(puzzle).is_ok()
    }

    fn keeps_rules(&self, puzzle: &Puzzle) -> Result<(), Refusal> {
        let (graph, terms, taken) = (puzzle.graph(), puzzle.terms(), self.taken());
        let mut components = Components::new(graph.names.len());
        if let Some(index) = taken.iter().position(|route| !components.join(route.from, route.to)) {
            let is_repeated = taken[..index].contains(&taken[index]);
            let fault = if is_repeated { "is there twice" } else { "closes a cycle" };
            return Err((Reason::Cycle, format!("{} {fault}", graph.edge(&taken[index]))));
        }
        if components.count < terms.components {
            let left = counted(components.count, "connected component");
            let message = format!("it leaves {left}, and not {}", terms.components);
            return Err((Reason::NotSpanning, message));
        }
        let Some(method) = puzzle.options().method else { return Ok(()) };
        let (working, budget) =
            (Working { fates: self.fates.clone(), ..Working::default() }, Budget::default());
        let slip =
            order::first_slip(graph, terms, method, &self.routes, &working, &Meter::new(&budget));
        match slip.expect("there is no limit").filter(|slip| slip.kind != "stopped_early") {
            Some(slip) => Err((Reason::WrongOrder, slip.message)),
            None => Ok(()),
        }
    }

    /// A line's costs are those of its own routes, and its totals are those of the tree so far.
    fn first_false(&self, puzzle: &Puzzle, earlier: usize, mut claims: Claims) -> Option<String> {
        let graph = puzzle.graph();
        let in_tree: Vec<bool> = self.fates.iter().map(|&fate| fate == Fate::Taken).collect();
        let costs = Claims { figures: std::mem::take(&mut claims.figures), ..Claims::default() };
        claims.running_totals.iter_mut().for_each(|total| total.routes += earlier);
        let (own, noise) = (&self.routes[earlier..], graph.noise(&self.routes));
        let false_cost = costs.first_false(graph, own, &vec![true; own.len()], noise);
        let false_cost = false_cost.map(|claim| match own {
            [route] => {
                let edge = graph.edge(route);
                format!("{}–{} costs {}", edge.from, edge.to, edge.cost)
            }
            _ => claim,
        });
        false_cost.or_else(|| claims.first_false(graph, &self.routes, &in_tree, noise))
    }
}

/// A method's steps are read as its working is. Without one, words such as "Add" are passed over too.
fn read(puzzle: &Puzzle, places: &Places, line: &str) -> Result<Working, Refusal> {
    within_limit(line).map_err(|message| (Reason::TooLong, message))?;
    let read = match puzzle.options().method {
        Some(_) => working::read(places, line),
        None => proposal::read(places, line).map(Working::from).or_else(|fault| {
            let working = working::read(places, line).ok();
            working.filter(|working| working.fates == [Fate::Taken]).ok_or(fault)
        }),
    };
    read.map_err(|fault| match fault {
        Fault::UnknownPlace { message, is_linked: true } => (Reason::UnknownPlace, message),
        Fault::UnknownPlace { message, .. } | Fault::Unreadable(message) => {
            (Reason::Unreadable, message)
        }
    })
}

/// How many routes a line lists, if it can be read.
pub(crate) fn count_routes(puzzle: &Puzzle, line: &str) -> Option<usize> {
    proposal::read(&Places::of(puzzle.graph()), line).ok().map(|proposal| proposal.pairs.len())
}
