//! The depth-first search inside IDA*: every way that could reach the goal within a bound, in order.
//!
//! It takes positions a batch at a time, and makes each look-up for the whole batch in turn. The
//! processor then waits for many reads of memory at once, and has almost no branches to guess.

use std::ops::Range;

use super::Tiles;
use super::layouts::Edge;
use super::orders::MOST_TILES;
use super::plan::{Guide, View};
use super::repeats::{Keep, REFUSED};
use super::shape::{DIRECTIONS, Direction};
use super::table::{self, Entry, Table};
use crate::Limit;
use crate::base::cpu::prefetch;

/// A walk reports to its visitor each time that it has visited this many positions.
const STRETCH: u64 = 1 << 14;

/// The positions of a batch take about this much memory.
const BATCH_BYTES: usize = 12_000;

const NO_CELL: u8 = u8::MAX;

/// Why a walk ended early.
#[derive(Clone, Copy)]
pub enum Stop {
    /// No more solutions are wanted from it.
    Enough,
    /// Better tables are to be had.
    Outgrown,
    Limit(Limit),
}

pub trait Visitor {
    /// Takes the moves of a way that has come to the walk's horizon.
    fn arrive(&mut self, moves: &[Direction]) -> Result<(), Stop>;

    /// Learns that so many more positions were visited.
    fn pause(&mut self, positions: u64) -> Result<(), Stop>;
}

/// What a move of one tile needs from its table, close at hand.
#[derive(Clone, Copy, Default)]
struct Lookup<'a> {
    edges: &'a [[Edge; 4]],
    slots: &'a [[u8; MOST_TILES]],
    shifted: &'a [u16],
    bits: &'a [u64],
    tiles: usize,
    orders: usize,
    row_words: usize,
    member: usize,
    /// The place of its group's entry among those of a position.
    entry: usize,
}

impl<'a> Lookup<'a> {
    fn new(table: &'a Table, member: usize, entry: usize) -> Self {
        let orders = &table.layouts.orders;
        Self {
            edges: &table.layouts.edges,
            slots: &orders.slots,
            shifted: &orders.shifted,
            bits: &table.bits,
            tiles: table.tiles.len(),
            orders: orders.count,
            row_words: table::row_words(table.tiles.len()),
            member,
            entry,
        }
    }

    #[inline(always)]
    fn edges(&self, entry: Entry) -> &'a [Edge; 4] {
        let slot = self.slots[usize::from(entry.order)][self.member % MOST_TILES];
        &self.edges[entry.layout as usize * self.tiles + usize::from(slot)]
    }

    /// The group's entry after the tile has moved, with the distance as it was.
    #[inline(always)]
    fn moved(&self, entry: Entry, direction: Direction) -> Entry {
        let edge = self.edges(entry)[usize::from(direction) % 4];
        let order = self.shifted[edge.shift() * self.orders + usize::from(entry.order)];
        Entry { layout: edge.layout() as u32, order, ..entry }
    }

    #[inline(always)]
    fn word(&self, entry: Entry) -> &'a u64 {
        &self.bits[entry.layout as usize * self.row_words + usize::from(entry.order) / 64]
    }
}

/// All that the walks from one start share.
pub struct Course<'a> {
    /// For each view, the look-up of each tile, and what becomes of each direction.
    lookups: [Vec<Lookup<'a>>; 2],
    directions: [[Direction; 4]; 2],
    neighbours: Vec<[u8; 4]>,
    repeats: &'a [[u32; 4]],
    /// The start: its gap, its tiles, and the entry of each group of each view.
    gap: u8,
    cells: Vec<u8>,
    entries: Vec<Entry>,
    /// For each view, the sum of its tables at the start.
    sums: [usize; 2],
}

