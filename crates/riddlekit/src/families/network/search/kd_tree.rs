//! A balanced k-d tree in one array: node 1 is the root, and node n has the children 2n and 2n + 1.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::OnceLock;

use super::block::{Block, LANES};
use super::oriented_box::OrientedBox;
use super::space::{larger, length, smaller};

const MOST_BLOCKS_IN_LEAF: usize = 4;
const LEAST_SHARED: usize = 4096;

/// A box whose sides follow the axes.
#[derive(Clone, Copy)]
pub struct Bounds<const D: usize> {
    pub low: [f64; D],
    pub high: [f64; D],
}

impl<const D: usize> Bounds<D> {
    pub const EMPTY: Self = Self { low: [f64::INFINITY; D], high: [f64::NEG_INFINITY; D] };

    #[inline(always)]
    pub fn around(positions: impl Iterator<Item = [f64; D]>) -> Self {
        positions
            .map(|position| Self { low: position, high: position })
            .fold(Self::EMPTY, Self::with)
    }

    #[inline(always)]
    fn with(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| smaller(self.low[axis], other.low[axis])),
            high: std::array::from_fn(|axis| larger(self.high[axis], other.high[axis])),
        }
    }

    #[inline(always)]
    pub fn side(&self, axis: usize) -> f64 {
        self.high[axis] - self.low[axis]
    }

    pub fn centre(&self) -> [f64; D] {
        std::array::from_fn(|axis| self.low[axis].midpoint(self.high[axis]))
    }

    pub fn widest_axis(&self) -> usize {
        (0..D).max_by(|&a, &b| self.side(a).total_cmp(&self.side(b))).unwrap_or(0)
    }

    /// The length from a position to the nearest spot in the box.
    #[inline(always)]
    pub fn nearest(&self, position: &[f64; D]) -> f64 {
        length::<D>(|axis| {
            larger(larger(self.low[axis] - position[axis], position[axis] - self.high[axis]), 0.0)
        })
    }

    /// The length from a position to the farthest spot in the box.
    #[inline(always)]
    pub fn farthest(&self, position: &[f64; D]) -> f64 {
        length::<D>(|axis| {
            larger(position[axis] - self.low[axis], self.high[axis] - position[axis])
        })
    }
}

#[derive(Clone, Copy)]
pub struct Node<const D: usize> {
    pub bounds: Bounds<D>,
    /// The lowest place in it.
    pub least: u32,
}

/// Points are numbered leaf by leaf, and each leaf starts a block.
pub struct KdTree<const D: usize> {
    pub blocks: Vec<Block<D>>,
    /// The place of each point.
    pub places: Vec<u32>,
    pub nodes: Vec<Node<D>>,
    /// How many leaves there are, which is also the first leaf's node.
    pub leaves: usize,
    oriented_boxes: Vec<OnceLock<Box<OrientedBox<D>>>>,
}

/// A position, and its index among those that were given.
type Numbered<const D: usize> = ([f64; D], u32);

/// The first point of a leaf, counted from 0.
#[inline(always)]
fn boundary(points: usize, leaves: usize, leaf: usize) -> usize {
    let block = (points.div_ceil(LANES) as u64 * leaf as u64) >> leaves.ilog2();
    points.min(LANES * block as usize)
}

impl<const D: usize> KdTree<D> {
    /// The tree, and for each of its points the index at which that was given.
    pub fn new(positions: Vec<[f64; D]>, places: &[u32]) -> (Self, Vec<u32>) {
        let mut points: Vec<Numbered<D>> = positions.into_iter().zip(0..).collect();
        let count = points.len();
        let leaves = count.div_ceil(LANES * MOST_BLOCKS_IN_LEAF).next_power_of_two();
        split(&mut points, 0..leaves, &|leaf| boundary(count, leaves, leaf));
        let mut blocks = vec![Block::EMPTY; count.div_ceil(LANES)];
        for (point, &(position, _)) in points.iter().enumerate() {
            blocks[point / LANES].set(point % LANES, position);
        }
        let given: Vec<u32> = points.iter().map(|&(_, index)| index).collect();
        let mut tree = Self {
            blocks,
            places: given.iter().map(|&index| places[index as usize]).collect(),
            nodes: vec![Node { bounds: Bounds::EMPTY, least: u32::MAX }; 2 * leaves],
            leaves,
            oriented_boxes: vec![OnceLock::new(); 2 * leaves],
        };
        for node in (1..2 * leaves).rev() {
            tree.nodes[node] = if node < leaves {
                let (left, right) = (tree.nodes[2 * node], tree.nodes[2 * node + 1]);
                Node { bounds: left.bounds.with(right.bounds), least: left.least.min(right.least) }
            } else {
                let places = tree.places[tree.points(node)].iter().copied();
                Node {
                    bounds: Bounds::around(tree.positions(node)),
                    least: places.fold(u32::MAX, u32::min),
                }
            };
        }
        (tree, given)
    }

    #[inline(always)]
    pub fn position(&self, point: usize) -> [f64; D] {
        self.blocks[point / LANES].position(point % LANES)
    }

    /// The points in a node.
    #[inline(always)]
    pub fn points(&self, node: usize) -> Range<usize> {
        let height = self.leaves.ilog2() - node.ilog2();
        let start = |node| boundary(self.places.len(), self.leaves, (node << height) - self.leaves);
        start(node)..start(node + 1)
    }

    /// The blocks that hold a node's points.
    #[inline(always)]
    pub fn block_range(&self, node: usize) -> Range<usize> {
        let points = self.points(node);
        points.start / LANES..points.end.div_ceil(LANES)
    }

    fn positions(&self, node: usize) -> impl Iterator<Item = [f64; D]> + Clone {
        self.points(node).map(|point| self.position(point))
    }

    /// It is fitted when first asked for, as most layouts need few.
    #[inline(always)]
    pub fn oriented_box(&self, node: usize) -> &OrientedBox<D> {
        self.oriented_boxes[node]
            .get_or_init(|| Box::new(OrientedBox::around(self.positions(node))))
    }
}

/// Moves the points that are least along an axis before `at`.
fn select<const D: usize>(points: &mut [Numbered<D>], at: usize, axis: usize) {
    let along = |a: &Numbered<D>, b: &Numbered<D>| match a.0[axis] < b.0[axis] {
        true => Ordering::Less,
        false if a.0[axis] > b.0[axis] => Ordering::Greater,
        false => Ordering::Equal,
    };
    let (before, middle, _) = points.select_nth_unstable_by(at, along);
    if before.iter().any(|point| point.0[axis] == middle.0[axis]) {
        // The other axes settle the tie, so that duplicates stay together.
        points.select_nth_unstable_by(at, |a, b| {
            along(a, b).then_with(|| a.partial_cmp(b).unwrap_or(Ordering::Equal))
        });
    }
}

fn split<const D: usize>(
    points: &mut [Numbered<D>],
    leaves: Range<usize>,
    boundary: &(impl Fn(usize) -> usize + Sync),
) {
    if leaves.len() == 1 {
        return;
    }
    let axis = Bounds::around(points.iter().map(|&(position, _)| position)).widest_axis();
    let middle = leaves.start.midpoint(leaves.end);
    let (at, is_large) = (boundary(middle) - boundary(leaves.start), points.len() >= LEAST_SHARED);
    select(points, at, axis);
    let (left, right) = points.split_at_mut(at);
    let mut first = || split(left, leaves.start..middle, boundary);
    let mut second = || split(right, middle..leaves.end, boundary);
    if is_large {
        rayon::join(first, second);
    } else {
        first();
        second();
    }
}
