//! How hard a network is: the routes that Kruskal's method rejects, the near ties, and the size.

use super::components::Components;
use super::forest::{self, Forest};
use super::graph::{Body, Route};
use super::points::Points;
use super::{Puzzle, Tree, solve};
use crate::base::budget::Meter;
use crate::base::words::counted;
use crate::{Budget, Grade, Grading, Limit, Status};

/// The least scores of medium, hard and expert.
const THRESHOLDS: [f64; 3] = [6.5, 10.5, 14.5];

const REJECTION_POINTS: f64 = 2.0;
const NEAR_TIE_POINTS: f64 = 0.5;

/// A replacement is near if it is worse by at most this share of the range of the tree's own costs.
const NEARNESS: f64 = 0.1;

/// Near ties are not counted among more routes than this, where they would take longer than solving.
const MOST_WEIGHED: usize = 100_000;

/// Among many points, rejections are estimated from about this many pairs.
const MOST_PAIRS: usize = 4_000_000;

/// Grades a puzzle. It takes little longer than solving it.
pub fn grade(puzzle: &Puzzle, budget: &Budget) -> Grading {
    let report = solve(puzzle.network(), puzzle.options(), budget)
        .expect("a puzzle's terms fit its network");
    let Some(tree) = &report.tree else {
        let reason = report.message.map(|message| format!("has no solution: {message}"));
        return Grading::ungraded(report.status, reason.as_deref());
    };
    match Work::of(puzzle, tree, &Meter::new(budget)) {
        Ok(work) => Grading::new(work.grade(), work.score(), work.reasons()),
        Err(limit) => Grading::ungraded(Status::Incomplete(limit), None),
    }
}

/// What a solver meets on the way to a best tree.
#[derive(Default)]
pub(super) struct Work {
    /// The routes of the tree that are not required.
    pub chosen: usize,
    /// The other routes that are better than the worst of those, and so are rejected however ties fall.
    pub rejections: usize,
    /// The chosen routes whose replacement is only a little worse.
    pub near_ties: usize,
    /// Whether the rejections are an estimate.
    pub is_estimate: bool,
}

impl Work {
    pub fn of(puzzle: &Puzzle, tree: &Tree, meter: &Meter) -> Result<Self, Limit> {
        let terms = puzzle.terms();
        let free = || tree.routes.iter().filter(|route| !terms.requires(route));
        let (Some(best), Some(worst)) = (free().next(), free().next_back()) else {
            return Ok(Self::default());
        };
        let mut work = Self { chosen: free().count(), ..Self::default() };
        let beats_worst = |route: &Route| terms.ranked(route).cost < terms.ranked(worst).cost;
        let (routes, has_every_route) = match &puzzle.graph().body {
            Body::Routes(routes) if routes.len() > MOST_WEIGHED => {
                meter.claim(size_of_val(&routes[..]))?;
                (routes.iter().copied().filter(beats_worst).collect(), false)
            }
            body => match (puzzle.routes(), body) {
                (None, Body::Points(points)) => {
                    let is_better = |route: &Route| beats_worst(route) && terms.allows(route);
                    let taken = tree.routes.iter().filter(|route| is_better(route)).count();
                    let (better, is_estimate) = count_pairs(points, is_better, meter)?;
                    return Ok(Self {
                        rejections: better.saturating_sub(taken),
                        is_estimate,
                        ..work
                    });
                }
                (routes, _) => (routes.unwrap_or_default(), true),
            },
        };
        let others = forest::others(&routes, &tree.routes, terms, meter)?;
        work.rejections = others.partition_point(beats_worst);
        if !has_every_route {
            return Ok(work);
        }

        let mut components = Components::of(tree.nodes(), &tree.routes);
        let (_, cycling) = forest::joining_and_cycling(others, &mut components);
        let rooted = Forest::new(tree.nodes(), &tree.routes).rooted();
        let replacements = rooted.replacements(tree.routes.len(), &cycling, meter)?;
        let gap = |a: &Route, b: &Route| {
            tree.graph.scale.cost(a.cost).gap(&tree.graph.scale.cost(b.cost)).to_f64()
        };
        // The margin keeps a gap of just a tenth from turning on how doubles round.
        let nearness = NEARNESS * gap(best, worst) * (1.0 + 1e-9);
        let is_near = |(route, other): &(&Route, Option<Route>)| {
            !terms.requires(route)
                && other
                    .is_some_and(|other| other.cost != route.cost && gap(route, &other) <= nearness)
        };
        work.near_ties = tree.routes.iter().zip(replacements).filter(is_near).count();
        Ok(work)
    }

    pub fn score(&self) -> f64 {
        let size = libm::log2(1.0 + self.chosen as f64);
        let score = size
            + REJECTION_POINTS * self.rejections as f64
            + NEAR_TIE_POINTS * self.near_ties as f64;
        (10.0 * score).round() / 10.0
    }

    pub fn grade(&self) -> Grade {
        Grade::by_score(self.score(), THRESHOLDS)
    }

    fn reasons(&self) -> Vec<String> {
        let mut reasons = vec![format!("has {} to choose", counted(self.chosen, "route"))];
        let about = if self.is_estimate { "about " } else { "" };
        reasons.push(match self.rejections {
            0 if self.is_estimate => "makes Kruskal's method reject few routes or none".to_owned(),
            0 => "lets Kruskal's method finish without rejecting a route".to_owned(),
            count => format!("makes Kruskal's method reject {about}{}", counted(count, "route")),
        });
        if self.near_ties > 0 {
            let count = counted(self.near_ties, "near tie");
            reasons.push(format!(
                "has {count}, where a chosen route is only just better than its replacement"
            ));
        }
        reasons
    }
}

/// How many pairs of points have a route that passes a test, and whether that is an estimate from
/// evenly spaced places.
fn count_pairs(
    points: &Points,
    passes: impl Fn(&Route) -> bool,
    meter: &Meter,
) -> Result<(usize, bool), Limit> {
    let places = points.positions.len();
    let sample = (MOST_PAIRS / places).clamp(1, places);
    let mut ends = 0;
    for index in 0..sample {
        meter.check()?;
        let from = (index as u64 * places as u64 / sample as u64) as u32;
        let routes = (0..places as u32).map(|to| Route::new(from, to, points.cost(from, to)));
        ends += routes.filter(&passes).count() as u64;
    }
    let pairs = ends * places as u64 / sample as u64 / 2;
    Ok((usize::try_from(pairs).unwrap_or(usize::MAX), sample < places))
}
