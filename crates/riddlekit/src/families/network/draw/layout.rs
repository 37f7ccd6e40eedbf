//! Where the places of a picture go.

use crate::network::Tree;
use crate::network::forest::{Forest, NONE, Visit};

/// A map scaled to fit a square of this side, with north up.
pub fn map(positions: &[[f64; 2]], side: f64) -> Vec<[f64; 2]> {
    let extreme = |axis: usize, pick: fn(f64, f64) -> f64| {
        positions.iter().map(|position| position[axis]).reduce(pick).unwrap_or(0.0)
    };
    let (west, north) = (extreme(0, f64::min), extreme(1, f64::max));
    let reach = (extreme(0, f64::max) - west).max(north - extreme(1, f64::min));
    let scaled = |length: f64| if reach > 0.0 { length / reach * side } else { 0.0 };
    positions.iter().map(|[x, y]| [scaled(x - west), scaled(north - y)]).collect()
}

/// Each place's column and row. A tree grows to the right from its middle, every leaf has a row of
/// its own, and a place stands midway between its children, so no two routes cross.
pub fn branching(tree: &Tree) -> Vec<[f64; 2]> {
    let (forest, mut cells, mut row) =
        (Forest::new(tree.nodes(), &tree.routes), vec![None::<[f64; 2]>; tree.nodes()], 0.0);
    let mut spans = vec![None::<(f64, f64)>; tree.nodes()];
    for first in 0..tree.nodes() {
        if cells[first].is_some() {
            continue;
        }
        let order = forest.walk(middle(&forest, first as u32));
        for (index, visit) in order.iter().enumerate() {
            if order.get(index + 1).is_none_or(|next| next.parent != visit.place) {
                spans[visit.place as usize] = Some((row, row));
                row += 1.0;
            }
        }
        for visit in order.iter().rev() {
            let own = spans[visit.place as usize].map_or(0.0, |(top, bottom)| top.midpoint(bottom));
            cells[visit.place as usize] = Some([visit.depth.into(), own]);
            if visit.parent != NONE {
                spans[visit.parent as usize].get_or_insert((own, own)).0 = own;
            }
        }
        row += 0.5;
    }
    cells.into_iter().flatten().collect()
}

/// The middle of the longest path in a place's tree.
fn middle(forest: &Forest, place: u32) -> u32 {
    let deepest =
        |order: &[Visit]| (0..order.len()).max_by_key(|&index| order[index].depth).unwrap_or(0);
    let order = forest.walk(place);
    let order = forest.walk(order[deepest(&order)].place);
    let end = deepest(&order);
    order[..=end]
        .iter()
        .rfind(|visit| visit.depth == order[end].depth / 2)
        .map_or(place, |visit| visit.place)
}
