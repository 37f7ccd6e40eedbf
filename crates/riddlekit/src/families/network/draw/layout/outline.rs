//! A tree with a row for each place, like the plan of a railway line, for a narrow screen. The largest
//! branch of each place goes straight on down, so a tree of n places is indented at most log₂ n times.

use super::{Node, Seat};

/// How far in from the left of a place its routes leave it.
const STEM: f64 = 13.0;

/// The length of route that shows on each side of a cost.
const STUB: f64 = 7.0;

const GAP: f64 = 6.0;

pub fn seats(nodes: &[Node]) -> Vec<Seat> {
    let (mut sizes, mut children) = (vec![1usize; nodes.len()], vec![Vec::new(); nodes.len()]);
    for (index, node) in nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            sizes[parent] += sizes[index];
            children[parent].push(index);
        }
    }
    children.iter_mut().for_each(|children| children.sort_by_key(|&child| sizes[child]));

    let mut seats = vec![Seat::default(); nodes.len()];
    let (mut pending, mut top) = (vec![0], 0.0);
    while let Some(index) = pending.pop() {
        let Node { parent, name, cost, .. } = nodes[index];
        seats[index] = match parent {
            None => Seat { centre: name.map(|length| length / 2.0), ..Seat::default() },
            Some(parent) => {
                let [x, y] = seats[parent].centre;
                let left = x - nodes[parent].name[0] / 2.0;
                let stem = left + STEM;
                if children[parent].last() == Some(&index) {
                    let row = top + cost[1] + GAP + name[1] / 2.0;
                    Seat {
                        centre: [left + name[0] / 2.0, row],
                        bends: [[stem, y], [stem, row]],
                        cost: [stem.max(left + cost[0] / 2.0), top + cost[1] / 2.0],
                    }
                } else {
                    let row = top + name[1] / 2.0;
                    Seat {
                        centre: [stem + cost[0] + 2.0 * STUB + name[0] / 2.0, row],
                        bends: [[stem, y], [stem, row]],
                        cost: [stem + STUB + cost[0] / 2.0, row],
                    }
                }
            }
        };
        top = seats[index].centre[1] + name[1] / 2.0 + GAP;
        pending.extend(children[index].iter().rev());
    }
    seats
}
