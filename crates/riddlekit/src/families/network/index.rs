//! A table that finds the numbers of names.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::names::{Names, start_of};
use crate::base::cpu::prefetch;

/// A name of up to eight bytes is its own key, so that finding it reads only one slot. The key of a
/// longer one is a hash.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    /// 0 in an empty slot.
    length: u32,
    place: u32,
}

impl Slot {
    #[inline(always)]
    fn of(name: &str) -> Self {
        let key = if name.len() <= 8 { start_of(name) } else { FxBuildHasher.hash_one(name) };
        Self { key, length: name.len() as u32, place: 0 }
    }
}

pub const UNKNOWN: u32 = u32::MAX;

/// The slots in a cache line.
const LINE: usize = 4;

/// How many names ahead a slot is fetched, when names are added.
const AHEAD: usize = 16;

/// Names whose slots are on their way into the cache, while the reader parses on.
#[derive(Default)]
pub struct Asked<'a> {
    pub names: Vec<Cow<'a, str>>,
    wanted: Vec<(Slot, usize)>,
}

/// Names, none of them empty, numbered as they come.
pub struct Index {
    pub names: Names,
    /// A power of two of them, at most half full, and probed in order.
    slots: Vec<Slot>,
}

impl Default for Index {
    fn default() -> Self {
        Self { names: Names::default(), slots: vec![Slot::default(); 256] }
    }
}

impl Index {
    /// What this many names take, however short they are.
    pub fn least_bytes(count: usize) -> usize {
        count.saturating_mul(2 * (size_of::<Slot>() + size_of::<usize>()))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..]) + 2 * self.names.bytes()
    }

    /// The first slot of a cache line, wherever the allocator put the table.
    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        let spread = (key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            >> (64 - self.slots.len().ilog2());
        let first = (self.slots.as_ptr().addr() / size_of::<Slot>()).wrapping_neg() % LINE;
        (spread as usize & !(LINE - 1)) | first
    }

    /// The name's number, or else the slot where it would go.
    #[inline(always)]
    fn probe(&self, wanted: Slot, name: &str) -> Result<u32, usize> {
        let mut at = self.home(wanted.key);
        loop {
            let slot = self.slots[at];
            if (slot.key, slot.length) == (wanted.key, wanted.length)
                && (name.len() <= 8 || self.names.get(slot.place) == name)
            {
                return Ok(slot.place);
            }
            if slot.length == 0 {
                return Err(at);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.probe(Slot::of(name), name).ok().filter(|_| !name.is_empty())
    }

    #[inline(always)]
    pub fn ask<'a>(&self, asked: &mut Asked<'a>, name: Cow<'a, str>) {
        let wanted = Slot::of(&name);
        let home = self.home(wanted.key);
        prefetch(&self.slots[home]);
        asked.wanted.push((wanted, home));
        asked.names.push(name);
    }

    /// Appends the number of each name that was asked for, or [`UNKNOWN`]. The names stay.
    pub fn answer(&self, asked: &mut Asked, places: &mut Vec<u32>) {
        for ((wanted, home), name) in asked.wanted.drain(..).zip(&asked.names) {
            // Nearly every short name is in its first line, and is picked from that with no branch.
            let length = if wanted.length > 8 { u32::MAX } else { wanted.length };
            let found = |slot: &Slot| {
                let differs = (slot.key ^ wanted.key) | u64::from(slot.length ^ length);
                std::hint::select_unpredictable(differs == 0, slot.place, UNKNOWN)
            };
            let line = self.slots[home..].first_chunk::<LINE>();
            places.push(
                match line.map(|line| line.iter().fold(UNKNOWN, |all, it| all & found(it))) {
                    None | Some(UNKNOWN) => self.probe(wanted, name).unwrap_or(UNKNOWN),
                    Some(place) => place,
                },
            );
        }
    }

    pub fn add_all(&mut self, names: &[impl AsRef<str>]) -> Vec<u32> {
        let add = |(index, name): (usize, &str)| {
            if let Some(later) = names.get(index + AHEAD) {
                prefetch(&self.slots[self.home(Slot::of(later.as_ref()).key)]);
            }
            self.add(name)
        };
        names.iter().map(AsRef::as_ref).enumerate().map(add).collect()
    }

    pub fn add(&mut self, name: &str) -> u32 {
        let (wanted, place) = (Slot::of(name), self.names.len() as u32);
        match self.probe(wanted, name) {
            Ok(known) => return known,
            Err(at) => self.slots[at] = Slot { place, ..wanted },
        }
        self.names.push(name);
        if 2 * self.names.len() > self.slots.len() {
            let larger = vec![Slot::default(); 2 * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, larger)
                .into_iter()
                .filter(|slot| slot.length > 0)
            {
                let mut at = self.home(slot.key);
                while self.slots[at].length > 0 {
                    at = (at + 1) & (self.slots.len() - 1);
                }
                self.slots[at] = slot;
            }
        }
        place
    }
}
