//! Ruling out nodes that have five digits left, with a node in each lane of a vector.
//!
//! Five weights and five digits pair up in 120 ways, and all are tried on the low 16 bits of each
//! value. A true solution agrees in those bits too, so none is lost. Counted from the lowest, the
//! first digit is 0 and drops out. Two weights then go to the next two digits, two others go to the
//! last two, and a pairing costs one comparison of those halves.

use super::nodes::{Node, Nodes};
use crate::base::lanes::{Avx2, I32x8, LANES, U16x16};

pub const SIZE: usize = 5;

/// Each choice of two weights.
const PAIRS: [[usize; 2]; 10] =
    [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];

/// For each of the pairs, those that share no weight with it.
const APART: [[usize; 3]; 10] = [
    [7, 8, 9],
    [5, 6, 9],
    [4, 6, 8],
    [4, 5, 7],
    [2, 3, 9],
    [1, 3, 8],
    [1, 2, 7],
    [0, 3, 6],
    [0, 2, 5],
    [0, 1, 4],
];

/// Keeps the nodes that may have a solution.
#[inline(always)]
pub fn sift(weights: [i32; SIZE], nodes: &mut Nodes, cpu: Avx2) {
    let mut kept = 0;
    for start in (0..nodes.count).step_by(2 * LANES) {
        let (first, first_filled) = nodes.load(start, cpu);
        let (second, second_filled) = nodes.load(start + LANES, cpu);
        let closing = may_close(weights, [first, second], cpu).marked_lanes();
        kept = nodes.store(kept, first, closing[0] & first_filled);
        kept = nodes.store(kept, second, closing[1] & second_filled);
    }
    nodes.count = kept;
}

/// Marks the lanes in which some pairing makes the target.
#[inline(always)]
fn may_close(weights: [i32; SIZE], [first, second]: [Node<I32x8>; 2], cpu: Avx2) -> U16x16 {
    let zero = cpu.splat_low_bits(0);
    let (mut digits, mut free) = ([zero; SIZE], [first.free, second.free]);
    for digit in &mut digits {
        *digit = U16x16::low_bits([free[0].pop_lowest().1, free[1].pop_lowest().1]);
    }
    let total = cpu.splat_low_bits(weights.iter().sum());
    let target = U16x16::low_bits([first.target, second.target]) - total * digits[0];

    // What each weight makes with each digit but the lowest.
    let mut terms = [[zero; SIZE]; SIZE - 1];
    for rank in 1..SIZE {
        for index in 0..SIZE {
            terms[rank - 1][index] =
                cpu.splat_low_bits(weights[index]) * (digits[rank] - digits[0]);
        }
    }
    let mut owed = [[zero; 2]; PAIRS.len()];
    for (owed, [a, b]) in owed.iter_mut().zip(PAIRS) {
        *owed = [target - terms[0][a] - terms[1][b], target - terms[0][b] - terms[1][a]];
    }
    // The compiler would not unroll a loop of this size, and would look each index up.
    let halves = Halves { owed, last_terms: [terms[2], terms[3]] };
    let low = halves.meet(0) | halves.meet(1) | halves.meet(2) | halves.meet(3) | halves.meet(4);
    low | halves.meet(5) | halves.meet(6) | halves.meet(7) | halves.meet(8) | halves.meet(9)
}

struct Halves {
    /// For each pair of weights, either way round, what is left once it has the two lower digits.
    owed: [[U16x16; 2]; PAIRS.len()],
    /// What each weight makes with each of the two higher digits.
    last_terms: [[U16x16; SIZE]; 2],
}

impl Halves {
    /// Marks the lanes in which this pair, with the higher digits, makes what another pair leaves.
    #[inline(always)]
    fn meet(&self, pair: usize) -> U16x16 {
        let ([a, b], [lower, higher]) = (PAIRS[pair], &self.last_terms);
        let made = [lower[a] + higher[b], lower[b] + higher[a]];
        let [first, second, third] = APART[pair];
        any_equal(made, self.owed[first])
            | any_equal(made, self.owed[second])
            | any_equal(made, self.owed[third])
    }
}

#[inline(always)]
fn any_equal([a, b]: [U16x16; 2], [c, d]: [U16x16; 2]) -> U16x16 {
    a.equals(c) | a.equals(d) | b.equals(c) | b.equals(d)
}
