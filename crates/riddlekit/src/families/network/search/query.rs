//! The best route from one point to another component.

use std::hint::select_unpredictable;

use super::block::{Block, LANES, lanes_where};
use super::radii::Polar;
use super::scene::Scene;
use super::space::{CHEBYSHEV_AXES, Order, larger, length, smaller};
use super::window::MOST_BLOCKS;
use crate::base::bits::ones;
use crate::network::forest::NONE;
use crate::network::graph::Route;

/// Worse than every route.
const NO_ROUTE: Route = Route { cost: i64::MAX, from: NONE, to: NONE };

/// What queries work in, kept from one to the next.
pub struct Scratch {
    measures: [[f64; LANES]; MOST_BLOCKS],
    /// Nodes that are yet to be searched, each with the best route that it could hold.
    pending: Vec<(Route, usize)>,
}

impl Scratch {
    pub fn new() -> Self {
        Self { measures: [[0.0; LANES]; MOST_BLOCKS], pending: Vec::new() }
    }
}

/// A search of the tree took more steps than it was given.
#[derive(Clone, Copy)]
pub struct TooLong;

pub struct Query<'a, const D: usize> {
    scene: &'a Scene<'a, D>,
    point: usize,
    position: [f64; D],
    place: u32,
    component: u32,
    /// The route to beat, with its rank for a cost.
    pub best: Route,
    /// The point that it leads to, or `NONE` if none has been found.
    pub other: u32,
    /// The points whose routes would have been the best so far, but are not allowed.
    refused: Vec<u32>,
    /// The place that was ranked last, and its rank, which its duplicates share.
    last_ranked: Option<(u32, i64)>,
}

impl<'a, const D: usize> Query<'a, D> {
    /// A query for routes whose rank is at most `worst`.
    #[inline(always)]
    pub fn new(scene: &'a Scene<'a, D>, point: usize, worst: i64) -> Self {
        Self {
            scene,
            point,
            position: scene.tree.position(point),
            place: scene.tree.places[point],
            component: scene.components[point],
            best: Route { cost: worst, ..NO_ROUTE },
            other: NONE,
            refused: Vec::new(),
            last_ranked: None,
        }
    }

    /// Whether another query is from a duplicate of this point.
    #[inline(always)]
    pub fn duplicates(&self, other: &Self) -> bool {
        self.position == other.position
            && self.scene.ranking.points.coincide(self.place, other.place)
    }

    /// Tries the points that a duplicate's search has singled out, and tells whether that settles this
    /// query. All others are worse than the duplicate's best, or are in its component.
    pub fn follow(&mut self, duplicate: &Self) -> bool {
        let Scene { tree, components, sizes, .. } = self.scene;
        if duplicate.component != self.component && sizes[duplicate.component as usize] > 1 {
            return false;
        }
        for &point in duplicate.refused.iter().chain(&[duplicate.other, duplicate.point as u32]) {
            if point != NONE && components[point as usize] != self.component {
                let point = point as usize;
                let length = tree.blocks[point / LANES].length_to(point % LANES, &self.position);
                self.try_point(point, length);
            }
        }
        let standard = |query: &Self| (query.best.cost, query.best.other_end(query.place));
        standard(self) <= standard(duplicate)
    }

    /// Searches the whole tree, the more promising child first.
    #[inline(always)]
    pub fn search(&mut self, most_steps: u64, scratch: &mut Scratch) -> Result<(), TooLong> {
        let Scene { tree, components, .. } = self.scene;
        let polar = self.scene.radii.as_ref().and_then(|radii| radii.polar(&self.position));
        let mut steps = 0;
        scratch.pending.clear();
        scratch.pending.push((Route { cost: i64::MIN, ..NO_ROUTE }, 1));
        while let Some((mut bound, mut node)) = scratch.pending.pop() {
            while bound < self.best {
                steps += 1;
                if node >= tree.leaves {
                    let blocks = tree.block_range(node);
                    let first = blocks.start * LANES;
                    let components = &components.as_chunks().0[blocks.clone()];
                    self.scan(&tree.blocks[blocks], components, |index| first + index, scratch);
                    break;
                }
                let left = (self.bound(2 * node, &polar), 2 * node);
                let right = (self.bound(2 * node + 1, &polar), 2 * node + 1);
                let (better, worse) = if left.0 <= right.0 { (left, right) } else { (right, left) };
                if worse.0 < self.best {
                    scratch.pending.push(worse);
                }
                (bound, node) = better;
            }
            if steps > most_steps {
                return Err(TooLong);
            }
        }
        Ok(())
    }

