//! Nearly a set of values, at a tenth of the cost: a Bloom filter of their sizes. It can only say
//! that a value is surely missing. It works out and tests the results of many steps at once.

use smallvec::SmallVec;

use super::value::{Value, size_key};

/// How many values take a step at once.
pub const LANES: usize = 8;

/// A sum, a difference, a product and two quotients. Signs only swap the first two.
const STEPS: usize = 5;

/// Two fractions have exact sums and products if their largest parts multiply to less than this.
const MOST_PRODUCT: f64 = (1u64 << 52) as f64;

/// Each value sets two bits of one word. With a word for each, about one miss in 150 gets past.
pub struct Sketch {
    words: SmallVec<[u32; 8]>,
    /// What turns a hash into the index of a word.
    shift: u32,
}

/// A value without its sign, as an exact numerator and denominator.
#[derive(Clone, Copy)]
struct Fraction {
    top: f64,
    bottom: f64,
}

impl Fraction {
    #[inline(always)]
    fn of<V: Value>(value: &V) -> Self {
        let (top, bottom) = value.to_words().unwrap_or((i64::MAX, i64::MAX));
        Self { top: (top as f64).abs(), bottom: bottom as f64 }
    }

    #[inline(always)]
    fn largest_part(self) -> f64 {
        if self.top > self.bottom { self.top } else { self.bottom }
    }
}

/// From 1 to [`LANES`] values. Spare lanes repeat the last.
pub struct Lanes {
    tops: [f64; LANES],
    bottoms: [f64; LANES],
    largest_part: f64,
}

/// For each step and each lane, the key of the result.
pub struct Results([[u32; LANES]; STEPS]);

/// The lanes in which some step may give a value of a sketch, as a bit for each.
pub struct Passed {
    pub sums: u32,
    pub products: u32,
}

impl Lanes {
    #[inline(always)]
    pub fn of<V: Value>(values: &[V]) -> Self {
        let mut lanes = Self { tops: [0.0; LANES], bottoms: [0.0; LANES], largest_part: 0.0 };
        for lane in 0..LANES {
            let fraction = Fraction::of(&values[lane.min(values.len() - 1)]);
            (lanes.tops[lane], lanes.bottoms[lane]) = (fraction.top, fraction.bottom);
            let part = fraction.largest_part();
            lanes.largest_part = if part > lanes.largest_part { part } else { lanes.largest_part };
        }
        lanes
    }

    /// The results of every step with one more value, unless they are too large for doubles.
    ///
    /// Both parts of each result are exact, so their quotient is the correctly rounded value, just
    /// as [`Value::approx`] gives it for any way of writing that value with parts below 2^53.
    #[inline(always)]
    pub fn steps_with<V: Value>(&self, value: &V) -> Option<Results> {
        let other = Fraction::of(value);
        if other.largest_part() * self.largest_part >= MOST_PRODUCT {
            return None;
        }
        let mut keys = [[0; LANES]; STEPS];
        for (lane, (top, bottom)) in self.tops.into_iter().zip(self.bottoms).enumerate() {
            let (left, right) = (other.top * bottom, top * other.bottom);
            let common = other.bottom * bottom;
            keys[0][lane] = size_key((left + right) / common);
            keys[1][lane] = size_key((left - right) / common);
            keys[2][lane] = size_key(other.top * top / common);
            keys[3][lane] = size_key(left / right);
            keys[4][lane] = size_key(right / left);
        }
        Some(Results(keys))
    }
}

impl Sketch {
    pub const MOST_BYTES_A_VALUE: usize = 2 * size_of::<u32>();

    /// A sketch with room for so many values.
    pub fn new(room: usize) -> Self {
        let words = room.clamp(8, 1 << 28).next_power_of_two();
        Self { words: SmallVec::from_elem(0, words), shift: u32::BITS - words.ilog2() }
    }

    #[inline(always)]
    pub fn mark<V: Value>(&mut self, value: &V) {
        let (word, bits) = place(value.sketch_key(), self.shift);
        self.words[word as usize] |= bits;
    }

    #[inline(always)]
    pub fn may_have<V: Value>(&self, value: &V) -> bool {
        self.may_have_key(value.sketch_key())
    }

    #[inline(always)]
    pub fn may_have_key(&self, key: u32) -> bool {
        let (word, bits) = place(key, self.shift);
        self.words[word as usize] & bits == bits
    }

    #[inline(always)]
    pub fn mark_all(&mut self, results: &Results) {
        let (places, bits) = places(results, self.shift);
        let words = &mut self.words[..];
        places.iter().zip(&bits).for_each(|(&place, &bits)| words[place as usize] |= bits);
    }

    /// Each stage is a plain loop of its own, which the compiler can put in vectors.
    #[inline(always)]
    pub fn test_all(&self, results: &Results) -> Passed {
        let (mut found, mut missing) = places(results, self.shift);
        let words = &self.words[..];
        found.iter_mut().for_each(|place| *place = words[*place as usize]);
        missing.iter_mut().zip(&found).for_each(|(bits, word)| *bits &= !word);
        let mut passed = Passed { sums: 0, products: 0 };
        if missing.iter().fold(u32::MAX, |least, &bits| least.min(bits)) != 0 {
            return passed;
        }
        for lane in 0..LANES {
            let missing = |step: usize| missing[step * LANES + lane];
            passed.sums |= u32::from(missing(0).min(missing(1)) == 0) << lane;
            passed.products |= u32::from(missing(2).min(missing(3)).min(missing(4)) == 0) << lane;
        }
        passed
    }
}

/// The index of a key's word, and its bits in that word.
#[inline(always)]
fn place(key: u32, shift: u32) -> (u32, u32) {
    let bits = key.wrapping_mul(0x85EB_CA6B);
    (key.wrapping_mul(0x9E37_79B1) >> shift, 1 << (bits >> 27) | 1 << (bits >> 22 & 31))
}

#[inline(always)]
fn places(results: &Results, shift: u32) -> ([u32; STEPS * LANES], [u32; STEPS * LANES]) {
    let (mut words, mut bits) = ([0; STEPS * LANES], [0; STEPS * LANES]);
    for (index, &key) in results.0.as_flattened().iter().enumerate() {
        (words[index], bits[index]) = place(key, shift);
    }
    (words, bits)
}
