//! Prim's method on points, in quadratic time and linear memory. It serves for the maximum tree and
//! for metrics that are not Euclidean.

use crate::Limit;
use crate::base::budget::Meter;
use crate::network::graph::Route;
use crate::network::points::Points;
use crate::network::terms::Terms;

/// `parts` gives the same number to places that required routes join.
pub fn tree(
    points: &Points,
    terms: &Terms,
    parts: &[u32],
    meter: &Meter,
) -> Result<Vec<Route>, Limit> {
    // Each place outside the tree, with its best way in: a required one, a ranked route, or none.
    let none = (2, Route::new(0, 0, 0));
    let mut outside: Vec<(u32, (u8, Route))> =
        (0..parts.len() as u32).map(|place| (place, none)).collect();
    let (mut chosen, mut next) = (Vec::new(), 0);
    while !outside.is_empty() {
        meter.check()?;
        meter.report("joining points", (parts.len() - outside.len()) as u64, parts.len() as u64);
        let (joined, (kind, route)) = outside.swap_remove(next);
        chosen.extend((kind == 1).then(|| terms.ranked(&route)));
        for (place, best) in &mut outside {
            let route = terms.ranked(&Route::new(joined, *place, points.cost(joined, *place)));
            let way = (u8::from(parts[joined as usize] != parts[*place as usize]), route);
            if way < *best && (way.0 == 0 || terms.allows(&route)) {
                *best = way;
            }
        }
        next = (0..outside.len()).min_by_key(|&index| outside[index].1).unwrap_or(0);
    }
    Ok(chosen)
}
