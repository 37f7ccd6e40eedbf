//! Breadth-first search of [`Lanes`], which passes over most moves that lead nowhere new.
//!
//! Positions are expanded in the order found, and moves in the order listed. So each position is
//! first reached by the first of its shortest ways. No such way makes a move right after a later
//! one whose path it does not meet, since the two could change places. A car therefore sleeps once
//! a later car has moved, until some move crosses its lane. This is the method of sleep sets.

use super::lanes::{Berths, Lanes, members};
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;

/// How many positions are expanded together.
const BATCH: usize = 128;

/// Room for a usual search is made at once, which is quicker than growing to it.
const LEAST_VISITS: usize = 1 << 15;
const LEAST_SLOTS: usize = 1 << 14;

/// The slides of a car are noted this many at a time, whether or not it has so many.
const RUN: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Visit<Set> {
    pub position: Set,
    taken: u64,
    open: [Set; 2],
    /// The berths whose slides back, and whose slides onward, could lead somewhere new.
    awake: [Set; 2],
    parent: u32,
    slide: u32,
}

pub struct Traffic<'a, Set> {
    lanes: &'a Lanes<Set>,
    meter: &'a Meter<'a>,
    /// The first `seen` are the positions so far, in the order found. The rest is room.
    visits: Vec<Visit<Set>>,
    seen: usize,
    /// Where each layer ends.
    ends: Vec<usize>,
    /// Open addressing, at most a third full. No position is the empty set, which marks a free slot.
    table: Vec<Set>,
    /// The moves to try, each as its parent and, in the low half, its slide.
    moves: Vec<u64>,
    claimed: usize,
}

impl<'a, Set: Berths> Traffic<'a, Set> {
    /// The positions are different.
    pub fn new(lanes: &'a Lanes<Set>, starts: &[Set], meter: &'a Meter<'a>) -> Self {
        let visit = |&position: &Set| {
            let taken = lanes.taken(position);
            let open = lanes.open(taken);
            Visit {
                position,
                taken,
                open,
                awake: open.map(|open| open & position),
                parent: 0,
                slide: 0,
            }
        };
        let mut visits = Vec::with_capacity(LEAST_VISITS);
        visits.extend(starts.iter().map(visit));
        Self {
            lanes,
            meter,
            seen: visits.len(),
            ends: vec![visits.len()],
            visits,
            table: Vec::new(),
            moves: Vec::new(),
            claimed: 0,
        }
    }

    /// The distance of the last whole layer.
    pub fn depth(&self) -> usize {
        self.ends.len() - 1
    }

    pub fn visits(&self) -> &[Visit<Set>] {
        &self.visits[..self.seen]
    }

    pub fn layer(&self, depth: usize) -> &[Visit<Set>] {
        &self.visits[depth.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[depth]]
    }

    /// The slides that led to a visit.
    pub fn way_to(&self, mut visit: usize) -> Vec<usize> {
        let mut slides = Vec::with_capacity(self.ends.len());
        while visit >= self.ends[0] {
            slides.push(self.visits[visit].slide as usize);
            visit = self.visits[visit].parent as usize;
        }
        slides.reverse();
        slides
    }

    /// Goes on to the first visit that meets a goal, given its position and the cells that it takes,
    /// or else through every position. Past `most` positions it ends with [`Limit::Size`].
    pub fn search(
        &mut self,
        most: usize,
        is_goal: impl Fn(Set, u64) -> bool,
    ) -> Result<Option<usize>, Limit> {
        let (mut expanded, mut tested) = (0, 0);
        loop {
            let is_goal = |visit: &Visit<Set>| is_goal(visit.position, visit.taken);
            if let Some(offset) = self.visits[tested..self.seen].iter().position(is_goal) {
                return Ok(Some(tested + offset));
            }
            tested = self.seen;
            if expanded == self.seen {
                return Ok(None);
            }
            if expanded == self.ends[self.depth()] {
                self.ends.push(self.seen);
            }
            if self.seen > most.min(u32::MAX as usize / 2) {
                return Err(Limit::Size);
            }
            self.meter.check()?;
            let end = self.ends[self.depth()].min(expanded + BATCH);
            let count = vectorised(
                #[inline(always)]
                || self.list_moves(expanded, end),
            );
            self.make_room(count)?;
            vectorised(
                #[inline(always)]
                || self.make_moves(count),
            );
            expanded = end;
        }
    }

