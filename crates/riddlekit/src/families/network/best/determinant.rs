//! Kirchhoff's matrix-tree theorem: the spanning trees of a connected network are counted by the
//! determinant of its Laplacian without one row and column.
//!
//! The determinant is found modulo primes, by sparse elimination, and put together by the Chinese
//! remainder theorem. The primes' product passes a proved bound on the count, so the result is exact.

use std::collections::BTreeSet;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::reduction::Piece;
use crate::Limit;
use crate::base::budget::Meter;

/// The most multiplications that a count may take, which is a minute or two of work.
const MOST_WORK: u64 = 50_000_000_000;

/// Less work than this stays on one thread.
const HEAVY_WORK: u64 = 1_000_000;

/// Every prime that is used has more bits than this.
const PRIME_BITS: usize = 31;

/// Each node's neighbours, with the piece that leads to each.
type Core<'a> = [Vec<(u32, &'a Piece)>];

/// The primes below 2³², from the largest, as far as they have been needed.
#[derive(Default)]
pub struct Primes(Vec<u64>);

impl Primes {
    fn first(&mut self, count: usize, meter: &Meter) -> Result<&[u64], Limit> {
        let is_prime = |&odd: &u32| (3..=odd.isqrt()).step_by(2).all(|by| !odd.is_multiple_of(by));
        while self.0.len() < count {
            meter.check()?;
            let next = self.0.last().map_or(u32::MAX, |&last| last as u32 - 2);
            let prime = (1 << PRIME_BITS..=next).rev().step_by(2).find(is_prime);
            self.0.push(prime.ok_or(Limit::Size)?.into());
        }
        Ok(&self.0[..count])
    }
}

pub fn spanning_trees(core: &Core, primes: &mut Primes, meter: &Meter) -> Result<UBig, Limit> {
    let bits = bound_in_bits(core);
    let meter = meter.fresh();
    let plan = Plan::new(core, MOST_WORK / bits.div_ceil(PRIME_BITS) as u64, &meter)?;
    let (mut count, mut modulus) = (UBig::ZERO, UBig::ONE);
    let mut used = 0;
    // A prime that divides a pivot is passed over, so a second round may be needed.
    while modulus.bit_len() <= bits {
        let needed = (bits + 1 - modulus.bit_len()).div_ceil(PRIME_BITS);
        let batch = &primes.first(used + needed, &meter)?[used..];
        let is_heavy = plan.work * needed as u64 > HEAVY_WORK;
        let residue = |&prime: &u64| plan.residue(core, prime, &meter);
        for (&prime, residue) in
            batch.iter().zip(meter.map("counting trees", is_heavy, batch, residue)?)
        {
            let Some(residue) = residue else { continue };
            let gap = (residue + prime - &count % prime) % prime;
            count += &modulus * (gap * inverse(&modulus % prime, prime) % prime);
            modulus *= prime;
        }
        used += needed;
    }
    Ok(count)
}

/// The count is the determinant under the weights `joined / apart`, times every `apart`. By Hadamard's
/// inequality the determinant is at most the product of the diagonal.
fn bound_in_bits(core: &Core) -> usize {
    // A logarithm that is rounded up, and one that is rounded down. Both are exact for 1.
    let above = |number: &UBig| (number - UBig::ONE).bit_len() as i64;
    let below = |number: &UBig| number.bit_len() as i64 - 1;
    let mut bits = 1;
    for (node, neighbours) in (0..).zip(core) {
        let weights =
            neighbours.iter().map(|(_, piece)| above(&piece.joined) - below(&piece.apart));
        let diagonal = weights.max().unwrap_or(0) + above(&neighbours.len().into());
        let own = neighbours.iter().filter(|&&(other, _)| other > node);
        bits += diagonal.max(0) + own.map(|(_, piece)| above(&piece.apart)).sum::<i64>();
    }
    bits as usize
}

/// By Fermat's little theorem. It is 0 for 0.
fn inverse(mut value: u64, prime: u64) -> u64 {
    if value <= 1 {
        return value;
    }
    let mut power = 1;
    for bit in 0..u32::BITS {
        if (prime - 2) >> bit & 1 == 1 {
            power = power * value % prime;
        }
        value = value * value % prime;
    }
    power
}

/// An order of elimination that keeps the matrix sparse, and where its entries then are. It is the same
/// for every prime. Nodes are known by their place in that order.
struct Plan {
    order: Vec<u32>,
    position: Vec<u32>,
    /// For each column, the later rows in which it has an entry, rising.
    rows: Vec<Vec<u32>>,
    /// For each row, the earlier columns in which it has an entry, with its index there.
    columns: Vec<Vec<(u32, u32)>>,
    /// The multiplications for one prime.
    work: u64,
}

