//! A hash table of the numbers of names. The names themselves are kept by its owner.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::UNKNOWN;
use crate::base::cpu::prefetch;
use crate::network::names::Names;
use crate::network::short::start_of;

/// The slots in a cache line.
const LINE: usize = 4;

const LEAST_SLOTS: usize = 256;

/// How many names have their slots fetched together.
pub const BURST: usize = 128;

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
        let key =
            if name.len() <= 8 { start_of(name.as_bytes()) } else { FxBuildHasher.hash_one(name) };
        Self { key, length: name.len() as u32, place: 0 }
    }
}

pub struct Hashed {
    /// A power of two of them, about half full at most, and probed in order.
    slots: Vec<Slot>,
    count: usize,
}

impl Default for Hashed {
    fn default() -> Self {
        Self { slots: vec![Slot::default(); LEAST_SLOTS], count: 0 }
    }
}

impl Hashed {
    pub const LEAST_BYTES_A_NAME: usize = 2 * size_of::<Slot>();

    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Slot>()
    }

    pub fn is_crowded(&self) -> bool {
        2 * self.count > self.slots.len()
    }

    /// Empties the table, and makes room for more than this many names. It keeps its memory, since
    /// fresh memory is slow to come by.
    pub fn reset(&mut self, names: usize) {
        let slots = (2 * names + 1).next_power_of_two().max(LEAST_SLOTS);
        self.count = 0;
        self.slots.clear();
        self.slots.par_extend(rayon::iter::repeat_n(Slot::default(), slots).with_min_len(1 << 16));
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
    fn probe(&self, wanted: Slot, name: &str, known: &Names) -> Result<u32, usize> {
        let mut at = self.home(wanted.key);
        loop {
            let slot = self.slots[at];
            if slot.length == 0 {
                return Err(at);
            }
            if (slot.key, slot.length) == (wanted.key, wanted.length)
                && (name.len() <= 8 || known.get(slot.place) == name)
            {
                return Ok(slot.place);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub fn find(&self, name: &str, known: &Names) -> Option<u32> {
        self.probe(Slot::of(name), name, known).ok()
    }

    /// The number that the name has already, or else `place`, which it is given.
    #[inline]
    pub fn add(&mut self, name: &str, place: u32, known: &Names) -> u32 {
        let wanted = Slot::of(name);
        self.probe(wanted, name, known).unwrap_or_else(|at| {
            self.slots[at] = Slot { place, ..wanted };
            self.count += 1;
            place
        })
    }

    /// Starts to fetch the first lines of a burst of names.
    pub fn prefetch<'n>(&self, names: impl Iterator<Item = &'n str>) {
        self.prefetch_lines(names.map(|name| self.home(Slot::of(name).key)));
    }

    /// A prefetch waits for its address to be translated, and only those that stand close together
    /// wait at the same time. So all the addresses are worked out first.
    #[inline(always)]
    fn prefetch_lines(&self, slots: impl Iterator<Item = usize>) {
        let mut burst = [0; BURST];
        let count = burst.iter_mut().zip(slots).map(|(room, slot)| *room = slot).count();
        burst[..count].iter().filter_map(|&slot| self.slots.get(slot)).for_each(prefetch);
    }

    /// Appends the number of each name, or [`UNKNOWN`].
    pub fn find_all(&self, names: &[&str], known: &Names, places: &mut Vec<u32>) {
        let (start, mut wanted) = (places.len(), Vec::with_capacity(BURST));
        for names in names.chunks(BURST) {
            wanted.clear();
            let slots = names.iter().map(|name| Slot::of(name));
            wanted.extend(slots.map(|slot| (slot, self.home(slot.key))));
            wanted.iter().for_each(|&(_, home)| prefetch(&self.slots[home]));
            places.extend(wanted.iter().map(|&(slot, home)| self.guess(slot, home)));
        }
        // A name may have spilled into the next line, and a long one has to be compared.
        let places = &mut places[start..];
        let is_doubtful = |&at: &usize| places[at] == UNKNOWN || names[at].len() > 8;
        let doubtful: Vec<usize> = (0..names.len()).filter(is_doubtful).collect();
        for doubtful in doubtful.chunks(BURST) {
            let missing = doubtful.iter().filter(|&&at| places[at] == UNKNOWN);
            self.prefetch_lines(missing.map(|&at| self.home(Slot::of(names[at]).key) + LINE));
            let guesses = || doubtful.iter().map(|&at| places[at]).filter(|&it| it != UNKNOWN);
            guesses().for_each(|place| known.prefetch_span(place));
            guesses().for_each(|place| known.prefetch_text(place));
            for &at in doubtful {
                if places[at] == UNKNOWN || known.get(places[at]) != names[at] {
                    places[at] = self.find(names[at], known).unwrap_or(UNKNOWN);
                }
            }
        }
    }

    /// The place in a name's first line that has its key and length. Nearly every name is there, and
    /// is picked with no branch.
    #[inline(always)]
    fn guess(&self, wanted: Slot, home: usize) -> u32 {
        let pick = |place, slot: &Slot| {
            let differs = (slot.key ^ wanted.key) | u64::from(slot.length ^ wanted.length);
            std::hint::select_unpredictable(differs == 0, slot.place, place)
        };
        let line = self.slots[home..].first_chunk::<LINE>();
        line.map_or(UNKNOWN, |line| line.iter().fold(UNKNOWN, pick))
    }
}
