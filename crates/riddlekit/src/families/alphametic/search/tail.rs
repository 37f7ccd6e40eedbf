//! Settling the last five weights of a sum at once.
//!
//! Most nodes of a search lie in its last levels, and lead nowhere. Five weights and five digits
//! pair up in 120 ways, and vector instructions try them all on the low 16 bits of each value. A
//! true solution agrees in those bits too, so none is lost; the few nodes that pass are searched.

pub const SIZE: usize = 5;

/// The 120 pairings, and some again to fill whole vectors.
const LANES: usize = 128;

/// For each rank of digit, the weight that each pairing gives it.
const PAIRINGS: [[u8; LANES]; SIZE] = {
    let mut table = [[0; LANES]; SIZE];
    let mut lane = 0;
    while lane < LANES {
        let (mut order, mut code, mut rank) = ([0, 1, 2, 3, 4], lane, 0);
        while rank < SIZE {
            order.swap(rank, rank + code % (SIZE - rank));
            table[rank][lane] = order[rank];
            code /= SIZE - rank;
            rank += 1;
        }
        lane += 1;
    }
    table
};

/// For each rank but the lowest, how much less weight each pairing gives it than the rising one.
#[repr(align(32))]
pub struct Tail([[u16; LANES]; SIZE - 1]);

impl Default for Tail {
    fn default() -> Self {
        Self([[0; LANES]; SIZE - 1])
    }
}

impl Tail {
    /// Takes the low bits of the weights, which are in rising order.
    pub fn reset(&mut self, weights: [u16; SIZE]) {
        crate::base::cpu::vectorised(
            #[inline(always)]
            || {
                for (rank, losses) in (1..).zip(&mut self.0) {
                    for (loss, &given) in losses.iter_mut().zip(&PAIRINGS[rank]) {
                        // Choosing by masks, unlike indexing, is done in vectors.
                        let pick =
                            |index: usize| weights[index] * u16::from(usize::from(given) == index);
                        *loss = weights[rank]
                            .wrapping_sub(pick(0) | pick(1) | pick(2) | pick(3) | pick(4));
                    }
                }
            },
        );
    }

    /// Whether some pairing with the free digits falls short of the greatest total by `slack`.
    #[inline(always)]
    pub fn may_close(&self, slack: u16, mut free: u64) -> bool {
        // A pairing's losses add up to 0, so the digits can be counted from the lowest.
        let lowest = free.trailing_zeros();
        let digits: [u16; SIZE - 1] = std::array::from_fn(|_| {
            free &= free - 1;
            (free.trailing_zeros() - lowest) as u16
        });
        let mut nearest = u16::MAX;
        for lane in 0..LANES {
            let loss = (0..SIZE - 1).fold(0u16, |loss, rank| {
                loss.wrapping_add(self.0[rank][lane].wrapping_mul(digits[rank]))
            });
            nearest = nearest.min(loss ^ slack);
        }
        nearest == 0
    }
}
