//! Which tables a board can have, what they cost, and building them.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::groups::{self, Groups};
use super::layouts::Layouts;
use super::orders::{self, MOST_TILES};
use super::repeats::{Keep, RUN_BYTES, Repeats};
use super::shape::{Shape, Symmetry};
use super::table::{self, Table};
use crate::Limit;
use crate::base::budget::Meter;

/// No plan needs more memory than this, and nor do all the tables in the cache.
pub const MOST_BYTES: u64 = 450_000_000;

/// The costs of building, in positions that a search would visit in the same time.
const COST_PER_ENTRY: f64 = 0.2;
const COST_PER_SLOT: f64 = 4.0;
const COST_PER_RUN: u64 = 100;

const MOST_RUNS: u64 = 100_000;

/// The groups for a goal whose gap is at `home`.
#[derive(Clone)]
struct Split {
    home: usize,
    groups: Groups,
}

/// A position is looked up twice: as it stands, and mirrored. The greater sum counts.
#[derive(Clone)]
pub struct Plan {
    shape: Shape,
    split: Split,
    mirror: Symmetry,
    /// A mirror that moves the gap's home needs tables of its own.
    mirrored_split: Option<Split>,
    /// How many runs of moves to try for repeats.
    pub runs: usize,
    /// The positions that a search would visit in the time that the building takes.
    pub cost: u64,
    /// About the most memory in use while the tables are built, and after that.
    pub peak_bytes: u64,
    pub bytes: u64,
}

/// The tables that apply to a position once it is mirrored so.
pub struct View {
    pub mirror: Symmetry,
    pub tables: Arc<[Table]>,
}

/// All that steers a search.
pub struct Guide {
    pub views: [View; 2],
    first_only: Repeats,
    all_shortest: Repeats,
}

impl Guide {
    pub fn repeats(&self, keep: Keep) -> &Repeats {
        if keep == Keep::First { &self.first_only } else { &self.all_shortest }
    }
}

impl Plan {
    /// Each tile is a group, which gives the Manhattan distance.
    pub fn least(shape: Shape, home: usize) -> Self {
        let groups =
            (0..shape.cells()).filter(|&tile| tile != home).map(|tile| vec![tile]).collect();
        let bytes = 8 * shape.cells().pow(2) as u64;
        Self {
            shape,
            split: Split { home, groups },
            mirror: Symmetry::default(),
            mirrored_split: None,
            runs: 0,
            cost: 0,
            peak_bytes: bytes,
            bytes,
        }
    }

    /// Ever stronger plans, from the least.
    pub fn ladder(shape: Shape, home: usize) -> Vec<Self> {
        let mut ladder = vec![Self::least(shape, home)];
        let mut worth = shape.cells();
        for most in 3..=MOST_TILES {
            let split = Split { home, groups: groups::split(shape, home, most) };
            // A slightly better split does not repay the building.
            if 100 * groups::worth(&split.groups) < 112 * worth {
                continue;
            }
            worth = groups::worth(&split.groups);
            let mut mirrors = shape.symmetries();
            let plan = match mirrors.find(|mirror| mirror.cell(shape, home) == home) {
                Some(mirror) => Self::priced(shape, split, mirror, None),
                None => Self::with_second_split(shape, split, most),
            };
            if plan.peak_bytes > MOST_BYTES {
                break;
            }
            ladder.push(plan);
        }
        ladder
    }

    /// Mirrors the board so that it splits in another way, if there is one and memory allows.
    fn with_second_split(shape: Shape, split: Split, most: usize) -> Self {
        let plan = |mirror: Symmetry| {
            let home = mirror.cell(shape, split.home);
            let groups = groups::split(shape, home, most);
            let is_new = |group: &Vec<usize>| {
                let mut image: Vec<_> =
                    group.iter().map(|&tile| mirror.cell(shape, tile)).collect();
                image.sort_unstable();
                !groups.contains(&image)
            };
            let differs = split.groups.iter().any(is_new);
            differs
                .then(|| Self::priced(shape, split.clone(), mirror, Some(Split { home, groups })))
        };
        let plan = shape.symmetries().find_map(plan).filter(|plan| plan.peak_bytes <= MOST_BYTES);
        plan.unwrap_or_else(|| Self::priced(shape, split, Symmetry::default(), None))
    }

    fn priced(shape: Shape, split: Split, mirror: Symmetry, mirrored_split: Option<Split>) -> Self {
        let groups =
            || std::iter::once(&split).chain(&mirrored_split).flat_map(|split| &split.groups);
        let mut cost = 0.0;
        let mut bytes = 0.0;
        let mut scratch_bytes: f64 = 0.0;
        for size in groups().map(Vec::len).collect::<BTreeSet<_>>() {
            let tables = groups().filter(|group| group.len() == size).count() as f64;
            let layouts = Layouts::estimate(shape, size);
            let orders = orders::count(size) as f64;
            let table_bytes = layouts * (8 * table::row_words(size)) as f64;
            cost += tables * layouts * orders * COST_PER_ENTRY;
            cost += (tables + 1.0) * layouts * size as f64 * COST_PER_SLOT;
            bytes += tables * table_bytes + layouts * (16 * size + 8) as f64;
            bytes += orders * (2 * size * size + 8) as f64;
            scratch_bytes = scratch_bytes.max(table_bytes).max(32.0 * layouts);
        }
        let runs = (cost as u64 / COST_PER_RUN).min(MOST_RUNS) as usize;
        let peak_bytes = (bytes + scratch_bytes).max((runs * RUN_BYTES) as f64) as u64;
        Self {
            shape,
            split,
            mirror,
            mirrored_split,
            runs,
            cost: cost as u64,
            peak_bytes,
            bytes: bytes as u64,
        }
    }

    pub fn build(&self, meter: &Meter) -> Result<Guide, Limit> {
        let first_only = Repeats::new(self.shape, Keep::First, self.runs, meter)?;
        let all_shortest = Repeats::new(self.shape, Keep::AllShortest, self.runs / 8, meter)?;
        let mut by_size = BTreeMap::new();
        let mut build = |split: &Split| -> Result<Arc<[Table]>, Limit> {
            let table = |group: &Vec<usize>| {
                let size = group.len();
                if let Entry::Vacant(entry) = by_size.entry(size) {
                    entry.insert(Arc::new(Layouts::new(self.shape, size, meter)?));
                }
                Table::new(group, split.home, by_size[&size].clone(), meter)
            };
            split.groups.iter().map(table).collect()
        };
        let tables = build(&self.split)?;
        let mirrored = self.mirrored_split.as_ref().map_or_else(|| Ok(tables.clone()), build)?;
        let views = [
            View { mirror: Symmetry::default(), tables },
            View { mirror: self.mirror, tables: mirrored },
        ];
        Ok(Guide { views, first_only, all_shortest })
    }
}