impl<'a> Course<'a> {
    pub fn new(tiles: &Tiles, guide: &'a Guide, keep: Keep) -> Self {
        let shape = tiles.shape;
        let narrow = |cell: Option<usize>| cell.map_or(NO_CELL, |cell| cell as u8);
        let directions = |view: &View| DIRECTIONS.map(|direction| view.mirror.direction(direction));
        let mut course = Self {
            lookups: [0, 1].map(|_| vec![Lookup::default(); shape.cells()]),
            directions: guide.views.each_ref().map(directions),
            neighbours: shape.neighbours().into_iter().map(|around| around.map(narrow)).collect(),
            repeats: &guide.repeats(keep).0,
            gap: tiles.find(tiles.home) as u8,
            cells: tiles.cells.iter().map(|&tile| tile as u8).collect(),
            entries: Vec::new(),
            sums: [0; 2],
        };
        for (side, view) in guide.views.iter().enumerate() {
            let mut cell_of = vec![0; shape.cells()];
            let mut unmirrored = vec![0; shape.cells()];
            for (cell, &tile) in tiles.cells.iter().enumerate() {
                cell_of[view.mirror.cell(shape, tile)] = view.mirror.cell(shape, cell);
                unmirrored[view.mirror.cell(shape, tile)] = tile;
            }
            for table in view.tables.iter() {
                for (member, &tile) in table.tiles.iter().enumerate() {
                    course.lookups[side][unmirrored[tile]] =
                        Lookup::new(table, member, course.entries.len());
                }
                let entry = table.entry(&cell_of, view.mirror.cell(shape, course.gap.into()));
                course.entries.push(entry);
                course.sums[side] += usize::from(entry.distance);
            }
        }
        course
    }

    /// No solution is shorter, and every solution is longer by an even number.
    pub fn estimate(&self) -> usize {
        self.sums[0].max(self.sums[1])
    }

    /// Visits each way of `horizon` moves that begins with `opening` and could be finished within
    /// `bound`, which is at least the estimate. With the horizon at the bound, those are solutions.
    pub fn walk(
        &self,
        opening: &[Direction],
        horizon: usize,
        bound: usize,
        visitor: &mut dyn Visitor,
    ) -> Result<(), Stop> {
        let slack = self.sums.map(|sum| ((bound - sum) / 2) as i16);
        let mut walk = Walk {
            course: self,
            opening,
            horizon,
            batch: BATCH_BYTES
                / (size_of::<Step>() + self.cells.len() + size_of_val(&*self.entries)),
            steps: vec![Step { gap: self.gap, slack, ..Step::default() }],
            cells: self.cells.clone(),
            entries: self.entries.clone(),
            tried: Vec::new(),
            positions: 0,
            visitor,
        };
        let ended = walk.descend(0, 0);
        let paused = walk.visitor.pause(walk.positions);
        ended.and(paused)
    }
}

/// A move, and what is known of the position after it.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The position before it, by its place on the stack.
    parent: u32,
    repeats: u32,
    direction: Direction,
    tile: u8,
    gap: u8,
    /// For each view, how many more moves may lead away from the goal.
    slack: [i16; 2],
    /// For each view, the entry of the tile's group.
    entries: [Entry; 2],
}

struct Walk<'a> {
    course: &'a Course<'a>,
    opening: &'a [Direction],
    horizon: usize,
    batch: usize,
    /// A stack of positions, depth after depth: the step to each, its tiles and its entries.
    steps: Vec<Step>,
    cells: Vec<u8>,
    entries: Vec<Entry>,
    /// Room for the moves from a batch.
    tried: Vec<Step>,
    /// Those visited since the last pause.
    positions: u64,
    visitor: &'a mut dyn Visitor,
}

