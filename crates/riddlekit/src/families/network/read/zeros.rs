//! What a 0 in a matrix means. It is no route, unless the matrix marks missing routes in another way.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{ReadError, ReadOptions};
use crate::InputError;

/// What the cells on one side of the diagonal hold.
#[derive(Clone, Copy, Default)]
struct Half {
    costs: usize,
    zeros: usize,
    /// Dashes, infinities and the like, but not blanks.
    marks: usize,
    /// The same for both halves if their costs mirror each other.
    checksum: u64,
}

/// The cells of a matrix that are off its diagonal.
#[derive(Default)]
pub struct Cells {
    halves: [Half; 2],
    zeros: Vec<(u32, u32)>,
    /// For each place, a checksum of its costs to the others.
    rows: Vec<u64>,
}

fn hash(value: impl Hash) -> u64 {
    // Sums of the plain hash would cancel, since it is nearly linear.
    let plain = FxBuildHasher.hash_one(value);
    (plain ^ plain >> 29)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15)
        .rotate_left(31)
        .wrapping_mul(plain | 1)
}

impl Cells {
    fn half(&mut self, from: u32, to: u32) -> &mut Half {
        &mut self.halves[usize::from(from < to)]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.zeros[..])
    }

    pub fn has_marks(&self) -> bool {
        self.halves.iter().any(|half| half.marks > 0)
    }

    /// Equal costs must have equal keys.
    pub fn cost(&mut self, from: u32, to: u32, key: u64) {
        let half = self.half(from, to);
        half.costs += 1;
        half.checksum = half.checksum.wrapping_add(hash((from.min(to), from.max(to), key)));
        self.rows.resize(self.rows.len().max(from.max(to) as usize + 1), 0);
        for (place, other) in [(from, to), (to, from)] {
            let row = &mut self.rows[place as usize];
            *row = row.wrapping_add(hash((other, key)));
        }
    }

    pub fn zero(&mut self, from: u32, to: u32) {
        self.half(from, to).zeros += 1;
        self.zeros.push((from, to));
    }

    pub fn mark(&mut self, from: u32, to: u32) {
        self.half(from, to).marks += 1;
    }

    /// The zeros that are free routes. What was inferred is added to the notes.
    pub fn free_routes(
        mut self,
        places: usize,
        options: &ReadOptions,
        notes: &mut Vec<String>,
    ) -> Result<Vec<(u32, u32)>, ReadError> {
        let [lower, upper] = self.halves;
        if lower.costs > 0 && upper.costs > 0 && lower.checksum != upper.checksum {
            notes.push("where the two directions differ, the better one counts".into());
        }
        if options.zero_is_none {
            return Ok(Vec::new());
        }
        // A half of nothing but zeros, opposite a half with costs, only fills the square.
        let pairs = places * places.saturating_sub(1) / 2;
        let is_filler =
            |half: usize| self.halves[half].zeros == pairs && self.halves[1 - half].costs > 0;
        if let Some(filler) = (0..2).find(|&half| is_filler(half)) {
            self.zeros.retain(|(from, to)| usize::from(from < to) != filler);
            self.halves[filler] = Half::default();
            notes.push("the half that is all 0 is left out".into());
        }
        if options.zero_is_free || self.zeros.is_empty() {
            return Ok(self.zeros);
        }
        let (filled, unused): (Vec<Half>, Vec<Half>) =
            self.halves.iter().partition(|half| half.costs + half.zeros > 0);
        if filled.iter().any(|half| half.costs + half.zeros < pairs) {
            notes.push("0 is a free route, since missing ones are marked in another way".into());
            return Ok(self.zeros);
        }
        let row = |place: u32| self.rows.get(place as usize).copied().unwrap_or(0);
        let doubt = if self.zeros.iter().all(|&(from, to)| row(from) == row(to)) {
            "each 0 joins two places with the same costs, so it could mean one spot, or no route"
        } else if unused.iter().any(|half| half.marks > 0) {
            "only the unused half of the matrix is marked, so a 0 could be a free route, or none"
        } else {
            notes.push("0 is no route".into());
            return Ok(Vec::new());
        };
        Err(InputError::new(doubt)
            .give_as("zero_is_none", true)
            .give_as("zero_is_free", true)
            .into())
    }
}
