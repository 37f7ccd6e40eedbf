//! The points in and just around a leaf. Most of a cheapest tree's routes are short, and one pass over
//! these finds them with no walk down the k-d tree.

use super::block::{Block, LANES, lanes_where};
use super::kd_tree::{Bounds, KdTree};
use super::space::{length, smaller};
use crate::base::bits::ones;

pub const MOST_BLOCKS: usize = 32;

/// How far a window reaches past its leaf, as a share of the leaf's longest side. The first that
/// does not take in too many points is used.
const MARGINS: [f64; 2] = [0.33, 0.1];

pub struct Window<const D: usize> {
    bounds: Bounds<D>,
    /// All that are within the bounds.
    pub points: Vec<u32>,
}

impl<const D: usize> Window<D> {
    pub fn around(tree: &KdTree<D>, leaf: usize) -> Option<Self> {
        let own = &tree.nodes[leaf].bounds;
        let side = own.side(own.widest_axis());
        if side == 0.0 {
            return None;
        }
        MARGINS.into_iter().find_map(|share| {
            let bounds = Bounds {
                low: own.low.map(|value| value - share * side),
                high: own.high.map(|value| value + share * side),
            };
            let mut window = Self { bounds, points: Vec::with_capacity(MOST_BLOCKS * LANES) };
            window.take_in(tree, 1)?;
            window.points.shrink_to_fit();
            Some(window)
        })
    }

    /// Adds a node's points that are within the bounds, or gives `None` if there is no room.
    fn take_in(&mut self, tree: &KdTree<D>, node: usize) -> Option<()> {
        if node < tree.leaves {
            for child in [2 * node, 2 * node + 1] {
                let Bounds { low, high } = &tree.nodes[child].bounds;
                if self.meets(low, high) {
                    self.take_in(tree, child)?;
                }
            }
            return Some(());
        }
        let blocks = tree.block_range(node);
        let mut inside = 0;
        for block in tree.blocks[blocks.clone()].iter().rev() {
            let is_inside = |lane| self.meets(&block.position(lane), &block.position(lane));
            inside = inside << LANES | lanes_where(is_inside);
        }
        if self.points.len() + inside.count_ones() as usize > MOST_BLOCKS * LANES {
            return None;
        }
        self.points.extend(ones(inside).map(|bit| (blocks.start * LANES) as u32 + bit as u32));
        Some(())
    }

    #[inline(always)]
    fn meets(&self, low: &[f64; D], high: &[f64; D]) -> bool {
        (0..D).fold(true, |meets, axis| {
            meets & (low[axis] <= self.bounds.high[axis]) & (high[axis] >= self.bounds.low[axis])
        })
    }

    /// At most the length from a position inside the window to any point outside.
    #[inline(always)]
    pub fn clearance(&self, position: &[f64; D]) -> f64 {
        let Bounds { low, high } = &self.bounds;
        let gap = (0..D).fold(f64::INFINITY, |gap, axis| {
            smaller(gap, smaller(position[axis] - low[axis], high[axis] - position[axis]))
        });
        length::<D>(|axis| if axis == 0 { gap } else { 0.0 })
    }
}

/// Room for a window's points and their components, side by side.
pub struct Gathered<const D: usize> {
    pub blocks: Vec<Block<D>>,
    pub components: Vec<[u32; LANES]>,
}

impl<const D: usize> Gathered<D> {
    pub fn new() -> Self {
        Self { blocks: Vec::new(), components: Vec::new() }
    }

    #[inline(always)]
    pub fn fill(&mut self, window: &Window<D>, tree: &KdTree<D>, components: &[u32]) {
        let count = window.points.len().div_ceil(LANES);
        self.blocks.resize(count, Block::EMPTY);
        self.blocks[count - 1] = Block::EMPTY;
        self.components.resize(count, [0; LANES]);
        let rooms = self.blocks.iter_mut().zip(&mut self.components);
        for (points, (block, block_components)) in window.points.chunks(LANES).zip(rooms) {
            for (lane, &point) in points.iter().enumerate() {
                block.set(lane, tree.position(point as usize));
                block_components[lane] = components[point as usize];
            }
        }
    }
}
