//! The values of one part of a hand.

use std::hash::BuildHasher;
use std::ops::Deref;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::value::Value;

pub type Values<V> = IndexSet<V, FxBuildHasher>;

/// The least bits of the filter for each value, so that one miss in 32 or fewer gets past it.
const FILTER_BITS: usize = 32;

/// A set of values, in an order that depends on nothing but the hand.
///
/// Nearly every look-up misses, so one bit for each hash turns most of them away at once.
pub struct Table<V> {
    values: Values<V>,
    filter: SmallVec<[u64; 4]>,
}

impl<V: Value> Table<V> {
    /// What a table holds for each value besides the value: hash, slot, filter and room to grow.
    pub const ENTRY_BYTES: usize = 32;

    pub fn new(values: Values<V>) -> Self {
        let words = (values.len() * FILTER_BITS / 64).next_power_of_two().max(4);
        let mut filter = SmallVec::from_elem(0, words);
        for value in &values {
            let (word, bit) = place(value, words);
            filter[word] |= bit;
        }
        Self { values, filter }
    }

    /// The table's own copy of a value, if it has one.
    #[inline(always)]
    pub fn find(&self, value: &V) -> Option<&V> {
        let (word, bit) = place(value, self.filter.len());
        if self.filter[word] & bit == 0 { None } else { self.values.get(value) }
    }
}

#[inline(always)]
fn place<V: Value>(value: &V, words: usize) -> (usize, u64) {
    let hash = FxBuildHasher.hash_one(value);
    (hash as usize & (words - 1), 1 << (hash >> 20 & 63))
}

impl<V> Deref for Table<V> {
    type Target = indexmap::set::Slice<V>;

    fn deref(&self) -> &Self::Target {
        self.values.as_slice()
    }
}
