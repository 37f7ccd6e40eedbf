//! The layouts of a group, and the moves between them.
//!
//! A layout is the set of cells that the group's tiles fill, with the region of the other cells in
//! which the gap is. Which tile is where is left to an order. All groups of one size share these.

use super::orders::{MOST_TILES, Orders};
use super::shape::{DIRECTIONS, Shape, opposite};
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::random::Random;

/// A set of cells.
pub type Cells = u128;

/// One bit is spare, for the carry in `next_set`.
pub const MOST_CELLS: usize = Cells::BITS as usize - 1;

/// A move's layout and its shift.
#[derive(Clone, Copy, PartialEq)]
pub struct Edge(u32);

impl Edge {
    /// The tile has no way into the gap's region in this direction.
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn layout(self) -> usize {
        (self.0 >> 6) as usize
    }

    #[inline(always)]
    pub fn shift(self) -> usize {
        (self.0 & 63) as usize
    }
}

pub struct Layouts {
    pub tiles: usize,
    pub orders: Orders,
    /// For each layout and each slot in turn, the move of that tile as the gap goes each way.
    pub edges: Vec<[Edge; 4]>,
    floor: Floor,
    /// The ways to choose so many cells, less one, from those below each cell.
    choices: Vec<[u32; MOST_TILES]>,
    /// The first layout of each set of cells.
    firsts: Vec<u32>,
}

impl Layouts {
    pub fn new(shape: Shape, tiles: usize, meter: &Meter) -> Result<Self, Limit> {
        let choices = |cell| std::array::from_fn(|slot| choose(cell, slot + 1) as u32);
        let mut layouts = Self {
            tiles,
            orders: Orders::new(tiles, shape.columns),
            edges: Vec::new(),
            floor: Floor::new(shape),
            choices: (0..shape.cells()).map(choices).collect(),
            firsts: Vec::new(),
        };
        let sets = std::iter::successors(Some((1 << tiles) - 1), |&set| Some(next_set(set)))
            .take(choose(shape.cells(), tiles) as usize);
        let mut regions = Vec::new();
        for (index, set) in sets.clone().enumerate() {
            check_sometimes(index, meter)?;
            layouts.firsts.push(regions.len() as u32);
            regions.extend(layouts.floor.regions(set));
        }
        layouts.firsts.push(regions.len() as u32);

        let neighbours = shape.neighbours();
        let mut edges = vec![[Edge::NONE; 4]; regions.len() * tiles];
        for (index, set) in sets.enumerate() {
            check_sometimes(index, meter)?;
            let find = |rank: usize, gap: usize| {
                let first = layouts.firsts[rank] as usize;
                first + regions[first..].iter().take_while(|&region| region >> gap & 1 == 0).count()
            };
            for (slot, from) in members(set).enumerate() {
                for direction in DIRECTIONS {
                    let to = neighbours[from][usize::from(opposite(direction))];
                    let Some(to) = to.filter(|to| set >> to & 1 == 0) else { continue };
                    let after = set ^ 1 << from ^ 1 << to;
                    let new_slot = (after & ((1 << to) - 1)).count_ones() as usize;
                    let shift = layouts.orders.shifts[slot][new_slot];
                    let target = find(layouts.rank(after), from) as u32;
                    edges[find(index, to) * tiles + slot][usize::from(direction)] =
                        Edge(target << 6 | u32::from(shift));
                }
            }
        }
        Ok(Self { edges, ..layouts })
    }

    /// About how many layouts there are, by a sample.
    pub fn estimate(shape: Shape, tiles: usize) -> f64 {
        const SAMPLE: usize = 200;
        let floor = Floor::new(shape);
        let mut random = Random::new(0);
        let regions = |_| {
            let mut set: Cells = 0;
            while (set.count_ones() as usize) < tiles {
                set |= 1 << random.below(shape.cells());
            }
            floor.regions(set).count()
        };
        let total: usize = (0..SAMPLE).map(regions).sum();
        choose(shape.cells(), tiles) as f64 * total as f64 / SAMPLE as f64
    }

    pub fn count(&self) -> usize {
        self.edges.len() / self.tiles
    }

    pub fn find(&self, set: Cells, gap: usize) -> usize {
        let earlier = self.floor.regions(set).take_while(|region| region >> gap & 1 == 0).count();
        self.firsts[self.rank(set)] as usize + earlier
    }

    /// A cell's colour on a chessboard, as 0 or 1.
    pub fn colour(&self, cell: usize) -> usize {
        (cell / self.floor.columns + cell % self.floor.columns) % 2
    }

    pub fn moves(&self, layout: usize) -> impl Iterator<Item = Edge> {
        let edges = self.edges[layout * self.tiles..][..self.tiles].as_flattened();
        edges.iter().copied().filter(|&edge| edge != Edge::NONE)
    }

    /// A set's place among those of its size, read as numbers.
    fn rank(&self, set: Cells) -> usize {
        members(set).enumerate().map(|(slot, cell)| self.choices[cell][slot] as usize).sum()
    }
}

fn check_sometimes(index: usize, meter: &Meter) -> Result<(), Limit> {
    if index % 4096 == 4095 { meter.check() } else { Ok(()) }
}

fn choose(all: usize, some: usize) -> u64 {
    (0..some).fold(1, |ways, taken| ways * all.saturating_sub(taken) as u64 / (taken as u64 + 1))
}

/// The next larger number with as many bits set.
fn next_set(set: Cells) -> Cells {
    let carried = set + (1 << set.trailing_zeros());
    carried | (set ^ carried) >> 2 >> set.trailing_zeros()
}

fn members(mut set: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// The board as sets of cells.
struct Floor {
    columns: usize,
    all: Cells,
    /// The cells that have a neighbour on their left.
    inner: Cells,
}

impl Floor {
    fn new(shape: Shape) -> Self {
        let inner = (0..shape.cells()).filter(|cell| cell % shape.columns > 0);
        Self {
            columns: shape.columns,
            all: (1 << shape.cells()) - 1,
            inner: inner.map(|cell| 1 << cell).sum(),
        }
    }

    /// The connected components of the cells that are not filled.
    fn regions(&self, filled: Cells) -> impl Iterator<Item = Cells> {
        let mut free = self.all & !filled;
        std::iter::from_fn(move || {
            let mut region = (free != 0).then(|| free & free.wrapping_neg())?;
            loop {
                let sideways = region << 1 & self.inner | (region & self.inner) >> 1;
                let grown =
                    region | free & (sideways | region << self.columns | region >> self.columns);
                if grown == region {
                    free ^= region;
                    return Some(region);
                }
                region = grown;
            }
        })
    }
}
