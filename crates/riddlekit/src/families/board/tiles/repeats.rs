//! An automaton that refuses runs of moves for which an earlier run does the same.
//!
//! One run is earlier than another if it is shorter, or as long and first in the order of
//! solutions. It must also keep within the same rows and columns, so that it is legal wherever the
//! other is. The first shortest solution then holds no run that is refused.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::shape::{DIRECTIONS, Direction, Shape};
use crate::Limit;
use crate::base::budget::Meter;

/// About what one run costs while the automaton is built.
pub const RUN_BYTES: usize = 400;

/// Which solutions must get through.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    First,
    AllShortest,
}

/// For each state, the next one in each direction. The first state is 0.
pub struct Repeats(pub Vec<[u32; 4]>);

pub const REFUSED: u32 = u32::MAX;

/// A row and a column, counted from where the gap started.
type Place = [i8; 2];

/// What a run does, on a board with no edges.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Effect {
    gap: Place,
    /// Each tile that has moved, as where it is and where it was, in order.
    moved: SmallVec<[(Place, Place); 14]>,
}

impl Effect {
    fn after(&self, direction: Direction) -> Self {
        let [down, right] = [[-1, 0], [0, -1], [0, 1], [1, 0]][usize::from(direction)];
        let gap = [self.gap[0] + down, self.gap[1] + right];
        let mut moved = self.moved.clone();
        let index = moved.iter().position(|&(place, _)| place == gap);
        let origin = index.map_or(gap, |index| moved.remove(index).1);
        if origin != self.gap {
            moved.insert(moved.partition_point(|&(place, _)| place < self.gap), (self.gap, origin));
        }
        Self { gap, moved }
    }
}

/// The least and the greatest row and column that the gap visits.
#[derive(Clone, Copy, Default)]
struct Extent([Place; 2]);

impl Extent {
    fn with(self, place: Place) -> Self {
        let [low, high] = self.0;
        Self([
            [0, 1].map(|axis| low[axis].min(place[axis])),
            [0, 1].map(|axis| high[axis].max(place[axis])),
        ])
    }

    fn holds(self, other: Self) -> bool {
        self.with(other.0[0]).with(other.0[1]).0 == self.0
    }

    fn fits(self, shape: Shape) -> bool {
        let span = |axis: usize| usize::from(self.0[1][axis].abs_diff(self.0[0][axis]));
        span(0) < shape.rows && span(1) < shape.columns
    }
}

/// A run that is not refused.
#[derive(Clone, Copy, Default)]
struct Run {
    length: u8,
    extent: Extent,
    /// The runs without its last move, and without its first.
    parent: u32,
    tail: u32,
    children: [Option<u32>; 4],
    /// The last run before it that has the same effect.
    twin: Option<u32>,
    /// Whether it begins a run that is refused, so that the automaton must remember it.
    is_state: bool,
}

impl Repeats {
    /// Tries all runs up to a length, of which there are about `most_runs` or fewer.
    pub fn new(shape: Shape, keep: Keep, most_runs: usize, meter: &Meter) -> Result<Self, Limit> {
        let mut runs = vec![Run { is_state: true, ..Run::default() }];
        let mut last_with = FxHashMap::from_iter([(Effect::default(), 0_u32)]);
        let mut layer = vec![(0, Effect::default())];
        for length in 1..64 {
            if length > 2 && runs.len() + 3 * layer.len() > most_runs {
                break;
            }
            for (parent, before) in std::mem::take(&mut layer) {
                if parent % 4096 == 4095 {
                    meter.check()?;
                }
                for direction in DIRECTIONS {
                    let Run { extent, tail, .. } = runs[parent];
                    let tail = runs[tail as usize].children[usize::from(direction)];
                    let Some(tail) = (parent == 0).then_some(0).or(tail) else { continue };
                    let effect = before.after(direction);
                    let extent = extent.with(effect.gap);
                    if !extent.fits(shape) {
                        continue;
                    }
                    let twin = last_with.get(&effect).copied();
                    let run = |index: Option<u32>| index.map(|index| runs[index as usize]);
                    let is_refused =
                        std::iter::successors(run(twin), |twin| run(twin.twin)).any(|twin| {
                            extent.holds(twin.extent)
                                && (keep == Keep::First || twin.length < length)
                        });
                    if is_refused {
                        let mut index = parent;
                        while !std::mem::replace(&mut runs[index].is_state, true) {
                            index = runs[index].parent as usize;
                        }
                        continue;
                    }
                    let index = runs.len();
                    runs[parent].children[usize::from(direction)] = Some(index as u32);
                    runs.push(Run {
                        length,
                        extent,
                        parent: parent as u32,
                        tail,
                        twin,
                        ..Run::default()
                    });
                    last_with.insert(effect.clone(), index as u32);
                    layer.push((index, effect));
                }
            }
        }
        Ok(Self::linked(&runs, runs.len() - layer.len()))
    }

    /// A state stands for the longest ending of the moves so far that begins a refused run. Only the
    /// first `extended` runs were tried with a further move.
    fn linked(runs: &[Run], extended: usize) -> Self {
        let mut states = 0..;
        let state_of: Vec<Option<u32>> =
            runs.iter().map(|run| if run.is_state { states.next() } else { None }).collect();
        let mut next: Vec<[u32; 4]> = Vec::with_capacity(runs.len());
        for (index, run) in runs.iter().enumerate() {
            let shorter = next.get(run.tail as usize).copied().unwrap_or_default();
            next.push(std::array::from_fn(|direction| match run.children[direction] {
                Some(child) => state_of[child as usize].unwrap_or(shorter[direction]),
                None if index < extended => REFUSED,
                None => shorter[direction],
            }));
        }
        Self(next.iter().zip(runs).filter(|(_, run)| run.is_state).map(|(next, _)| *next).collect())
    }
}