    /// No route into a node is better than this. Its least place lets ties be ruled out too.
    #[inline(always)]
    fn bound(&self, node: usize, polar: &Option<Polar<D>>) -> Route {
        let Scene { tree, ranking, node_components, is_one_position, radii, .. } = self.scene;
        if node_components[node] == self.component {
            return NO_ROUTE;
        }
        let (bounds, least) = (&tree.nodes[node].bounds, tree.nodes[node].least);
        let mut measure = match ranking.wants_farthest() {
            true => -bounds.farthest(&self.position),
            false => bounds.nearest(&self.position),
        };
        if is_one_position[node] {
            return Route::new(self.place, least, ranking.rank(self.place, least, measure.abs()));
        }
        if let (Some(radii), Some(polar)) = (radii, polar) {
            measure = larger(measure, -radii.farthest(polar, node, bounds));
        }
        let bound = Route::new(self.place, least, ranking.least_rank(measure));
        let is_distant = || measure.abs() > length::<D>(|axis| bounds.side(axis));
        if D == CHEBYSHEV_AXES || bound >= self.best || !is_distant() {
            return bound;
        }
        let oriented = match ranking.wants_farthest() {
            true => -tree.oriented_box(node).farthest(&self.position),
            false => tree.oriented_box(node).nearest(&self.position),
        };
        if oriented > measure {
            Route { cost: ranking.least_rank(oriented), ..bound }
        } else {
            bound
        }
    }

    /// Tries the points of some blocks, from the least measure on, until none can be better.
    /// `point_at` gives the point in each lane, counted through all the blocks.
    #[inline(always)]
    pub fn scan(
        &mut self,
        blocks: &[Block<D>],
        components: &[[u32; LANES]],
        point_at: impl Fn(usize) -> usize,
        scratch: &mut Scratch,
    ) {
        let ranking = self.scene.ranking;
        let sign = if ranking.wants_farthest() { -1.0 } else { 1.0 };
        let measures = &mut scratch.measures[..blocks.len()];
        // Each lane's least measure that is yet to be tried.
        let mut least = [f64::INFINITY; LANES];
        for ((measures, block), components) in measures.iter_mut().zip(blocks).zip(components) {
            let mut measured = [0.0; LANES];
            for lane in 0..LANES {
                let measure = sign * block.length_to(lane, &self.position);
                let is_own = components[lane] == self.component;
                measured[lane] = if is_own { f64::INFINITY } else { measure };
                least[lane] = smaller(measured[lane], least[lane]);
            }
            *measures = measured;
        }
        loop {
            let measure = least_of(least);
            if measure == f64::INFINITY || ranking.least_rank(measure) > self.best.cost {
                return;
            }
            for lane in ones(lanes_where(|lane| least[lane] == measure)) {
                let lane = lane as usize % LANES;
                let (mut equal, mut next) = (0, f64::INFINITY);
                for other in measures.iter().rev().map(|measures| measures[lane]) {
                    equal = equal << 1 | u64::from(other == measure);
                    next =
                        smaller(select_unpredictable(other > measure, other, f64::INFINITY), next);
                }
                least[lane] = next;
                for block in ones(equal) {
                    self.try_point(point_at(LANES * block as usize + lane), measure.abs());
                }
            }
        }
    }

    #[inline(always)]
    fn try_point(&mut self, point: usize, length: f64) {
        let Scene { tree, ranking, .. } = self.scene;
        let place = tree.places[point];
        let rank = match self.last_ranked {
            Some((last, rank))
                if ranking.order == Order::Cost && ranking.points.coincide(last, place) =>
            {
                rank
            }
            _ => ranking.rank(self.place, place, length),
        };
        self.last_ranked = Some((place, rank));
        let route = Route::new(self.place, place, rank);
        if route >= self.best {
            return;
        }
        if (ranking.allows)(&route) {
            self.best = route;
            self.other = point as u32;
        } else {
            self.refused.push(point as u32);
        }
    }
}

#[inline(always)]
fn least_of(lanes: [f64; LANES]) -> f64 {
    let half: [f64; LANES / 2] =
        std::array::from_fn(|lane| smaller(lanes[lane], lanes[lane + LANES / 2]));
    smaller(smaller(half[0], half[2]), smaller(half[1], half[3]))
}
