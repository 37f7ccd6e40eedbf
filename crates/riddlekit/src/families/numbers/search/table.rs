//! Some values of one part of a hand.

use std::ops::Deref;

use smallvec::SmallVec;

use super::sketch::Sketch;
use super::value::Value;

/// A set of values in the order of their insertion, by open addressing.
///
/// It hashes the key that a sketch uses, so a look-up in both divides only once.
pub struct Values<V> {
    list: Vec<V>,
    /// A power of two of them, at most half in use. One in use has an index into `list`, plus 1, in
    /// the low bits that could index a slot, and bits of the value's hash above those.
    slots: SmallVec<[u32; 16]>,
}

/// Where the search for a value ended.
enum Probe {
    Found(usize),
    Free { slot: usize, tag: u32 },
}

impl<V: Value> Values<V> {
    pub fn with_capacity(room: usize) -> Self {
        let slots = SmallVec::from_elem(0, (2 * room).max(16).next_power_of_two());
        Self { list: Vec::with_capacity(room), slots }
    }

    #[inline(always)]
    pub fn insert(&mut self, value: V) {
        if let Probe::Free { slot, tag } = self.probe(&value, value.sketch_key()) {
            self.list.push(value);
            self.slots[slot] = tag | self.list.len() as u32;
            if 2 * self.list.len() > self.slots.len() {
                self.grow();
            }
        }
    }

    #[inline(always)]
    fn probe(&self, value: &V, key: u32) -> Probe {
        let (slots, hash) = (&self.slots[..], u64::from(key).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let low_bits = slots.len() - 1;
        let tag = (hash >> 16) as u32 & !(low_bits as u32);
        let mut slot = (hash >> (u64::BITS - slots.len().trailing_zeros())) as usize;
        while slots[slot] != 0 {
            let place = (slots[slot] ^ tag) as usize;
            if place <= low_bits && self.list[place - 1] == *value {
                return Probe::Found(place - 1);
            }
            slot = (slot + 1) & low_bits;
        }
        Probe::Free { slot, tag }
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = SmallVec::from_elem(0, 2 * self.slots.len());
        for (value, place) in self.list.iter().zip(1..) {
            if let Probe::Free { slot, tag } = self.probe(value, value.sketch_key()) {
                self.slots[slot] = tag | place;
            }
        }
    }
}

impl<V> Deref for Values<V> {
    type Target = [V];

    fn deref(&self) -> &[V] {
        &self.list
    }
}

/// A finished set of values, in an order that depends on nothing but the puzzle.
///
/// Nearly every look-up misses, so a sketch turns most of them away at once.
pub struct Table<V> {
    values: Values<V>,
    pub sketch: Sketch,
}

impl<V: Value> Table<V> {
    /// What a table holds for each value besides the value: slots, sketch and room to grow.
    pub const ENTRY_BYTES: usize = 32;

    pub fn new(mut values: Values<V>) -> Self {
        if values.list.capacity() > 256 {
            values.list.shrink_to_fit();
        }
        let mut sketch = Sketch::new(values.len());
        values.iter().for_each(|value| sketch.mark(value));
        Self { values, sketch }
    }

    pub fn of(values: impl ExactSizeIterator<Item = V>) -> Self {
        let mut set = Values::with_capacity(values.len());
        values.for_each(|value| set.insert(value));
        Self::new(set)
    }

    /// The index of a value, if the table has it.
    #[inline(always)]
    pub fn position(&self, value: &V) -> Option<usize> {
        let key = value.sketch_key();
        match self.sketch.may_have_key(key).then(|| self.values.probe(value, key))? {
            Probe::Found(index) => Some(index),
            Probe::Free { .. } => None,
        }
    }

    /// The table's own copy of a value, if it has one.
    #[inline(always)]
    pub fn find(&self, value: &V) -> Option<&V> {
        self.position(value).map(|index| &self.values[index])
    }

    pub fn has_zero(&self) -> bool {
        self.iter().any(|value| value.sign().is_eq())
    }
}

impl<V> Deref for Table<V> {
    type Target = [V];

    fn deref(&self) -> &[V] {
        &self.values
    }
}
