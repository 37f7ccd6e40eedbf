//! Sums and differences with all the values of a table at once, as shifts of a bit set.

use crate::base::bits;
use crate::base::cpu::vectorised;
use crate::numbers::Ops;
use crate::numbers::rules::Op;

/// So many words of targets stay in vector registers from one shift to the next.
pub const BLOCK: usize = 16;

pub type Block = [u64; BLOCK];

/// The values of a table up to twice the last target, as bits.
#[derive(Default)]
pub struct LowValues {
    /// Empty words come first and spare ones last, so that each shift reads whole blocks.
    padded: Box<[u64]>,
    /// How many words a set of targets has, and so how many are empty.
    target_words: usize,
}

impl LowValues {
    /// Takes the values from a set, which must have at least [`Self::words`] words.
    pub fn new(values: &[u64], target_words: usize) -> Self {
        let mut padded = vec![0; target_words + Self::words(target_words)];
        bits::insert_all(&mut padded[target_words..], values);
        Self { padded: padded.into(), target_words }
    }

    /// How many words of values are kept.
    pub fn words(target_words: usize) -> usize {
        target_words + target_words.next_multiple_of(BLOCK)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.padded)
    }

    #[inline(always)]
    pub fn bits(&self) -> &[u64] {
        &self.padded[self.target_words..]
    }

    /// Adds to a block of targets, from some word on, each value plus and less each term. Terms
    /// beyond the set of targets are left out.
    // Inside a larger function, the compiler does not keep the block in vectors.
    #[inline(never)]
    pub fn shift(&self, terms: &[u64], ops: Ops, first_word: usize, reached: &mut Block) {
        // A missing operation repeats the other one, which keeps tests out of the loop.
        let (down, up) = match (ops.has(Op::Add), ops.has(Op::Sub)) {
            (true, true) => (-1, 1),
            (true, false) => (-1, -1),
            (false, true) => (1, 1),
            (false, false) => return,
        };
        let (origin, end) = (64 * (self.target_words + first_word), 64 * self.target_words as u64);
        vectorised(
            #[inline(always)]
            || {
                let mut block = *reached;
                for &term in terms.iter().take_while(|&&term| term < end) {
                    self.insert_from(origin.wrapping_add_signed(down * term as isize), &mut block);
                    self.insert_from(origin.wrapping_add_signed(up * term as isize), &mut block);
                }
                *reached = block;
            },
        );
    }

    #[inline(always)]
    fn insert_from(&self, bit: usize, block: &mut Block) {
        let (from, shift) = (&self.padded[bit / 64..][..=BLOCK], bit % 64);
        for (index, word) in block.iter_mut().enumerate() {
            // Shifting twice makes a shift by 64 come out as 0. With `|` between the halves, the
            // compiler would see a double shift, which no vector has.
            *word |= (from[index] >> shift) ^ (from[index + 1] << 1 << (63 - shift));
        }
    }
}
