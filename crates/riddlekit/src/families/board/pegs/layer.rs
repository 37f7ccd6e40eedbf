//! The positions after some number of jumps. Each stands for all its images, and has the sum of
//! their ways.

use std::sync::{Mutex, MutexGuard, PoisonError};

use dashu_int::UBig;

use super::game::Game;
use super::pagoda::{Pagodas, Weights};
use super::tally::{Entry, Tally, hash};
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;

const STAGE: &str = "counting";

/// A large layer is split into this many tables, which threads fill and empty one at a time.
const TABLES: usize = 256;

/// A layer of this many positions is large.
const LARGE: usize = 1 << 12;

/// How many entries wait for a table, so that their slots are fetched together.
const BATCH: usize = 512;

/// How many positions of a large layer are tried for new pagoda functions.
const SAMPLE: usize = 256;

/// How many positions are expanded between two looks at the budget.
const STRIDE: usize = 1 << 12;

pub struct Layer<'a> {
    meter: &'a Meter<'a>,
    tables: Vec<Tally>,
    /// The functions that rule out positions of later layers.
    pagodas: Pagodas<'a>,
    /// How many jumps have been made.
    pub depth: usize,
}

impl<'a> Layer<'a> {
    pub fn new(entries: &[Entry], pagodas: Pagodas<'a>, meter: &'a Meter) -> Result<Self, Limit> {
        let mut table = Tally::default();
        table.add(0, entries, meter)?;
        Ok(Self { meter, tables: vec![table], pagodas, depth: 0 })
    }

    pub fn len(&self) -> usize {
        self.tables.iter().map(Tally::len).sum()
    }

    pub fn ways(&self, pegs: u64) -> UBig {
        self.tables[table_of(pegs, self.tables.len())].ways(pegs)
    }

    /// Maps each table, on every thread if the layer is large.
    pub fn map<R: Send>(&self, work: impl Fn(&Tally) -> R + Sync) -> Result<Vec<R>, Limit> {
        let checked = |table: &Tally| self.meter.check().map(|()| work(table));
        self.meter.map(STAGE, self.tables.len() > 1, &self.tables, checked)
    }

    /// The layer after one more jump. This one is emptied on the way, to make room.
    pub fn next(&mut self, game: &Game) -> Result<Self, Limit> {
        let next = Builder::after(self);
        let tables: Vec<_> = self.tables.drain(..).map(Mutex::new).collect();
        self.meter.map(STAGE, tables.len() > 1, &tables, |table| {
            let table = std::mem::take(&mut *lock(table));
            next.expand(game, &table).map(|()| self.meter.release(table.bytes()))
        })?;
        Ok(next.finish())
    }

    /// The layer after one more jump, with this one kept.
    pub fn next_beside(&self, game: &Game) -> Result<Self, Limit> {
        let next = Builder::after(self);
        let is_large = self.tables.len() > 1;
        self.meter.map(STAGE, is_large, &self.tables, |table| next.expand(game, table))?;
        Ok(next.finish())
    }
}

/// A layer that several threads fill.
struct Builder<'a> {
    meter: &'a Meter<'a>,
    tables: Vec<Mutex<Tally>>,
    pagodas: Pagodas<'a>,
    depth: usize,
}

impl<'a> Builder<'a> {
    fn after(layer: &Layer<'a>) -> Self {
        let count = if layer.len() < LARGE { 1 } else { TABLES };
        let tables = (0..count).map(|_| Mutex::default()).collect();
        let mut pagodas = layer.pagodas.clone();
        if count > 1 {
            let entries = layer.tables[0].digits().take(1).flatten();
            let mut sample: Vec<u64> = entries.map(|[pegs, _]| pegs).collect();
            sample.sort_unstable_by_key(|&pegs| hash(pegs));
            for &pegs in sample.iter().take(SAMPLE) {
                pagodas.learn(pegs, pagodas.targets());
            }
        }
        Self { meter: layer.meter, tables, pagodas, depth: layer.depth + 1 }
    }

    fn finish(self) -> Layer<'a> {
        let tables = self.tables.iter().map(|table| std::mem::take(&mut *lock(table))).collect();
        Layer { meter: self.meter, tables, pagodas: self.pagodas, depth: self.depth }
    }

    fn expand(&self, game: &Game, table: &Tally) -> Result<(), Limit> {
        table.digits().enumerate().try_for_each(|(place, entries)| {
            vectorised(
                #[inline(always)]
                || self.add_successors(game, place, entries),
            )
        })
    }

    #[inline(always)]
    fn add_successors(
        &self,
        game: &Game,
        place: usize,
        entries: impl Iterator<Item = Entry>,
    ) -> Result<(), Limit> {
        let mut batches: Vec<Vec<Entry>> =
            self.tables.iter().map(|_| Vec::with_capacity(BATCH)).collect();
        let (pagodas, mut after) = (&self.pagodas, Weights::default());
        for (done, [pegs, ways]) in entries.enumerate() {
            if done % STRIDE == 0 {
                self.meter.check()?;
            }
            let weights = pagodas.weigh(pegs);
            let targets = pagodas.in_reach(&weights, pagodas.targets());
            if targets == 0 {
                continue;
            }
            let images = game.symmetries.images(pegs);
            let mut legal = game.jumps.legal(pegs);
            while let Some(jump) = legal.pop_first() {
                pagodas.weigh_after(&weights, jump, &mut after);
                if pagodas.in_reach(&after, targets) == 0 {
                    continue;
                }
                let successor = images.flipped(&game.symmetries.of_jump[jump]).least();
                let index = table_of(successor, self.tables.len());
                let batch = &mut batches[index];
                batch.push([successor, ways]);
                if batch.len() == BATCH {
                    lock(&self.tables[index]).add(place, batch, self.meter)?;
                    batch.clear();
                }
            }
        }
        let mut batches = batches.iter().enumerate();
        batches
            .try_for_each(|(index, batch)| lock(&self.tables[index]).add(place, batch, self.meter))
    }
}

#[inline(always)]
fn table_of(pegs: u64, tables: usize) -> usize {
    (hash(pegs) >> 56) as usize & (tables - 1)
}

fn lock(table: &Mutex<Tally>) -> MutexGuard<'_, Tally> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}
