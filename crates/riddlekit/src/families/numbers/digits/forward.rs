//! Working forwards: every value of a phrase, from the values of its operands.

use std::ops::Range;

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::cost::Cost;
use super::estimate::Estimate;
use super::grammar::{Move, Pair, PhraseId, Source};
use super::rational::Rational;
use super::search::{NUMERAL_WORK, Search};
use crate::numbers::Steps;
use crate::numbers::expression::{Tree, applied, combined};
use crate::numbers::operation::{Binary, Unary};
use crate::{Limit, Number};

/// About how many steps one thread takes at a time.
const BLOCK_WORK: usize = 1 << 13;

/// What an index of values takes for each, with the room that it keeps for growing.
const INDEX_BYTES: usize = 40;

/// The values of a phrase, in the order in which [`Search::each_value`] first gives them.
pub struct Table<V> {
    pub values: IndexSet<V, FxBuildHasher>,
    /// If the search keeps costs, the simplest way to each value.
    origins: Vec<(Cost, Origin)>,
    numerals: Vec<Tree>,
    claimed: usize,
}

/// A last step, with the places of its operands in their tables.
#[derive(Clone, Copy)]
enum Origin {
    Numeral(u32),
    Single { source: u32, operand: u32 },
    Pair { source: u32, made_by: u8, small: u32, large: u32 },
    Loop(Unary, u32),
}

impl<V> Table<V> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn cost(&self, place: usize) -> Cost {
        self.origins[place].0
    }
}

/// Which values a table keeps, beside those that the phrase's loops make of them.
pub enum Wanted<'a, V> {
    All,
    /// Some of the integers.
    Integers(&'a (dyn Fn(&V) -> bool + Sync)),
    /// Those that could give an integer in one of these steps, each with its other operand.
    TowardsIntegers(&'a [(Move, Estimate)]),
}

impl<V: Rational> Wanted<'_, V> {
    #[inline(always)]
    fn has(&self, value: &V) -> bool {
        match self {
            Self::All => true,
            Self::Integers(is_wanted) => is_wanted(value),
            Self::TowardsIntegers(steps) => could_lead_to_integer(steps, Estimate::of(value)),
        }
    }
}

#[inline(always)]
fn could_lead_to_integer(steps: &[(Move, Estimate)], large: Estimate) -> bool {
    let could = |&(step, small): &(Move, _)| {
        Estimate::could_give_integer(step.op, step.in_order(small, large))
    };
    steps.iter().fold(false, |any, step| any | could(step))
}

/// It is shown values, and says whether it has seen enough.
pub type Visit<'a, V> = &'a mut dyn FnMut(&V) -> Result<bool, Limit>;

