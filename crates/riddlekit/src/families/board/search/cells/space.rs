//! Positions packed into words, a few bits to a cell, and their moves in both directions.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::base::bits::ones;
use crate::board::links::Link;
use crate::board::rules::Symbol;
use crate::board::search::{Side, Successors};
use crate::board::{Move, Position};

/// A packed position. No cell straddles two words.
pub trait Key: Clone + Ord + Hash + Send + Sync + AsRef<[u64]> + AsMut<[u64]> {
    fn zeroed(words: usize) -> Self;

    /// The word that holds a bit. For one word the compiler sees that it is always the first.
    #[inline(always)]
    fn word_of(&self, bit: u32) -> usize {
        if self.as_ref().len() == 1 { 0 } else { bit as usize / 64 }
    }

    #[inline(always)]
    fn get(&self, bit: u32, mask: u64) -> u64 {
        self.as_ref()[self.word_of(bit)] >> (bit % 64) & mask
    }

    #[inline(always)]
    fn flip(&mut self, bit: u32, symbol: u64) {
        let word = self.word_of(bit);
        self.as_mut()[word] ^= symbol << (bit % 64);
    }
}

impl<const WORDS: usize> Key for [u64; WORDS] {
    fn zeroed(_: usize) -> Self {
        [0; WORDS]
    }
}

impl Key for Box<[u64]> {
    fn zeroed(words: usize) -> Self {
        vec![0; words].into()
    }
}

pub fn bits_for(start: &Position) -> u32 {
    start.board.kinds.len().max(1).ilog2() + 1
}

pub fn words_needed(start: &Position) -> usize {
    start.cells.len().div_ceil((64 / bits_for(start)) as usize)
}

/// A link as bit positions, forwards or backwards. A slide passes over its own cell.
#[derive(Clone, Copy)]
struct Arc {
    from: u32,
    to: u32,
    over: u32,
    /// Where the sets of its movers and of its hurdles start among the flags.
    movers: u32,
    hurdles: u32,
    /// All ones if it removes what it passes over, and the symbol that it puts back there.
    removes: u16,
    restores: Symbol,
    link: u32,
}

pub struct Space<K> {
    start: Position,
    bits: u32,
    words: usize,
    /// The lowest bit of each cell, by cell and as a mask for each word.
    cell_bits: Vec<u32>,
    low_bits: Vec<u64>,
    flags: Vec<bool>,
    /// Whether moves are found from the empty cells, or else from the pieces: whichever are fewer.
    from_gaps: bool,
    /// For each side, the arcs by the lowest bit of the cell that they are found from.
    arcs: [Vec<Box<[Arc]>>; 2],
    most_moves: usize,
    key: PhantomData<K>,
}

impl<K: Key> Space<K> {
    pub fn new(start: &Position) -> Self {
        let (bits, words, links) = (bits_for(start), words_needed(start), &start.board.links);
        let cell_bits: Vec<u32> = (0..start.cells.len() as u32)
            .map(|cell| cell / (64 / bits) * 64 + cell % (64 / bits) * bits)
            .collect();
        let mut low_bits = vec![0; words];
        cell_bits.iter().for_each(|&bit| crate::base::bits::insert(&mut low_bits, bit.into()));
        let symbols = links.sets[0].len();
        let only_empty = (links.sets.len() * symbols) as u32;
        let flags =
            links.sets.concat().into_iter().chain((0..symbols).map(|symbol| symbol == 0)).collect();
        let gaps = start.counts()[0];
        let from_gaps = 2 * gaps <= start.cells.len();

        let mut arcs = [(); 2].map(|()| vec![Vec::new(); words * 64]);
        let mut add = |side: Side, arc: Arc| {
            arcs[side as usize][if from_gaps { arc.to } else { arc.from } as usize].push(arc)
        };
        for (index, link) in links.all.iter().enumerate() {
            let (from, to, over) =
                (cell_bits[link.from], cell_bits[link.to], link.over.map(|cell| cell_bits[cell]));
            let [movers, hurdles] = [link.movers, link.hurdles].map(|set| (set * symbols) as u32);
            let removes = if link.captures { u16::MAX } else { 0 };
            let ahead = Arc {
                from,
                to,
                over: over.unwrap_or(from),
                movers,
                hurdles,
                removes,
                restores: 0,
                link: index as u32,
            };
            add(Side::Start, ahead);
            let back = Arc { from: to, to: from, over: over.unwrap_or(to), ..ahead };
            if link.captures {
                let victims = (0..symbols).filter(|&symbol| links.sets[link.hurdles][symbol]);
                victims.for_each(|symbol| {
                    add(Side::Goal, Arc { hurdles: only_empty, restores: symbol as Symbol, ..back })
                });
            } else {
                add(Side::Goal, back);
            }
        }
        let pivots = if links.any_captures() {
            start.cells.len()
        } else {
            gaps.min(start.cells.len() - gaps)
        };
        let most_moves = (pivots * arcs.iter().flatten().map(Vec::len).max().unwrap_or(0)).max(1);
        let arcs = arcs.map(|side| side.into_iter().map(Vec::into_boxed_slice).collect());
        Self {
            start: start.clone(),
            bits,
            words,
            cell_bits,
            low_bits,
            flags,
            from_gaps,
            arcs,
            most_moves,
            key: PhantomData,
        }
    }

