//! Borůvka's method on a k-d tree. In each round every part takes its shortest route to another.
//!
//! Routes order by squared length and then by their places, so the tree is unique, and the bounds
//! that threads share change only how much is searched.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use smallvec::SmallVec;

use super::kd_tree::{KdTree, MOST_IN_LEAF};
use crate::Limit;
use crate::base::bits::ones;
use crate::base::budget::Meter;
use crate::network::components::Components;
use crate::network::graph::Route;
use crate::network::terms::Terms;

const NONE: u32 = u32::MAX;

/// What is known of a point's nearest in another part. As parts only grow, the distance stays a
/// lower bound, and the point stays the nearest for as long as it is in another part.
#[derive(Clone, Copy)]
struct Nearest {
    square: f64,
    /// An index into the tree's points.
    other: u32,
}

struct Round<'a, const D: usize> {
    tree: &'a KdTree<D>,
    terms: &'a Terms,
    /// The part of each point, and of each node whose points are all in one.
    parts: Vec<u32>,
    node_parts: Vec<u32>,
    /// For each part, the bits of the least square that is known to lead out of it.
    bounds: Vec<AtomicU64>,
}

pub fn tree<const D: usize>(
    positions: Vec<[f64; D]>,
    terms: &Terms,
    mut parts: Components,
    meter: &Meter,
) -> Result<Vec<(u32, u32)>, Limit> {
    let tree = KdTree::new(positions);
    let (mut nearest, mut chosen) =
        (vec![Nearest { square: 0.0, other: NONE }; tree.points.len()], Vec::new());
    while parts.count > 1 {
        let round = Round::new(&tree, terms, &mut parts, &mut nearest);
        let mut rest = &mut nearest[..];
        let leaves: Vec<_> = (tree.leaves..2 * tree.leaves)
            .map(|leaf| (leaf, rest.split_off_mut(..tree.range(leaf).len()).unwrap_or_default()))
            .collect();
        leaves.into_par_iter().with_min_len(32).try_for_each(|(leaf, nearest)| {
            round.search_leaf(leaf, nearest);
            if leaf % 64 == 0 { meter.check() } else { Ok(()) }
        })?;
        let mut best = vec![(NONE, NONE); round.bounds.len()];
        for (index, found) in nearest.iter().enumerate().filter(|(_, found)| found.other != NONE) {
            let part = round.parts[index] as usize;
            if found.square.to_bits() == round.bounds[part].load(Relaxed) {
                best[part] = best[part].min(
                    Route::new(
                        tree.points[index].place,
                        tree.points[found.other as usize].place,
                        0,
                    )
                    .ends(),
                );
            }
        }
        let before = chosen.len();
        chosen.extend(best.into_iter().filter(|&(a, b)| a != NONE && parts.join(a, b)));
        if chosen.len() == before {
            break;
        }
    }
    Ok(chosen)
}

impl<'a, const D: usize> Round<'a, D> {
    fn new(
        tree: &'a KdTree<D>,
        terms: &'a Terms,
        joined: &mut Components,
        nearest: &mut [Nearest],
    ) -> Self {
        // Components are numbered as the tree meets them, which keeps neighbours together in memory.
        let (mut numbers, mut bounds) =
            (vec![NONE; tree.points.len()], Vec::with_capacity(joined.count));
        let number = |place| {
            let number = &mut numbers[joined.root(place) as usize];
            if *number == NONE {
                *number = bounds.len() as u32;
                bounds.push(f64::INFINITY.to_bits());
            }
            *number
        };
        let parts: Vec<u32> = tree.points.iter().map(|point| point.place).map(number).collect();
        for (found, &part) in
            nearest.iter_mut().zip(&parts).filter(|(found, _)| found.other != NONE)
        {
            match parts[found.other as usize] == part {
                true => found.other = NONE,
                false => bounds[part as usize] = bounds[part as usize].min(found.square.to_bits()),
            }
        }
        let mut node_parts = vec![NONE; tree.nodes.len()];
        for node in (1..tree.nodes.len()).rev() {
            let members = if node < tree.leaves {
                &node_parts[2 * node..2 * node + 2]
            } else {
                &parts[tree.range(node)]
            };
            node_parts[node] = members
                .first()
                .copied()
                .filter(|first| members.iter().all(|part| part == first))
                .unwrap_or(NONE);
        }
        Self {
            tree,
            terms,
            parts,
            node_parts,
            bounds: bounds.into_iter().map(AtomicU64::new).collect(),
        }
    }

