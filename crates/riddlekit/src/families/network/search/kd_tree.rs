//! A balanced k-d tree in one array: node 1 is the root, and node n has the children 2n and 2n + 1.

use std::ops::Range;

pub const MOST_IN_LEAF: usize = 32;
const LEAST_SHARED: usize = 4096;

#[derive(Clone, Copy)]
pub struct Point<const D: usize> {
    pub position: [f64; D],
    pub place: u32,
}

#[derive(Clone, Copy)]
pub struct Node<const D: usize> {
    pub low: [f64; D],
    pub high: [f64; D],
    /// The lowest place in it.
    pub least: u32,
}

impl<const D: usize> Node<D> {
    fn around(points: &[Point<D>]) -> Self {
        let nodes = points.iter().map(|point| Self {
            low: point.position,
            high: point.position,
            least: point.place,
        });
        nodes.fold(
            Self { low: [f64::INFINITY; D], high: [f64::NEG_INFINITY; D], least: u32::MAX },
            Self::with,
        )
    }

    #[inline]
    fn with(self, other: Self) -> Self {
        let low = std::array::from_fn(|axis| {
            if other.low[axis] < self.low[axis] { other.low[axis] } else { self.low[axis] }
        });
        let high = std::array::from_fn(|axis| larger(self.high[axis], other.high[axis]));
        Self { low, high, least: self.least.min(other.least) }
    }

    /// The squared distance between two boxes. Rounding is monotonic, so it is never above that of
    /// any two points in them.
    #[inline(always)]
    pub fn gap(&self, low: &[f64; D], high: &[f64; D]) -> f64 {
        (0..D)
            .map(|axis| {
                larger(larger(self.low[axis] - high[axis], low[axis] - self.high[axis]), 0.0)
                    .powi(2)
            })
            .sum()
    }
}

/// Unlike `max`, this needs no test for NaN.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

pub struct KdTree<const D: usize> {
    /// Leaf by leaf.
    pub points: Vec<Point<D>>,
    pub nodes: Vec<Node<D>>,
    /// How many leaves there are, which is also the first leaf's node.
    pub leaves: usize,
}

fn boundary(points: usize, leaves: usize, leaf: usize) -> usize {
    ((points as u64 * leaf as u64) >> leaves.ilog2()) as usize
}

impl<const D: usize> KdTree<D> {
    pub fn new(positions: Vec<[f64; D]>) -> Self {
        let mut points: Vec<_> = positions
            .into_iter()
            .zip(0..)
            .map(|(position, place)| Point { position, place })
            .collect();
        let (count, leaves) =
            (points.len(), points.len().div_ceil(MOST_IN_LEAF).next_power_of_two());
        split(&mut points, 0..leaves, &|leaf| boundary(count, leaves, leaf));
        let mut tree = Self { points, nodes: vec![Node::around(&[]); 2 * leaves], leaves };
        for node in (1..2 * leaves).rev() {
            tree.nodes[node] = if node < leaves {
                tree.nodes[2 * node].with(tree.nodes[2 * node + 1])
            } else {
                Node::around(&tree.points[tree.range(node)])
            };
        }
        tree
    }

    /// The points of a leaf's node.
    #[inline]
    pub fn range(&self, node: usize) -> Range<usize> {
        let [start, end] =
            [node, node + 1].map(|it| boundary(self.points.len(), self.leaves, it - self.leaves));
        start..end
    }
}

fn split<const D: usize>(
    points: &mut [Point<D>],
    leaves: Range<usize>,
    boundary: &(impl Fn(usize) -> usize + Sync),
) {
    if leaves.len() == 1 {
        return;
    }
    let (Node { low, high, .. }, middle) =
        (Node::around(points), leaves.start.midpoint(leaves.end));
    let axis =
        (0..D).max_by(|&a, &b| (high[a] - low[a]).total_cmp(&(high[b] - low[b]))).unwrap_or(0);
    let (at, is_large) = (boundary(middle) - boundary(leaves.start), points.len() >= LEAST_SHARED);
    points.select_nth_unstable_by(at, |a, b| a.position[axis].total_cmp(&b.position[axis]));
    let (left, right) = points.split_at_mut(at);
    let (mut first, mut second) = (
        || split(left, leaves.start..middle, boundary),
        || split(right, middle..leaves.end, boundary),
    );
    if is_large {
        rayon::join(first, second);
    } else {
        first();
        second();
    }
}
