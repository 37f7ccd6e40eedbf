//! Filter-Kruskal. Each round sorts only the best of the routes that still join two components, and by
//! the next round most of the others no longer do.

use rayon::prelude::*;

use crate::Limit;
use crate::base::budget::Meter;
use crate::network::components::Components;
use crate::network::graph::Route;
use crate::network::terms::Terms;

const SAMPLE: usize = 8192;
const PIECE: usize = 1 << 16;

/// The best routes that bring the components down to `least`, from the best on.
pub fn choose(
    routes: &[Route],
    terms: &Terms,
    components: &mut Components,
    least: usize,
    meter: &Meter,
) -> Result<Vec<Route>, Limit> {
    let (mut chosen, mut wanted) = (Vec::new(), 3 * components.count / 2 + SAMPLE);
    while components.count > least {
        let roots = components.roots();
        let is_first = components.count == roots.len();
        let joins = |route: &Route| {
            roots[route.from as usize] != roots[route.to as usize] && terms.allows(route)
        };
        let stride = routes.len().div_ceil(SAMPLE).max(1);
        let mut sample: Vec<Route> = routes
            .iter()
            .step_by(stride)
            .filter(|it| joins(it))
            .map(|it| terms.ranked(it))
            .collect();
        sample.sort_unstable();
        let bar = sample.get(wanted / stride).copied();
        let sift = |piece: &[Route]| {
            let ranked = piece.iter().map(|route| terms.ranked(route));
            // Before anything is joined, the components of the ends need not be looked up.
            let is_live = |route: &Route| if is_first { terms.allows(route) } else { joins(route) };
            meter.check().map(|()| {
                ranked
                    .filter(|route| bar.is_none_or(|bar| *route <= bar) && is_live(route))
                    .collect()
            })
        };
        let pieces: Vec<Vec<Route>> =
            routes.par_chunks(PIECE).map(sift).collect::<Result<_, _>>()?;
        let bytes = 2 * pieces.iter().map(|piece| size_of_val(&piece[..])).sum::<usize>();
        meter.claim(bytes)?;
        let mut best = { pieces }.concat();
        best.par_sort_unstable();
        for batch in best.chunks(PIECE) {
            meter.check()?;
            let taken = batch
                .iter()
                .filter(|route| components.count > least && components.join(route.from, route.to));
            chosen.extend(taken.map(|route| terms.ranked(route)));
        }
        meter.release(bytes);
        if bar.is_none() {
            break;
        }
        wanted *= 2;
    }
    Ok(chosen)
}
