//! The searches. [`kruskal`] chooses among listed routes. For points, [`boruvka`] first finds the few
//! routes that it needs to see.

mod block;
mod boruvka;
mod kd_tree;
pub mod kruskal;
mod oriented_box;
mod query;
mod radii;
mod scene;
mod space;
#[cfg(test)]
mod tests;
mod window;

use self::space::{Order, Positions, Ranking};
use super::components::Components;
use super::forest::Rooted;
use super::graph::Route;
use super::points::Points;
use super::terms::Terms;
use crate::Limit;
use crate::base::budget::Meter;

/// The most that a search holds for each point.
const BYTES_A_POINT: usize = 200;

/// Routes among which, with the required ones, there is a best tree.
pub fn candidates(points: &Points, terms: &Terms, meter: &Meter) -> Result<Vec<Route>, Limit> {
    let count = points.positions.len();
    meter.claim(BYTES_A_POINT * count)?;
    let places: Vec<u32> = (0..count as u32).collect();
    let roots = Components::of(count, &terms.required).roots();
    let is_by_cost = terms.wants_maximum() || !points.metric.rises_with_straight_distance();
    let order = if is_by_cost { Order::Cost } else { Order::Distance };
    let allows = |route: &Route| terms.allows(route);
    best_forest(&Ranking::new(points, terms, order, &allows), &places, &roots, meter)
}

/// Routes among which is the best replacement, within its own tree, of each route of a forest. They
/// come from the best on.
///
/// A replacement is the best route across a cut once the forest's own are set aside, so it is in the
/// best tree of the routes that are left.
pub fn replacement_candidates(
    points: &Points,
    terms: &Terms,
    forest: &Rooted,
    components: &mut Components,
    meter: &Meter,
) -> Result<Vec<Route>, Limit> {
    let count = points.positions.len();
    meter.claim(BYTES_A_POINT * count)?;
    let allows = |route: &Route| terms.allows(route) && !forest.has(route);
    let ranking = Ranking::new(points, terms, Order::Cost, &allows);
    let each_alone: Vec<u32> = (0..count as u32).collect();
    let roots = components.roots();
    let mut places = each_alone.clone();
    places.sort_by_key(|&place| roots[place as usize]);
    let mut routes = Vec::new();
    for tree in places.chunk_by(|&a, &b| roots[a as usize] == roots[b as usize]) {
        routes.extend(best_forest(&ranking, tree, &each_alone[..tree.len()], meter)?);
    }
    meter.release(BYTES_A_POINT * count);
    routes.sort_unstable_by_key(|route| terms.ranked(route));
    Ok(routes)
}

/// The best routes that join some places. Those that are joined already have the same one of `roots`,
/// which is below their count.
fn best_forest(
    ranking: &Ranking,
    places: &[u32],
    roots: &[u32],
    meter: &Meter,
) -> Result<Vec<Route>, Limit> {
    match Positions::of(ranking.points, places) {
        Positions::Plane(positions) => boruvka::forest(positions, places, roots, ranking, meter),
        Positions::Space(positions) => boruvka::forest(positions, places, roots, ranking, meter),
        Positions::Chebyshev(positions) => {
            boruvka::forest(positions, places, roots, ranking, meter)
        }
    }
}
