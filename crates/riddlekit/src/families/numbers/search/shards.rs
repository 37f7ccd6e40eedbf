//! A map that threads can fill together.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

type Shard<K, V> = IndexMap<K, V, FxBuildHasher>;

/// A lock on a cache line of its own, so that threads on different shards do not slow each other.
#[repr(align(128))]
struct Lock<K, V>(Mutex<Shard<K, V>>);

pub struct Shards<K, V>(Vec<Lock<K, V>>);

impl<K: Hash + Eq, V> Shards<K, V> {
    const COUNT: usize = 256;

    pub fn new() -> Self {
        Self((0..Self::COUNT).map(|_| Lock(Mutex::default())).collect())
    }

    /// The part of the map in which `key` belongs.
    pub fn shard(&self, key: &K) -> MutexGuard<'_, Shard<K, V>> {
        // The map itself takes the lowest and the highest bits of the hash.
        let index = (FxBuildHasher.hash_one(key) >> 44) as usize % Self::COUNT;
        self.0[index].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The entries, in no fixed order.
    pub fn into_entries(self) -> impl Iterator<Item = (K, V)> {
        let unlock = |lock: Lock<K, V>| lock.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.0.into_iter().flat_map(unlock)
    }
}
