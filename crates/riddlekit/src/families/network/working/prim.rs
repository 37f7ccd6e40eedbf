//! Prim's algorithm, as the textbook has it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Turn;
use crate::Limit;
use crate::base::budget::Meter;
use crate::network::graph::Route;
use crate::network::terms::Terms;

/// Where a tree can grow no further, another starts at the first place that is left.
pub fn turns(
    places: usize,
    routes: &[Route],
    terms: &Terms,
    start: u32,
    meter: &Meter,
) -> Result<Vec<Turn>, Limit> {
    let mut routes_at = vec![Vec::new(); places];
    for route in routes {
        routes_at[route.from as usize].push(*route);
        routes_at[route.to as usize].push(*route);
    }
    let mut is_in_tree = vec![false; places];
    let mut queue = BinaryHeap::new();
    let mut turns = Vec::new();
    for root in [start].into_iter().chain(0..places as u32) {
        let mut newest = Some(root).filter(|&root| !is_in_tree[root as usize]);
        while let Some(place) = newest.take() {
            meter.check()?;
            is_in_tree[place as usize] = true;
            for route in &routes_at[place as usize] {
                queue.push(Reverse((terms.priority(route), *route, place)));
            }
            while let Some(Reverse((_, route, from))) = queue.pop() {
                let to = route.other_end(from);
                if !is_in_tree[to as usize] {
                    turns.push(Turn { route, from, is_accepted: true });
                    newest = Some(to);
                    break;
                }
            }
        }
    }
    Ok(turns)
}