    #[inline(always)]
    fn list_moves(&mut self, start: usize, end: usize) -> usize {
        let room = (end - start) * self.lanes.berths.len() + RUN;
        if self.moves.len() < room {
            self.moves.resize(room, 0);
        }
        let (moves, longest, mut count) = (&mut self.moves[..], self.lanes.longest, 0);
        for (parent, visit) in (start as u64..).zip(&self.visits[start..end]) {
            let [back, onward] = visit.awake;
            for id in members(back | onward) {
                let berth = &self.lanes.berths[id];
                let (behind, ahead) = (visit.taken & berth.behind, visit.taken & berth.ahead);
                // The free cells are those past the highest car behind, and short of the lowest ahead.
                let free_behind =
                    (berth.behind >> (u64::BITS - behind.leading_zeros())).count_ones();
                let free_ahead = (berth.ahead & ahead.wrapping_sub(1) & !ahead).count_ones();
                let backs = free_behind.min(longest) * u32::from(back.has(id));
                let slides = (backs + free_ahead.min(longest) * u32::from(onward.has(id))) as usize;
                let first = parent << 32 | u64::from(berth.onward - backs);
                let mut noted = 0;
                loop {
                    let run: [u64; RUN] =
                        std::array::from_fn(|offset| first + (noted + offset) as u64);
                    moves[count + noted..][..RUN].copy_from_slice(&run);
                    noted += RUN;
                    if noted >= slides {
                        break;
                    }
                }
                count += slides;
            }
        }
        count
    }

    /// Each result is written after the last visit, and kept if it is new. That takes no branch.
    #[inline(always)]
    fn make_moves(&mut self, count: usize) {
        let (visits, table, mut seen) = (&mut self.visits[..], &mut self.table[..], self.seen);
        for &noted in &self.moves[..count] {
            let (parent, slide) = ((noted >> 32) as u32, noted as u32);
            let (before, step) = (visits[parent as usize], &self.lanes.slides[slide as usize]);
            let position = before.position ^ step.berths;
            let open = [before.open[0] ^ step.opens[0], before.open[1] ^ step.opens[1]];
            let awake = |side: usize| {
                position & open[side] & (before.awake[side] & step.later | step.crossed[side])
            };
            visits[seen] = Visit {
                position,
                taken: before.taken ^ step.cells,
                open,
                awake: [awake(0), awake(1)],
                parent,
                slide,
            };
            seen += usize::from(insert(table, position));
        }
        self.seen = seen;
    }

    fn make_room(&mut self, moves: usize) -> Result<(), Limit> {
        let most = self.seen + moves;
        let slots = if 3 * most > self.table.len() {
            (6 * most).next_power_of_two().max(LEAST_SLOTS)
        } else {
            self.table.len()
        };
        let bytes = 2 * most * size_of::<Visit<Set>>() + slots * size_of::<Set>();
        self.meter.claim(bytes.saturating_sub(self.claimed))?;
        self.claimed = self.claimed.max(bytes);
        if self.visits.len() < most {
            self.visits.resize(most, Visit::default());
        }
        if slots > self.table.len() {
            self.table.clear();
            self.table.resize(slots, Set::default());
            self.visits[..self.seen]
                .iter()
                .for_each(|visit| _ = insert(&mut self.table, visit.position));
        }
        Ok(())
    }
}

impl<Set> Drop for Traffic<'_, Set> {
    fn drop(&mut self) {
        self.meter.release(self.claimed);
    }
}

/// Tells whether the position is new.
#[inline(always)]
fn insert<Set: Berths>(table: &mut [Set], position: Set) -> bool {
    let mut slot = (position.hash() >> (u64::BITS - table.len().ilog2())) as usize;
    loop {
        let held = table[slot];
        // One test serves for both ways to be done, as the processor cannot guess which it will be.
        let other = if held == position { Set::default() } else { held };
        if std::hint::black_box(other) == Set::default() {
            table[slot] = position;
            return held != position;
        }
        slot = (slot + 1) & (table.len() - 1);
    }
}
