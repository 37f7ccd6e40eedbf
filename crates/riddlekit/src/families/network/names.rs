//! The names of places.

use std::borrow::Cow;
use std::cmp::Ordering;

use rayon::prelude::*;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::short::start_of;
use super::sort::sort_by_key;
use crate::base::cpu::prefetch;
use crate::base::table::trimmed;

/// Names end to end, by their numbers.
#[derive(Clone, Debug, Default)]
pub struct Names {
    text: String,
    ends: Vec<usize>,
}

/// Whether a name has a space in place of this character.
pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol.is_control()
}

/// A file's value as a name, trimmed as a table's field is, unless nothing is left of it.
pub fn name_in(value: &str) -> Option<Cow<'_, str>> {
    Some(name(trimmed(value))).filter(|name| !name.is_empty())
}

/// A field as a name: with doubled quotes made single, and composed as Unicode's usual form is.
#[inline]
pub fn name(field: &str) -> Cow<'_, str> {
    let spaced = |symbol: char| if is_blank(symbol) { ' ' } else { symbol };
    let is_plain = |byte| (b' '..0x7F).contains(&byte) && byte != b'"';
    let is_composed = || {
        field.chars().all(|symbol| symbol != '"' && spaced(symbol) == symbol)
            && is_nfc_quick(field.chars()) == IsNormalized::Yes
    };
    if (field.bytes().all(is_plain) || is_composed())
        && !field.as_bytes().windows(2).any(|pair| pair == b"  ")
    {
        return field.into();
    }
    let mut symbols: Vec<char> = field.replace("\"\"", "\"").chars().map(spaced).nfc().collect();
    symbols.dedup_by(|a, b| [*a, *b] == [' '; 2]);
    symbols.into_iter().collect()
}

/// Whole numbers go first and by size, so that 2 is before 10.
fn class(name: &str) -> u32 {
    if name.bytes().all(|byte| byte.is_ascii_digit()) { name.len() as u32 } else { u32::MAX }
}

fn compare(a: &str, b: &str) -> Ordering {
    (class(a), a).cmp(&(class(b), b))
}

/// A name while it is sorted.
struct Entry {
    class: u32,
    bytes: u64,
    place: u32,
}

impl Entry {
    #[inline(always)]
    fn key(&self) -> u128 {
        u128::from(self.class) << 64 | u128::from(self.bytes)
    }
}

/// Eight bytes of a name from an offset, with zeros past its end, as a number that orders as they do.
fn eight_bytes(name: &str, offset: usize) -> u64 {
    start_of(name.as_bytes().get(offset..).unwrap_or_default()).swap_bytes()
}

impl Names {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, place: u32) -> &str {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[place as usize]]
    }

    /// The first half of fetching a name ahead of its use.
    #[inline]
    pub fn prefetch_span(&self, place: u32) {
        prefetch(&self.ends[place.saturating_sub(1) as usize]);
        prefetch(&self.ends[place as usize]);
    }

    /// The second half, once the first has had its time.
    #[inline]
    pub fn prefetch_text(&self, place: u32) {
        // The two ends of a name may be in different cache lines.
        for end in [place.saturating_sub(1), place] {
            self.text.as_bytes().get(self.ends[end as usize]).into_iter().for_each(prefetch);
        }
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len() as u32).map(|place| self.get(place))
    }

    pub fn push(&mut self, name: &str) {
        self.text.push_str(name);
        self.ends.push(self.text.len());
    }

    /// All the names, end to end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The numbers of the names, in the order of the names.
    pub fn order(&self) -> Vec<u32> {
        let entry = |place: u32| {
            let name = self.get(place);
            Entry { class: class(name), bytes: eight_bytes(name, 0), place }
        };
        let places = (0..self.len() as u32).into_par_iter().with_min_len(1 << 14);
        let mut entries: Vec<_> = places.map(entry).collect();
        self.sort_from(0, &mut entries);
        entries.iter().map(|entry| entry.place).collect()
    }

    /// Sorts names that agree before an offset, and whose entries hold the bytes from there. Those that
    /// agree in these too are sorted by the next, so that a name is not fetched for each comparison.
    fn sort_from(&self, offset: usize, entries: &mut [Entry]) {
        const LEAST_RUN: usize = 8;
        const MOST_OFFSET: usize = 128;
        sort_by_key(entries, Entry::key);
        for run in entries.chunk_by_mut(|a, b| a.key() == b.key()).filter(|run| run.len() > 1) {
            if run.len() < LEAST_RUN || offset >= MOST_OFFSET {
                run.sort_unstable_by_key(|entry| self.get(entry.place));
            } else {
                for entry in run.iter_mut() {
                    entry.bytes = eight_bytes(self.get(entry.place), offset + 8);
                }
                self.sort_from(offset + 8, run);
            }
        }
    }

    /// The names that have these numbers.
    pub fn picked(&self, places: &[u32]) -> Self {
        let mut picked = Self {
            text: String::with_capacity(self.text.len()),
            ends: Vec::with_capacity(places.len()),
        };
        for (index, &place) in places.iter().enumerate() {
            places.get(index + 16).into_iter().for_each(|&later| self.prefetch_span(later));
            places.get(index + 8).into_iter().for_each(|&later| self.prefetch_text(later));
            picked.push(self.get(place));
        }
        picked
    }

    /// The number of a name, among names that are in order.
    pub fn find(&self, name: &str) -> Option<u32> {
        let (mut low, mut high) = (0, self.len() as u32);
        while low < high {
            let middle = low.midpoint(high);
            match compare(self.get(middle), name) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(middle),
                Ordering::Greater => high = middle,
            }
        }
        None
    }
}