    fn bound(&self, part: u32) -> f64 {
        f64::from_bits(self.bounds[part as usize].load(Relaxed))
    }

    fn search_leaf(&self, leaf: usize, nearest: &mut [Nearest]) {
        // The subtrees beside the way up to the root hold all other points. How near each comes to
        // this leaf is worked out once, and rules most of them out for all of its points.
        let (own, mut beside) = (&self.tree.nodes[leaf], SmallVec::<[(f64, usize); 32]>::new());
        for (index, found) in self.tree.range(leaf).zip(nearest) {
            let (part, bound) = (self.parts[index], self.bound(self.parts[index]));
            if found.other != NONE || found.square > bound {
                continue;
            }
            if beside.is_empty() {
                beside.push((0.0, leaf));
                beside.extend(
                    (0..leaf.ilog2())
                        .map(|up| leaf >> up ^ 1)
                        .map(|node| (self.tree.nodes[node].gap(&own.low, &own.high), node)),
                );
            }
            let (mut best, position) = ((bound, NONE, NONE), &self.tree.points[index].position);
            for &(gap, node) in &beside {
                if gap <= best.0 {
                    self.descend(
                        node,
                        self.tree.nodes[node].gap(position, position),
                        index,
                        &mut best,
                    );
                }
            }
            *found = Nearest { square: best.0, other: best.2 };
            if best.0 < bound {
                self.bounds[part as usize].fetch_min(best.0.to_bits(), Relaxed);
            }
        }
    }

    /// Improves on the best square, place and index for a point, within a node that is `gap` away.
    fn descend(&self, node: usize, gap: f64, index: usize, best: &mut (f64, u32, u32)) {
        let (tree, point, part) = (self.tree, &self.tree.points[index], self.parts[index]);
        if self.node_parts[node] == part || (gap, tree.nodes[node].least) >= (best.0, best.1) {
            return;
        }
        if node < tree.leaves {
            let way = |child: usize| {
                (
                    tree.nodes[child].gap(&point.position, &point.position),
                    tree.nodes[child].least,
                    child,
                )
            };
            let (left, right) = (way(2 * node), way(2 * node + 1));
            let order = if left <= right { [left, right] } else { [right, left] };
            return order
                .into_iter()
                .for_each(|(gap, _, child)| self.descend(child, gap, index, best));
        }
        let range = tree.range(node);
        let (others, parts) = (&tree.points[range.clone()], &self.parts[range.clone()]);
        // A point of the same part gets a square above infinity's bits, so that the least of a leaf
        // is found with no branch.
        let (mut squares, mut least) = ([u64::MAX; MOST_IN_LEAF], u64::MAX);
        for ((bits, other), &other_part) in squares.iter_mut().zip(others).zip(parts) {
            let square: f64 =
                (0..D).map(|axis| (other.position[axis] - point.position[axis]).powi(2)).sum();
            *bits = square.to_bits() | u64::from(other_part == part).wrapping_neg();
            least = least.min(*bits);
        }
        if least > best.0.to_bits() {
            return;
        }
        let bar = if self.terms.forbidden.is_empty() { least } else { best.0.to_bits() };
        let near = squares.iter().rev().fold(0, |near, &bits| near << 1 | u64::from(bits <= bar));
        for at in ones(near).map(|at| at as usize) {
            let found = (f64::from_bits(squares[at]), others[at].place, (range.start + at) as u32);
            if found < *best && self.terms.allows(&Route::new(point.place, found.1, 0)) {
                *best = found;
            }
        }
    }
}
