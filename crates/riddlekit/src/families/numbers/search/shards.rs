//! A map that threads can fill together.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

const MOST_SHARDS: usize = 256;

/// A map has a shard for this many keys that it is offered.
const KEYS_A_SHARD: usize = 2048;

/// A lock on a cache line of its own, so that threads on different shards do not slow each other.
#[repr(align(128))]
struct Lock<K, V>(Mutex<FxHashMap<K, V>>);

pub struct Shards<K, V>(SmallVec<[Lock<K, V>; 1]>);

impl<K: Hash + Eq, V> Shards<K, V> {
    /// A map that will be offered about so many keys.
    pub fn new(keys: usize) -> Self {
        let count = (keys / KEYS_A_SHARD).min(MOST_SHARDS).next_power_of_two();
        Self((0..count).map(|_| Lock(Mutex::default())).collect())
    }

    /// The part of the map in which `key` belongs.
    pub fn shard(&self, key: &K) -> MutexGuard<'_, FxHashMap<K, V>> {
        self.lock(self.index_of(key))
    }

    /// Empties a batch, and shows `visit` the entry for each key, in no fixed order. Each shard is
    /// locked only once.
    pub fn visit<T: Default>(&self, batch: &mut Vec<(K, T)>, mut visit: impl FnMut(Entry<K, V>, T))
    where
        K: Default,
    {
        if self.0.len() == 1 {
            let mut shard = self.lock(0);
            return batch.drain(..).for_each(|(key, item)| visit(shard.entry(key), item));
        }
        // A counting sort, which moves the start of each shard's keys on to their end.
        let homes: Vec<u8> = batch.iter().map(|(key, _)| self.index_of(key) as u8).collect();
        let mut bounds = [0; MOST_SHARDS + 1];
        homes.iter().for_each(|&home| bounds[usize::from(home) + 1] += 1);
        (0..self.0.len()).for_each(|home| bounds[home + 1] += bounds[home]);
        let (starts, mut order) = (bounds, vec![0; batch.len()]);
        for (position, &home) in homes.iter().enumerate() {
            order[bounds[usize::from(home)]] = position as u32;
            bounds[usize::from(home)] += 1;
        }
        // Threads start at different shards, and so seldom wait for each other.
        let thread = rayon::current_thread_index().unwrap_or(0);
        let first = thread * self.0.len() / rayon::current_num_threads();
        for home in (first..self.0.len()).chain(0..first) {
            let positions = &order[starts[home]..starts[home + 1]];
            if positions.is_empty() {
                continue;
            }
            let mut shard = self.lock(home);
            for &position in positions {
                let (key, item) = std::mem::take(&mut batch[position as usize]);
                visit(shard.entry(key), item);
            }
        }
        batch.clear();
    }

    pub fn into_maps(self) -> Vec<FxHashMap<K, V>> {
        let unlock = |lock: Lock<K, V>| lock.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.0.into_iter().map(unlock).collect()
    }

    fn index_of(&self, key: &K) -> usize {
        // The map itself takes the lowest and the highest bits of the hash.
        (FxBuildHasher.hash_one(key) >> (usize::BITS - 15)) as usize & (self.0.len() - 1)
    }

    fn lock(&self, index: usize) -> MutexGuard<'_, FxHashMap<K, V>> {
        self.0[index].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
