//! A tree in levels, after Reingold and Tilford: each branch is pushed as close to the one before as
//! their outlines allow, and a place stands midway between its children.

use super::{Node, Seat};

/// The space between two neighbours in a level.
const GAP: f64 = 8.0;

/// The length of route that shows on each side of a cost.
const STUB: f64 = 6.0;

pub fn downwards(nodes: &[Node]) -> Vec<Seat> {
    seats(nodes, 1)
}

pub fn rightwards(nodes: &[Node]) -> Vec<Seat> {
    seats(nodes, 0)
}

/// Where a branch starts and ends in each of its levels.
#[derive(Default)]
struct Contour {
    /// The deepest first, and each without the shift.
    levels: Vec<[f64; 2]>,
    shift: f64,
}

impl Contour {
    /// How far the next branch must be moved to stand clear of this one.
    fn clearance(&self, next: &Self) -> f64 {
        let shared = self.levels.iter().rev().zip(next.levels.iter().rev());
        let gaps = shared.map(|([_, end], [start, _])| end + self.shift + GAP - start - next.shift);
        gaps.reduce(f64::max).unwrap_or(0.0)
    }

    /// Only the shallower one is copied, which keeps the whole layout linear.
    fn joined(self, other: Self) -> Self {
        let (mut deep, shallow) =
            if self.levels.len() >= other.levels.len() { (self, other) } else { (other, self) };
        let shift = shallow.shift - deep.shift;
        for (level, [start, end]) in deep.levels.iter_mut().rev().zip(shallow.levels.iter().rev()) {
            *level = [level[0].min(start + shift), level[1].max(end + shift)];
        }
        deep
    }
}

/// How far to the side of its parent each node stands.
fn offsets(nodes: &[Node], side: usize) -> Vec<f64> {
    let mut offsets = vec![0.0; nodes.len()];
    let mut branches: Vec<(usize, Contour)> = Vec::new();
    for (index, node) in nodes.iter().enumerate().rev() {
        let (mut contour, mut children) = (Contour::default(), Vec::new());
        while let Some((child, mut branch)) =
            branches.pop_if(|(child, _)| nodes[*child].parent == Some(index))
        {
            offsets[child] = contour.clearance(&branch);
            branch.shift += offsets[child];
            contour = contour.joined(branch);
            children.push(child);
        }
        let middle = children.last().map_or(0.0, |&last| offsets[last] / 2.0);
        children.into_iter().for_each(|child| offsets[child] -= middle);
        contour.shift -= middle;
        let half = node.name[side].max(node.cost[side]) / 2.0;
        contour.levels.push([-half - contour.shift, half - contour.shift]);
        branches.push((index, contour));
    }
    offsets
}

/// The depths of a level's three bands. Routes fan out in the first, and run straight through the
/// others, so that none meets another's label.
#[derive(Clone, Copy, Default)]
struct Level {
    fan: f64,
    costs: f64,
    names: f64,
}

/// `deep` is the axis along which the tree grows.
fn seats(nodes: &[Node], deep: usize) -> Vec<Seat> {
    let side = 1 - deep;
    let offsets = offsets(nodes, side);
    let mut levels: Vec<Level> = Vec::new();
    for (node, offset) in nodes.iter().zip(&offsets) {
        levels.resize(levels.len().max(node.depth + 1), Level::default());
        let level = &mut levels[node.depth];
        if offset.abs() > 0.5 {
            level.fan = level.fan.max(10.0 + offset.abs() / 6.0);
        }
        level.costs = level.costs.max(node.cost[deep] + 2.0 * STUB);
        level.names = level.names.max(node.name[deep]);
    }
    let start = |end: &mut f64, level: &Level| {
        Some(std::mem::replace(end, *end + level.fan + level.costs + level.names))
    };
    let starts: Vec<f64> = levels.iter().scan(0.0, start).collect();

    let point = |aside: f64, depth: f64| if deep == 1 { [aside, depth] } else { [depth, aside] };
    let mut seats: Vec<Seat> = Vec::with_capacity(nodes.len());
    for (node, offset) in nodes.iter().zip(offsets) {
        let (start, Level { fan, costs, names }) = (starts[node.depth], levels[node.depth]);
        let parent = node.parent.map_or(0.0, |parent| seats[parent].centre[side]);
        let own = parent + offset;
        seats.push(Seat {
            centre: point(own, start + fan + costs + names / 2.0),
            bends: [point(parent, start), point(own, start + fan)],
            cost: point(own, start + fan + costs / 2.0),
        });
    }
    seats
}
