//! Unsolvable puzzles that look like solvable ones. Each is a solvable puzzle with one word changed,
//! and has the same lengths and as many different letters.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Generated;
use super::judge::{Judge, WORK_OF_A_SOLUTION};
use super::pool::{Entry, Pool};
use super::schedule::Sample;
use crate::base::budget::Meter;
use crate::base::patience::Patience;
use crate::base::random::Random;
use crate::base::stream::{Kind, Source};
use crate::{Budget, Limit};

/// A model is given up after this many changes that make no decoy.
const MOST_CHANGES: u64 = 64;

pub struct Decoys {
    pool: Arc<Pool>,
    /// The solvable puzzles to copy, in an order that is not the set's own.
    models: Sample,
    /// Models that have given a decoy. They take turns again once there are no new ones.
    used: VecDeque<Vec<usize>>,
    /// All unsolvable puzzles, for when no model gives more.
    rest: Sample,
    /// The entries that may be put in, by their [`shape`].
    spares: FxHashMap<(usize, u32), Vec<usize>>,
    random: Random,
    /// When it runs out, no more models are tried.
    patience: Patience,
}

/// A word's length, and how many different letters it has.
fn shape(entry: &Entry) -> (usize, u32) {
    (entry.length, entry.letters.count_ones())
}

impl Decoys {
    pub fn new(pool: Arc<Pool>, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut spares: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        let mut order: Vec<usize> = (0..pool.entries.len()).collect();
        random.shuffle(&mut order);
        for index in order {
            spares.entry(shape(&pool.entries[index])).or_default().push(index);
        }
        Self {
            models: Sample::new(pool.clone(), Kind::Solvable, random.seed()).ungraded(),
            used: VecDeque::new(),
            rest: Sample::new(pool.clone(), Kind::Unsolvable, random.seed()),
            pool,
            spares,
            random,
            patience: Patience::default(),
        }
    }

    fn decoy(&mut self, model: &[usize], budget: &Budget) -> Result<Option<Generated>, Limit> {
        let (pool, meter, inner) = (&*self.pool, Meter::new(budget), budget.silent());
        meter.check()?;
        let mut judge = Judge::new(pool, Kind::Unsolvable, &inner, &meter);
        let letters = |words: &[usize]| {
            words.iter().fold(0, |letters, &word| letters | pool.entries[word].letters).count_ones()
        };
        let mut places: Vec<usize> =
            (0..model.len()).filter(|&place| !pool.included.contains(&model[place])).collect();
        self.random.shuffle(&mut places);
        let mut changes_left = MOST_CHANGES * pool.options.selection.rarity();
        let wanted = letters(model);
        for place in places {
            let spares = &self.spares[&shape(&pool.entries[model[place]])];
            let (early, late) = spares.split_at(self.random.below(spares.len()));
            let mut words = model.to_vec();
            for &spare in late.iter().chain(early).filter(|spare| !model.contains(spare)) {
                words[place] = spare;
                if letters(&words) != wanted {
                    continue;
                }
                let last = words.len() - 1;
                if let Some(row) = judge.test(&mut words[..last].to_vec(), words[last])?
                    && self.rest.reserve(&row, budget)?
                {
                    return Ok(Some(row));
                }
                self.patience.spend(1, WORK_OF_A_SOLUTION);
                changes_left -= 1;
                if changes_left == 0 {
                    return Ok(None);
                }
            }
        }
        Ok(None)
    }
}

impl Source<Generated> for Decoys {
    fn next(&mut self, wanted: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        while !self.patience.has_run_out() {
            let fresh = self.models.next(wanted, budget)?.map(|row| row.entries);
            let Some(model) = fresh.or_else(|| self.used.pop_front()) else { break };
            self.patience.spend(1, WORK_OF_A_SOLUTION);
            if let Some(row) = self.decoy(&model, budget)? {
                let each = size_of::<Vec<usize>>() + size_of_val(&model[..]);
                Meter::new(budget).claim(2 * each * self.used.len())?;
                self.used.push_back(model);
                self.patience.renew();
                return Ok(Some(row));
            }
        }
        self.rest.next(wanted, budget)
    }

    fn is_exhaustive(&self) -> bool {
        self.rest.is_exhaustive()
    }

    fn vain_tries(&self) -> Option<u64> {
        self.rest.vain_tries()
    }

    fn advice(&self) -> Option<String> {
        self.rest.advice()
    }
}
