//! The nodes that wait at one depth of a count, laid out for vectors.

use crate::base::lanes::{Avx2, I32x8, LANES};

/// A set of digits is the bits of a positive `i32`.
pub const MOST_DIGITS: usize = 31;

/// Once there are this many children, they are searched before more are made. It fills the vectors,
/// yet reaches a first solution soon.
pub const ENOUGH: usize = 64;

/// The last vector of parents may add a child for each digit of each lane, and kernels read and
/// write up to two vectors past the last node.
const ROOM: usize = ENOUGH + LANES * MOST_DIGITS + 2 * LANES;

#[derive(Clone, Copy)]
pub struct Node<T> {
    /// What the letters that are left must make.
    pub target: T,
    /// The digits that they may take, as bits.
    pub free: T,
}

pub struct Nodes {
    targets: [i32; ROOM],
    free: [i32; ROOM],
    pub count: usize,
}

impl Default for Nodes {
    fn default() -> Self {
        Self { targets: [0; ROOM], free: [0; ROOM], count: 0 }
    }
}

impl Nodes {
    pub fn get(&self, index: usize) -> Node<i32> {
        Node { target: self.targets[index], free: self.free[index] }
    }

    pub fn start_from(&mut self, root: Node<i32>) {
        (self.targets[0], self.free[0], self.count) = (root.target, root.free, 1);
    }

    /// The nodes from one on, and as bits the lanes that are not past the last.
    #[inline(always)]
    pub fn load(&self, start: usize, cpu: Avx2) -> (Node<I32x8>, u8) {
        let lanes =
            |values: &[i32; ROOM]| values[start..start + LANES].try_into().expect("it fits");
        let nodes =
            Node { target: cpu.load(lanes(&self.targets)), free: cpu.load(lanes(&self.free)) };
        let filled = self.count.saturating_sub(start).min(LANES);
        (nodes, ((1u32 << filled) - 1) as u8)
    }

    /// Puts the chosen lanes from `start` on, and gives their end. It writes over a whole vector.
    #[inline(always)]
    pub fn store(&mut self, start: usize, nodes: Node<I32x8>, chosen: u8) -> usize {
        assert!(start <= ROOM - LANES);
        self.targets[start..start + LANES].copy_from_slice(&nodes.target.compressed(chosen));
        self.free[start..start + LANES].copy_from_slice(&nodes.free.compressed(chosen));
        start + chosen.count_ones() as usize
    }
}