impl<V: Rational> Search<'_, V> {
    /// Shows every value of a phrase, some of them more than once, and builds no table of it.
    pub fn each_value(&self, id: PhraseId, visit: Visit<V>) -> Result<bool, Limit> {
        if let Some(table) = self.built(id) {
            self.spend(table.len() as u64 / 8)?;
            return any(&table.values, visit);
        }
        any(&self.phrase(id).sources, |source| match source {
            Source::Numerals => self.hand.each_numeral(&self.phrase(id).part, &mut |_, value| {
                self.spend_on(id, NUMERAL_WORK)?;
                self.with_loops(id, &numeral_value(&value), None, visit)
            }),
            Source::Single(op, operand) => self.each_value(*operand, &mut |value| {
                any(self.single(id, *op, value), |value| self.with_loops(id, &value, None, visit))
            }),
            Source::Pair(pair) => {
                let small = self.table(pair.small)?;
                self.each_value(pair.large, &mut |large| {
                    self.spend_on(id, (small.len() * pair.moves.len()) as u64)?;
                    any(&small.values, |small| {
                        any(&pair.moves, |made_by| {
                            let (left, right) = made_by.in_order(small, large);
                            any(self.binary(id, left, made_by.op, right), |value| {
                                self.with_loops(id, &value, None, visit)
                            })
                        })
                    })
                })
            }
        })
    }

    fn single(&self, id: PhraseId, op: Option<Unary>, operand: &V) -> Option<V> {
        op.map_or_else(|| Some(operand.clone()), |op| self.unary(id, op, operand))
    }

    /// Shows a value, and all that the phrase's loops make of it. Only a second negation could come
    /// back to a value, since no factorial above 1 is a square.
    fn with_loops(
        &self,
        id: PhraseId,
        value: &V,
        last: Option<Unary>,
        visit: Visit<V>,
    ) -> Result<bool, Limit> {
        let loops =
            self.phrase(id).loops.iter().filter(|&&op| op != Unary::Negate || last != Some(op));
        Ok(visit(value)?
            || any(loops, |&op| {
                any(self.unary(id, op, value), |next| self.with_loops(id, &next, Some(op), visit))
            })?)
    }

    /// Builds a table from those of the phrase's operands.
    pub fn build(
        &self,
        id: PhraseId,
        wanted: &Wanted<V>,
        uses_threads: bool,
    ) -> Result<Table<V>, Limit> {
        self.spend(self.work(id).expect("its operands have tables"))?;
        let mut table = Table {
            values: IndexSet::default(),
            origins: Vec::new(),
            numerals: Vec::new(),
            claimed: 0,
        };
        let mut sources = 0..self.phrase(id).sources.len() as u32;
        match sources
            .try_for_each(|source| self.add_source(&mut table, id, source, wanted, uses_threads))
        {
            Ok(()) => Ok(table),
            Err(limit) => {
                self.discard(table);
                Err(limit)
            }
        }
    }

    pub fn discard(&self, table: Table<V>) {
        self.meter.release(table.claimed);
    }

    fn add_source(
        &self,
        table: &mut Table<V>,
        id: PhraseId,
        source: u32,
        wanted: &Wanted<V>,
        uses_threads: bool,
    ) -> Result<(), Limit> {
        let phrase = self.phrase(id);
        match &phrase.sources[source as usize] {
            Source::Numerals => {
                self.hand.each_numeral(&phrase.part, &mut |tree, value| {
                    let value = numeral_value(&value);
                    if self.is_kept(id, &value, wanted) {
                        let origin = Origin::Numeral(table.numerals.len() as u32);
                        table.numerals.extend(self.purpose.keeps_costs().then_some(tree));
                        self.add(table, id, value, origin)?;
                    }
                    self.meter.check().map(|()| false)
                })?;
            }
            Source::Single(op, operand) => {
                for (operand, value) in (0..).zip(&self.table(*operand)?.values) {
                    if let Some(value) =
                        self.single(id, *op, value).filter(|value| self.is_kept(id, value, wanted))
                    {
                        self.add(table, id, value, Origin::Single { source, operand })?;
                    }
                    self.meter.check()?;
                }
            }
            Source::Pair(pair) => {
                let (small, large) = (self.table(pair.small)?, self.table(pair.large)?);
                let rows = (BLOCK_WORK / (small.len() * pair.moves.len()).max(1)).max(1);
                let blocks: Vec<Range<usize>> = (0..large.len())
                    .step_by(rows)
                    .map(|start| start..large.len().min(start + rows))
                    .collect();
                let work_out =
                    |block: &Range<usize>| self.block(id, source, pair, block.clone(), wanted);
                let at_once = if uses_threads { 16 * rayon::current_num_threads() } else { 1 };
                for (round, blocks_now) in blocks.chunks(at_once).enumerate() {
                    self.meter.check()?;
                    if blocks.len() > 1000 {
                        self.meter.report(
                            "listing values",
                            (round * at_once) as u64,
                            blocks.len() as u64,
                        );
                    }
                    let results: Vec<_> = match blocks_now {
                        [block] => vec![work_out(block)],
                        _ => blocks_now.par_iter().map(work_out).collect(),
                    };
                    for (value, origin) in results.into_iter().flatten() {
                        self.add(table, id, value, origin)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The steps of a pair on some of its large operand's values.
    fn block(
        &self,
        id: PhraseId,
        source: u32,
        pair: &Pair,
        rows: Range<usize>,
        wanted: &Wanted<V>,
    ) -> Vec<(V, Origin)> {
        let values =
            |operand| self.built(operand).expect("its operands have tables").values.as_slice();
        let needs_integers =
            matches!(wanted, Wanted::Integers(_)) || self.hand.rules.steps != Steps::Rational;
        let next_steps = match *wanted {
            Wanted::TowardsIntegers(steps) if self.phrase(id).loops.is_empty() => Some(steps),
            _ => None,
        };
        let smalls: Vec<_> =
            values(pair.small).iter().map(|value| (value, Estimate::of(value))).collect();
        let mut results = Vec::new();
        for (large, large_value) in (rows.start as u32..).zip(&values(pair.large)[rows]) {
            let large_estimate = Estimate::of(large_value);
            for (small, &(small_value, small_estimate)) in (0..).zip(&smalls) {
                for (made_by, step) in (0..).zip(&pair.moves) {
                    let estimates = step.in_order(small_estimate, large_estimate);
                    let is_useless = |steps| {
                        !could_lead_to_integer(steps, Estimate::of_step(step.op, estimates))
                    };
                    if needs_integers && !Estimate::could_give_integer(step.op, estimates)
                        || next_steps.is_some_and(is_useless)
                    {
                        continue;
                    }
                    let (left, right) = step.in_order(small_value, large_value);
                    if let Some(value) = self.binary(id, left, step.op, right)
                        && self.is_kept(id, &value, wanted)
                    {
                        results.push((value, Origin::Pair { source, made_by, small, large }));
                    }
                }
            }
        }
        results
    }

    #[inline(always)]
    fn is_kept(&self, id: PhraseId, value: &V, wanted: &Wanted<V>) -> bool {
        match wanted {
            Wanted::All => true,
            // No loop makes an integer of anything else.
            Wanted::Integers(_) if !value.is_integer() => false,
            _ if self.phrase(id).loops.is_empty() => wanted.has(value),
            _ => self.with_loops(id, value, None, &mut |made| Ok(wanted.has(made))) == Ok(true),
        }
    }

    /// Adds a value, or a simpler way to it, and then what the phrase's loops make of it.
    fn add(
        &self,
        table: &mut Table<V>,
        id: PhraseId,
        value: V,
        origin: Origin,
    ) -> Result<(), Limit> {
        let cost = self.purpose.keeps_costs().then(|| self.cost(table, id, &value, origin));
        let (place, is_new) = table.values.insert_full(value.clone());
        match cost {
            Some(cost) if is_new => table.origins.push((cost, origin)),
            Some(cost) if cost.total < table.cost(place).total => {
                table.origins[place] = (cost, origin)
            }
            None if is_new => {}
            _ => return Ok(()),
        }
        // Memory is claimed ahead, for an eighth more values each time.
        let bytes = value.bytes() + INDEX_BYTES + cost.map_or(0, |_| size_of::<(Cost, Origin)>());
        if table.len() * bytes > table.claimed {
            let more = table.claimed / 8 + 16 * bytes;
            self.meter.claim(more)?;
            table.claimed += more;
        }
        for &op in &self.phrase(id).loops {
            if let Some(next) = self.unary(id, op, &value) {
                self.add(table, id, next, Origin::Loop(op, place as u32))?;
            }
        }
        Ok(())
    }

    fn cost(&self, table: &Table<V>, id: PhraseId, value: &V, origin: Origin) -> Cost {
        let cost_at = |operand, place: u32| {
            self.built(operand).expect("its operands have tables").cost(place as usize)
        };
        match self.last_step(id, origin) {
            LastStep::Numeral(place) => Cost::of_numeral(&table.numerals[place], self.purpose),
            LastStep::Loop(op, place) => Cost::of_unary(op, table.cost(place), value),
            LastStep::Single(None, (operand, place)) => cost_at(operand, place),
            LastStep::Single(Some(op), (operand, place)) => {
                Cost::of_unary(op, cost_at(operand, place), value)
            }
            LastStep::Pair(left, op, right) => {
                Cost::of_binary(cost_at(left.0, left.1), op, cost_at(right.0, right.1), value)
            }
        }
    }

    /// The simplest tree for the value at a place in a phrase's table.
    pub fn tree_at(&self, id: PhraseId, table: &Table<V>, place: usize) -> Tree {
        let tree_at = |(operand, place): Place| {
            self.tree_at(
                operand,
                self.built(operand).expect("its operands have tables"),
                place as usize,
            )
        };
        match self.last_step(id, table.origins[place].1) {
            LastStep::Numeral(place) => table.numerals[place].clone(),
            LastStep::Loop(op, place) => applied(op, self.tree_at(id, table, place)),
            LastStep::Single(None, operand) => tree_at(operand),
            LastStep::Single(Some(op), operand) => applied(op, tree_at(operand)),
            LastStep::Pair(left, op, right) => combined(&tree_at(left), op, &tree_at(right)),
        }
    }

    #[inline(always)]
    fn last_step(&self, id: PhraseId, origin: Origin) -> LastStep {
        let source_at = |source: u32| &self.phrase(id).sources[source as usize];
        match origin {
            Origin::Numeral(place) => LastStep::Numeral(place as usize),
            Origin::Loop(op, place) => LastStep::Loop(op, place as usize),
            Origin::Single { source, operand: place } => match *source_at(source) {
                Source::Single(op, operand) => LastStep::Single(op, (operand, place)),
                _ => unreachable!("an origin names its own source"),
            },
            Origin::Pair { source, made_by, small, large } => {
                let Source::Pair(pair) = source_at(source) else {
                    unreachable!("an origin names its own source")
                };
                let step = pair.moves[usize::from(made_by)];
                let (left, right) = step.in_order((pair.small, small), (pair.large, large));
                LastStep::Pair(left, step.op, right)
            }
        }
    }
}

/// A phrase, and a place in its table.
type Place = (PhraseId, u32);

/// An [`Origin`], unpacked.
enum LastStep {
    Numeral(usize),
    Loop(Unary, usize),
    Single(Option<Unary>, Place),
    Pair(Place, Binary, Place),
}

fn numeral_value<V: Rational>(value: &Number) -> V {
    V::from_number(value).expect("the search chose values that fit")
}

/// Whether a test that may fail holds for some item.
#[inline(always)]
pub fn any<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Result<bool, Limit>,
) -> Result<bool, Limit> {
    for item in items {
        if test(item)? {
            return Ok(true);
        }
    }
    Ok(false)
}
