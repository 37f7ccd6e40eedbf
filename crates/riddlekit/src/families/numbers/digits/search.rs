//! One hand under one set of rules: its grammar, the tables built so far, and the work it may do.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::forward::{Table, Wanted};
use super::grammar::{Grammar, Phrase, PhraseId, Source};
use super::hand::Hand;
use super::rational::Rational;
use crate::base::budget::Meter;
use crate::numbers::Steps;
use crate::numbers::operation::{Binary, Unary};
use crate::{Budget, Limit};

/// Writing a numeral out takes about as long as this many steps of arithmetic.
pub const NUMERAL_WORK: u64 = 16;

/// A table that takes more steps than this is built only if the search cannot do without it.
const MOST_OPTIONAL_WORK: u64 = 16_000_000;

/// What a search is for, which settles what it keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Which values can be made, and some way to each.
    Values,
    /// Its tables also keep the simplest way to each value.
    Simplest,
    /// As `Simplest`, where the simplest way is the one with the fewest steps.
    Shortest,
    /// It tells `a + b` from `b + a`.
    Trees,
}

impl Purpose {
    pub fn keeps_costs(self) -> bool {
        matches!(self, Self::Simplest | Self::Shortest)
    }
}

pub struct Search<'a, V: Rational> {
    pub hand: Hand,
    pub grammar: Grammar,
    pub purpose: Purpose,
    pub meter: Meter<'a>,
    slots: Vec<Slot<V>>,
    /// The steps that it may still take. With such a limit it searches backwards on one thread, so
    /// that it always ends at the same place.
    allowance: Option<AtomicU64>,
}

struct Slot<V: Rational> {
    step_ceiling: V::Height,
    value_ceiling: V::Height,
    table: OnceLock<Table<V>>,
    /// It is held while the table is built.
    builder: Mutex<()>,
    /// The steps that searching backwards has taken for want of the table.
    spent: AtomicU64,
    lacks_room: AtomicBool,
}

impl<'a, V: Rational> Search<'a, V> {
    pub fn new(hand: Hand, purpose: Purpose, budget: &'a Budget) -> Result<Self, Limit> {
        let meter = Meter::new(budget);
        let grammar = Grammar::new(&hand, purpose == Purpose::Trees, &meter)?;
        let slot = |phrase: &Phrase| Slot {
            step_ceiling: V::height_from(&hand.step_ceiling(&phrase.part)),
            value_ceiling: V::height_from(&hand.value_ceiling(&phrase.part)),
            table: OnceLock::new(),
            builder: Mutex::new(()),
            spent: AtomicU64::new(0),
            lacks_room: AtomicBool::new(false),
        };
        let slots = grammar.phrases.iter().map(slot).collect();
        Ok(Self { hand, grammar, purpose, meter, slots, allowance: None })
    }

    pub fn phrase(&self, id: PhraseId) -> &Phrase {
        &self.grammar.phrases[id]
    }

    /// No value of a phrase is higher.
    #[inline(always)]
    pub fn ceiling(&self, id: PhraseId) -> &V::Height {
        &self.slots[id].value_ceiling
    }

    /// Whether a step of a phrase may give a value.
    #[inline(always)]
    pub fn allows(&self, id: PhraseId, result: &V) -> bool {
        let steps = self.hand.rules.steps;
        let is_of_the_kind =
            steps == Steps::Rational || result.is_integer() && result.sign() >= steps.least_sign();
        is_of_the_kind && result.is_within(&self.slots[id].step_ceiling)
    }

    /// The result of a step of a phrase, if the rules allow it.
    #[inline(always)]
    pub fn binary(&self, id: PhraseId, left: &V, op: Binary, right: &V) -> Option<V> {
        V::binary(op, left, right, &self.slots[id].step_ceiling)
            .filter(|result| self.allows(id, result))
    }

    /// The same for one operand. A step that changes nothing, such as `2!`, is never taken.
    #[inline(always)]
    pub fn unary(&self, id: PhraseId, op: Unary, operand: &V) -> Option<V> {
        V::unary(op, operand, &self.slots[id].step_ceiling)
            .filter(|result| result != operand && self.allows(id, result))
    }

    /// Limits the steps from now on. Past the limit a search ends with [`Limit::Size`].
    pub fn allow(&mut self, steps: Option<u64>) {
        self.allowance = steps.map(AtomicU64::new);
    }

