//! Counting the solutions of one sum whose values fit in 32 bits, many nodes at a time.
//!
//! The tree is that of [`linear`](super::linear): letters come heaviest first, and a node stays if
//! what it still has to make lies between the least and the most that its free digits can make. A
//! count needs no order, and no way back from a node to its parent. A node is thus two numbers, and
//! each lane of a vector works on its own: [`expand`] makes the children, and [`sift`] rules out
//! nearly all the nodes that have five digits left.

mod expand;
mod nodes;
mod sift;

use std::cell::Cell;
use std::ops::Range;

use self::expand::Level;
use self::nodes::{MOST_DIGITS, Node, Nodes};
use super::driver::{Halt, Pace};
use super::weights::{Weighted, WeightedSum};
use crate::base::cpu::vectorised;
use crate::base::lanes::Avx2;

/// Whether the digits of a sum, and the difference of any two of its totals, fit in a lane.
fn fits_lanes(sum: &WeightedSum<i64>) -> bool {
    let highest = sum.digits.ilog2();
    let weight: i64 = sum.weights.iter().map(|entry| entry.weight.abs()).sum();
    let reach = weight.saturating_mul(highest.max(1).into()).saturating_add(sum.constant.abs());
    (highest as usize) < MOST_DIGITS && reach <= i32::MAX.into()
}

thread_local! {
    /// The nodes that wait at each depth. Clearing this room would cost much of what a count does.
    static DEPTHS: Cell<Vec<Nodes>> = const { Cell::new(Vec::new()) };
}

/// How many solutions a sum has, up to `most`. The digits of one of them go into `example`, by
/// unknown. `None` if the values are too large, or the processor has no AVX2.
pub fn count(
    sum: &WeightedSum<i64>,
    most: u64,
    example: Option<&mut [u8]>,
    pace: &mut Pace,
) -> Result<Option<u64>, Halt> {
    let Some(cpu) = Avx2::detect().filter(|_| fits_lanes(sum)) else { return Ok(None) };
    let (entries, mut weights) = (&sum.weights[..], [0; MOST_DIGITS]);
    for (weight, entry) in weights.iter_mut().zip(entries) {
        *weight = entry.weight as i32;
    }
    let letters = entries.iter().filter(|entry| entry.allowed != 0).count();
    if letters == 0 {
        return Ok(Some(u64::from(sum.constant == 0)));
    }
    let mut depths = DEPTHS.take();
    if depths.len() <= letters {
        depths.resize_with(letters + 1, Nodes::default);
    }
    depths[0].start_from(Node { target: -sum.constant as i32, free: sum.digits as i32 });
    let mut walk = Walk { entries, weights: &weights, cpu, found: 0, most, example, pace };
    let ended = walk.descend(&mut depths[..=letters], 0..entries.len());
    DEPTHS.set(depths);
    ended.map(|_| Some(walk.found.min(most)))
}

struct Walk<'a, 'b> {
    entries: &'a [Weighted<i64>],
    weights: &'a [i32],
    cpu: Avx2,
    found: u64,
    most: u64,
    example: Option<&'a mut [u8]>,
    pace: &'a mut Pace<'b>,
}

impl Walk<'_, '_> {
    /// Counts the solutions below the first of `depths`, where the entries in `left` have no digit
    /// yet. It gives the node above the example, if it met that.
    fn descend(
        &mut self,
        depths: &mut [Nodes],
        left: Range<usize>,
    ) -> Result<Option<Node<i32>>, Halt> {
        let (nodes, deeper) = depths.split_first_mut().expect("the solutions have a depth");
        if deeper.is_empty() {
            let is_example = self.found == 0 && self.example.is_some();
            self.found += nodes.count as u64;
            return Ok(is_example.then(|| nodes.get(0)));
        }
        if let Ok(last) = <[i32; sift::SIZE]>::try_from(&self.weights[left.clone()])
            && deeper.len() > 1
        {
            self.pace.spend(nodes.count as u64)?;
            vectorised(
                #[inline(always)]
                || sift::sift(last, nodes, self.cpu),
            );
        }
        // Where all weights are 0, the letters stand before the stand-ins.
        let (least, greatest) = (left.start, left.end - 1);
        let (index, others) = match self.weights[greatest] > -self.weights[least] {
            true => (greatest, least..greatest),
            false => (least, least + 1..greatest + 1),
        };
        let entry = &self.entries[index];
        let level = Level {
            weight: self.weights[index],
            allowed: entry.allowed as i32,
            others: &self.weights[others.clone()],
        };
        let (mut next, mut above_example) = (0, None);
        while next < nodes.count && self.found < self.most {
            let first = next;
            next = vectorised(
                #[inline(always)]
                || level.expand(nodes, first, &mut deeper[0], self.cpu),
            );
            self.pace.spend((next - first) as u64)?;
            if deeper[0].count > 0
                && let Some(child) = self.descend(deeper, others.clone())?
                && let Some(example) = &mut self.example
            {
                let step = |parent| Some((parent, level.digit_between(parent, child)?));
                let mut parents = (first..next).map(|index| nodes.get(index));
                let (parent, digit) = parents.find_map(step).expect("a child has a parent");
                (example[usize::from(entry.unknown)], above_example) = (digit, Some(parent));
            }
        }
        Ok(above_example)
    }
}