impl Walk<'_> {
    /// Goes on from the positions at the top of the stack, from `first` up, and takes them off.
    fn descend(&mut self, first: usize, depth: usize) -> Result<(), Stop> {
        let end = self.steps.len();
        if depth == self.horizon {
            (first..end).try_for_each(|position| self.visitor.arrive(&self.moves(position)))?;
        } else {
            for start in (first..end).step_by(self.batch) {
                self.expand(start..end.min(start + self.batch), self.opening.get(depth).copied());
                if self.positions >= STRETCH {
                    self.visitor.pause(std::mem::take(&mut self.positions))?;
                }
                self.descend(end, depth + 1)?;
            }
        }
        self.steps.truncate(first);
        self.cells.truncate(first * self.course.cells.len());
        self.entries.truncate(first * self.course.entries.len());
        Ok(())
    }

    fn moves(&self, mut position: usize) -> Vec<Direction> {
        let mut moves = vec![0; self.horizon];
        for direction in moves.iter_mut().rev() {
            *direction = self.steps[position].direction;
            position = self.steps[position].parent as usize;
        }
        moves
    }

    /// Pushes the positions that follow a batch and are within the bound.
    fn expand(&mut self, batch: Range<usize>, only: Option<Direction>) {
        let mut count = self.list_moves(batch, only);
        self.positions += count as u64;
        count = self.sift::<0>(count);
        count = self.sift::<1>(count);
        let Course { lookups, cells, entries, .. } = self.course;
        for step in &self.tried[..count] {
            let parent = step.parent as usize;
            let new_cells = push_copy(&mut self.cells, parent, cells.len());
            new_cells[usize::from(self.steps[parent].gap)] = step.tile;
            let new_entries = push_copy(&mut self.entries, parent, entries.len());
            for (lookups, entry) in lookups.iter().zip(step.entries) {
                new_entries[lookups[usize::from(step.tile)].entry] = entry;
            }
        }
        self.steps.extend_from_slice(&self.tried[..count]);
    }

    /// Lists the legal moves that are no repeats in `tried`, and gives their number.
    fn list_moves(&mut self, batch: Range<usize>, only: Option<Direction>) -> usize {
        let Course { neighbours, repeats, .. } = self.course;
        self.tried.resize(self.tried.len().max(4 * batch.len()), Step::default());
        let is_allowed = DIRECTIONS.map(|direction| only.is_none_or(|only| only == direction));
        let tried = &mut self.tried[..];
        let mut count = 0;
        for (parent, before) in batch.clone().zip(&self.steps[batch]) {
            let gaps = neighbours[usize::from(before.gap)];
            let repeats = repeats[before.repeats as usize];
            for direction in 0..4 {
                let step = &mut tried[count];
                step.parent = parent as u32;
                step.repeats = repeats[direction];
                step.direction = direction as Direction;
                step.gap = gaps[direction];
                step.slack = before.slack;
                let is_legal = (gaps[direction] != NO_CELL) & is_allowed[direction];
                count += usize::from(is_legal & (repeats[direction] != REFUSED));
            }
        }
        count
    }

    /// Keeps those of the moves that one view puts within the bound, and gives their number.
    fn sift<const SIDE: usize>(&mut self, count: usize) -> usize {
        let course = self.course;
        let lookups = &course.lookups[SIDE][..];
        let tried = &mut self.tried[..count];
        for step in tried.iter_mut() {
            let parent = step.parent as usize;
            if SIDE == 0 {
                step.tile = self.cells[parent * course.cells.len() + usize::from(step.gap)];
            }
            let lookup = &lookups[usize::from(step.tile)];
            let before = self.entries[parent * course.entries.len() + lookup.entry];
            prefetch(lookup.edges(before));
            step.entries[SIDE] = before;
        }
        for step in tried.iter_mut() {
            let lookup = &lookups[usize::from(step.tile)];
            let direction = course.directions[SIDE][usize::from(step.direction) % 4];
            step.entries[SIDE] = lookup.moved(step.entries[SIDE], direction);
            prefetch(lookup.word(step.entries[SIDE]));
        }
        let mut kept = 0;
        for index in 0..count {
            let step = tried[index];
            let entry = step.entries[SIDE];
            let word = *lookups[usize::from(step.tile)].word(entry);
            let is_further = !table::is_nearer(word, entry.order.into(), entry.distance);
            let slack = step.slack[SIDE] - i16::from(is_further);
            let place = &mut tried[kept];
            *place = step;
            place.entries[SIDE].distance = entry.distance + 2 * u16::from(is_further) - 1;
            place.slack[SIDE] = slack;
            kept += usize::from(slack >= 0);
        }
        kept
    }
}

/// Pushes a copy of one position's items, where each position has `width` of them.
#[inline(always)]
fn push_copy<T: Copy>(stack: &mut Vec<T>, position: usize, width: usize) -> &mut [T] {
    let end = stack.len();
    stack.extend_from_within(position * width..(position + 1) * width);
    &mut stack[end..]
}
