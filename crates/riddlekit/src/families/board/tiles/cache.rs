//! The tables that the process keeps, and when it builds larger ones.
//!
//! Tables are built once the searches on their board have done as much work as the building takes.
//! One thread builds while the others search on with what there is, so none ever waits for another.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::Shape;
use super::orders::MOST_TILES;
use super::plan::{Guide, MOST_BYTES, Plan};
use crate::Limit;
use crate::base::budget::Meter;

const MOST_SHELVES: usize = 64;

/// With less work than this, it is not worth looking for a better plan.
const LEAST_WORK: u64 = 30_000;

/// The one used last is at the end.
static SHELVES: Mutex<Vec<Arc<Shelf>>> = Mutex::new(Vec::new());

fn shelves() -> MutexGuard<'static, Vec<Arc<Shelf>>> {
    SHELVES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The tables for one shape of board and one home of the gap. They serve every such goal, whatever
/// its tiles are called. A level is a place on the ladder of plans.
pub struct Shelf {
    shape: Shape,
    home: usize,
    ladder: OnceLock<Vec<Plan>>,
    guides: [OnceLock<Guide>; MOST_TILES],
    /// The positions that searches have visited.
    work: AtomicU64,
    bytes: AtomicU64,
    is_building: AtomicBool,
}

impl Shelf {
    pub fn of(shape: Shape, home: usize) -> Arc<Self> {
        let mut shelves = shelves();
        let index = shelves.iter().position(|shelf| shelf.shape == shape && shelf.home == home);
        let shelf =
            index.map_or_else(|| Arc::new(Self::new(shape, home)), |index| shelves.remove(index));
        if shelves.len() == MOST_SHELVES {
            shelves.remove(0);
        }
        shelves.push(shelf.clone());
        shelf
    }

    pub fn new(shape: Shape, home: usize) -> Self {
        Self {
            shape,
            home,
            ladder: OnceLock::new(),
            guides: Default::default(),
            work: AtomicU64::new(0),
            bytes: AtomicU64::new(0),
            is_building: AtomicBool::new(false),
        }
    }

    pub fn add_work(&self, positions: u64) {
        self.work.fetch_add(positions, Relaxed);
    }

    /// The highest level within `room` bytes that is built, or is due to be built by the caller.
    pub fn best_level(&self, room: u64) -> usize {
        let work = self.work.load(Relaxed);
        if work < LEAST_WORK {
            return 0;
        }
        let is_ready = |(plan, guide): (&Plan, &OnceLock<Guide>)| match guide.get() {
            Some(_) => plan.bytes <= room,
            None => {
                plan.cost <= work
                    && plan.peak_bytes + self.bytes.load(Relaxed) <= room
                    && !self.is_building.load(Relaxed)
            }
        };
        self.ladder().iter().zip(&self.guides).rposition(is_ready).unwrap_or(0)
    }

    /// The best tables within `room` bytes, and their level. It builds them if they are due.
    pub fn best(&self, room: u64, meter: &Meter) -> Result<(usize, &Guide), Limit> {
        loop {
            let level = self.best_level(room);
            if level == 0 {
                return Ok((0, self.least(meter)?));
            }
            if let Some(guide) = self.guides[level].get() {
                return Ok((level, guide));
            }
            if !self.is_building.swap(true, Relaxed) {
                let built = self.build(level, room, meter);
                self.is_building.store(false, Relaxed);
                built?;
            }
        }
    }

    /// The tables of level 0, which take no time to build.
    pub fn least(&self, meter: &Meter) -> Result<&Guide, Limit> {
        let plan = || Plan::least(self.shape, self.home);
        let guide = match self.guides[0].get() {
            Some(guide) => guide,
            None => {
                let guide = plan().build(meter)?;
                self.guides[0].get_or_init(|| guide)
            }
        };
        Ok(guide)
    }

    fn ladder(&self) -> &[Plan] {
        self.ladder.get_or_init(|| Plan::ladder(self.shape, self.home))
    }

    fn build(&self, level: usize, room: u64, meter: &Meter) -> Result<(), Limit> {
        if self.guides[level].get().is_some() {
            return Ok(());
        }
        let plan = &self.ladder()[level];
        self.bytes.fetch_add(plan.peak_bytes, Relaxed);
        self.evict_others(room.min(MOST_BYTES));
        let built = plan.build(meter);
        self.bytes.fetch_sub(plan.peak_bytes, Relaxed);
        // After a stop, the work must be earned again, or every search that is given less time than
        // the building takes would spend all of it there.
        let guide = built.inspect_err(|_| self.work.store(plan.cost / 2, Relaxed))?;
        self.bytes.fetch_add(plan.bytes, Relaxed);
        self.guides[level].get_or_init(|| guide);
        Ok(())
    }

    /// Drops the shelves that were used longest ago, until all fit in `room` bytes.
    fn evict_others(&self, room: u64) {
        let mut shelves = shelves();
        let mut total: u64 = shelves.iter().map(|shelf| shelf.bytes.load(Relaxed)).sum();
        shelves.retain(|shelf| {
            let stays = total <= room || std::ptr::eq(&**shelf, self);
            if !stays {
                total = total.saturating_sub(shelf.bytes.load(Relaxed));
            }
            stays
        });
    }
}
