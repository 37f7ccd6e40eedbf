//! Walking through the sets of words that could make one total. A walk can pause and go on.

use super::Operation;
use super::pool::{Entry, Pool};
use crate::base::cpu::vectorised;

/// The entries that may go with a total, in the list's order.
pub fn partners(pool: &Pool, total: usize) -> Vec<usize> {
    let (options, entries) = (&pool.options, &pool.entries);
    let letters = pool
        .included
        .iter()
        .fold(entries[total].letters, |letters, &word| letters | entries[word].letters);
    let most_letters = options.rules.most_letters();
    let fits = |&index: &usize| {
        let entry = &entries[index];
        (entry.length <= entries[total].length || options.rules.leading_zeros)
            && index != total
            && (options.doubly_true || !pool.included.contains(&index))
            && (letters | entry.letters).count_ones() as usize <= most_letters
    };
    let mut partners: Vec<usize> = (0..entries.len()).filter(fits).collect();
    if options.doubly_true {
        partners.reverse();
    }
    partners
}

/// A place among the sets of one size, each of which is a rising list of positions in the partners.
#[derive(Clone)]
pub struct Cursor {
    pub total: usize,
    /// How many partners a set has, beside the included words.
    size: usize,
    chosen: Vec<usize>,
    /// The position to try next.
    next: usize,
    /// Sets whose first position is this or later belong to another walk.
    end: usize,
}

impl Cursor {
    /// A cursor for each number of addends, if the total can have that many.
    pub fn all(pool: &Pool, total: usize) -> impl Iterator<Item = Self> + use<> {
        let included = pool.included.iter().filter(|&&word| word != total).count();
        let sizes =
            pool.options.addends.clone().filter_map(move |addends| addends.checked_sub(included));
        sizes.map(move |size| Self { total, size, chosen: Vec::new(), next: 0, end: usize::MAX })
    }

    /// The same walk in pieces, one for each first partner.
    pub fn pieces(self, partners: usize) -> impl Iterator<Item = Self> {
        let count = if self.size == 0 { 1 } else { partners };
        (0..count).map(move |first| Self { next: first, end: first + 1, ..self.clone() })
    }

    pub fn is_done(&self) -> bool {
        self.chosen.is_empty() && self.next >= self.end
    }

    /// Puts the next set's addends in `addends`, unless the walk ends or uses up its steps first.
    pub fn advance(
        &mut self,
        pool: &Pool,
        partners: &[usize],
        steps: &mut usize,
        addends: &mut Vec<usize>,
    ) -> bool {
        let (entries, options) = (&pool.entries, &pool.options);
        let (total, most) = (&entries[self.total], options.rules.most_letters() as u32);
        while !self.is_done() && *steps > 0 {
            addends.clear();
            addends.extend(pool.included.iter().filter(|&&word| word != self.total));
            addends.extend(self.chosen.iter().map(|&position| partners[position]));
            if self.size == 0 {
                self.end = 0;
                return could_make(pool, addends, self.total);
            }
            let letters = addends
                .iter()
                .fold(total.letters, |letters, &word| letters | entries[word].letters);
            let missing = self.size - self.chosen.len();
            let is_adding = options.doubly_true && options.operation == Operation::Sum;
            let owed =
                total.value.saturating_sub(addends.iter().map(|&word| entries[word].value).sum());
            // Number words come greatest first, so the next one is at least the average of those to come.
            let fits_in_value = |entry: &Entry| {
                !is_adding || entry.value <= owed && owed <= entry.value * missing as u64
            };
            let reserved = if options.doubly_true { 0 } else { missing - 1 };
            let end = partners.len().saturating_sub(reserved).min(if self.chosen.is_empty() {
                self.end
            } else {
                usize::MAX
            });
            *steps -= 1;
            // This is for the instruction that counts bits.
            let found = vectorised(
                #[inline(always)]
                || {
                    for position in self.next..end {
                        let entry = &entries[partners[position]];
                        if (letters | entry.letters).count_ones() <= most && fits_in_value(entry) {
                            return Some(position);
                        }
                    }
                    None
                },
            );
            match found {
                Some(position) if missing == 1 => {
                    self.next = position + 1;
                    addends.push(partners[position]);
                    if could_make(pool, addends, self.total) {
                        return true;
                    }
                }
                Some(position) => {
                    self.chosen.push(position);
                    self.next = position + usize::from(!options.doubly_true);
                }
                None => match self.chosen.pop() {
                    Some(position) => self.next = position + 1,
                    None => self.end = 0,
                },
            }
        }
        false
    }
}

/// Whether the words' lengths, and their meanings if those count, let them make the total.
fn could_make(pool: &Pool, addends: &[usize], total: usize) -> bool {
    let (total, options) = (&pool.entries[total], &pool.options);
    let (lengths, values) = (
        addends.iter().map(|&word| pool.entries[word].length),
        addends.iter().map(|&word| pool.entries[word].value),
    );
    // A word that may start with zeros can be of any size up to its length.
    let is_any_length = options.rules.leading_zeros;
    match options.operation {
        Operation::Sum => {
            let carried = (addends.len() - 1).ilog(options.rules.base as usize) as usize + 1;
            lengths.max().is_some_and(|longest| {
                is_any_length || (longest..=longest + carried).contains(&total.length)
            }) && (!options.doubly_true || values.sum::<u64>() == total.value)
        }
        Operation::Product => {
            let places: usize = lengths.sum();
            (is_any_length || (places + 1 - addends.len()..=places).contains(&total.length))
                && (!options.doubly_true || values.fold(1, u64::saturating_mul) == total.value)
        }
    }
}