    /// What a key's words take, which is the same on every platform.
    pub fn packed_bytes(&self) -> usize {
        8 * self.words
    }

    pub fn pack(&self, cells: &[Symbol]) -> K {
        let mut key = K::zeroed(self.words);
        self.cell_bits.iter().zip(cells).for_each(|(&bit, &symbol)| key.flip(bit, symbol.into()));
        key
    }

    pub fn symbols(&self, key: &K) -> impl Iterator<Item = Symbol> {
        self.cell_bits.iter().map(|&bit| key.get(bit, (1 << self.bits) - 1) as Symbol)
    }

    pub fn position(&self, key: &K) -> Position {
        self.start.with(self.symbols(key).collect())
    }

    /// Hands over each position that is one move further from a side, with the index of its link.
    /// Two rules may give the same one.
    #[inline(always)]
    fn follow_links(&self, key: &K, side: Side, mut each: impl FnMut(K, u32)) {
        let (mask, arcs) = ((1 << self.bits) - 1, &self.arcs[side as usize]);
        for (index, (&word, &low_bits)) in key.as_ref().iter().zip(&self.low_bits).enumerate() {
            // Adding all ones to the bits below a cell's highest carries into that if any is set.
            let below_top = low_bits.wrapping_mul(mask >> 1);
            let full = (((word & below_top) + below_top) | word) >> (self.bits - 1);
            for bit in ones(if self.from_gaps { !full } else { full } & low_bits) {
                for arc in &arcs[64 * index + bit as usize] {
                    let (piece, hurdle) = (key.get(arc.from, mask), key.get(arc.over, mask));
                    let has = |set: u32, symbol: u64| self.flags[set as usize + symbol as usize];
                    if has(arc.movers, piece)
                        & has(arc.hurdles, hurdle)
                        & (key.get(arc.to, mask) == 0)
                    {
                        let mut next = key.clone();
                        next.flip(arc.from, piece);
                        next.flip(arc.to, piece);
                        next.flip(
                            arc.over,
                            hurdle & u64::from(arc.removes) | u64::from(arc.restores),
                        );
                        each(next, arc.link);
                    }
                }
            }
        }
    }
}

impl<K: Key> Successors for Space<K> {
    type Key = K;
    type Move = Move;

    #[inline(always)]
    fn neighbours(&self, key: &K, side: Side, mut each: impl FnMut(K)) {
        self.follow_links(
            key,
            side,
            #[inline(always)]
            |next, _| each(next),
        );
    }

    fn most_moves(&self) -> usize {
        self.most_moves
    }

    fn key_bytes(&self) -> usize {
        size_of::<K>() + if size_of::<K>() < 8 * self.words { 8 * self.words + 16 } else { 0 }
    }

    /// They come from the lowest cell, and then to the lowest cell.
    fn moves(&self, key: &K) -> Vec<(Move, K)> {
        let links: &[Link] = &self.start.board.links.all;
        let mut moves = Vec::new();
        self.follow_links(key, Side::Start, |next, link| {
            moves.push((Move::from(&links[link as usize]), next))
        });
        moves.sort_unstable_by_key(|(step, _)| (step.from, step.to));
        moves.dedup_by_key(|(step, _)| *step);
        moves
    }
}
