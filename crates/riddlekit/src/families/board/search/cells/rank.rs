//! Numbering the arrangements of a set of pieces from 0, with no gaps.
//!
//! A key is read in chunks of a few cells. Chunks that hold the same pieces form a class, and are
//! numbered within it. After each chunk, the cells so far have a number among all the ways to fill
//! them with the same pieces: those ways are grouped by the class of their last chunk, so the number
//! is the group's offset + the earlier number × the size of the class + the chunk's own number.

use indexmap::IndexMap;

use super::space::bits_for;
use crate::board::Position;
use crate::board::search::successors::Rank;

const MOST_CHUNK_BITS: u32 = 14;
const MOST_TRANSITIONS: usize = 1 << 20;

/// How many ways there are to arrange the start's pieces and gaps, if that fits.
pub fn arrangements(start: &Position) -> Option<u64> {
    let copies = start.counts().into_iter().flat_map(|count| 1..=count as u64);
    copies.zip(1u64..).try_fold(1u64, |ways, (copy, placed)| Some(ways.checked_mul(placed)? / copy))
}

#[derive(Clone, Copy, Default)]
struct Chunk {
    class: u16,
    number: u16,
}

#[derive(Clone, Copy, Default)]
struct Transition {
    offset: u64,
    class_size: u32,
    /// Where the transitions for the next chunk start, given the pieces so far.
    row: u32,
}

pub struct Ranking {
    size: u64,
    chunk_bits: u32,
    chunk_count: u32,
    chunks: Vec<Chunk>,
    transitions: Vec<Transition>,
}

/// How many there are of each kind of piece.
type Pieces = Vec<u8>;

impl Ranking {
    /// For keys of one word. `None` if the tables would be too large.
    pub fn new(start: &Position) -> Option<Self> {
        let bits = bits_for(start);
        let (cells, counts) = (start.cells.len() as u32, start.counts());
        let chunk_count = cells.div_ceil(MOST_CHUNK_BITS / bits);
        let chunk_cells = cells.div_ceil(chunk_count);
        let fits = |pieces: &Pieces| {
            pieces.iter().zip(&counts[1..]).all(|(&some, &all)| usize::from(some) <= all)
        };

        // Each class, with its members in rising order. A shorter last chunk uses the first of them.
        let mut classes: IndexMap<Pieces, Vec<usize>> = IndexMap::new();
        let mut chunks = vec![Chunk::default(); 1 << (chunk_cells * bits)];
        for (value, chunk) in chunks.iter_mut().enumerate() {
            let mut symbols = vec![0u8; 1 << bits];
            (0..chunk_cells)
                .for_each(|cell| symbols[value >> (cell * bits) & ((1 << bits) - 1)] += 1);
            let pieces = symbols[1..counts.len()].to_vec();
            if fits(&pieces) && symbols[counts.len()..].iter().all(|&count| count == 0) {
                let entry = classes.entry(pieces);
                *chunk = Chunk { class: entry.index() as u16, number: 0 };
                let members = entry.or_default();
                chunk.number = members.len() as u16;
                members.push(value);
            }
        }

        // The pieces that the cells so far may hold, each with the number of ways.
        let mut ways = IndexMap::from([(vec![0u8; counts.len() - 1], 1u64)]);
        let mut transitions = Vec::new();
        for index in 0..chunk_count {
            let (before, filled) = (index * chunk_cells, cells.min((index + 1) * chunk_cells));
            let first_row = transitions.len() + ways.len() * classes.len();
            if first_row > MOST_TRANSITIONS {
                return None;
            }
            let mut next_ways: IndexMap<Pieces, u64> = IndexMap::new();
            for (earlier, count) in &ways {
                for (added, members) in &classes {
                    let pieces: Pieces = earlier.iter().zip(added).map(|(a, b)| a + b).collect();
                    let class_size =
                        members.partition_point(|&value| value >> ((filled - before) * bits) == 0);
                    let placed: usize = pieces.iter().map(|&count| usize::from(count)).sum();
                    let mut transition = Transition::default();
                    if class_size > 0 && fits(&pieces) && filled as usize - placed <= counts[0] {
                        let entry = next_ways.entry(pieces);
                        let row = (first_row + entry.index() * classes.len()) as u32;
                        let total = entry.or_default();
                        transition =
                            Transition { offset: *total, class_size: class_size as u32, row };
                        *total += count * class_size as u64;
                    }
                    transitions.push(transition);
                }
            }
            ways = next_ways;
        }
        Some(Self {
            size: ways.values().sum(),
            chunk_bits: chunk_cells * bits,
            chunk_count,
            chunks,
            transitions,
        })
    }
}

impl Rank<[u64; 1]> for Ranking {
    fn size(&self) -> u64 {
        self.size
    }

    #[inline(always)]
    fn rank(&self, &[mut key]: &[u64; 1]) -> usize {
        let (mut rank, mut row) = (0, 0);
        for _ in 0..self.chunk_count {
            let chunk = self.chunks[key as usize & (self.chunks.len() - 1)];
            let transition = self.transitions[row + usize::from(chunk.class)];
            rank = transition.offset
                + rank * u64::from(transition.class_size)
                + u64::from(chunk.number);
            row = transition.row as usize;
            key >>= self.chunk_bits;
        }
        rank as usize
    }
}
