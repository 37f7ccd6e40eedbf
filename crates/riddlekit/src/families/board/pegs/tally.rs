//! A table of positions, each with an exact number of ways.

use dashu_int::UBig;

use crate::Limit;
use crate::base::budget::Meter;
use crate::base::cpu::prefetch;

/// How many entries ahead slots are fetched.
const AHEAD: usize = 16;

/// A position, which is never 0, and a number of ways.
pub type Entry = [u64; 2];

/// Mixes a position's bits. The top bits choose a table, and the next ones a slot.
#[inline(always)]
pub fn hash(pegs: u64) -> u64 {
    (pegs ^ pegs >> 23).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// One 64-bit digit of each position's ways, by open addressing.
#[derive(Default)]
struct Digits {
    slots: Vec<Entry>,
    len: usize,
}

impl Digits {
    #[inline(always)]
    fn home(&self, pegs: u64) -> usize {
        ((u64::from((hash(pegs) >> 24) as u32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn prefetch(&self, pegs: u64) {
        let home = self.home(pegs);
        prefetch(&self.slots[home]);
        prefetch(&self.slots[(home + 3).min(self.slots.len() - 1)]);
    }

    /// The slot that holds a position, or that is free for it.
    #[inline(always)]
    fn find(&self, pegs: u64) -> usize {
        let mut index = self.home(pegs);
        while self.slots[index][0] != pegs && self.slots[index][0] != 0 {
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        index
    }

    fn reserve(&mut self, more: usize, meter: &Meter) -> Result<(), Limit> {
        let needed = self.len + more;
        if 4 * needed < 3 * self.slots.len() {
            return Ok(());
        }
        let size = 2 * needed + 1;
        meter.claim(size * size_of::<Entry>())?;
        let old = std::mem::replace(&mut self.slots, vec![[0; 2]; size]);
        for &entry in old.iter().filter(|entry| entry[0] != 0) {
            let index = self.find(entry[0]);
            self.slots[index] = entry;
        }
        meter.release(size_of_val(&*old));
        Ok(())
    }
}

/// Ways are held in 64-bit digits, the lowest first. A sum that overflows carries into the next.
#[derive(Default)]
pub struct Tally {
    digits: Vec<Digits>,
}

impl Tally {
    /// Adds to one digit of some positions' ways.
    pub fn add(&mut self, place: usize, entries: &[Entry], meter: &Meter) -> Result<(), Limit> {
        if entries.is_empty() {
            return Ok(());
        }
        self.digits.resize_with(self.digits.len().max(place + 1), Digits::default);
        let digits = &mut self.digits[place];
        digits.reserve(entries.len(), meter)?;
        entries.iter().take(AHEAD).for_each(|entry| digits.prefetch(entry[0]));
        let mut carries = Vec::new();
        for (done, &[pegs, ways]) in entries.iter().enumerate() {
            if let Some(later) = entries.get(done + AHEAD) {
                digits.prefetch(later[0]);
            }
            let index = digits.find(pegs);
            let slot = &mut digits.slots[index];
            digits.len += usize::from(slot[0] == 0);
            let (sum, carry) = slot[1].overflowing_add(ways);
            *slot = [pegs, sum];
            if carry {
                carries.push([pegs, 1]);
            }
        }
        self.add(place + 1, &carries, meter)
    }

    /// For each digit, the positions that have one.
    pub fn digits(&self) -> impl Iterator<Item = impl Iterator<Item = Entry>> {
        self.digits.iter().map(|digits| digits.slots.iter().copied().filter(|entry| entry[0] != 0))
    }

    pub fn ways(&self, pegs: u64) -> UBig {
        let digit =
            |digits: &Digits| if digits.len == 0 { 0 } else { digits.slots[digits.find(pegs)][1] };
        self.digits.iter().rev().fold(UBig::ZERO, |higher, digits| (higher << 64) + digit(digits))
    }

    pub fn len(&self) -> usize {
        self.digits.first().map_or(0, |digits| digits.len)
    }

    pub fn bytes(&self) -> usize {
        self.digits.iter().map(|digits| size_of_val(&*digits.slots)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn sums_carry_through_every_digit() {
        let budget = Budget::default();
        let (meter, mut tally) = (Meter::new(&budget), Tally::default());
        tally.add(1, &[[5, u64::MAX]], &meter).unwrap();
        tally.add(0, &[[5, u64::MAX], [6, 1], [5, 3]], &meter).unwrap();
        assert_eq!(tally.ways(5), (UBig::ONE << 128) + 2u8);
        assert_eq!([tally.ways(6), tally.ways(7)], [UBig::ONE, UBig::ZERO]);
    }
}
