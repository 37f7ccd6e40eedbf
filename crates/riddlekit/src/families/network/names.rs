//! The names of places.

use std::borrow::Cow;
use std::cmp::Ordering;

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use crate::base::cpu::prefetch;

/// Names end to end, by their numbers.
#[derive(Clone, Debug, Default)]
pub struct Names {
    text: String,
    ends: Vec<usize>,
}

/// A field as a name: with doubled quotes made single, and composed as Unicode's usual form is.
#[inline]
pub fn name(field: &str) -> Cow<'_, str> {
    let is_plain = |byte| (b' '..0x7F).contains(&byte) && byte != b'"';
    if field.bytes().all(is_plain) && !field.as_bytes().windows(2).any(|pair| pair == b"  ") {
        return field.into();
    }
    let spaced =
        |symbol: char| if symbol.is_whitespace() || symbol.is_control() { ' ' } else { symbol };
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
        prefetch(&self.ends[place as usize]);
    }

    /// The second half, once the first has had its time.
    #[inline]
    pub fn prefetch_text(&self, place: u32) {
        self.text.as_bytes()[..self.ends[place as usize]].last().into_iter().for_each(prefetch);
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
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

    /// The names in order, and the new number of each.
    pub fn sorted(&self) -> (Self, Vec<u32>) {
        let key = |(name, place): (&str, u32)| (class(name), start_of(name).swap_bytes(), place);
        let mut order: Vec<_> = self.iter().zip(0..).map(key).collect();
        order.par_sort_unstable_by(|a, b| {
            (a.0, a.1).cmp(&(b.0, b.1)).then_with(|| self.get(a.2).cmp(self.get(b.2)))
        });
        let mut sorted = Self {
            text: String::with_capacity(self.text.len()),
            ends: Vec::with_capacity(self.len()),
        };
        let mut numbers = vec![0; self.len()];
        for (&(.., place), number) in order.iter().zip(0..) {
            sorted.push(self.get(place));
            numbers[place as usize] = number;
        }
        (sorted, numbers)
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

/// The first eight bytes of a name.
#[inline(always)]
pub fn start_of(name: &str) -> u64 {
    let bytes = name.as_bytes();
    // Two loads that overlap take any length without a loop.
    match (bytes.first_chunk::<8>(), bytes.first_chunk::<4>().zip(bytes.last_chunk::<4>())) {
        (Some(all), _) => u64::from_le_bytes(*all),
        (_, Some((low, high))) => {
            u64::from(u32::from_le_bytes(*low))
                | u64::from(u32::from_le_bytes(*high)) << (8 * (bytes.len() - 4))
        }
        _ => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}
