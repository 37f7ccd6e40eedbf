//! Finding the numbers of names. A name is in the [`numbered`] list if it has an entry there, and
//! otherwise in the [`hashed`] table.

mod hashed;
mod numbered;

use self::hashed::{BURST, Hashed};
use self::numbered::Numbered;
use super::names::Names;

pub const UNKNOWN: u32 = u32::MAX;

/// Names, none of them empty, numbered as they come.
#[derive(Default)]
pub struct Index {
    pub names: Names,
    numbered: Numbered,
    hashed: Hashed,
}

impl Index {
    /// What this many names take, however short they are.
    pub fn least_bytes(count: usize) -> usize {
        count.saturating_mul(Hashed::LEAST_BYTES_A_NAME + 2 * size_of::<usize>())
    }

    pub fn bytes(&self) -> usize {
        self.numbered.bytes() + self.hashed.bytes() + 2 * self.names.bytes()
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        match self.numbered.entry_of(name) {
            Some(entry) => Some(self.numbered.place(entry)).filter(|&place| place != UNKNOWN),
            None => self.hashed.find(name, &self.names),
        }
    }

    /// Appends the number of each name, or [`UNKNOWN`].
    pub fn find_all(&self, names: &[&str], places: &mut Vec<u32>) {
        if !self.numbered.is_in_use() {
            return self.hashed.find_all(names, &self.names, places);
        }
        // The entries are read in a loop of their own, in which many are on their way at once.
        let start = places.len();
        places.resize(start + names.len(), UNKNOWN);
        for (place, name) in places[start..].iter_mut().zip(names) {
            *place = self.numbered.entry_of(name).map_or(UNKNOWN, |entry| entry as u32);
        }
        for (place, name) in places[start..].iter_mut().zip(names) {
            *place = match *place {
                UNKNOWN => self.find(name).unwrap_or(UNKNOWN),
                entry => self.numbered.place(entry as usize),
            };
        }
    }

    pub fn add_all<'n>(&mut self, names: impl Iterator<Item = &'n str> + Clone) -> Vec<u32> {
        let (mut places, mut ahead) = (Vec::new(), names.clone());
        for name in names {
            if places.len().is_multiple_of(BURST) && !self.numbered.is_in_use() {
                self.hashed.prefetch(ahead.by_ref());
            }
            places.push(self.add(name));
        }
        places
    }

    #[inline]
    pub fn add(&mut self, name: &str) -> u32 {
        let next = self.names.len() as u32;
        let place = match self.numbered.entry_of(name) {
            Some(entry) => self.numbered.add(entry, next),
            None => self.hashed.add(name, next, &self.names),
        };
        if place == next {
            self.names.push(name);
            if self.hashed.is_crowded() {
                self.rebuild();
            }
        }
        place
    }

    /// Shares the names out again between the list and the table.
    #[cold]
    fn rebuild(&mut self) {
        let Self { names, numbered, hashed } = self;
        *numbered = Numbered::fitting(names).unwrap_or_default();
        let mut others = Vec::new();
        for (name, place) in names.iter().zip(0..) {
            match numbered.entry_of(name) {
                Some(entry) => _ = numbered.add(entry, place),
                None => others.push(place),
            }
        }
        // The room grows with all the names, or a few others would have these shared out too often.
        hashed.reset(others.len() + if numbered.is_in_use() { names.len() / 16 } else { 0 });
        for burst in others.chunks(BURST) {
            hashed.prefetch(burst.iter().map(|&place| names.get(place)));
            burst.iter().for_each(|&place| _ = hashed.add(names.get(place), place, names));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::base::random::Random;

    #[test]
    fn names_are_numbered_as_they_come_however_they_are_spelled() {
        let spellings: [fn(usize) -> String; 7] = [
            |number| format!("{number}"),
            |number| format!("n{number}"),
            |number| format!("m{number}"),
            |number| format!("n0{number}"),
            |number| format!("a stop on the line {number:04}"),
            |number| format!("n{}", number * 1001),
            |number| format!("{number}th street"),
        ];
        let (mut random, mut listed_rounds) = (Random::new(1), 0);
        for usual in 0..spellings.len() {
            let (mut index, mut expected) = (Index::default(), HashMap::new());
            for round in 1..40 {
                // The usual spelling changes once, late.
                let mut name = || {
                    let is_odd = random.below(30) == 0;
                    let spelling = if is_odd { random.below(7) } else { (usual + round / 30) % 7 };
                    spellings[spelling](random.below(500 * round))
                };
                let batch: Vec<String> = (0..500).map(|_| name()).collect();
                let (batch, mut found) = (Vec::from_iter(batch.iter().map(String::as_str)), vec![]);
                index.find_all(&batch, &mut found);
                let known =
                    batch.iter().map(|&name| expected.get(name).copied().unwrap_or(UNKNOWN));
                assert!(known.eq(found));
                for (name, place) in batch.iter().zip(index.add_all(batch.iter().copied())) {
                    let next = expected.len() as u32;
                    assert_eq!(place, *expected.entry(name.to_string()).or_insert(next));
                    assert_eq!((index.find(name), index.names.get(place)), (Some(place), *name));
                }
                listed_rounds += usize::from(index.numbered.is_in_use());
            }
        }
        assert!((100..200).contains(&listed_rounds), "{listed_rounds}");
    }
}
