//! The targets that a hand makes as a product of two parts, from all its splits at once.
//!
//! The smaller factor of a target is at most the root of the last target. For each such factor, a
//! bit set gathers the cofactors that any split offers. Only the open targets are then looked up.

use smallvec::SmallVec;

use super::Plan;
use super::table::Table;
use crate::Limit;
use crate::base::bits;
use crate::base::budget::Meter;

/// Each set of cofactors is a whole number of these.
type Vector = [u64; 4];

/// Where the cofactors of each small factor are kept, and which of them give each target.
pub struct Factorisations {
    last_target: u64,
    /// The first vector of each factor from 0 on, and then the number of vectors.
    starts: Vec<usize>,
    /// The targets that have a small factor above 1, as bits.
    products: Vec<u64>,
    /// For each of those in turn, the bits of its cofactors. Repeats fill up the last four, so
    /// that most targets take the same work.
    cofactors: Vec<[u32; 4]>,
    /// Where each target starts in that list, and then its length.
    by_target: Vec<u32>,
}

impl Factorisations {
    pub fn new(plan: &Plan, meter: &Meter) -> Result<Self, Limit> {
        let (first, last) =
            (plan.first_target, plan.last_target.min(plan.largest_value(plan.size)));
        // On average, a number has fewer small factors than half its bits.
        let most_pairs = (last + 1).saturating_sub(first) * u64::from(last.ilog2() / 2 + 1);
        meter.claim((24 * most_pairs + 4 * last) as usize)?;
        let mut starts = vec![0, 0];
        for factor in 1..=last.isqrt() {
            starts.push(starts[factor as usize] + bits::words_for(last / factor).div_ceil(4));
        }
        let mut pairs = Vec::new();
        for factor in 2..=last.isqrt() {
            let start = 256 * starts[factor as usize] as u64;
            let pair = |cofactor| ((factor * cofactor) as u32, (start + cofactor) as u32);
            pairs.extend((first.div_ceil(factor)..=last / factor).map(pair));
        }
        pairs.sort_unstable();
        let mut products = vec![0; bits::words_for(last)];
        let (mut cofactors, mut by_target) = (Vec::new(), Vec::new());
        for run in pairs.chunk_by(|a, b| a.0 == b.0) {
            let target = run[0].0;
            bits::insert(&mut products, target.into());
            by_target.resize(target as usize + 1, cofactors.len() as u32);
            let filled = |four: &[(u32, u32)]| std::array::from_fn(|at| four[at % four.len()].1);
            cofactors.extend(run.chunks(4).map(filled));
        }
        by_target.resize(last as usize + 2, cofactors.len() as u32);
        Ok(Self { last_target: last, starts, products, cofactors, by_target })
    }

    /// Adds to `reached` the products of the two sides of each split.
    #[inline(always)]
    pub fn multiply(&self, splits: &[(&Table, &Table)], reached: &mut [u64]) {
        let root = self.starts.len() - 2;
        let sets = &mut SmallVec::<[Vector; 40]>::from_elem([0; 4], self.starts[root + 1])[..];
        for (few, many) in splits {
            // The larger side has to give the small factor only where the other side does not.
            if let [least_large, ..] = self.gather(few.picked().factors, root as u64, many, sets) {
                self.gather(many.picked().factors, self.last_target / least_large, few, sets);
            }
        }
        // The cofactors of 1 are the products themselves.
        bits::insert_all(reached, sets[..self.starts[2]].as_flattened());
        let words = sets.as_flattened();
        let from_bit = |bit: u32| words[bit as usize / 64] >> (bit % 64);
        for (index, (word, products)) in reached.iter_mut().zip(&self.products).enumerate() {
            let mut found = 0;
            for bit in bits::ones(products & !*word) {
                let target = 64 * index + bit as usize;
                let range = self.by_target[target] as usize..self.by_target[target + 1] as usize;
                for &[a, b, c, d] in &self.cofactors[range] {
                    found |= ((from_bit(a) | from_bit(b) | from_bit(c) | from_bit(d)) & 1) << bit;
                }
            }
            *word |= found;
        }
    }

    /// Makes a table's values cofactors of each factor up to `most`, and gives the other factors.
    #[inline(always)]
    fn gather<'f>(
        &self,
        mut factors: &'f [u64],
        most: u64,
        table: &Table,
        sets: &mut [Vector],
    ) -> &'f [u64] {
        let values: &[Vector] = table.low.bits().as_chunks().0;
        while let [factor, larger @ ..] = factors
            && *factor <= most
        {
            let (start, end) = (self.starts[*factor as usize], self.starts[*factor as usize + 1]);
            // Most sets are a single vector, and should pay for no loop.
            sets[start] = union(sets[start], values[0]);
            for index in start + 1..end {
                sets[index] = union(sets[index], values[index - start]);
            }
            factors = larger;
        }
        factors
    }
}

#[inline(always)]
fn union(a: Vector, b: Vector) -> Vector {
    std::array::from_fn(|word| a[word] | b[word])
}
