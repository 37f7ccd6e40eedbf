//! A box that is turned to fit its points.
//!
//! Around a piece of a slanted line, a curve or a surface, a box along the axes sticks out by about
//! its own size. Seen from afar, very many such boxes could then hold the best point. A turned box
//! sticks out only as far as the piece bends, which leaves a few of each size.

use super::kd_tree::Bounds;
use super::space::length;

/// The share of a length that turning can lose to rounding, from a position that is at least as far
/// from the box as that is wide.
const ERROR: f64 = 256.0 * f64::EPSILON;

#[derive(Clone)]
pub struct OrientedBox<const D: usize> {
    origin: [f64; D],
    /// Of length 1, and at right angles.
    axes: [[f64; D]; D],
    bounds: Bounds<D>,
}

impl<const D: usize> OrientedBox<D> {
    /// Each axis in turn is aimed at the point that lies farthest off the earlier ones.
    pub fn around(positions: impl Iterator<Item = [f64; D]> + Clone) -> Self {
        let mut fitted = Self {
            origin: positions.clone().next().expect("no node is empty"),
            axes: std::array::from_fn(|axis| std::array::from_fn(|other| f64::from(axis == other))),
            bounds: Bounds::EMPTY,
        };
        for axis in 0..D - 1 {
            let (mut target, mut farthest) = (fitted.origin, 0.0);
            for position in positions.clone() {
                let turned = fitted.turned(&position);
                let off = length::<D>(|other| if other < axis { 0.0 } else { turned[other] });
                if off > farthest {
                    (target, farthest) = (position, off);
                }
            }
            (axis + 1..D).for_each(|other| fitted.rotate(axis, other, &target));
        }
        fitted.bounds = Bounds::around(positions.map(|position| fitted.turned(&position)));
        fitted
    }

    /// Turns two axes until the second gives the target 0. Such a Givens rotation keeps the axes at
    /// right angles, however flat the points lie.
    fn rotate(&mut self, first: usize, second: usize, target: &[f64; D]) {
        let turned = self.turned(target);
        let square = turned[first] * turned[first] + turned[second] * turned[second];
        if square.is_normal() {
            let (cosine, sine) = (turned[first] / square.sqrt(), turned[second] / square.sqrt());
            let (a, b) = (self.axes[first], self.axes[second]);
            self.axes[first] = std::array::from_fn(|axis| cosine * a[axis] + sine * b[axis]);
            self.axes[second] = std::array::from_fn(|axis| cosine * b[axis] - sine * a[axis]);
        }
    }

    #[inline(always)]
    fn turned(&self, position: &[f64; D]) -> [f64; D] {
        let mut turned = [0.0; D];
        for (value, direction) in turned.iter_mut().zip(&self.axes) {
            for axis in 0..D {
                *value += direction[axis] * (position[axis] - self.origin[axis]);
            }
        }
        turned
    }

    /// At most the length from a distant position to any of the points.
    #[inline(always)]
    pub fn nearest(&self, position: &[f64; D]) -> f64 {
        self.bounds.nearest(&self.turned(position)) * (1.0 - ERROR) - f64::MIN_POSITIVE
    }

    /// At least the length from a position to any of the points.
    #[inline(always)]
    pub fn farthest(&self, position: &[f64; D]) -> f64 {
        self.bounds.farthest(&self.turned(position)) * (1.0 + ERROR) + f64::MIN_POSITIVE
    }
}
