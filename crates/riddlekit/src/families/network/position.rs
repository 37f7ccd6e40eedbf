//! The routes that have been picked so far, and whether some best tree has them all.

use std::sync::{Arc, OnceLock};

use super::check::step::{Listed, Refusal};
use super::components::Components;
use super::graph::Route;
use super::terms::MOST_PAIRED_POINTS;
use super::{Puzzle, solve};
use crate::base::words::grouped;
use crate::{Budget, InputError, Limit};

#[derive(Clone)]
pub(crate) struct Position {
    puzzle: Puzzle,
    listed: Listed,
    /// The routes of one best tree, the best first, unless no tree meets the terms.
    best: Arc<OnceLock<Option<Vec<Route>>>>,
}

impl Position {
    pub fn new(puzzle: &Puzzle) -> Result<Self, InputError> {
        let places = puzzle.graph().names.len();
        if places > MOST_PAIRED_POINTS {
            return Err(InputError::new(format!(
                "a network of {} places is too large to take step by step: {MOST_PAIRED_POINTS} is the most",
                grouped(places)
            )));
        }
        Ok(Self { puzzle: puzzle.clone(), listed: Listed::default(), best: Arc::default() })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn after(&self, line: &str) -> Result<Self, Refusal> {
        let listed = self.listed.after(&self.puzzle, line)?;
        Ok(Self { puzzle: self.puzzle.clone(), listed, best: self.best.clone() })
    }

    /// How many more routes make a best tree, if one has all those that were picked.
    ///
    /// The picked routes are completed greedily from one best tree. If any best tree has them, that
    /// gives one too, and all best trees have the same list of costs.
    pub fn distance(&self, budget: &Budget) -> Result<Option<usize>, Limit> {
        let Some(best) = self.best(budget)? else { return Ok(None) };
        let (graph, terms, picked) =
            (self.puzzle.graph(), self.puzzle.terms(), self.listed.taken());
        let mut tree = picked.clone();
        tree.extend(terms.required.iter().filter(|route| !picked.contains(route)));
        let mut components = Components::of(graph.names.len(), &tree);
        let has_cycle = components.count + tree.len() > graph.names.len();
        if has_cycle || tree.len() > best.len() {
            return Ok(None);
        }
        let joining = best.iter().filter(|route| components.join(route.from, route.to));
        let missing = best.len() - tree.len();
        tree.extend(joining.take(missing));
        tree.sort_by_key(|route| terms.ranked(route));
        let is_best = tree.iter().zip(best).all(|(own, best)| graph.are_tied(own, best));
        Ok(is_best.then(|| best.len() - picked.len()))
    }

    fn best(&self, budget: &Budget) -> Result<Option<&[Route]>, Limit> {
        if self.best.get().is_none() {
            let report = solve(self.puzzle.network(), self.puzzle.options(), budget)
                .expect("a puzzle's terms name its own places and routes");
            report.status.is_solved()?;
            self.best.get_or_init(|| report.tree.map(|tree| tree.routes));
        }
        Ok(self.best.get().and_then(Option::as_deref))
    }

    /// A line for each route that may be picked next, in the order of their places.
    pub fn legal_steps(&self) -> Vec<String> {
        let (graph, terms) = (self.puzzle.graph(), self.puzzle.terms());
        let mut components = Components::of(graph.names.len(), &self.listed.taken());
        let (roots, is_whole) = (components.roots(), components.count == terms.components);
        let groups = |route: &Route| [route.from, route.to].map(|end| roots[end as usize] as usize);
        let mut routes = terms.choices(graph).expect("the places are few");
        routes.retain(|route| !is_whole && groups(route)[0] != groups(route)[1]);
        if self.puzzle.options().method.is_some() {
            // Either method takes a best way out of some group, and only those are worth replaying.
            let mut ways_out = vec![None; roots.len()];
            for route in &routes {
                for group in groups(route) {
                    ways_out[group] = terms.better(ways_out[group], Some(*route));
                }
            }
            let is_way_out = |route: &Route| {
                let mut ways = groups(route).into_iter().filter_map(|group| ways_out[group]);
                terms.requires(route) || ways.any(|way| graph.are_tied(&way, route))
            };
            routes.retain(|route| is_way_out(route) && self.listed.may_take(&self.puzzle, *route));
        }
        let are_plain = graph.has_plain_names();
        routes.iter().map(|route| self.spell(&[*route], are_plain)).collect()
    }

    /// The picked routes, in the order of their places.
    pub fn text(&self) -> String {
        let mut picked = self.listed.taken();
        picked.sort_by_key(Route::ends);
        self.spell(&picked, self.puzzle.graph().has_plain_names() || picked.is_empty())
    }

    /// As the prompt asks for them.
    fn spell(&self, routes: &[Route], are_plain: bool) -> String {
        let names = &self.puzzle.graph().names;
        let pairs = routes.iter().map(|route| [route.from, route.to].map(|end| names.get(end)));
        match are_plain {
            true => pairs.map(|pair| pair.join("-")).collect::<Vec<_>>().join(", "),
            false => serde_json::to_string(&Vec::from_iter(pairs)).expect("a list has no keys"),
        }
    }
}
