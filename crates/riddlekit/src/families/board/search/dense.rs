//! Marks in a table with four bits for every arrangement: for each side, unseen or the depth modulo 3.
//!
//! It is used only where every move can be taken back. Neighbours then differ in depth by at most
//! one, so the remainder tells which are nearer and which are farther.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use super::frontier::{Halt, Seen, Step};
use super::successors::{Rank, Side, Successors};
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;

/// Fewer parents than this stay on one thread.
const LEAST_SHARED: usize = 8192;

/// About how many neighbours are made at a time, so that they stay in the nearest cache.
const BATCH: usize = 1024;

pub struct Dense<R> {
    ranking: R,
    marks: Vec<AtomicU8>,
}

fn mark(depth: usize) -> u8 {
    (depth % 3) as u8 + 1
}

impl<R> Dense<R> {
    pub fn new<K>(ranking: R, meter: &Meter) -> Result<Self, Limit>
    where
        R: Rank<K>,
    {
        let bytes = usize::try_from(ranking.size().div_ceil(2)).map_err(|_| Limit::Memory)?;
        meter.claim(bytes)?;
        Ok(Self {
            ranking,
            marks: bytemuck::allocation::try_zeroed_vec(bytes).map_err(|()| Limit::Memory)?,
        })
    }

    /// The byte of a rank, and the shift of a side's mark in it.
    #[inline(always)]
    fn place(&self, rank: usize, side: Side) -> (&AtomicU8, usize) {
        (&self.marks[rank / 2], rank % 2 * 4 + side as usize * 2)
    }

    /// With `SHARED`, other threads are marking too.
    #[inline(always)]
    fn expand_some<S: Successors<Key: Copy>, const SHARED: bool>(
        &self,
        step: &Step<S>,
        parents: &[S::Key],
        layer: &mut Vec<S::Key>,
    ) -> bool
    where
        R: Rank<S::Key>,
    {
        let Some(&filler) = parents.first() else { return false };
        let mark = mark(step.depth);
        let batch = BATCH.div_ceil(step.source.most_moves());
        let mut has_met = false;
        let mut keys = vec![filler; batch.min(parents.len()) * step.source.most_moves()];
        let mut ranks = vec![0; keys.len()];
        // Short loops of one kind let the processor overlap many look-ups.
        for parents in parents.chunks(batch) {
            let mut count = 0;
            for parent in parents {
                step.source.neighbours(
                    parent,
                    step.side,
                    #[inline(always)]
                    |key| {
                        keys[count] = key;
                        count += 1;
                    },
                );
            }
            let (keys, ranks) = (&mut keys[..count], &mut ranks[..count]);
            ranks.iter_mut().zip(&*keys).for_each(|(rank, key)| *rank = self.ranking.rank(key));
            let mut kept = 0;
            for index in 0..count {
                let (byte, shift) = self.place(ranks[index], step.side);
                let old = byte.load(Relaxed);
                let is_new = old >> shift & 3 == 0;
                // Whether a position is new cannot be predicted, so nothing here branches on it.
                if !SHARED {
                    byte.store(old | (mark * u8::from(is_new)) << shift, Relaxed);
                }
                has_met |= is_new & (old >> (shift ^ 2) & 3 != 0);
                keys[kept] = keys[index];
                ranks[kept] = ranks[index];
                kept += usize::from(is_new);
            }
            if SHARED {
                // Any mark set since the first look is this same one, so setting it again is harmless.
                let candidates = std::mem::take(&mut kept);
                for index in 0..candidates {
                    let (byte, shift) = self.place(ranks[index], step.side);
                    let bit = (mark & mark.wrapping_neg()) << shift;
                    keys[kept] = keys[index];
                    kept += usize::from(
                        byte.load(Relaxed) & bit == 0
                            && byte.fetch_or(mark << shift, Relaxed) & bit == 0,
                    );
                }
            }
            layer.extend_from_slice(&keys[..kept]);
        }
        has_met
    }
}

impl<S: Successors<Key: Copy>, R: Rank<S::Key>> Seen<S> for Dense<R> {
    fn begin(&mut self, key: &S::Key, side: Side) {
        let (byte, shift) = self.place(self.ranking.rank(key), side);
        byte.fetch_or(mark(0) << shift, Relaxed);
    }

    fn expand(
        &mut self,
        step: &Step<S>,
        parents: &[S::Key],
        layer: &mut Vec<S::Key>,
    ) -> Result<bool, Halt> {
        let threads = rayon::current_num_threads();
        if threads == 1 || parents.len() < LEAST_SHARED {
            return Ok(vectorised(
                #[inline(always)]
                || self.expand_some::<S, false>(step, parents, layer),
            ));
        }
        let expand = |parents| {
            let mut new = Vec::new();
            (
                vectorised(
                    #[inline(always)]
                    || self.expand_some::<S, true>(step, parents, &mut new),
                ),
                new,
            )
        };
        let pieces: Vec<_> =
            parents.par_chunks(parents.len().div_ceil(4 * threads)).map(expand).collect();
        pieces.iter().for_each(|(_, new)| layer.extend_from_slice(new));
        Ok(pieces.iter().any(|(has_met, _)| *has_met))
    }

    fn is_at(&self, key: &S::Key, side: Side, depth: usize) -> bool {
        let (byte, shift) = self.place(self.ranking.rank(key), side);
        byte.load(Relaxed) >> shift & 3 == mark(depth)
    }

    fn has_any(&self, keys: &[S::Key], side: Side) -> bool {
        // As in `expand_some`, the look-ups have a loop to themselves.
        let ranks: Vec<usize> = keys.iter().map(|key| self.ranking.rank(key)).collect();
        let mut places = ranks.into_iter().map(|rank| self.place(rank, side));
        places.any(|(byte, shift)| byte.load(Relaxed) >> shift & 3 != 0)
    }
}
