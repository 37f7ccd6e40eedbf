//! A seeded order of the integers below a bound, which takes no memory. Dealing games in this
//! order can never repeat one.

use crate::base::random::Random;

/// Small orders need this many rounds to be well mixed.
const ROUNDS: usize = 8;

pub struct Order {
    pub len: u128,
    half_bits: u32,
    keys: [u64; ROUNDS],
}

impl Order {
    pub fn new(len: u128, random: &mut Random) -> Self {
        let half_bits = (u128::BITS - len.leading_zeros()).div_ceil(2).max(1);
        Self { len, half_bits, keys: std::array::from_fn(|_| random.seed()) }
    }

    /// The integer at a position below `len`. A Feistel network permutes all integers of twice
    /// `half_bits`, so following one until it is below `len` again permutes those below `len`.
    pub fn at(&self, position: u128) -> u128 {
        let (mask, mut value) = (u64::MAX >> (u64::BITS - self.half_bits), position);
        loop {
            let (mut left, mut right) = ((value >> self.half_bits) as u64, value as u64 & mask);
            for key in self.keys {
                (left, right) = (right, left ^ mixed(right ^ key) & mask);
            }
            value = u128::from(left) << self.half_bits | u128::from(right);
            if value < self.len {
                return value;
            }
        }
    }
}

/// SplitMix64's finish: each bit of the input changes about half the bits of the output.
pub fn mixed(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
