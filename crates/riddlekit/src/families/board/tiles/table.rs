//! A pattern database: the moves that one group's tiles need, from each layout and order.
//!
//! Each move of one of those tiles changes that distance by exactly one. So an entry is one bit,
//! the distance's twos bit, which tells a step nearer from a step further.

use std::sync::Arc;

use super::layouts::{Cells, Layouts};
use super::orders;
use crate::Limit;
use crate::base::budget::Meter;

/// The words of a table that belong to one layout.
pub fn row_words(tiles: usize) -> usize {
    orders::count(tiles).div_ceil(64)
}

/// Where a group's tiles stand.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub layout: u32,
    pub order: u16,
    pub distance: u16,
}

pub struct Table {
    /// The members of the group, in rising order.
    pub tiles: Vec<usize>,
    pub layouts: Arc<Layouts>,
    pub bits: Vec<u64>,
    goal: usize,
}

/// Whether an entry that is one move from `distance` is the nearer of the two.
#[inline(always)]
pub fn is_nearer(row_bits: u64, order: usize, distance: u16) -> bool {
    (row_bits >> (order % 64) ^ u64::from(distance.wrapping_sub(1) >> 1)) & 1 == 0
}

impl Table {
    /// Searches breadth first from the goal, with all the orders of a layout at once. It needs as
    /// much memory again as the table keeps.
    pub fn new(
        tiles: &[usize],
        home: usize,
        layouts: Arc<Layouts>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let words = row_words(tiles.len());
        let orders = &layouts.orders;
        let goal = layouts.find(tiles.iter().map(|&tile| 1 << tile).sum(), home);
        // Until an entry is done, its bit says whether it has been reached.
        let mut bits = vec![0_u64; layouts.count() * words];
        let mut done = vec![0_u64; bits.len()];
        bits[goal * words] = 1;
        // A move changes the colour of one cell, so no layout is in two layers in a row.
        let mut in_layer = vec![false; layouts.count()];
        let mut in_next = in_layer.clone();
        in_layer[goal] = true;
        let mut fresh = vec![0; words];
        let mut shifted = vec![0; words];
        let mut listed: Vec<u16> = Vec::new();
        let mut work = 0;
        for distance in 0.. {
            let cleared = if distance & 2 == 0 { u64::MAX } else { 0 };
            for layout in (0..in_layer.len()).filter(|&layout| in_layer[layout]) {
                let row = layout * words..(layout + 1) * words;
                listed.clear();
                for (index, (bits, done)) in
                    bits[row.clone()].iter_mut().zip(&mut done[row]).enumerate()
                {
                    let mut word = *bits & !*done;
                    fresh[index] = word;
                    *done |= word;
                    *bits &= !(word & cleared);
                    while word != 0 {
                        listed.push((64 * index) as u16 + word.trailing_zeros() as u16);
                        word &= word - 1;
                    }
                }
                work += 16 + words + listed.len();
                if work > 1 << 17 {
                    work = 0;
                    meter.check()?;
                }
                if listed.is_empty() {
                    continue;
                }
                for edge in layouts.moves(layout) {
                    let reached = if edge.shift() == 0 {
                        &fresh
                    } else {
                        shifted.fill(0);
                        let after = &orders.shifted[edge.shift() * orders.count..][..orders.count];
                        for &order in &listed {
                            let order = usize::from(after[usize::from(order)]);
                            shifted[order / 64] |= 1 << (order % 64);
                        }
                        &shifted
                    };
                    let row = edge.layout() * words..(edge.layout() + 1) * words;
                    for ((bits, done), reached) in
                        bits[row.clone()].iter_mut().zip(&done[row]).zip(reached)
                    {
                        *bits |= reached & !done;
                    }
                    in_next[edge.layout()] = true;
                }
            }
            if !in_next.contains(&true) {
                break;
            }
            std::mem::swap(&mut in_layer, &mut in_next);
            in_next.fill(false);
        }
        Ok(Self { tiles: tiles.to_vec(), layouts, bits, goal })
    }

    /// The entry for a position, given the cell of each tile.
    pub fn entry(&self, cell_of: &[usize], gap: usize) -> Entry {
        let cell = |member: &u8| cell_of[self.tiles[usize::from(*member)]];
        let mut members: Vec<u8> = (0..self.tiles.len() as u8).collect();
        members.sort_unstable_by_key(cell);
        let set: Cells = members.iter().map(|member| 1 << cell(member)).sum();
        let layout = self.layouts.find(set, gap);
        let order = orders::rank(&members);
        let is_odd = self.is_odd(members.iter().map(cell));
        Entry {
            layout: layout as u32,
            order,
            distance: self.distance(layout, order.into(), is_odd),
        }
    }

    /// Whether tiles in these cells are an odd number of moves from home.
    fn is_odd(&self, cells: impl Iterator<Item = usize>) -> bool {
        let colour = |cell| self.layouts.colour(cell);
        cells.chain(self.tiles.iter().copied()).map(colour).sum::<usize>() % 2 == 1
    }

    /// Counts the steps down to the goal.
    fn distance(&self, mut layout: usize, mut order: usize, is_odd: bool) -> u16 {
        let words = row_words(self.tiles.len());
        let word = |layout: usize, order: usize| self.bits[layout * words + order / 64];
        let orders = &self.layouts.orders;
        let last_bits = 2 * (word(layout, order) >> (order % 64) & 1) as u16 + u16::from(is_odd);
        let mut steps = 0;
        while (layout, order) != (self.goal, 0) {
            let distance = last_bits.wrapping_sub(steps);
            let mut next = self.layouts.moves(layout).map(|edge| {
                (edge.layout(), usize::from(orders.shifted[edge.shift() * orders.count + order]))
            });
            (layout, order) = next
                .find(|&(layout, order)| is_nearer(word(layout, order), order, distance))
                .expect("the position can be solved");
            steps += 1;
        }
        steps
    }
}
