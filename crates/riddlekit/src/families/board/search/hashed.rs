//! Marks in hash maps, for positions that are sparse among all arrangements.
//!
//! The maps are shards, so that threads can fill them side by side and no one growth takes long.

use std::hash::{BuildHasher, Hash};

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::frontier::{Halt, Seen, Step};
use super::{Side, Successors};
use crate::Limit;

const SHARDS: usize = 64;

/// Fewer parents than this are not worth sorting into shards first.
const LEAST_SORTED: usize = 2048;

/// For each side, one more than the depth, or 0.
type Shard<K> = FxHashMap<K, [u32; 2]>;

pub struct Hashed<K> {
    shards: Vec<Shard<K>>,
    /// How many more positions it takes before it is crowded.
    room: u64,
}

impl<K: Clone> Hashed<K> {
    pub fn new(room: u64) -> Self {
        Self { shards: vec![Shard::default(); SHARDS], room }
    }
}

/// The maps use a hash's lowest and highest bits, so the shard comes from the middle.
fn shard_of(key: &impl Hash) -> usize {
    (FxBuildHasher.hash_one(key) >> 26) as usize % SHARDS
}

/// Marks a position if it is new, and tells whether the other side has it.
#[inline]
fn visit<K: Clone + Eq + Hash>(
    shard: &mut Shard<K>,
    key: K,
    step: &Step<impl Successors<Key = K>>,
    layer: &mut Vec<K>,
) -> Result<bool, Limit> {
    if shard.len() == shard.capacity() {
        let heap_bytes = step.source.key_bytes() - size_of::<K>();
        step.meter.claim(
            shard.capacity() * ((size_of::<(K, [u32; 2])>() + 1) * 8 / 7 + 1 + heap_bytes),
        )?;
        shard.reserve(1);
    }
    let marks = shard.entry(key.clone()).or_default();
    if marks[step.side as usize] != 0 {
        return Ok(false);
    }
    marks[step.side as usize] = u32::try_from(step.depth + 1).map_err(|_| Limit::Size)?;
    layer.push(key);
    Ok(marks[step.side.other() as usize] != 0)
}

impl<S: Successors> Seen<S> for Hashed<S::Key> {
    fn begin(&mut self, key: &S::Key, side: Side) {
        self.shards[shard_of(key)].entry(key.clone()).or_default()[side as usize] = 1;
    }

    fn expand(
        &mut self,
        step: &Step<S>,
        parents: &[S::Key],
        layer: &mut Vec<S::Key>,
    ) -> Result<bool, Halt> {
        let before = layer.len();
        let mut has_met = false;
        if parents.len() < LEAST_SORTED {
            let mut neighbours = Vec::new();
            parents.iter().for_each(|key| {
                step.source.neighbours(key, step.side, |next| neighbours.push(next))
            });
            for key in neighbours {
                has_met |= visit(&mut self.shards[shard_of(&key)], key, step, layer)?;
            }
        } else {
            let sort = |parents: &[S::Key]| {
                let mut bins = vec![Vec::new(); SHARDS];
                parents.iter().for_each(|key| {
                    step.source.neighbours(key, step.side, |next| bins[shard_of(&next)].push(next))
                });
                bins
            };
            let bins: Vec<_> = parents
                .par_chunks(parents.len().div_ceil(2 * rayon::current_num_threads()))
                .map(sort)
                .collect();
            let fill = |(index, shard): (usize, &mut Shard<S::Key>)| {
                let mut new = Vec::new();
                let mut has_met = false;
                for key in bins.iter().flat_map(|bins| &bins[index]) {
                    has_met |= visit(shard, key.clone(), step, &mut new)?;
                }
                Ok((new, has_met))
            };
            for (new, met) in self
                .shards
                .par_iter_mut()
                .enumerate()
                .map(fill)
                .collect::<Result<Vec<_>, Limit>>()?
            {
                layer.extend(new);
                has_met |= met;
            }
        }
        self.room = self.room.checked_sub((layer.len() - before) as u64).ok_or(Halt::Crowded)?;
        Ok(has_met)
    }

    fn is_at(&self, key: &S::Key, side: Side, depth: usize) -> bool {
        self.shards[shard_of(key)]
            .get(key)
            .is_some_and(|marks| marks[side as usize] as usize == depth + 1)
    }

    fn has_any(&self, keys: &[S::Key], side: Side) -> bool {
        let mut marks = keys.iter().filter_map(|key| self.shards[shard_of(key)].get(key));
        marks.any(|marks| marks[side as usize] != 0)
    }
}
