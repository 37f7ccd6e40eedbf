//! A peg board as bits: a position is a word with a bit for each hole, set where a peg stands.

use crate::base::bits::ones;

pub const MOST_HOLES: usize = 64;
pub const MOST_JUMPS: usize = 64 * WORDS;
const WORDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Jump {
    pub from: usize,
    pub to: usize,
    pub over: usize,
}

impl Jump {
    /// The holes that the jump fills or empties.
    pub fn flips(self) -> u64 {
        1 << self.from | 1 << self.over | 1 << self.to
    }
}

/// Some of a board's jumps, by their indices.
#[derive(Clone, Copy, Default)]
pub struct JumpSet([u64; WORDS]);

impl JumpSet {
    #[inline(always)]
    pub fn insert(&mut self, jump: usize) {
        self.0[jump / 64] |= 1 << (jump % 64);
    }

    #[inline(always)]
    pub fn pop_first(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let jump = index * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(jump)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn within(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
        self
    }

    #[inline(always)]
    pub fn without(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= !other);
        self
    }

    #[inline(always)]
    pub fn for_each(&self, mut each: impl FnMut(usize)) {
        for (index, &word) in self.0.iter().enumerate() {
            for bit in ones(word) {
                each(index * 64 + bit as usize);
            }
        }
    }
}

/// The jumps of a board.
pub struct Jumps {
    pub holes: usize,
    /// By the hole that they leave, then the one that they reach.
    pub all: Vec<Jump>,
    pub flips: Vec<u64>,
    /// For each four holes and each way to fill them, the jumps that they do not rule out.
    allowed: Vec<[JumpSet; 16]>,
}

impl Jumps {
    pub fn new(holes: usize, all: Vec<Jump>) -> Self {
        let mut every = JumpSet::default();
        let mut needs_peg = [JumpSet::default(); MOST_HOLES];
        let mut needs_gap = needs_peg;
        for (index, jump) in all.iter().enumerate() {
            every.insert(index);
            needs_peg[jump.from].insert(index);
            needs_peg[jump.over].insert(index);
            needs_gap[jump.to].insert(index);
        }
        let allowed_by = |first: usize, pegs: usize| {
            (0..4).fold(every, |allowed, bit| {
                let ruled_out = if pegs >> bit & 1 == 1 { &needs_gap } else { &needs_peg };
                allowed.without(&ruled_out[first + bit])
            })
        };
        let table = |first| std::array::from_fn(|pegs| allowed_by(first, pegs));
        let allowed = (0..holes).step_by(4).map(table).collect();
        Self { holes, flips: all.iter().map(|jump| jump.flips()).collect(), all, allowed }
    }

    /// The position with a peg in every hole.
    pub fn full(&self) -> u64 {
        u64::MAX >> (64 - self.holes)
    }

    #[inline(always)]
    pub fn legal(&self, mut pegs: u64) -> JumpSet {
        let mut legal = JumpSet([u64::MAX; WORDS]);
        for table in &self.allowed {
            legal = legal.within(&table[pegs as usize % 16]);
            pegs >>= 4;
        }
        legal
    }
}

/// The holes of a position that hold pegs.
#[inline(always)]
pub fn holes_of(pegs: u64) -> impl Iterator<Item = usize> {
    ones(pegs).map(|hole| hole as usize)
}
