//! The children of many nodes, with a parent in each lane of a vector.
//!
//! A child's free digits make the most when they rise with the weights, and the least when they
//! fall. The children that take neighbouring digits differ in one digit at one rank, so each bound
//! of one follows from the other's by a single product.

use super::nodes::{ENOUGH, Node, Nodes};
use crate::base::lanes::{Avx2, I32x8, LANES};

/// The letter that gets its digit at one depth.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub weight: i32,
    pub allowed: i32,
    /// The weights that are left after it, in rising order.
    pub others: &'a [i32],
}

impl Level<'_> {
    /// Replaces the children with those of some parents from `next` on, and gives the parent after
    /// those. Each child's target is within its bounds.
    #[inline(always)]
    pub fn expand(
        self,
        parents: &Nodes,
        mut next: usize,
        children: &mut Nodes,
        cpu: Avx2,
    ) -> usize {
        let (weight, allowed, zero) =
            (cpu.splat(self.weight), cpu.splat(self.allowed), cpu.splat(0));
        let mut made = 0;
        while next < parents.count && made < ENOUGH {
            let (parent, filled) = parents.load(next, cpu);
            let mut rest = parent.free;
            let (mut bit, mut digit) = rest.pop_lowest();
            let (mut least, mut most) = self.bounds(rest, cpu);
            let mut weights = self.others.iter().zip(self.others.iter().rev());
            loop {
                let target = parent.target - weight * digit;
                let is_outside = ((target - least) | (most - target)).negative_lanes();
                let is_allowed = (zero - (bit & allowed)).negative_lanes();
                let child = Node { target, free: parent.free ^ bit };
                made = children.store(made, child, filled & is_allowed & !is_outside);
                let Some((&rising, &falling)) = weights.next() else { break };
                // The next child takes the next digit, and has this one in its place.
                let freed = digit;
                (bit, digit) = rest.pop_lowest();
                least = least + cpu.splat(falling) * (freed - digit);
                most = most + cpu.splat(rising) * (freed - digit);
            }
            next += LANES;
        }
        children.count = made;
        next.min(parents.count)
    }

    /// The least and the most that the other weights make with these digits.
    #[inline(always)]
    fn bounds(self, mut free: I32x8, cpu: Avx2) -> (I32x8, I32x8) {
        let (mut least, mut most) = (cpu.splat(0), cpu.splat(0));
        for (&rising, &falling) in self.others.iter().zip(self.others.iter().rev()) {
            let (_, digit) = free.pop_lowest();
            least = least + cpu.splat(falling) * digit;
            most = most + cpu.splat(rising) * digit;
        }
        (least, most)
    }

    /// The digit by which one node leads to another, if it does.
    pub fn digit_between(self, parent: Node<i32>, child: Node<i32>) -> Option<u8> {
        let bit = parent.free ^ child.free;
        let digit = bit.trailing_zeros() as i32;
        let leads = bit.count_ones() == 1
            && bit & self.allowed != 0
            && parent.target - self.weight * digit == child.target;
        leads.then_some(digit as u8)
    }
}
