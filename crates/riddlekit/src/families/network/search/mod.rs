//! The searches. [`kruskal`] chooses among listed routes. For points, [`boruvka`] or [`prim`] first
//! finds the few routes that it needs to see.

mod boruvka;
mod kd_tree;
pub mod kruskal;
mod prim;

use super::components::Components;
use super::graph::Route;
use super::points::Points;
use super::terms::Terms;
use crate::Limit;
use crate::base::budget::Meter;

/// Routes among which, with the required ones, there is a best tree.
pub fn candidates(points: &Points, terms: &Terms, meter: &Meter) -> Result<Vec<Route>, Limit> {
    meter.claim(200 * points.positions.len())?;
    let mut components = Components::new(points.positions.len());
    terms.required.iter().for_each(|route| _ = components.join(route.from, route.to));
    let pairs = match points.in_space().filter(|_| !terms.wants_maximum()) {
        None => return prim::tree(points, terms, &components.roots(), meter),
        Some(space) if space.iter().all(|it| it[2] == 0.0) => {
            boruvka::tree(space.iter().map(|&[x, y, _]| [x, y]).collect(), terms, components, meter)
        }
        Some(space) => boruvka::tree(space, terms, components, meter),
    };
    Ok(pairs?.into_iter().map(|(a, b)| Route::new(a, b, points.cost(a, b))).collect())
}
