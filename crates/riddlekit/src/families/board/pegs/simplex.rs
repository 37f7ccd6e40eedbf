//! Finding a pagoda function by linear programming.
//!
//! If jumps could be made in fractions and in any order, reaching an end would be a linear program.
//! Where even that has no solution, its dual is a pagoda function that says why.

use super::jumps::{Jumps, holes_of};

const TOLERANCE: f64 = 1e-7;

/// The weights are fractions, and this is the largest denominator that is tried.
const MOST_SCALE: i16 = 120;

/// Keeps the weight of any position within 16 bits.
const MOST_WEIGHT: f64 = 500.0;

/// Whole weights for the holes, whose sum over the pegs no jump raises, and by which `pegs` weighs
/// less than each of the `ends`. Doubles only propose them: both claims are checked exactly.
#[inline(always)]
pub fn separating_weights(jumps: &Jumps, pegs: u64, ends: &[u64]) -> Option<Vec<i16>> {
    let fractions = Tableau::new(jumps, pegs, ends).dual()?;
    let is_whole = |value: f64| (value - value.round()).abs() < 1e-4 && value.abs() <= MOST_WEIGHT;
    let mut scales = (1..=MOST_SCALE).map(f64::from);
    let scale = scales.find(|scale| fractions.iter().all(|weight| is_whole(weight * scale)))?;
    let weights: Vec<i16> =
        fractions.iter().map(|weight| (weight * scale).round() as i16).collect();
    let weigh = |pegs: u64| holes_of(pegs).map(|hole| weights[hole]).sum::<i16>();
    let is_pagoda =
        jumps.all.iter().all(|jump| weights[jump.from] + weights[jump.over] >= weights[jump.to]);
    (is_pagoda && ends.iter().all(|&end| weigh(pegs) < weigh(end))).then_some(weights)
}

/// The first phase of the simplex method. There is a row for each hole, and one that makes the
/// shares of the ends add up to 1. The columns are a slack for each row, the jumps, the ends, and
/// the right-hand side.
struct Tableau {
    rows: Vec<Vec<f64>>,
    costs: Vec<f64>,
}

impl Tableau {
    fn new(jumps: &Jumps, pegs: u64, ends: &[u64]) -> Self {
        let height = jumps.holes + 1;
        let first_end = height + jumps.all.len();
        let last = first_end + ends.len();
        let mut rows = vec![vec![0.0; last + 1]; height];
        for (column, jump) in (height..).zip(&jumps.all) {
            rows[jump.from][column] = 1.0;
            rows[jump.over][column] = 1.0;
            rows[jump.to][column] = -1.0;
        }
        for (column, &position) in (first_end..).zip(ends.iter().chain([&pegs])) {
            holes_of(position).chain([jumps.holes]).for_each(|row| rows[row][column] = 1.0);
        }
        let mut costs = vec![0.0; last + 1];
        for (index, row) in rows.iter_mut().enumerate() {
            subtract(&mut costs, row, 1.0);
            row[index] = 1.0;
        }
        Self { rows, costs }
    }

    /// The weight of each hole, if the slacks cannot all be brought to 0.
    #[inline(always)]
    fn dual(mut self) -> Option<Vec<f64>> {
        let (height, last) = (self.rows.len(), self.costs.len() - 1);
        // The bound on pivots also ends a cycle.
        for _ in 0..8 * height {
            if self.costs[last] > -TOLERANCE {
                return None;
            }
            let costs = self.costs[..last].iter().enumerate();
            let (column, &cost) = costs.min_by(|a, b| a.1.total_cmp(b.1))?;
            if cost > -TOLERANCE {
                return Some(self.costs[..height - 1].iter().map(|cost| cost - 1.0).collect());
            }
            let rows = self.rows.iter().enumerate().filter(|(_, row)| row[column] > TOLERANCE);
            let ratios = rows.map(|(index, row)| (index, (row[last] + TOLERANCE) / row[column]));
            let (index, _) = ratios.min_by(|a, b| a.1.total_cmp(&b.1))?;
            self.pivot(index, column);
        }
        None
    }

    #[inline(always)]
    fn pivot(&mut self, index: usize, column: usize) {
        let mut pivot = std::mem::take(&mut self.rows[index]);
        let scale = 1.0 / pivot[column];
        pivot.iter_mut().for_each(|value| *value *= scale);
        for row in self.rows.iter_mut().chain([&mut self.costs]) {
            if let Some(&times) = row.get(column).filter(|times| times.abs() > 1e-12) {
                subtract(row, &pivot, times);
            }
        }
        self.rows[index] = pivot;
    }
}

#[inline(always)]
fn subtract(row: &mut [f64], other: &[f64], times: f64) {
    row.iter_mut().zip(other).for_each(|(value, other)| *value -= times * other);
}