    pub fn may_use_threads(&self) -> bool {
        self.allowance.is_none() && rayon::current_num_threads() > 1
    }

    /// Fails if the allowance is too small for so many steps.
    pub fn afford(&self, steps: u64) -> Result<(), Limit> {
        let is_short = self.allowance.as_ref().is_some_and(|left| left.load(Relaxed) < steps);
        if is_short { Err(Limit::Size) } else { Ok(()) }
    }

    /// Counts steps that are about to be taken.
    pub fn spend(&self, steps: u64) -> Result<(), Limit> {
        self.afford(steps)?;
        if let Some(left) = &self.allowance {
            left.fetch_sub(steps, Relaxed);
        }
        self.meter.check()
    }

    /// The same, for steps that a table of the phrase would have saved.
    pub fn spend_on(&self, id: PhraseId, steps: u64) -> Result<(), Limit> {
        self.slots[id].spent.fetch_add(steps, Relaxed);
        self.spend(steps)
    }

    #[inline(always)]
    pub fn built(&self, id: PhraseId) -> Option<&Table<V>> {
        self.slots[id].table.get()
    }

    /// The table of a phrase, built now if need be.
    pub fn table(&self, id: PhraseId) -> Result<&Table<V>, Limit> {
        self.table_by(id, false)
    }

    pub fn table_by(&self, id: PhraseId, uses_threads: bool) -> Result<&Table<V>, Limit> {
        if let Some(table) = self.built(id) {
            return Ok(table);
        }
        self.build_operands(id, uses_threads)?;
        let _builder = self.slots[id].builder.lock();
        self.build_once(id, uses_threads)
    }

    /// `uses_threads` must be off in work that is itself spread over them: a thread that waits for
    /// its helpers could take up a task that waits for the table that it is building.
    pub fn build_operands(&self, id: PhraseId, uses_threads: bool) -> Result<(), Limit> {
        let mut operands = self.phrase(id).sources.iter().flat_map(Source::operands);
        operands.try_for_each(|operand| self.table_by(operand, uses_threads).map(drop))
    }

    /// Lets a table with only some of a phrase's values stand for the whole. The search is then fit
    /// only for the question that those were picked for.
    pub fn adopt(&mut self, id: PhraseId, table: Table<V>) {
        self.slots[id].table = table.into();
    }

    fn build_once(&self, id: PhraseId, uses_threads: bool) -> Result<&Table<V>, Limit> {
        if let Some(table) = self.built(id) {
            return Ok(table);
        }
        let table = self.build(id, &Wanted::All, uses_threads)?;
        Ok(self.slots[id].table.get_or_init(|| table))
    }

    /// The steps that building a table takes, if its operands have theirs.
    pub fn work(&self, id: PhraseId) -> Option<u64> {
        let len = |operand| self.built(operand).map(|table| table.len() as u64);
        let work = |source: &Source| match source {
            Source::Numerals => {
                Some((self.hand.numeral_count(&self.phrase(id).part) * NUMERAL_WORK as f64) as u64)
            }
            Source::Single(_, operand) => len(*operand),
            Source::Pair(pair) => {
                Some((len(pair.large)? * pair.moves.len() as u64).saturating_mul(len(pair.small)?))
            }
        };
        self.phrase(id)
            .sources
            .iter()
            .try_fold(0u64, |sum, source| Some(sum.saturating_add(work(source)?)))
    }

    /// The table of a phrase, once searching without it has cost as much as building it does. So a
    /// search never does much more than twice the work that the best choice of tables would take.
    pub fn table_if_it_pays(&self, id: PhraseId) -> Result<Option<&Table<V>>, Limit> {
        let slot = &self.slots[id];
        let pays = self
            .work(id)
            .is_some_and(|work| work <= slot.spent.load(Relaxed).min(MOST_OPTIONAL_WORK));
        if !pays || slot.lacks_room.load(Relaxed) {
            return Ok(None);
        }
        // While another thread builds it, this one goes on without.
        let Ok(_builder) = slot.builder.try_lock() else { return Ok(None) };
        match self.build_once(id, false) {
            Err(Limit::Memory) => {
                slot.lacks_room.store(true, Relaxed);
                Ok(None)
            }
            built => built.map(Some),
        }
    }
}