impl Plan {
    /// The node of least degree goes next, and its neighbours become each other's.
    fn new(core: &Core, most_work: u64, meter: &Meter) -> Result<Self, Limit> {
        /// What an inverse, or anything else that each node needs, is worth in multiplications.
        const WORK_A_NODE: u64 = 500;
        const BYTES_AN_ENTRY: usize = 32;
        let mut neighbours: Vec<Vec<u32>> =
            core.iter().map(|links| links.iter().map(|&(other, _)| other).collect()).collect();
        let mut by_degree: BTreeSet<(usize, u32)> =
            neighbours.iter().map(Vec::len).zip(0..).collect();
        let mut position = vec![0; core.len()];
        let (mut order, mut rows) = (Vec::new(), Vec::new());
        // The last node among whose neighbours each node was found. Neighbours stay so until one of
        // them is eliminated, so an old mark is still true.
        let mut seen_by = vec![u32::MAX; core.len()];
        let mut work = WORK_A_NODE * core.len() as u64;
        while let Some((degree, node)) = by_degree.pop_first() {
            meter.check()?;
            meter.claim(BYTES_AN_ENTRY * degree)?;
            // Its neighbours now form a clique, whose own elimination is still to come.
            let degree = degree as u64;
            work += degree * degree / 2;
            if work + degree.pow(3) / 6 > most_work {
                return Err(Limit::Size);
            }
            let clique = std::mem::take(&mut neighbours[node as usize]);
            for &member in &clique {
                let own = &mut neighbours[member as usize];
                by_degree.remove(&(own.len(), member));
                own.retain(|&other| other != node);
                own.iter().chain([&member]).for_each(|&other| seen_by[other as usize] = member);
                own.extend(clique.iter().filter(|&&other| seen_by[other as usize] != member));
                by_degree.insert((own.len(), member));
            }
            position[node as usize] = order.len() as u32;
            order.push(node);
            rows.push(clique);
        }
        let mut columns = vec![Vec::new(); core.len()];
        for (column, rows) in (0..).zip(&mut rows) {
            rows.iter_mut().for_each(|row| *row = position[*row as usize]);
            rows.sort_unstable();
            (0..).zip(&*rows).for_each(|(index, &row)| columns[row as usize].push((column, index)));
        }
        Ok(Self { order, position, rows, columns, work })
    }

    /// The count modulo a prime, unless the prime divides a pivot or a weight's denominator.
    ///
    /// Eliminating a node adds a weight between each two of its neighbours: the product of theirs over
    /// its pivot, which is the sum of all its weights. The last node has no pivot, and is the row and
    /// column that the theorem leaves out.
    fn residue(&self, core: &Core, prime: u64, meter: &Meter) -> Result<Option<u64>, Limit> {
        let mut count = 1;
        let mut weights: Vec<Vec<u32>> = Vec::with_capacity(core.len());
        let mut inverse_pivots = Vec::with_capacity(core.len());
        // Each term is below 2⁶⁴, so a sum is reduced only once it is whole.
        let mut sums = vec![0u128; core.len()];
        for (column, &node) in self.order[..core.len() - 1].iter().enumerate() {
            meter.check()?;
            for &(other, piece) in &core[node as usize] {
                let row = self.position[other as usize] as usize;
                if row > column {
                    let apart = &piece.apart % prime;
                    count = count * apart % prime;
                    sums[row] = (&piece.joined % prime * inverse(apart, prime)).into();
                }
            }
            for &(earlier, index) in &self.columns[column] {
                let (earlier, index) = (earlier as usize, index as usize);
                let share = u64::from(weights[earlier][index]) * inverse_pivots[earlier] % prime;
                for (&row, &weight) in
                    self.rows[earlier].iter().zip(&weights[earlier]).skip(index + 1)
                {
                    sums[row as usize] += u128::from(share * u64::from(weight));
                }
            }
            let reduced =
                |&row: &u32| (std::mem::take(&mut sums[row as usize]) % u128::from(prime)) as u32;
            let own: Vec<u32> = self.rows[column].iter().map(reduced).collect();
            let pivot = own.iter().copied().map(u64::from).sum::<u64>() % prime;
            count = count * pivot % prime;
            inverse_pivots.push(inverse(pivot, prime));
            weights.push(own);
        }
        Ok(Some(count).filter(|&count| count != 0))
    }
}
