//! A bound on the farthest points, from how far each node reaches from a common centre.
//!
//! In a round layout, such as a disc or the earth, much of the far side is almost equally far, and
//! boxes rule little of it out. But among points on a sphere, the farthest from a position is the
//! nearest to its antipode, and a box bounds that well.

use super::kd_tree::{Bounds, KdTree};
use super::space::{larger, length};

/// The share of the bound that rounding can lose.
const ERROR: f64 = 64.0 * f64::EPSILON;

/// No radius is less, so that none has lost digits by its square's underflow.
const LEAST_RADIUS: f64 = 1e-150;

pub struct Radii<const D: usize> {
    centre: [f64; D],
    /// For each node, the distance from the centre to its farthest point.
    radii: Vec<f64>,
}

/// A position as it is seen from the centre.
#[derive(Clone, Copy)]
pub struct Polar<const D: usize> {
    radius: f64,
    direction: [f64; D],
}

impl<const D: usize> Radii<D> {
    pub fn new(tree: &KdTree<D>, centre: [f64; D]) -> Self {
        let mut radii = vec![0.0; tree.nodes.len()];
        for node in (1..radii.len()).rev() {
            radii[node] = if node < tree.leaves {
                larger(radii[2 * node], radii[2 * node + 1])
            } else {
                let square = |point| length::<D>(|axis| tree.position(point)[axis] - centre[axis]);
                tree.points(node).map(square).fold(0.0, larger).sqrt().max(LEAST_RADIUS)
            };
        }
        Self { centre, radii }
    }

    /// The centre itself has no direction.
    #[inline(always)]
    pub fn polar(&self, position: &[f64; D]) -> Option<Polar<D>> {
        let offset: [f64; D] = std::array::from_fn(|axis| position[axis] - self.centre[axis]);
        let radius = length::<D>(|axis| offset[axis]).sqrt();
        let direction = offset.map(|value| value / radius);
        (radius >= LEAST_RADIUS).then_some(Polar { radius, direction })
    }

    /// At least the squared distance from a position to any point of a node.
    ///
    /// For p at radius r, q at radius R or less, and a opposite p at radius R,
    /// |p − q|² ≤ (r + R)² − |a − q|² × r / R.
    #[inline(always)]
    pub fn farthest(&self, from: &Polar<D>, node: usize, bounds: &Bounds<D>) -> f64 {
        let radius = self.radii[node];
        let centred = Bounds {
            low: std::array::from_fn(|axis| bounds.low[axis] - self.centre[axis]),
            high: std::array::from_fn(|axis| bounds.high[axis] - self.centre[axis]),
        };
        let antipode: [f64; D] = std::array::from_fn(|axis| -radius * from.direction[axis]);
        let across = from.radius + radius;
        across * across * (1.0 + ERROR) - centred.nearest(&antipode) * (from.radius / radius)
    }
}
